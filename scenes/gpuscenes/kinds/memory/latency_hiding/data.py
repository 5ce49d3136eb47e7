"""One scheduler's traces as warps are added, and the bandwidth that each count of warps can draw."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.loads import latency_hiding
from gpumodel.simulators.warp_issue import MAX_CYCLES, WarpState, issue_warps
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_ROUNDS = 4
"""A round is one turn and one wait. The trace is long enough to follow a later load home."""
_FEW_SHARE = 4
_EARLY_LOADS = 4
_NEAR_BEST = 0.9


class LatencyHidingParameters(Parameters):
    warps: int = Field(
        16, ge=3, le=32, description="Warps on the scheduler in the end, if it holds that many"
    )
    burst: int = Field(60, ge=20, le=200, description="Instructions that a warp issues between two loads")
    load_bytes: int = Field(
        16, ge=4, le=64, description="What each thread of the streaming read has in flight"
    )


@dataclass(frozen=True)
class Run:
    """One warp keeps one state from cycle `start` up to `end`."""

    warp: int
    state: WarpState
    start: int
    end: int


@dataclass(frozen=True)
class Schedule:
    """`cycles` is the length of one round, and `runs` cover several."""

    warps: int
    cycles: int
    runs: tuple[Run, ...]
    utilisation: float


@dataclass(frozen=True)
class Streaming:
    """`warps` in each SM only read. `share` is how much of the peak they draw."""

    warps: int
    in_flight: Figure
    bandwidth: Figure
    share: float


class LatencyHidingData(SceneData[LatencyHidingParameters]):
    @cached_property
    def alone(self) -> Schedule:
        """The simulated scheduler with one warp."""
        return self._schedule(1)

    @cached_property
    def few(self) -> Schedule:
        """The simulated scheduler with a few warps."""
        return self._schedule(max(2, self._most_warps // _FEW_SHARE))

    @cached_property
    def many(self) -> Schedule:
        """The simulated scheduler with the most warps that it is given."""
        return self._schedule(self._most_warps)

    @property
    def warps_to_cover(self) -> Figure:
        """The warps whose turns last as long as one warp's turn and wait."""
        return ((self._model.gpu.latency.memory + self.parameters.burst) / self.parameters.burst).rounded(
            "ceil"
        )

    @cached_property
    def covering(self) -> Schedule:
        """The simulated scheduler with that many warps, or with the most that it is given."""
        return self._schedule(min(int(self.warps_to_cover), self._most_warps))

    @property
    def illustrative(self) -> bool:
        """Whether the wait is a stand-in for a measurement."""
        return self._model.gpu.latency.memory.illustrative

    @property
    def warp_load(self) -> Figure:
        """What one waiting warp has in flight."""
        return self._model.gpu.warp_size * Figure.of(self.parameters.load_bytes, "B")

    @property
    def full_pipe(self) -> Figure:
        """The bytes in flight when the pipe is full."""
        return latency_hiding(self._model.gpu, 1).needed

    @property
    def warps_needed(self) -> Figure:
        """In each SM, to fill the pipe."""
        return latency_hiding(self._model.gpu, 1, self.parameters.load_bytes).warps_needed

    @property
    def knee(self) -> int:
        """The warps in each SM at which the bandwidth stops rising."""
        return int(min(self.warps_needed, self._model.gpu.sm.max_warps))

    @cached_property
    def curve(self) -> tuple[Streaming, ...]:
        """The predicted bandwidth at each count of warps."""
        return tuple(self._streaming(warps + 1) for warps in range(self._model.gpu.sm.max_warps))

    @cached_property
    def measured(self) -> tuple[Streaming, ...]:
        """The bandwidths that were timed on the real card."""
        measured = self._model.gpu.measured
        rows = measured.latency_hiding if measured.has_latency_hiding else ()
        return tuple(
            self._streaming(int(row.warps_per_sm), row.bandwidth)
            for row in rows
            if row.load_size.value == self.parameters.load_bytes
        )

    @property
    def has_measurements(self) -> bool:
        """Whether such a read was timed on the real card."""
        return bool(self.measured)

    @property
    def best_share(self) -> Figure:
        """The most of the peak that was measured."""
        peak = self._model.gpu.memory.bandwidth
        return max((run.bandwidth / peak for run in self.measured), default=Figure.of(0))

    @property
    def measured_knee(self) -> int:
        """The fewest warps in each SM that were measured within a tenth of the best."""
        near_best = (run.warps for run in self.measured if run.share >= _NEAR_BEST * float(self.best_share))
        return min(near_best, default=0)

    @property
    def numbers_each(self) -> Figure:
        """The FP32 numbers that each thread of the streaming read has in flight."""
        return Figure.of(self.parameters.load_bytes, "B") / element_bytes("fp32")

    @property
    def _most_warps(self) -> int:
        sm = self._model.gpu.sm
        return min(self.parameters.warps, int(sm.max_warps / sm.partitions))

    @property
    def _latency(self) -> int:
        return max(1, round(self._model.gpu.latency.memory.value))

    @property
    def _cycles(self) -> int:
        return self.parameters.burst + self._latency - 1

    def _streaming(self, warps: int, measured: Figure | None = None) -> Streaming:
        gpu = self._model.gpu
        law = latency_hiding(gpu, warps, self.parameters.load_bytes)
        bandwidth = law.bandwidth if measured is None else measured
        return Streaming(warps, law.in_flight, bandwidth, float(bandwidth / gpu.memory.bandwidth))

    def _schedule(self, warps: int) -> Schedule:
        trace = issue_warps(
            warps=warps, burst=self.parameters.burst, latency=self._latency, cycles=_ROUNDS * self._cycles
        )
        runs = []
        for warp, states in enumerate(zip(*trace.states, strict=True)):
            cycle = 0
            for state, stretch in groupby(states):
                runs.append(Run(warp, state, cycle, cycle := cycle + len(list(stretch))))
        return Schedule(warps, self._cycles, tuple(runs), trace.utilisation)

    @property
    def many_in_sm(self) -> Figure:
        """The warps in an SM whose every scheduler has the most."""
        return self._model.gpu.sm.partitions * self.many.warps

    @property
    def early_loads(self) -> int:
        """The loads that one warp makes, one by one or all at the start."""
        return _EARLY_LOADS

    @property
    def early_gain(self) -> Figure:
        """The time for loads that each wait for the last, over that for loads issued in successive cycles."""
        wait = self._model.gpu.latency.memory
        return wait * _EARLY_LOADS / (wait + (_EARLY_LOADS - 1))

    @property
    def warps_needed_doubled(self) -> Figure:
        """The warps in each SM that fill the pipe, if each has twice as much in flight."""
        return latency_hiding(self._model.gpu, 1, 2 * self.parameters.load_bytes).warps_needed

    def _refuse_undrawable(self) -> None:
        if self._latency < self.parameters.burst or _ROUNDS * self._cycles > MAX_CYCLES:
            raise ModelError(
                f"`gpu.latency.memory` must be at least `burst`, and the two together under "
                f"{MAX_CYCLES // _ROUNDS:,} cycles, to be drawn."
            )


KIND = SceneKind(
    "Warps cover each other's waits on a simulated scheduler, and draw bandwidth until the pipe is full.",
    LatencyHidingParameters,
    LatencyHidingData,
    steps=(
        Step("one_warp", "A lone warp issues a burst, then stalls for the result of its load."),
        Step("gaps", "It goes round again, and the lanes' busy share is counted."),
        Step("few_warps", "A few warps take turns."),
        Step("gap_closed", "Just enough warps take turns to close the gap.", aside=True),
        Step("many_warps", "All the warps take turns."),
        Step("same_wait", "One load is timed round the road while the other warps work.", aside=True),
        Step("one_by_one", "One warp uses each load before it asks for the next.", aside=True),
        Step("ask_early", "It asks for all first, and the waits overlap.", aside=True, needs="one_by_one"),
        Step("in_flight", "Each added warp puts more bytes into the pipe."),
        Step("prediction", "Bandwidth is charted against warps, with the count that fills the pipe."),
        Step("measured", "Measured bandwidths land on the chart.", True, "scene.has_measurements"),
        Step("more_loads", "With twice the loads, half the warps fill the pipe.", aside=True),
        Step("enough", "The flat part is shaded, and some bytes in the pipe turn to waste.", aside=True),
    ),
    labels={
        "level_memory": 'main memory',
        "simulated": 'simulated${" · illustrative wait" if scene.illustrative else " · one scheduler"}',
        "pipe_note": 'schematic${" · illustrative wait" if scene.illustrative else ""}',
        "chart_note": 'predicted${" · illustrative wait" if scene.illustrative else ""}',
        "measured_note": "white dots measured",
        "scheduler": 'one scheduler',
        "lanes": "lanes",
        "working": "working",
        "idle": "idle",
        "stalled": 'stalled',
        "ready": 'ready',
        "request": "request →",
        "answer": "← data",
        "burst": "${scene.burst} instructions a turn",
        "wait": "${gpu.latency.memory} cycles there and back",
        "busy": 'of cycles do work',
        "to_cover": "warps close the gap",
        "cover_sum": "(${gpu.latency.memory} + ${scene.burst}) ÷ ${scene.burst}, rounded up",
        "waited": 'cycles of waiting',
        "hiding": 'latency hiding',
        "one_by_one": 'load, use, load, use …',
        "early": 'load, load, load … then use',
        "one_warp": "one warp",
        "load": 'load ${number}',
        "on_its_way": "in flight",
        "waits": "full waits",
        "gain": "${scene.early_gain | 2 digits}×",
        "sooner": "as fast",
        "one_sm": 'each SM: ${gpu.sm.partitions} schedulers',
        "per_warp": 'in flight for each warp',
        "warp_sum": '${gpu.warp_size} × ${scene.load_bytes} B',
        "asked": '${plural(count, "warp")}',
        "warp_axis": "warps in each SM",
        "rate_axis": "TB/s",
        "peak": "peak ${gpu.memory.bandwidth}",
        "needed": 'warps in each SM',
        "needed_sum": '${scene.full_pipe} ÷ ${gpu.sms} ÷ ${scene.warp_load}, rounded up',
        "of_peak": 'of the peak, measured',
        "unwanted": "unwanted",
        "full": "pipe full",
        "doubled": 'twice the loads',
    },
    retired_labels=(
        "all_sms", "best", "covered", "full_pipe", "full_pipe_term", "in_flight", "level_l2",
        "level_registers", "level_shared", "levels_all", "levels_on_chip", "per_warp_term",
        "rounded", "same_wait", "share", "sms", "sms_term", "time",
    ),
    things={
        "scheduler": "One scheduler's warps",
        "tape": "The lanes' time",
        "chart": "The chart of bandwidth against warps",
    },
)  # fmt: skip
