"""One pass over the weights: for one request, with smaller weights, and for a batch."""

from pydantic import Field

from gpumodel.kernels.decoding import Decoding, decoding
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.language_model import OVERFLOW_LABEL, WeightsData, WeightsParameters


class CeilingParameters(WeightsParameters):
    batch: int = Field(4, ge=2, le=4, description="Requests that are later served together")


class CeilingData(WeightsData[CeilingParameters]):
    @property
    def single(self) -> Decoding:
        """For one request."""
        return self._decoding(1, self.parameters.dtype)

    @property
    def quantised(self) -> Decoding:
        """With one byte for each weight."""
        return self._decoding(1, "fp8")

    @property
    def batched(self) -> Decoding:
        """For `batch` requests together."""
        return self._decoding(self.parameters.batch, self.parameters.dtype)

    def _decoding(self, batch: int, dtype: str) -> Decoding:
        return decoding(self._model.gpu, self.parameters.weights, batch, dtype, self.parameters.gpus)


KIND = SceneKind(
    "Each token reads every weight, so bandwidth caps the tokens a second; smaller weights and batches help.",
    CeilingParameters,
    CeilingData,
    steps=(
        Step("one_token", "All the weights stream to the chip, and one token comes out."),
        Step("times", "The time of that reading against the time of its arithmetic."),
        Step("ceiling", "The pass shrinks onto a timeline, where token follows token."),
        Step(
            "quantise",
            "In a second row, weights of one byte make a pass half as long.",
            aside=True,
            only_when="scene.element > 1 B",
        ),
        Step("batch", "In a second row, each pass gives several requests a token."),
    ),
    labels={
        "note": "peak rates · weights only · slowed down",
        "weights": "${stored} ${'in' if stored <= scene.capacity else 'meant for'} ${gpu.memory.kind}",
        "bandwidth": "${gpu.memory.bandwidth}${' each' if scene.gpus > 1 else ''}",
        "chip": "${'the chip' if scene.gpus == 1 else plural(scene.gpus, 'chip')}",
        **OVERFLOW_LABEL,
        "each_token": "read for each token",
        "reply": "one token",
        "one_reply": "one reply",
        "one_byte": "one-byte\nweights",
        "together": "${count} replies",
        "reading": "reading",
        "arithmetic": "arithmetic",
        "tokens": "${plural(count, 'token')}",
        "a_pass": "a pass",
        "if_it_fitted": "tokens a second, if it fitted",
        "per_second": "tokens a second, at most",
        "reply_1": "The weights never stay on the chip for long",
        "reply_2": "Bake the bread until it sounds hollow inside",
        "reply_3": "Your train leaves from platform nine at noon",
        "reply_4": "This loop stops one item before the end",
    },
    things={"machine": "The chip, the weights and the pipe between", "first_row": "One reply's passes"},
)
