"""The scheduler's traces with one warp, two, and a crowd."""

from functools import cached_property

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.simulators.warp_issue import IssueTrace, issue_warps
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.journey.words import DIE_LABELS, SM_LABELS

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
        return self._trace(2)

    @cached_property
    def crowd(self) -> IssueTrace:
        return self._trace(self.parameters.warps)

    @cached_property
    def full(self) -> IssueTrace:
        """With every slot of a real scheduler taken."""
        return self._trace(self.slots)

    def _trace(self, warps: int) -> IssueTrace:
        given = self.parameters
        return issue_warps(warps=warps, burst=given.burst, latency=given.wait + 1, cycles=self.cycles)

    def _refuse_undrawable(self) -> None:
        if self.parameters.warps > self.slots:
            raise ModelError(f"`warps` must be at most {self.slots}, which is all that one scheduler holds.")


KIND = SceneKind(
    "One scheduler's warps, cycle by cycle: issued, stalled or ready.",
    WarpSchedulerParameters,
    WarpSchedulerData,
    steps=(
        Step("schedulers", "A zoom from the die into an SM, whose schedulers drive their lanes."),
        Step("warp", "A zoom into one scheduler, where one slot opens into a warp's threads."),
        Step("issue", "The warp issues its first instructions, one in each cycle."),
        Step("stall", "Its load travels to memory and back, and nothing is issued."),
        Step("alone", "The lone warp runs on, while the cycles used are counted."),
        Step("second", "The run is repeated with two warps."),
        Step("registers", "Each warp's registers stay in place as the scheduler switches.", aside=True),
        Step("crowd", "The run is repeated with the whole crowd."),
        Step("resident", "A zoom out to the SM, with the warps and threads that it holds."),
        Step("one_cycle", "The threads that issue in one cycle are counted.", aside=True),
        Step("to_tensor", "An instruction goes to the tensor cores.", aside=True),
    ),
    labels={
        **DIE_LABELS,
        **SM_LABELS,
        "illustrative": "simulated · illustrative wait",
        "one_warp": "one warp",
        "threads": "threads in a warp",
        "warp_name": "warp ${warp}",
        "sent": "to the lanes",
        "time": "cycles →",
        "outcome": "used or lost",
        "memory": "memory",
        "add": "add",
        "load": "load",
        "waiting": "wait",
        "issued": "issued",
        "stalled": "stalled",
        "ready": "ready",
        "own_registers": "own registers",
        "used": "${used} of ${cycles} cycles",
        "warps": "warps",
        "threads_each": "threads each",
        "resident": "threads held in one SM",
        "scheduler_count": "schedulers",
        "issued_threads": "threads issue in a cycle",
    },
)
