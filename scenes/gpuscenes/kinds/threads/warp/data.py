"""What a warp saves, what a part-filled one wastes, and where a block's warps run."""

import math
from functools import cached_property

from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.simulators.warp_issue import WarpState, issue_warps
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.threads.adding import add_block
from gpuscenes.kinds.threads.followed_thread import FollowedThread

SWEPT_WARPS = 4
BURST = 4
_CYCLES = 37
# Illustrative waits for data, in cycles: short enough to watch, and different in each partition.
_WAITS = (6, 19, 10, 24)


class WarpParameters(Parameters):
    ragged_size: int = Field(
        100, ge=33, le=127, description="Threads in the block whose last warp is part-filled"
    )
    block_size: int = Field(
        256, ge=128, le=384, multiple_of=32, description="Threads in the block that goes to an SM"
    )
    thread: int = Field(7, ge=0, le=31, description="The thread whose own data is picked out")


class WarpData(SceneData[WarpParameters], FollowedThread):
    @property
    def _width(self) -> int:
        return int(self._model.gpu.warp_size)

    @property
    def instructions(self) -> int:
        """The operations counted in `c[i] = a[i] + b[i]`: two loads, an add and a store."""
        return add_block(self._width, self._width).issues[-1].cost

    @property
    def issued_alone(self) -> Figure:
        """Instructions issued if each thread had its own."""
        return self.instructions * self._model.gpu.warp_size

    @property
    def threshold(self) -> int:
        """A value that parts list a about in half."""
        return sorted(self.lists.a)[self._width // 2] - 1

    @cached_property
    def ragged_masks(self) -> tuple[tuple[bool, ...], ...]:
        """Which places of each warp hold a thread, in the simulated block of `ragged_size`."""
        trace = add_block(self.parameters.ragged_size, self._width)
        return tuple(issue.mask for issue in trace.issues if issue.line == trace.line_of("c[i] ="))

    @property
    def ragged_warps(self) -> int:
        """Warps counted in the simulated block of `ragged_size` threads."""
        return len(self.ragged_masks)

    @property
    def leftover(self) -> int:
        """Threads counted in the simulated block's last warp."""
        return sum(self.ragged_masks[-1])

    @property
    def ragged_places(self) -> Figure:
        """Places for threads in those warps."""
        return self.ragged_warps * self._model.gpu.warp_size

    @cached_property
    def fills(self) -> tuple[float, ...]:
        """The share of its warps' places that a block fills, for each size from 1."""
        sizes = range(1, SWEPT_WARPS * self._width + 1)
        return tuple(size / (math.ceil(size / self._width) * self._width) for size in sizes)

    @property
    def ragged_fill(self) -> Figure:
        """The share of those warps' places that hold a thread."""
        return self.parameters.ragged_size / self.ragged_places

    @property
    def worst_size(self) -> int:
        """The size that fills least, of those above one warp."""
        return min(range(self._width, len(self.fills)), key=self.fills.__getitem__) + 1

    @property
    def warps(self) -> Figure:
        """Warps in a block."""
        return (self.parameters.block_size / self._model.gpu.warp_size).rounded("floor")

    @cached_property
    def homes(self) -> tuple[int, ...]:
        """Each warp's partition, when they are dealt out in turn."""
        return tuple(warp % int(self._model.gpu.sm.partitions) for warp in range(self.warps))

    @property
    def busy_partitions(self) -> int:
        """The SM's partitions that get a warp of the block."""
        return len(set(self.homes))

    @property
    def passes(self) -> int:
        """The cycles that a partition's lanes need to take in one warp's arithmetic."""
        return math.ceil(self._width / int(self._model.gpu.sm.lanes_per_partition))

    @cached_property
    def cycles(self) -> tuple[tuple[WarpState, ...], ...]:
        """Each warp's state in each cycle, with one simulated scheduler for each partition."""
        traces = {
            home: issue_warps(
                warps=self.homes.count(home), burst=BURST, latency=_WAITS[home % len(_WAITS)], cycles=_CYCLES
            )
            for home in set(self.homes)
        }
        seats = [(home, self.homes[:warp].count(home)) for warp, home in enumerate(self.homes)]
        return tuple(
            tuple(traces[home].states[cycle][seat] for home, seat in seats) for cycle in range(_CYCLES)
        )

    def _refuse_undrawable(self) -> None:
        if self.parameters.ragged_size % self._width == 0:
            raise ModelError(
                f"`ragged_size` must not be a multiple of {self._width}, or no warp is part-filled."
            )
        if self.parameters.block_size > (most := self._model.gpu.block.max_threads):
            raise ModelError(f"`block_size` must be at most `gpu.block.max_threads`, which is {int(most)}.")


KIND = SceneKind(
    "Threads share instructions as a warp, a ragged block wastes lanes, and warps spread over an SM.",
    WarpParameters,
    WarpData,
    steps=(
        Step(
            "job",
            "The first threads of a warp, and the add's instructions.",
        ),
        Step("alone", "The scheduler serves the first thread by itself."),
        Step("one_by_one", "It serves every other thread in turn, and the count climbs."),
        Step("repeats", "Each instruction was issued once for each thread.", aside=True),
        Step("bundle", "The pile collapses to one of each instruction, which reaches all the threads."),
        Step("race", "Both ways run on one clock, each from its own scheduler.", aside=True),
        Step("first_load", "One instruction loads every thread's a."),
        Step("second_load", "One instruction loads every thread's b."),
        Step("one_add", "One instruction adds every pair."),
        Step("one_store", "One instruction stores every sum."),
        Step("own_data", "One thread's column is picked out.", aside=True),
        Step("crowd", "A block whose size is no multiple of a warp."),
        Step("cut", "Its threads line up in warps."),
        Step("ragged", "The last warp's spare places are masked."),
        Step("price", "Each warp takes a full turn, and the share of useful lanes is worked out."),
        Step("sizes", "The block grows a thread at a time, and that share draws a sawtooth."),
        Step("worst", "The block shrinks to one thread more than a warp.", aside=True),
        Step("whole", "The peaks are the multiples of a warp."),
        Step("one_warp", "A single warp goes to one partition of an SM, and the others idle."),
        Step("deal", "The block's other warps are dealt to the partitions."),
        Step("own_registers", "Each warp takes a share of its partition's registers."),
        Step("issue", "Each scheduler issues to one of its warps."),
        Step("drift", "Warps stall for different times, and drift apart."),
        Step("resident", "Other blocks' warps fill the remaining slots."),
        Step("disagree", "The threads of one warp want different things.", aside=True),
    ),
    labels={
        "alone_note": "imagined: no warps",
        "one_warp": "one warp",
        "one_block": "one block",
        "schematic": "schematic",
        "illustrative": "schematic · waits illustrative · bars show progress",
        "threads": "threads",
        "scheduler": "scheduler",
        "registers": "registers",
        "lanes": "lanes",
        "first_load": "load a[i]",
        "second_load": "load b[i]",
        "one_add": "add",
        "one_store": "store c[i]",
        "separately": "one thread at a time",
        "together": "the whole warp at once",
        "finished": "${count} done",
        "in_memory": "list ${name}, in main memory",
        "times": "× ${count}",
        "issued": "instructions issued",
        "instead": "instructions, not ${scene.issued_alone}",
        "warp": "warp ${number}",
        "masked": "masked off",
        "useful": "of lanes useful",
        "fill": "${size} ÷ ${places}",
        "size_axis": "threads in the block",
        "busy": "of ${gpu.sm.partitions} partitions busy",
        "one_way": "if (a[i] > ${scene.threshold})",
        "other_way": "else",
        "resident": "threads resident",
        "resident_sum": "${gpu.sm.max_warps} warps × ${gpu.warp_size}",
        "part_of_warp": "part of one warp",
        "own_registers": "each thread’s own register",
    },
    retired_labels=("first_register", "second_register", "third_register", "per_cycle", "progress"),
    things={
        "instructions": "The four instructions; `instructions.3` is the add",
        "pile": "The instructions issued one thread at a time",
        "rows": "The block's warps; `rows.4` is the fourth",
        "chart": "The useful share against the block's size",
        "sm": "The SM",
    },
)
