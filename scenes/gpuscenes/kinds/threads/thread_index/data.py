"""The vector add run by the interpreter: with a wrong index, with no guard, and as it should be."""

import math
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.lists import ListSum, list_sum
from gpumodel.kernels.sources import VECTOR_ADD_CUDA
from gpumodel.simulators.grid import run_grid
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_MOST_THREADS = 32
_NO_OFFSET = VECTOR_ADD_CUDA.replace("blockIdx.x * blockDim.x", "0")
_NO_GUARD = VECTOR_ADD_CUDA.replace("if (i < n)", "")


class ThreadIndexParameters(Parameters):
    length: int = Field(21, ge=7, le=32, description="Numbers in each list; 2 or more blocks' worth")
    threads: int = Field(8, ge=4, le=16, description="Threads in a toy block; the grid may have 32 in all")
    full_length: int = Field(1_000_000, ge=10_000, le=2_000_000, description="Numbers in the full-size lists")
    full_threads: int = Field(256, ge=64, le=512, description="Threads in a full-size block")


@dataclass(frozen=True)
class Worked:
    """One thread's way to its position, and what it finds there."""

    block: int
    size: int
    thread: int
    position: int
    a: int
    b: int
    c: int


@dataclass(frozen=True)
class Outcome:
    """For each thread of the grid, its position and whether it wrote; then c and what follows it."""

    positions: tuple[int, ...]
    wrote: tuple[bool, ...]
    memory: tuple[int, ...]


class ThreadIndexData(SceneData[ThreadIndexParameters]):
    @property
    def blocks(self) -> int:
        """Blocks that cover the list."""
        return math.ceil(self.parameters.length / self.parameters.threads)

    @property
    def launched(self) -> int:
        """Threads in all the blocks."""
        return self.blocks * self.parameters.threads

    @property
    def spare(self) -> int:
        """Threads that have no position in the list."""
        return self.launched - self.parameters.length

    @cached_property
    def lists(self) -> ListSum:
        """The two lists, and whatever follows them in memory as far as the grid reaches."""
        return list_sum(self.launched)

    @property
    def neighbours(self) -> tuple[int, ...]:
        """Another array's numbers, which lie just after c. All are larger than any sum of two digits."""
        return tuple(40 + 7 * place % 50 for place in range(self.spare))

    @property
    def code(self) -> tuple[str, ...]:
        """The kernel's body."""
        lines = VECTOR_ADD_CUDA.splitlines()
        first = next(number for number, line in enumerate(lines) if "int i" in line)
        return tuple(dedent("\n".join(lines[first:-1])).splitlines())

    @cached_property
    def naive(self) -> Outcome:
        """The simulated grid, when each thread takes its own number as its position."""
        return self._outcome(_NO_OFFSET)

    @cached_property
    def unguarded(self) -> Outcome:
        """The simulated grid, when no thread checks its position."""
        return self._outcome(_NO_GUARD)

    @cached_property
    def guarded(self) -> Outcome:
        """The simulated grid, with the right index and the check."""
        return self._outcome(VECTOR_ADD_CUDA)

    @property
    def first_case(self) -> Worked:
        """The example's first thread that is worked through."""
        size = self.parameters.threads
        return self._worked(min(size + size * 5 // 8, self.parameters.length - 1))

    @property
    def second_case(self) -> Worked:
        """The example's second thread that is worked through."""
        return self._worked(min(self.launched - self.parameters.threads + 2, self.parameters.length - 1))

    @property
    def third_case(self) -> Worked:
        """A thread of the first block that is worked through."""
        return self._worked(3)

    @property
    def full_blocks(self) -> Figure:
        """Blocks that cover the full-size list."""
        return (Figure.of(self.parameters.full_length) / self.parameters.full_threads).rounded("ceil")

    @cached_property
    def full_mask(self) -> tuple[bool, ...]:
        """Which threads of the last full-size block pass the guard."""
        length, size = self.parameters.full_length, self.parameters.full_threads
        zeros = np.zeros(length, np.float32)
        arguments: dict[str, ArrayLike] = {"a": zeros, "b": zeros, "c": zeros, "n": length}
        last, width = [int(self.full_blocks) - 1], self._model.gpu.warp_size
        (trace,) = run_grid(VECTOR_ADD_CUDA, arguments, blocks=last, threads=size, warp_size=width)
        return tuple(bool(passed) for i in trace.issues if i.kind == "test" for passed in i.values)[:size]

    @property
    def last_thread(self) -> int:
        """The thread of the simulated last block that owns the last position."""
        return sum(self.full_mask) - 1

    @property
    def full_spare(self) -> int:
        """The threads counted in the last full-size block that fail the check."""
        return self.full_mask.count(False)

    def _worked(self, number: int) -> Worked:
        size, position = self.parameters.threads, self.guarded.positions[number]
        values = self.lists.a[position], self.lists.b[position], self.guarded.memory[position]
        return Worked(number // size, size, number % size, position, *values)

    def _outcome(self, source: str) -> Outcome:
        length, size = self.parameters.length, self.parameters.threads
        arguments: dict[str, ArrayLike] = {
            "a": self.lists.a,
            "b": self.lists.b,
            "c": [0] * length + list(self.neighbours),
            "n": length,
        }
        width = self._model.gpu.warp_size
        traces = run_grid(source, arguments, blocks=range(self.blocks), threads=size, warp_size=width)
        positions = [int(value or 0) for trace in traces for value in trace.issues[0].values[:size]]
        wrote = [active for trace in traces for active in trace.issues[-1].mask[:size]]
        return Outcome(tuple(positions), tuple(wrote), tuple(map(int, traces[-1].arrays["c"])))

    def _refuse_undrawable(self) -> None:
        if self.blocks < 2 or self.launched > _MOST_THREADS:
            raise ModelError(
                f"`length` and `threads` make {self.blocks} × {self.parameters.threads} threads, "
                f"but the scene needs at least 2 blocks and draws at most {_MOST_THREADS} threads."
            )


KIND = SceneKind(
    "Block times size plus thread, worked for several threads; then the ragged last block and its guard.",
    ThreadIndexParameters,
    ThreadIndexData,
    steps=(
        Step("lists", "The two lists, with their positions numbered."),
        Step("blocks", "The blocks arrive, under code whose index is still unknown."),
        Step("thread_number", "Each thread shows its number, which becomes a first guess at the index."),
        Step("first_block", "The guess works for block 0."),
        Step("collide", "Every other block lands on the same positions."),
        Step("block_number", "The block's number and size appear."),
        Step("skip", "One thread skips the blocks ahead of its own."),
        Step("walk", "It walks on by its own number, and adds its pair."),
        Step("second_case", "A thread of the last block does the same.", aside=True),
        Step("third_case", "A thread of block 0 has nothing to skip.", aside=True),
        Step("formula", "The sum becomes a line of code."),
        Step("everyone", "Every thread within the list finds its position and adds."),
        Step("past_end", "The spare threads point beyond the list.", only_when="scene.spare > 0"),
        Step("neighbours", "Other data appears after each list.", only_when="scene.spare > 0"),
        Step("overwrite", "The spare threads write over it.", True, "scene.spare > 0"),
        Step("guard", "The test enters the code."),
        Step("masked", "The last block runs again, and its spare threads are masked off."),
        Step("full_size", "The sum is worked for the last position of a full-size list."),
        Step("spare_share", "The last full-size block runs, and its spare threads are counted."),
        Step("recap", "The grid, a block, a warp and a thread, each with its rule.", aside=True),
    ),
    labels={
        "skipped": "skip ${count}",
        "walked": "walk ${count}",
        "toy": "toy blocks",
        "block": "block ${block}",
        "unknown": "int i = ?;",
        "guess": "int i = threadIdx.x;",
        "numbers": "numbers",
        "never": "never added",
        "block_name": "blockIdx.x",
        "size_name": "blockDim.x",
        "thread_name": "threadIdx.x",
        "past": "past the end",
        "overwritten": "overwritten",
        "safe": "masked off",
        "last_block": "block ${scene.full_blocks - 1 | exact}",
        "spare_of": "spare, of ${scene.full_blocks * scene.full_threads | exact} threads",
        "bounds_check": "bounds check",
        "fails": "${position} < ${scene.length}\nfalse",
        "next_door": "other data",
        "grid_level": "grid",
        "block_level": "block",
        "warp_level": "warp",
        "thread_level": "thread",
        "grid_rule": "any order, so launch plenty",
        "block_rule": "shares memory and barriers",
        "warp_rule": "fastest when it agrees",
        "thread_rule": "finds its own position",
    },
    retired_labels=("one_cell", "position", "per_block", "blocks", "other", "test", "full_grid", "spare"),
    things={
        "frames": "The toy blocks; `frames.1` is the first",
        "slots": "The positions of list c",
        "line": "The line that sets the index",
    },
)
