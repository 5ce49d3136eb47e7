"""One block's sum of list a, run by the interpreter with its warps in several orders."""

from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.lists import list_sum
from gpumodel.kernels.sources import BLOCK_SUM_CUDA
from gpumodel.simulators.barrier import block_sum
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step


class BlockParameters(Parameters):
    threads: int = Field(128, ge=64, le=128, description="Threads in the block: a whole number of warps")


@dataclass(frozen=True)
class Run:
    """Time is in turns. `writes` is when each warp writes, and `adding` when thread 0 starts its sum."""

    order: tuple[int, ...]
    writes: tuple[int, ...]
    adding: int
    totals: tuple[int, ...]
    stale_cells: tuple[int, ...]

    @property
    def total(self) -> int:
        """The sum that it arrives at."""
        return self.totals[-1]

    @property
    def stale(self) -> int:
        """Cells that are read before they are written."""
        return len(self.stale_cells)


class BlockData(SceneData[BlockParameters]):
    @property
    def warps(self) -> Figure:
        """Warps in the block."""
        return (self.parameters.threads / self._model.gpu.warp_size).rounded("floor")

    @property
    def most_warps(self) -> Figure:
        """Warps in the largest block that the card allows."""
        return (self._model.gpu.block.max_threads / self._model.gpu.warp_size).rounded("floor")

    @cached_property
    def values(self) -> tuple[int, ...]:
        """The numbers that the block adds up."""
        return list_sum(self.parameters.threads).a

    @property
    def code(self) -> tuple[str, ...]:
        """The kernel's body, from its write to shared memory on, as it reads when there is only block 0."""
        lines = BLOCK_SUM_CUDA.replace("x[blockIdx.x * n + ", "a[").replace("blockIdx.x", "0").splitlines()
        first = next(number for number, line in enumerate(lines) if "s[t] =" in line)
        return tuple(dedent("\n".join(lines[first:-1])).splitlines())

    @cached_property
    def early(self) -> Run:
        """The simulated block with no barrier, when the warp that adds comes first."""
        return self._run(self._unlucky, barrier=False)

    @cached_property
    def late(self) -> Run:
        """The simulated block with no barrier, when the warp that adds comes last."""
        return self._run(self._unlucky[::-1], barrier=False)

    @cached_property
    def between(self) -> tuple[Run, ...]:
        """The simulated block with no barrier, when the warp that adds comes neither first nor last."""
        others = self._unlucky[1:]
        orders = ([*others[:place], 0, *others[place:]] for place in range(1, len(others)))
        return tuple(self._run(order, barrier=False) for order in orders)

    @cached_property
    def guarded(self) -> Run:
        """The simulated block with a barrier."""
        return self._run(self._unlucky, barrier=True)

    @cached_property
    def results(self) -> tuple[int, int]:
        """The sums of the first two blocks."""
        return sum(self.numbers_of(0)), sum(self.numbers_of(1))

    def numbers_of(self, block: int) -> tuple[int, ...]:
        """One block's share of a longer list."""
        size = self.parameters.threads
        return list_sum((block + 1) * size).a[-size:]

    @property
    def overwritten_total(self) -> int:
        """The total when both read zero, and the second block writes last."""
        return self.results[1]

    @property
    def atomic_total(self) -> int:
        """The total when they take turns."""
        return sum(self.results)

    @property
    def _unlucky(self) -> list[int]:
        return [*range(0, self.warps, 2), *range(1, self.warps, 2)]

    def _run(self, order: list[int], *, barrier: bool) -> Run:
        size, width = self.parameters.threads, self._model.gpu.warp_size
        result = block_sum(size, width, barrier=barrier, numbers=self.values, order=order)
        write, add = result.trace.line_of("s[t] ="), result.trace.line_of("sum +=")
        writes: dict[int, int] = {}
        totals: list[int] = []
        turn = adding = 0
        for issue in result.trace.issues:
            if issue.line == write:
                writes[issue.warp], turn = turn, turn + 1
            elif issue.line == add:
                if not totals:
                    adding, turn = turn, turn + 2
                totals.append(round(issue.values[0] or 0))
        by_warp = tuple(writes[warp] for warp in range(self.warps))
        return Run(tuple(writes), by_warp, adding, tuple(totals), result.stale_cells)

    def _refuse_undrawable(self) -> None:
        gpu, threads = self._model.gpu, self.parameters.threads
        if threads % int(gpu.warp_size) or threads > gpu.block.max_threads:
            raise ModelError(
                f"`threads` must be a multiple of {int(gpu.warp_size)} that a block can hold, not {threads}."
            )


KIND = SceneKind(
    "A block sums a list through shared memory: wrongly in a race, and rightly behind a barrier.",
    BlockParameters,
    BlockData,
    steps=(
        Step("task", "The numbers of list a line up to be added."),
        Step("private", "Each warp fetches its numbers, which the others cannot reach."),
        Step("block", "The warps become one block, over an empty shared array."),
        Step("write", "A line of code appears, and every thread writes its cell."),
        Step("add_up", "Thread 0 walks the array to the right total."),
        Step("race", "The run starts again, and warp 0 writes first."),
        Step("stale", "Thread 0 adds cells that nobody has written."),
        Step("too_late", "The other warps write after the sum is over."),
        Step("lucky", "The same code runs with warp 0 later and later, until it is right.", aside=True),
        Step("barrier", "The barrier enters the code, and stops the first warp."),
        Step("hold", "All but the last warp write, and wait at the barrier."),
        Step("release", "The last warp opens the barrier, and the sum is right."),
        Step("largest", "The block fills up to the most threads that it can have."),
        Step("many", "The block shrinks to one of many, each with its own shared memory."),
        Step("lost", "Two blocks add to one total at once, and one result is lost.", aside=True),
        Step("atomic", "The two take turns, and the total is right.", aside=True, needs="lost"),
        Step("cluster", "Two blocks join, and read each other's shared memory.", True, "gpu.has_clusters"),
    ),
    labels={
        "total": "total",
        "goal": "is correct",
        "list": "list a",
        "warp": "warp ${warp}",
        "block": "one block, on one SM",
        "shared": "shared memory",
        "on_the_way": "numbers still on the way",
        "arrived": "of ${scene.threads} have arrived",
        "one_sm": "one SM",
        "lost": "${lost} is lost",
        "barrier": "barrier",
        "order": "one possible order · not to scale",
        "zeros": "unwritten cells count as 0 here",
        "limit": "threads at most",
        "size": "threads",
        "no_clusters": "clusters of blocks left out",
        "in_memory": "main\nmemory",
        "to_add": "numbers to add up",
        "writers": "t: thread number",
        "adder": "thread 0, for each k",
        "should_be": "should be ${scene.guarded.total}",
        "unwritten": "not written yet",
        "race": "a race",
        "walker": "thread 0",
        "held_up": "waiting for warp ${warp}",
        "no_barrier": "no\nbarrier",
        "read_early": "read before they were written",
        "private": "private registers",
        "atomic": "atomic add",
        "cluster": "cluster",
    },
    retired_labels=(
        "warps",
        "each",
        "threads",
        "names",
        "time",
        "most",
        "wait",
        "fetch",
        "write",
        "sum",
        "own",
    ),
    things={
        "warps": "The block's warps; `warps.1` is the first",
        "shared": "The shared array",
        "code": "The four statements",
    },
)
