"""Three jobs on the same lists, each with its graph, its results and its schedule."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import ListSum, list_sum
from gpumodel.simulators.task_graph import Needs, Plan, chain_then_fan, longest_path, pairwise_tree, schedule
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step


class IndependenceParameters(Parameters):
    length: int = Field(8, ge=4, le=8, description="Numbers in each list, and workers on each job: 4 or 8")


@dataclass(frozen=True)
class Job:
    plan: Plan
    results: tuple[int, ...]

    @property
    def longest(self) -> tuple[int, ...]:
        return longest_path(self.plan.needs)


class IndependenceData(SceneData[IndependenceParameters]):
    @cached_property
    def values(self) -> ListSum:
        """The two lists and their sums."""
        return list_sum(self.parameters.length)

    @property
    def shuffled(self) -> tuple[int, ...]:
        """The order in which the additions are run."""
        return tuple(np.random.RandomState(3).permutation(self.parameters.length).tolist())

    @cached_property
    def sums(self) -> Job:
        """The vector add, in which no task needs another."""
        return self._job(chain_then_fan(self.parameters.length, 0), self.values.c)

    @cached_property
    def recurrence(self) -> Job:
        """A job in which each result needs the one before."""
        results = list(accumulate(self.values.a, lambda x, a: (x * x + a) % 100, initial=0))[1:]
        return self._job(chain_then_fan(len(results), len(results)), results)

    @cached_property
    def running_total(self) -> Job:
        """A total that is added up one number at a time."""
        results = list(accumulate(self.values.a))[1:]
        return self._job(chain_then_fan(len(results), len(results)), results)

    @cached_property
    def pairwise_total(self) -> Job:
        """A total that is added up in pairs, then pairs of pairs."""
        needs, a = pairwise_tree(self.parameters.length), self.values.a
        results: list[int] = []
        homes: list[int] = []
        for task, wanted in enumerate(needs):
            results.append(sum(results[need] for need in wanted) if wanted else a[2 * task] + a[2 * task + 1])
            homes.append(sum(homes[need] for need in wanted) // 2 if wanted else 2 * task)
        return self._job(needs, results, homes)

    def _job(self, needs: Needs, results: Sequence[int], homes: Sequence[int] = ()) -> Job:
        return Job(schedule(needs, self.parameters.length, homes or range(len(needs))), tuple(results))

    def _refuse_undrawable(self) -> None:
        if self.parameters.length.bit_count() > 1:
            raise ModelError("`length` must be 4 or 8, so that the numbers pair off evenly.")


KIND = SceneKind(
    "Dependency graphs of a vector add, a recurrence and a total, each scheduled on workers.",
    IndependenceParameters,
    IndependenceData,
    steps=(
        Step("flat", "Each addition becomes a dot, with arrows from its two numbers."),
        Step("any_order", "The additions run in a shuffled order."),
        Step("chain", "The loop becomes a recurrence, and arrows join the dots."),
        Step("in_order", "The recurrence runs to its end."),
        Step("workers", "Both graphs move onto timetables of workers and rounds."),
        Step("run_flat", "The additions run together."),
        Step("run_chain", "The recurrence falls into a staircase, and runs."),
        Step("total", "A running total takes the additions' place, and is a staircase too."),
        Step("tree", "It is regrouped in pairs, and runs."),
        Step("longest_path", "The longest path through each graph lights up."),
    ),
    labels={
        "sums_code": "c[i] = a[i] + b[i]",
        "recurrence_code": "x = (x*x + a[i]) % 100",
        "total_code": "sum(a)",
        "working": "${x} × ${x} + ${a} = ${result}",
        "trimmed": "${x} × ${x} + ${a} = ${x * x + a} → ${result}",
        "round": "round",
        "rounds": "rounds",
        "independent": "independent",
        "chain": "chain",
        "time": "time",
    },
    things={
        "sums": "The independent additions",
        "links": "The chain",
    },
)
