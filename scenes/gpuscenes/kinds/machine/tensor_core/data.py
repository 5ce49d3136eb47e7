"""One product scheduled on the lanes and on a tensor core, and the formats that set the peaks."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.simulators.floats import Stored, stored
from gpumodel.simulators.tiled_matmul import tiled_matmul
from gpumodel.simulators.tiles import Array
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.journey.operands import small_matrices, tensor_rate
from gpuscenes.kinds.machine.journey.words import SM_LABELS

_EXAMPLE_SIDE = 4
_TILE = 8
_MOST_MULTIPLIERS = 16_384


class TensorCoreParameters(Parameters):
    size: int = Field(16, ge=16, le=32, multiple_of=_TILE, description="Rows and columns of each matrix")
    precision: Literal["tf32", "fp16", "bf16", "fp8"] = Field(
        "bf16", description="The number format in which the tensor core races"
    )


@dataclass(frozen=True)
class Run:
    """`order` holds, for each multiply-add in turn, the cell that it adds to, counted in reading order."""

    size: int
    order: NDArray[np.int64]
    cycles: int

    def heights(self, cycle: int) -> NDArray[np.int64]:
        """How many of each cell's multiply-adds are done after this many cycles."""
        done = self.order[: len(self.order) * cycle // self.cycles]
        return np.bincount(done, minlength=self.size**2).reshape(self.size, self.size)


@dataclass(frozen=True)
class Format:
    name: str
    third: Stored
    peak: Figure


class TensorCoreData(SceneData[TensorCoreParameters]):
    @property
    def precision_name(self) -> str:
        return self.parameters.precision.upper()

    @property
    def rate(self) -> Figure:
        """The multiply-adds that one partition's tensor cores do in a cycle."""
        return tensor_rate(self._model.gpu, self.parameters.precision)

    @property
    def core_work(self) -> Figure:
        """One tensor core's FLOP in a cycle."""
        work: Figure = getattr(self._model.gpu.tensor_core, self.parameters.precision)
        return work

    @property
    def peak(self) -> Figure:
        return self._model.gpu.peak.of(self.parameters.precision)

    @property
    def example(self) -> tuple[Array, Array]:
        return small_matrices(_EXAMPLE_SIDE)

    @cached_property
    def inputs(self) -> tuple[Array, Array]:
        return small_matrices(self.parameters.size)

    @cached_property
    def on_lanes(self) -> Run:
        """Each lane takes a cell, and adds one product to it in each cycle."""
        size, lanes = self.parameters.size, int(self._model.gpu.sm.lanes_per_partition)
        batches = np.split(np.arange(size * size), range(lanes, size * size, lanes))
        return Run(size, np.concatenate([np.tile(cells, size) for cells in batches]), size * len(batches))

    @cached_property
    def on_tensor(self) -> Run:
        """Tile by tile at the peak rate. Real instructions take tiles of several shapes."""
        size = self.parameters.size
        cells = np.arange(size * size).reshape(size, size)
        order = [
            np.tile(cells[np.ix_(step.rows, step.columns)].ravel(), len(step.inner))
            for step in tiled_matmul(*self.inputs, _TILE).steps
        ]
        return Run(size, np.concatenate(order), math.ceil(size**3 / float(self.rate)))

    @property
    def gain(self) -> float:
        """The lanes' cycles for the product, over the tensor core's."""
        return self.on_lanes.cycles / self.on_tensor.cycles

    @property
    def cycle_lead(self) -> Figure:
        """The tensor cores' work in a cycle over the lanes'."""
        return self.rate / self._model.gpu.sm.lanes_per_partition

    @property
    def peak_lead(self) -> Figure:
        """The same over a second, in which each has the clock of its own published peak."""
        return self.peak / self._model.gpu.peak.fp32

    @property
    def formats(self) -> tuple[Format, ...]:
        """One third in each format, longest first. Of the two 16-bit formats, only one is shown."""
        gpu, skipped = self._model.gpu, "bf16" if self.parameters.precision == "fp16" else "fp16"
        names = (name for name in gpu.precisions if name != skipped)
        return tuple(Format(name.upper(), stored(1 / 3, name), gpu.peak.of(name)) for name in names)

    def _refuse_undrawable(self) -> None:
        self._model.gpu.peak.of(self.parameters.precision)
        if self.rate > _MOST_MULTIPLIERS:
            raise ModelError(
                f"A partition's tensor cores may do at most {_MOST_MULTIPLIERS:,} multiply-adds a cycle to "
                f"be drawn. Lower `gpu.tensor_core.{self.parameters.precision}`."
            )


KIND = SceneKind(
    "A matrix product cell by cell on the lanes and tile by tile on a tensor core; the peaks by precision.",
    TensorCoreParameters,
    TensorCoreData,
    steps=(
        Step("core", "A zoom from the SM into one tensor core, where two matrices feed its multipliers."),
        Step("one_cell", "A row and a column make one cell of a product, on real values."),
        Step("cube", "The matrices stand as walls, and the multiply-adds stack into a cube.", aside=True),
        Step("on_lanes", "A partition's lanes build the cube of a larger product, while cycles are counted."),
        Step("on_tensor", "The tensor core works through the same product, tile by tile."),
        Step("race", "Both run again, on one clock.", aside=True),
        Step("formats", "One third is written in each number format, with its bits."),
        Step("peaks", "Each format's peak grows as a bar."),
        Step("lead", "The lead in a cycle and the two clocks give the ratio of the peaks.", aside=True),
        Step("feed", "A zoom out to the SM, where the shared memory feeds the tensor cores.", aside=True),
    ),
    labels={
        **SM_LABELS,
        "core_rate": "multiply-adds a cycle",
        "first_input": "A",
        "second_input": "B",
        "rows": "rows",
        "columns": "columns",
        "pairs": "pairs",
        "bricks": "multiply-adds, one a brick",
        "lead": "the lanes' peak",
        "lead_sum": "${scene.cycle_lead}× a cycle, at ${gpu.tensor_clock} against ${gpu.clock} =",
        "one_cell": "${count} multiply-adds for one cell",
        "peak_rates": "schematic · at peak rates",
        "lane_rate": "${gpu.sm.lanes_per_partition} multiply-adds a cycle",
        "tensor_rate": "${scene.rate} multiply-adds a cycle",
        "cycles": "cycles",
        "dense": "dense peaks",
        "stored": "one third, as each format stores it",
        "peaks": "whole chip, TFLOP/s",
        "peak": "TFLOP/s in ${scene.precision_name}",
        "peak_sum": "${gpu.tensor_cores} tensor cores × ${scene.core_work | FLOP} × ${gpu.tensor_clock} =",
    },
)
