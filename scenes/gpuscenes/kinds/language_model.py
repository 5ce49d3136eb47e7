"""The language model that the scenes about its weights share."""

from collections.abc import Iterator
from typing import Literal, TypeVar

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.hardware.gpu import Gpu
from gpumodel.kernels.arguments import element_bytes
from gpumodel.printing import printed
from gpuscenes.kind import Parameters, SceneData

OVERFLOW_LABEL = {"overflow": "${excess} too much for ${plural(scene.gpus, 'GPU')}"}


class WeightsParameters(Parameters):
    weights: int = Field(7 * 10**9, ge=10**9, le=500 * 10**9, description="The count of the model's weights")
    dtype: Literal["bf16", "fp16", "fp8", "int8", "int4"] = Field(
        "bf16", description="How each weight is stored. The arithmetic is in BF16"
    )
    gpus: int = Field(
        1, ge=1, le=8, description="GPUs that share the weights evenly. What they exchange takes no time"
    )


W = TypeVar("W", bound=WeightsParameters)


class WeightsData(SceneData[W]):
    @property
    def element(self) -> Figure:
        """The bytes of one weight."""
        return element_bytes(self.parameters.dtype)

    @property
    def size(self) -> Figure:
        """The bytes of all the weights."""
        return (self.parameters.weights * self.element).written("decimal")

    @property
    def capacity(self) -> Figure:
        """What the GPUs' main memories hold together."""
        return self._on_all_gpus(self._model.gpu.memory.capacity)

    @property
    def fits(self) -> bool:
        """Whether those memories hold the weights."""
        return self.size <= self.capacity

    def _on_all_gpus(self, each: Figure) -> Figure:
        return each if self.parameters.gpus == 1 else self.parameters.gpus * each

    def _warnings(self) -> Iterator[str]:
        return self._overflow_of(self._model.gpu)

    def _overflow_of(self, gpu: Gpu) -> Iterator[str]:
        needed = (self.size / gpu.memory.capacity).rounded("ceil")
        if needed > self.parameters.gpus:
            room = self._on_all_gpus(gpu.memory.capacity).written("decimal")
            yield (
                f"{printed(self.size)} of weights do not fit in the {printed(room)} of "
                f"{self.parameters.gpus} × {gpu.short_name}, and are drawn overflowing. "
                f"They need {printed(needed)} `gpus`, or a smaller `dtype`."
            )
