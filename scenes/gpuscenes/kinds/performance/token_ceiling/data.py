"""One pass over the weights: for one request, with smaller weights, and for a batch."""

from pydantic import Field

from gpumodel.kernels.decoding import Decoding, decoding
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.language_model import WeightsData, WeightsParameters


class CeilingParameters(WeightsParameters):
    batch: int = Field(4, ge=2, le=4, description="Requests that are later served together")


class CeilingData(WeightsData[CeilingParameters]):
    @property
    def single(self) -> Decoding:
        """For one request."""
        return decoding(self._model.gpu, self.parameters.weights)

    @property
    def quantised(self) -> Decoding:
        """With one byte for each weight."""
        return decoding(self._model.gpu, self.parameters.weights, stored_as="fp8")

    @property
    def batched(self) -> Decoding:
        """For `batch` requests together."""
        return decoding(self._model.gpu, self.parameters.weights, self.parameters.batch)


KIND = SceneKind(
    "Each token reads every weight, so bandwidth caps the tokens a second; smaller weights and batches help.",
    CeilingParameters,
    CeilingData,
    steps=(
        Step("one_token", "All the weights stream to the chip, and one token comes out."),
        Step("times", "The time of that reading against the time of its arithmetic."),
        Step("ceiling", "The pass shrinks onto a timeline, where token follows token."),
        Step("quantise", "In a second row, weights of one byte make a pass half as long.", aside=True),
        Step("batch", "In another row, each pass gives several requests a token."),
    ),
    labels={
        "note": "peak rates · weights only · slowed down",
        "weights": "${stored} in ${gpu.memory.kind}",
        "bandwidth": "${gpu.memory.bandwidth}",
        "chip": "the chip",
        "reply": "one token",
        "one_reply": "one reply",
        "one_byte": "one-byte\nweights",
        "together": "${count} replies",
        "reading": "reading",
        "arithmetic": "arithmetic",
        "tokens": "${plural(count, 'token')}",
        "a_pass": "a pass",
        "per_second": "tokens a second, at most",
        "reply_1": "The weights never stay on the chip for long",
        "reply_2": "Bake the bread until it sounds hollow inside",
        "reply_3": "Your train leaves from platform nine at noon",
        "reply_4": "This loop stops one item before the end",
    },
)
