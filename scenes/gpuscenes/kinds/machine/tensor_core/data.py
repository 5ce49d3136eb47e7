"""One product scheduled on the lanes and on a tensor core, and the formats that set the peaks."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.simulators.floats import Stored, stored
from gpumodel.simulators.tiled_matmul import tiled_matmul
from gpumodel.simulators.tiles import Array
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.journey.operands import small_matrices, tensor_rate
from gpuscenes.kinds.machine.journey.words import SM_LABELS, THINGS

_EXAMPLE_SIDE = 4
_TILE = 8


class TensorCoreParameters(Parameters):
    size: int = Field(16, ge=16, le=32, multiple_of=_TILE, description="Rows and columns of each matrix")
    precision: Literal["tf32", "fp16", "bf16", "fp8"] = Field(
        "bf16", description="The number format in which the tensor core races"
    )
    every_format: bool = Field(True, description="Whether to show formats other than FP32 and that one")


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
        """The number format in which the tensor core races."""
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
        """The whole chip's tensor peak in that format, for dense matrices."""
        return self._model.gpu.peak.of(self.parameters.precision)

    @property
    def example(self) -> tuple[Array, Array]:
        """The two small matrices that are multiplied by hand."""
        return small_matrices(_EXAMPLE_SIDE)

    @property
    def example_bricks(self) -> Figure:
        """The multiply-adds in the small product: one for each row, column and pair."""
        side = Figure.of(_EXAMPLE_SIDE)
        return side * side * side

    @property
    def bricks(self) -> Figure:
        """The multiply-adds in the product of the race."""
        side = Figure.of(self.parameters.size)
        return side * side * side

    @cached_property
    def inputs(self) -> tuple[Array, Array]:
        """The two matrices of the race."""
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
        """The tensor cores' peak over the lanes' FP32 peak."""
        return self.peak / self._model.gpu.peak.fp32

    @property
    def formats(self) -> tuple[Format, ...]:
        """One third in each format, longest first. Of the two 16-bit formats, only one is shown."""
        gpu, skipped = self._model.gpu, "bf16" if self.parameters.precision == "fp16" else "fp16"
        wanted = gpu.precisions if self.parameters.every_format else ("fp32", self.parameters.precision)
        names = (name for name in wanted if name != skipped)
        return tuple(Format(name.upper(), stored(1 / 3, name), gpu.peak.of(name)) for name in names)

    def _refuse_undrawable(self) -> None:
        self._model.gpu.peak.of(self.parameters.precision)


_RETIRED = (
    "one_sm", "whole_die", "core_rate", "rows", "columns", "pairs", "one_cell", "peaks", "peak_sum",
)  # fmt: skip

KIND = SceneKind(
    "A matrix product cell by cell on the lanes and tile by tile on a tensor core; the peaks by precision.",
    TensorCoreParameters,
    TensorCoreData,
    steps=(
        Step("core", "A zoom from the SM into one tensor core, where two matrices make a third."),
        Step("one_cell", "A row and a column make one cell of a product, on real values."),
        Step("cube", "The matrices stand as walls, and the multiply-adds stack into a cube.", aside=True),
        Step("on_lanes", "A partition's lanes build the cube of a larger product, while cycles are counted."),
        Step(
            "on_tensor", "On one slowed clock, the tensor core builds it tile by tile while the lanes begin."
        ),
        Step("race", "Both run again, on one clock.", aside=True),
        Step("formats", "One third is written in each number format, with its bits."),
        Step("peaks", "Each format's peak grows as a bar."),
        Step("lead", "Copies of the lanes' bar measure out the tensor cores' bar.", aside=True),
        Step("feed", "A zoom out to the SM, where the shared memory feeds the tensor cores.", aside=True),
    ),
    labels={
        **SM_LABELS,
        "first_input": "A",
        "second_input": "B",
        "bricks": "multiply-adds, one a brick",
        "bricks_sum": "${side} × ${side} × ${side}",
        "lead": "the lanes' peak",
        "clocks": "peaks rated at ${gpu.clock} for lanes, ${gpu.tensor_clock} for tensor cores",
        "lead_sum": "${scene.peak} ÷ ${gpu.peak.fp32}",
        "peak_rates": "schematic · at peak rates",
        "lane_rate": "${gpu.sm.lanes_per_partition} bricks a cycle",
        "tensor_rate": "${scene.rate} bricks a cycle",
        "cycles": "cycles",
        "cycles_sum": "${scene.bricks | exact} bricks ÷ ${rate}",
        "clock": "cycle ${cycle}",
        "dense": "dense peaks",
        "stored": "one third, as each format stores it",
        "range_bits": "sign and range",
        "saved": "${bits} bits rounded off",
        "digit_bits": "digits",
        "lanes_bar": "${name} · lanes",
        "tensor_bar": "${name} · tensor cores",
        "peak": "in ${scene.precision_name}",
    },
    retired_labels=_RETIRED,
    things=THINGS | {"bars": "The peak of each format"},
)
