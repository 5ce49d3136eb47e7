"""One warp's loads at several strides, and the useful bandwidth that each stride leaves."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.loads import WarpLoad, strided_read, warp_load
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

FLOAT_BYTES = int(element_bytes("fp32"))
ROWS = 8
"""Rows of memory on screen. Each is one warp wide, so this is the largest stride that fits."""
_DOUBLINGS = 6
_FAR_SHORT = 0.75


class CoalescingParameters(Parameters):
    stride: int = Field(
        ROWS, ge=3, le=ROWS, description="Floats from one thread's address to the next, in the end"
    )


@dataclass(frozen=True)
class Strided:
    """`bandwidth` counts useful bytes only, and `of_prediction` is its share of the model's."""

    stride: int
    bandwidth: Figure
    of_prediction: float


class CoalescingData(SceneData[CoalescingParameters]):
    @property
    def floats_per_sector(self) -> Figure:
        """FP32 numbers in one sector."""
        return (self._model.gpu.sector / Figure.of(FLOAT_BYTES, "B")).rounded("floor")

    @cached_property
    def adjacent(self) -> WarpLoad:
        """The load in which neighbouring threads read neighbouring floats."""
        return self._load(1)

    @cached_property
    def every_other(self) -> WarpLoad:
        """The load of every second float."""
        return self._load(2)

    @cached_property
    def scattered(self) -> WarpLoad:
        """The load at `stride`."""
        return self._load(self.parameters.stride)

    @property
    def scattered_bandwidth(self) -> Figure:
        """The useful bandwidth at `stride`."""
        return self._strided(self.parameters.stride).bandwidth

    @cached_property
    def spreading(self) -> tuple[tuple[int, WarpLoad], ...]:
        """The strides past two that are shown, each with its load."""
        last = self.parameters.stride
        return tuple((stride, self._load(stride)) for stride in (last // 2, last) if stride > 2)

    @cached_property
    def curve(self) -> tuple[Strided, ...]:
        """The predicted useful bandwidth as the stride doubles."""
        return tuple(self._strided(2**power) for power in range(_DOUBLINGS))

    @cached_property
    def measured(self) -> tuple[Strided, ...]:
        """The useful bandwidths that were timed on the real card."""
        measured = self._model.gpu.measured
        rows = measured.strided_read if measured.has_strided_read else ()
        runs = (self._strided(int(row.stride), row.useful_bandwidth) for row in rows)
        return tuple(run for run in runs if run.stride <= self.curve[-1].stride)

    @property
    def has_measurements(self) -> bool:
        """Whether strided reads were timed on the real card."""
        return bool(self.measured)

    @property
    def shortfalls(self) -> tuple[Strided, ...]:
        """The measured strides that fall far short of the prediction."""
        return tuple(run for run in self.measured if run.of_prediction < _FAR_SHORT)

    @property
    def has_shortfall(self) -> bool:
        """Whether any of them falls far short of the prediction."""
        return bool(self.shortfalls)

    @property
    def agrees_until(self) -> int:
        """The largest measured stride that comes near the prediction."""
        return max((run.stride for run in self.measured if run not in self.shortfalls), default=0)

    @property
    def shortfall_share(self) -> float:
        """Measured over predicted, at the first stride that falls short."""
        return self.shortfalls[0].of_prediction if self.shortfalls else 1

    @cached_property
    def paired_curve(self) -> tuple[Strided, ...]:
        """The flat end of the prediction, if each sector brings its neighbour along from DRAM."""
        first, *rest = (point for point in self.curve if point.stride >= self.floats_per_sector)
        return first, *(self._strided(point.stride, point.bandwidth / 2) for point in rest)

    def _load(self, stride: int) -> WarpLoad:
        return warp_load(self._model.gpu, FLOAT_BYTES, stride)

    def _strided(self, stride: int, measured: Figure | None = None) -> Strided:
        predicted = strided_read(self._model.gpu, stride, FLOAT_BYTES).useful_bandwidth
        bandwidth = predicted if measured is None else measured
        return Strided(stride, bandwidth, float(bandwidth / predicted))

    def _refuse_undrawable(self) -> None:
        floats = self._model.gpu.sector.value / FLOAT_BYTES
        if floats not in (4, 8, 16):
            raise ModelError("`gpu.sector` must hold 4, 8 or 16 floats to be drawn.")


KIND = SceneKind(
    "A warp's addresses land on sectors as the stride grows, with useful against fetched bytes.",
    CoalescingParameters,
    CoalescingData,
    steps=(
        Step("addresses", "A warp, its load instruction, and the floats in memory."),
        Step("one_sector", "One thread's float brings its whole sector."),
        Step("adjacent", "All the threads read neighbouring floats."),
        Step("merge", "The few sectors travel to the warp.", aside=True),
        Step("every_other", "The threads read every second float."),
        Step("spread", "The stride grows to its last value."),
        Step("prediction", "Useful bandwidth is charted against the stride."),
        Step("cost", "The last stride is marked on the chart, with its arithmetic.", aside=True),
        Step("measured", "The measurements that agree land on the chart.", True, "scene.has_measurements"),
        Step("shortfall", "The rest fall short, and each gap is marked.", True, "scene.has_shortfall"),
        Step("twins", "Two sectors leave memory as one piece.", True, "scene.has_shortfall"),
        Step("dragged", "An unwanted twin is dragged along.", True, "scene.has_shortfall", needs="twins"),
        Step(
            "pairs", "Each far sector brings a second, and the line drops.", True, "scene.has_shortfall",
            needs="shortfall",
        ),
        Step("regroup", "Back in memory, the wanted floats are stored side by side."),
    ),
    labels={
        "level_memory": 'main memory',
        "lanes": 'lanes',
        "one_load": "one cell is one float",
        "log_scales": 'predicted · stride on a log scale',
        "measured_note": 'white dots measured · stride on a log scale',
        "warp": "one warp",
        "array": "list a, in memory",
        "load": "v = a[i];",
        "strided_load": "v = a[${stride} * i];",
        "sector": "one sector, ${gpu.sector}",
        "floats": 'numbers fetched, for one',
        "sectors": 'sectors, ${share | %} useful',
        "coalesced": 'coalesced',
        "stride": 'stride ${stride}',
        "useful": "useful",
        "stride_axis": "stride",
        "rate_axis": "useful GB/s",
        "cost_sum": '${scene.scattered.efficiency | %} × ${gpu.memory.bandwidth}',
        "paired": "fetched in pairs",
        "predicted": "predicted",
        "of_predicted": "of the prediction",
        "thrown": "thrown away",
        "two_threads": "two threads",
        "piece": "two sectors, one ${2 * gpu.sector} piece",
        "twin": "unwanted twins",
        "of_prediction": '${share | %, 2 digits}',
    },
    retired_labels=(
        "fetched", "level_l2", "level_registers", "level_shared", "levels_all", "levels_on_chip",
        "used",
    ),
    things={
        "warp": "The warp",
        "cells": "The floats in memory",
        "chart": "The chart of useful bandwidth",
    },
)  # fmt: skip
