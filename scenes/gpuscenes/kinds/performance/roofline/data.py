"""Roofs, and the kernels that are placed under them."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels import roofline
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.roofline import Workload
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_SWEEP_POINTS = 160


class RooflineParameters(Parameters):
    precision: Literal["fp32", "tf32", "fp16", "bf16", "fp8"] = Field(
        "bf16", description="The matrix product's number format, which sets the upper roof"
    )
    width: int = Field(16384, ge=1024, le=131072, description="Rows and columns of the weight matrix")
    batch: int = Field(2048, ge=2, le=16384, description="The batch size that the product grows to")


@dataclass(frozen=True)
class Batch:
    size: int
    work: Workload


@dataclass(frozen=True)
class MeasuredKernel:
    intensity: Figure
    rate: Figure
    share_of_roof: Figure


class RooflineData(SceneData[RooflineParameters]):
    @property
    def precision_name(self) -> str:
        return self.parameters.precision.upper()

    @property
    def uses_tensor_cores(self) -> bool:
        return self.parameters.precision != "fp32"

    @property
    def peak(self) -> Figure:
        return self._model.gpu.peak.of(self.parameters.precision)

    @property
    def ridge(self) -> Figure:
        return self._model.gpu.ridge.of(self.parameters.precision)

    @property
    def element(self) -> Figure:
        """The size of one number of the vector add."""
        return element_bytes("fp32")

    @cached_property
    def vector_add(self) -> Workload:
        """One element's share of a vector add."""
        return roofline.vector_add(self._model.gpu, 1)

    @cached_property
    def single(self) -> Workload:
        """The matrix product for a batch of one."""
        return self._matmul(1)

    @cached_property
    def batched(self) -> Workload:
        return self._matmul(self.parameters.batch)

    @cached_property
    def crossover_batch(self) -> int:
        """The smallest batch that is compute-bound, or one more than `batch` if none is."""
        sizes = range(1, self.parameters.batch + 1)
        return 1 + bisect_left(sizes, True, key=lambda size: not self._matmul(size).memory_bound)

    @cached_property
    def sweep(self) -> tuple[Batch, ...]:
        sizes = np.geomspace(1, self.parameters.batch, _SWEEP_POINTS).round().astype(int).tolist()
        return tuple(Batch(size, self._matmul(size)) for size in dict.fromkeys(sizes))

    @cached_property
    def measured(self) -> tuple[MeasuredKernel, ...]:
        """The longest vector add, and the products with this weight matrix, as timed on the real card."""
        gpu, width = self._model.gpu, self.parameters.width
        runs = []
        if gpu.measured.has_vector_add:
            add = max(gpu.measured.vector_add, key=lambda row: row.n)
            runs.append((roofline.vector_add(gpu, add.n), add.time))
        if gpu.measured.has_matmul and self.parameters.precision == "bf16":
            rows = [row for row in gpu.measured.matmul if row.n == width and row.k == width]
            runs += [(self._matmul(int(row.m)), row.time) for row in rows if row.m <= self.parameters.batch]
        runs.sort(key=lambda run: run[0].intensity)
        return tuple(
            MeasuredKernel(work.intensity, work.flops / time, work.time_floor / time) for work, time in runs
        )

    @property
    def has_measurements(self) -> bool:
        return bool(self.measured)

    @property
    def worst_share_of_roof(self) -> Figure:
        return min((kernel.share_of_roof for kernel in self.measured), default=Figure.of(0))

    def _matmul(self, batch: int) -> Workload:
        width = self.parameters.width
        return roofline.matmul(self._model.gpu, batch, width, width, self.parameters.precision)

    def _refuse_undrawable(self) -> None:
        self._model.gpu.peak.of(self.parameters.precision)


KIND = SceneKind(
    "The memory roof, the compute roofs and their ridge, with kernels placed under them.",
    RooflineParameters,
    RooflineData,
    steps=(
        Step("two_limits", "Memory streams bytes through a pipe to the chip's arithmetic.", aside=True),
        Step(
            "one_add",
            "Two numbers travel to a lane and their sum travels back, while bytes are counted.",
            aside=True,
        ),
        Step("intensity", "The add's FLOP are divided by its bytes.", aside=True),
        Step("axes", "A chart of speed against intensity takes the stage."),
        Step("memory_roof", "Bandwidth draws the slope."),
        Step("climb", "A probe climbs the slope, showing intensity times bandwidth.", aside=True),
        Step("lane_roof", "The lanes' peak cuts across the slope."),
        Step("tensor_roof", "The tensor cores' peak raises the roof.", only_when="scene.uses_tensor_cores"),
        Step("ridge", "The corner drops to the axis, with its arithmetic."),
        Step("regions", "Memory-bound and compute-bound ground is shaded."),
        Step("vector_add", "The add rises to its roof; meters show how busy memory and arithmetic are."),
        Step("matmul", "A matrix product with a batch of one rises to its roof."),
        Step("batch", "The batch grows, and the product slides up the slope and over the ridge."),
        Step("measured", "Measured kernels land under the roofs.", True, "scene.has_measurements"),
        Step(
            "verdict", "An arrow shows the only way up from the slope: more work for each byte.", aside=True
        ),
    ),
    labels={
        "schematic": "schematic",
        "log_scales": "log scales",
        "measured_note": "log scales · white dots measured",
        "memory": "${gpu.memory.kind} memory",
        "arithmetic": "arithmetic",
        "bandwidth": "${gpu.memory.bandwidth}",
        "lane_peak": "${gpu.peak.fp32}",
        "first_input": "a",
        "second_input": "b",
        "sum": "a + b",
        "moved": "bytes moved",
        "done": "FLOP done",
        "intensity": "FLOP per byte",
        "rate_axis": "TFLOP/s",
        "intensity_axis": "FLOP per byte",
        "probe": "${intensity | number, 2 digits} FLOP per byte × ${gpu.memory.bandwidth}",
        "lane_roof": "FP32 ${gpu.peak.fp32}",
        "tensor_roof": "${scene.precision_name} ${scene.peak}",
        "ridge": "${scene.ridge | number}",
        "ridge_sum": "${scene.peak} ÷ ${gpu.memory.bandwidth}",
        "memory_bound": "memory-bound",
        "compute_bound": "compute-bound",
        "vector_add": "vector add",
        "single": "matmul, batch 1",
        "batch": "batch ${batch}",
        "memory_busy": "bandwidth",
        "math_busy": "arithmetic",
        "verdict": "reuse each byte",
    },
)
