"""The language model that the scenes about its weights share."""

from typing import TypeVar

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.decoding import DTYPE
from gpuscenes.kind import Parameters, SceneData


class WeightsParameters(Parameters):
    weights: int = Field(7 * 10**9, ge=10**9, le=70 * 10**9, description="The model's weights, each in BF16")


W = TypeVar("W", bound=WeightsParameters)


class WeightsData(SceneData[W]):
    @property
    def element(self) -> Figure:
        return element_bytes(DTYPE)

    @property
    def size(self) -> Figure:
        """The bytes of all the weights."""
        return (self.parameters.weights * self.element).written("decimal")
