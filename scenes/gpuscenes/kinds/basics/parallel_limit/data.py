"""Three jobs of equal size, scheduled on ever more workers."""

from functools import cached_property

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.simulators.task_graph import Plan, chain_then_fan, schedule
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_CREWS = (1, 2, 4, 8, 16)


class ParallelLimitParameters(Parameters):
    tasks: int = Field(80, ge=32, le=160, description="Tasks in each job")
    serial: float = Field(0.2, ge=0.1, le=0.4, description="The share of the mixed job that is a chain")
    tuned_serial: float = Field(0.01, ge=0.002, le=0.05, description="The share that it is then cut to")


class ParallelLimitData(SceneData[ParallelLimitParameters]):
    @property
    def chained(self) -> int:
        """The mixed job's tasks that form a chain."""
        return round(self.parameters.serial * self.parameters.tasks)

    @property
    def share(self) -> float:
        """The share of the mixed job that is a chain, counted in whole tasks."""
        return self.chained / self.parameters.tasks

    @cached_property
    def independent(self) -> tuple[Plan, ...]:
        """The independent job's schedule for each crew."""
        return self._plans(0)

    @cached_property
    def chain(self) -> tuple[Plan, ...]:
        """The chain's schedule for each crew."""
        return self._plans(self.parameters.tasks)

    @cached_property
    def mixed(self) -> tuple[Plan, ...]:
        """The mixed job's schedule for each crew."""
        return self._plans(self.chained)

    @property
    def workers(self) -> int:
        """The largest crew that is scheduled."""
        return _CREWS[-1]

    @property
    def independent_gain(self) -> float:
        """The largest crew's speed-up on independent tasks, from the rounds counted in its schedule."""
        return self.independent[-1].speed_up

    @property
    def mixed_gain(self) -> float:
        """The largest crew's speed-up on the mixed job, from the rounds counted in its schedule."""
        return self.mixed[-1].speed_up

    @property
    def limit(self) -> Figure:
        """The mixed job's greatest speed-up: all its tasks, over those in the chain."""
        return Figure.of(self.parameters.tasks) / self.chained

    def _plans(self, chained: int) -> tuple[Plan, ...]:
        needs = chain_then_fan(self.parameters.tasks, chained)
        return tuple(schedule(needs, workers) for workers in _CREWS)


KIND = SceneKind(
    "Workers are added to independent tasks, a chain and a mixture, which meets Amdahl's ceiling.",
    ParallelLimitParameters,
    ParallelLimitData,
    steps=(
        Step("two_jobs", "One worker runs the independent job, and one the chain."),
        Step("share_independent", "The independent job's workers double, again and again."),
        Step("share_chain", "So do the chain's."),
        Step("mixture", "A job that is partly a chain takes the chain's place."),
        Step("share_mixture", "Its workers double too."),
        Step(
            "ceiling", "With endless workers only the chain is left, and copies of it measure the old time."
        ),
        Step("shorter_chain", "The chain shrinks, and the ceiling rises."),
        Step("split", "The chain goes to a CPU, and the wide part to a GPU.", aside=True),
    ),
    labels={
        "schematic": "schematic",
        "independent": "independent",
        "chain": "chain",
        "mixed": "${serial | %, 2 digits} chain",
        "tally": "${plural(workers, 'worker')}, ${plural(rounds, 'round')}",
        "workers_axis": "workers",
        "speed_axis": "speed-up",
        "time": "time",
        "old_time": "one worker's time",
        "limit": "100% ÷ ${serial | %, 2 digits}",
        "law": "Amdahl's law",
        "cpu": "CPU",
        "gpu": "GPU",
        "waiting": "waiting",
        "guess": "with ${scene.workers} workers",
        "saved": "time saved",
        "tried": "${scene.workers} workers",
        "as_fast": "as fast",
        "at_most": "as fast, at most",
    },
    retired_labels=("log", "all_lanes"),
    things={
        "chain": "The tasks that form a chain",
        "rest": "The independent tasks",
        "curve": "Speed-up against workers",
        "chip": "The GPU",
    },
)
