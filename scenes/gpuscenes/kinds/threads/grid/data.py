"""A list's grid, run in three orders by the dispatcher and the interpreter, and a picture's grid."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.kernels.lists import list_sum
from gpumodel.kernels.sources import VECTOR_ADD_CUDA
from gpumodel.simulators.dispatch import dispatch_blocks
from gpumodel.simulators.grid import run_grid
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

_FEWEST_BLOCKS, _MOST_BLOCKS = 3, 20
_FULL_HD = 1920, 1080


class GridParameters(Parameters):
    length: int = Field(1200, ge=100, le=5000, description="Numbers in each list; 3 to 20 blocks' worth")
    threads: int = Field(128, ge=32, le=1024, multiple_of=16, description="Threads in a block")
    sms: int = Field(4, ge=2, le=4, description="SMs of the small GPU that runs blocks side by side")
    image_width: int = Field(100, ge=48, le=160, description="The picture's width in pixels")
    image_height: int = Field(60, ge=32, le=96, description="The picture's height in pixels")
    side: int = Field(16, ge=8, le=32, description="Threads along each side of the picture's square blocks")


@dataclass(frozen=True)
class Launch:
    """`places` and `starts` are each block's SM and turn. `correct` counts right sums after each turn."""

    sms: int
    turns: int
    places: tuple[int, ...]
    starts: tuple[int, ...]
    correct: tuple[int, ...]
    sums: tuple[float, ...]


class GridData(SceneData[GridParameters]):
    @property
    def blocks(self) -> int:
        """Blocks that cover the list."""
        return math.ceil(self.parameters.length / self.parameters.threads)

    @property
    def whole_blocks(self) -> int:
        """Blocks that the list fills completely."""
        return self.parameters.length // self.parameters.threads

    @property
    def leftover(self) -> int:
        """The positions that rounding down would miss."""
        return self.parameters.length % self.parameters.threads

    @property
    def spare(self) -> int:
        """The last block's threads that have no position."""
        return -self.parameters.length % self.parameters.threads

    @cached_property
    def in_order(self) -> Launch:
        """The simulated launch on one SM, from the first block to the last."""
        return self._launch(list(range(self.blocks)), 1)

    @cached_property
    def shuffled(self) -> Launch:
        """The simulated launch on one SM, in a shuffled order."""
        return self._launch(_shuffled(self.blocks), 1)

    @cached_property
    def side_by_side(self) -> Launch:
        """The simulated launch on the example's SMs."""
        return self._launch(_shuffled(self.blocks)[::-1], self.parameters.sms)

    @property
    def total(self) -> int:
        """The sum of the whole answer."""
        return round(sum(self.side_by_side.sums))

    @property
    def across(self) -> int:
        """Blocks that cover the image's width."""
        return math.ceil(self.parameters.image_width / self.parameters.side)

    @property
    def down(self) -> int:
        """Blocks that cover the image's height."""
        return math.ceil(self.parameters.image_height / self.parameters.side)

    @property
    def tile_order(self) -> tuple[int, ...]:
        """One of the orders in which the picture's blocks may run."""
        return tuple(_shuffled(self.across * self.down))

    @property
    def video_grid(self) -> tuple[int, int]:
        """Blocks across and down one frame of video."""
        across, down = (math.ceil(pixels / self.parameters.side) for pixels in _FULL_HD)
        return across, down

    @property
    def video_blocks(self) -> int:
        """Blocks that cover one frame of video."""
        return math.prod(self.video_grid)

    def _launch(self, order: list[int], sms: int) -> Launch:
        length, lists = self.parameters.length, list_sum(self.parameters.length)
        dispatch = dispatch_blocks(blocks=self.blocks, sms=sms, blocks_per_sm=1)
        arguments: dict[str, ArrayLike] = {"a": lists.a, "b": lists.b, "c": [0] * length, "n": length}
        size, width = self.parameters.threads, self._model.gpu.warp_size
        traces = run_grid(VECTOR_ADD_CUDA, arguments, blocks=order, threads=size, warp_size=width)
        right = {
            round(run.end): int((trace.arrays["c"] == lists.c).sum())
            for run, trace in zip(dispatch.runs, traces, strict=True)
        }
        runs = [dispatch.runs[order.index(block)] for block in range(self.blocks)]
        places, starts = tuple(run.sm for run in runs), tuple(round(run.start) for run in runs)
        sums = tuple(traces[-1].arrays["c"].tolist())
        return Launch(sms, round(dispatch.duration), places, starts, (0, *right.values()), sums)

    def _refuse_undrawable(self) -> None:
        if not _FEWEST_BLOCKS <= self.blocks <= _MOST_BLOCKS:
            raise ModelError(
                f"`length` and `threads` make {self.blocks} blocks, but the scene draws "
                f"{_FEWEST_BLOCKS} to {_MOST_BLOCKS}."
            )
        if max(self.parameters.threads, self.parameters.side**2) > self._model.gpu.block.max_threads:
            raise ModelError("`threads` or `side` asks for more threads than a block can hold.")


def _shuffled(count: int) -> list[int]:
    order: list[int] = np.random.RandomState(5).permutation(count).tolist()
    return order if order != sorted(order) else order[::-1]


KIND = SceneKind(
    "Ceiling division cuts a list into blocks that run in any order; square blocks cover a picture.",
    GridParameters,
    GridData,
    steps=(
        Step("lists", "The first few pairs of the two lists are added, one thread each."),
        Step("longer", "The lists shrink to shaded cells, and grow to their full length."),
        Step("one_block", "One block adds its stretch and leaves the rest."),
        Step("divide", "The lists are cut at every block's worth."),
        Step("round_down", "Only the whole blocks are launched.", only_when="scene.leftover > 0"),
        Step("missed", "The positions that got no thread are marked.", only_when="scene.leftover > 0"),
        Step("round_up", "The last block arrives and finishes the list."),
        Step("launch", "The grid is outlined, over the call that launches it."),
        Step("in_order", "One SM runs the blocks from left to right."),
        Step("shuffled", "One SM runs them in a shuffled order.", aside=True),
        Step("side_by_side", "Several SMs race the one.", aside=True),
        Step("deadlock", "The first block holds the SM while it waits for the last.", aside=True),
        Step("second_kernel", "The whole grid ends before a second kernel starts.", aside=True),
        Step("image", "A dark picture takes the place of the lists."),
        Step("tiles", "Square blocks cover the picture, and overhang its edges."),
        Step("brighten", "The blocks brighten their patches in a shuffled order."),
        Step("full_size", "The view pulls back to a full HD frame, with one cell for each block."),
    ),
    labels={
        "numbers": "numbers",
        "block": "block",
        "blocks": "blocks",
        "grid": "grid",
        "threads": "threads per block",
        "division": "${scene.length} ÷ ${scene.threads}",
        "quotient": "${scene.length / scene.threads | 4 digits}",
        "floor": "${scene.whole_blocks}",
        "ceiling": "${scene.blocks}",
        "rounded_down": "blocks, rounded down",
        "rounded_up": "blocks, rounded up",
        "call": "add<<<",
        "grid_size": "${scene.blocks}, ",
        "block_size": "${scene.threads}",
        "arguments": ">>>(a, b, c, n);",
        "sm": "SM ${sm}",
        "time": "a toy GPU",
        "stuck": "block 0 waits for block ${scene.blocks - 1}",
        "sms": '${plural(count, "SM")}',
        "naive": "blocks = n / ${scene.threads};",
        "careful": "blocks = (n + ${scene.threads - 1}) / ${scene.threads};",
        "idle_turns": "turns, and nothing done",
        "no_room": "block ${scene.blocks - 1} waits for room",
        "second": "second kernel",
        "pixels": "pixels",
        "square": "${scene.side} × ${scene.side} threads a block",
        "place": "column ${column}\nrow ${row}",
        "one_cell": "each cell is one block",
        "unwritten": "never added",
        "turns": "turns",
        "turns_on": "turns on ${plural(count, 'SM')}",
        "product": "${across} × ${down}",
        "ours": "our picture",
    },
    retired_labels=("rounding", "missed", "spare", "correct", "across", "down", "numbered"),
    things={"cards": "The blocks; `cards.1` is the first", "sums": "List c", "tiles": "The picture's blocks"},
)
