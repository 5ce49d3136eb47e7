"""A scene kind with one of everything, and no drawing."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpuscenes.kind import Between, Parameters, SceneData, SceneKind, Step


class TinyParameters(Parameters):
    blocks: int = Field(8, ge=1, le=100_000)
    share: float = 0.5
    precision: Literal["fp32", "bf16"] = "bf16"
    tile: Literal[16, 32] = 16
    name: str = "add"
    busy: bool = False
    sizes: tuple[int, ...] = (1, 2)
    weights: Annotated[Figure, Between("1 GB", "2 TB")] = "14 GB"


class TinyData(SceneData[TinyParameters]):
    def _refuse_undrawable(self):
        if self.parameters.blocks == 13:
            raise ModelError("Thirteen blocks do not fit.")

    @cached_property
    def load_time(self):
        return self.parameters.weights / self._model.gpu.memory.bandwidth


KIND = SceneKind(
    "A scene for tests",
    TinyParameters,
    TinyData,
    (Step("first", "One"), Step("second", "Two"), Step("crowd", "Three", only_when="scene.blocks > 100")),
    {"heading": "${gpu.sms} SMs", "batch": "Batch of ${batch}"},
    retired_labels=("footer",),
)
