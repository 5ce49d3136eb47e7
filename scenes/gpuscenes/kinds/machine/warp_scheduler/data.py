"""The scheduler's traces with one warp, two, and a crowd."""

from functools import cached_property

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.simulators.warp_issue import IssueTrace, issue_warps
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.journey.words import SM_LABELS, THINGS

_MOST_CYCLES = 30


class WarpSchedulerParameters(Parameters):
    warps: int = Field(6, ge=3, le=10, description="Warps in the crowd")
    burst: int = Field(2, ge=1, le=4, description="Instructions that a warp issues before it stalls")
    wait: int = Field(6, ge=1, le=11, description="Cycles for which it then stalls")


class WarpSchedulerData(SceneData[WarpSchedulerParameters]):
    @property
    def period(self) -> int:
        """The cycles of one burst and its wait."""
        return self.parameters.burst + self.parameters.wait

    @property
    def cycles(self) -> int:
        """The cycles shown: a whole number of a lone warp's bursts and waits."""
        return self.period * (_MOST_CYCLES // self.period)

    @property
    def slots(self) -> int:
        """The warps that one real scheduler can hold."""
        sm = self._model.gpu.sm
        return int(sm.max_warps / sm.partitions)

    @cached_property
    def alone(self) -> IssueTrace:
        """The simulated scheduler with one warp."""
        return self._trace(1)

    @cached_property
    def pair(self) -> IssueTrace:
        """The simulated scheduler with two warps."""
        return self._trace(2)

    @cached_property
    def crowd(self) -> IssueTrace:
        """The simulated scheduler with the whole crowd of warps."""
        return self._trace(self.parameters.warps)

    @cached_property
    def full(self) -> IssueTrace:
        """With every slot of a real scheduler taken."""
        return self._trace(self.slots)

    @cached_property
    def growing(self) -> tuple[IssueTrace, ...]:
        """The simulated scheduler as its warps go from three to the whole crowd."""
        return tuple(self._trace(warps) for warps in range(3, self.parameters.warps + 1))

    @property
    def real_share(self) -> Figure:
        """The share of cycles that a full scheduler would use, if each burst waited for main memory."""
        sm, burst = self._model.gpu.sm, self.parameters.burst
        share = sm.max_warps / sm.partitions * burst / (self._model.gpu.latency.memory + burst)
        return min(share, Figure.of(1))

    @property
    def enough_work(self) -> Figure:
        """The instructions for each load with which a full scheduler would cover main memory's wait."""
        sm = self._model.gpu.sm
        needed = (self._model.gpu.latency.memory / (sm.max_warps / sm.partitions - 1)).rounded("ceil")
        return max(needed, Figure.of(self.parameters.burst))

    def _trace(self, warps: int) -> IssueTrace:
        given = self.parameters
        return issue_warps(warps=warps, burst=given.burst, latency=given.wait + 1, cycles=self.cycles)

    def _refuse_undrawable(self) -> None:
        if self.parameters.warps > self.slots:
            raise ModelError(f"`warps` must be at most {self.slots}, which is all that one scheduler holds.")


_RETIRED = (
    "memory_kind", "stack_capacity", "unused", "l2", "one_sm", "whole_die", "sent", "outcome", "memory",
    "waiting", "issued", "used", "warps", "threads_each", "resident", "scheduler_count", "issued_threads",
)  # fmt: skip

KIND = SceneKind(
    "One scheduler's warps, cycle by cycle: issued, stalled or ready.",
    WarpSchedulerParameters,
    WarpSchedulerData,
    steps=(
        Step("schedulers", "A zoom from the die into an SM, whose schedulers drive their lanes."),
        Step("warp", "A zoom into one scheduler, and one warp's threads under their instruction."),
        Step("issue", "The warp issues its first instructions, one in each cycle."),
        Step("stall", "The warp needs its load's number, and stalls until it is back."),
        Step("alone", "The lone warp runs on, while the cycles used are counted."),
        Step("second", "The run is repeated with two warps."),
        Step("registers", "Each warp's registers stay in place as the scheduler switches.", aside=True),
        Step("crowd", "The run is repeated with more warps, up to the whole crowd."),
        Step("real_wait", "With every slot taken, the wait stretches to that of main memory.", aside=True),
        Step(
            "more_work", "Each warp does more between loads, until the gaps close.", True, needs="real_wait"
        ),
        Step("resident", "A zoom out to the SM, with the warps that it holds, most of them stalled."),
        Step("one_cycle", "The warps that issue in one cycle are counted.", aside=True),
        Step("to_tensor", "An instruction goes to the tensor cores.", aside=True),
    ),
    labels={
        **SM_LABELS,
        "illustrative": "illustrative wait · loads count as lane work",
        "to_scale": "wait to scale",
        "one_warp": "one warp",
        "threads": "threads in a warp",
        "warp_name": "warp ${warp}",
        "lanes_track": "lanes",
        "time": "cycles →",
        "trip": "to memory and back",
        "add": "add",
        "load": "load",
        "other": "other",
        "stalled": "stalled",
        "ready": "ready",
        "lost": "idle",
        "own_registers": "own registers",
        "busy": "of cycles used",
        "real_sum": "${scene.slots} × ${scene.burst} ÷ ${gpu.latency.memory + scene.burst | exact}",
        "all_warps": "${plural(scene.slots, 'warp')}",
        "wait": "a wait of ${cycles} cycles",
        "work": "instructions for each load",
        "held": "warps in one SM",
        "held_sum": "${gpu.sm.partitions} × ${scene.slots}",
        "issuing": "warps issue in a cycle",
    },
    retired_labels=_RETIRED,
    things=THINGS | {"timeline": "The cycles of the lanes and of each warp"},
)
