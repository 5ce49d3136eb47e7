"""A small product that is really computed, and the budget of a real block's tile. All in FP32."""

from functools import cached_property

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.tiling import THREADS_ACROSS, Tiling, tiling
from gpumodel.simulators.buffering import BufferTrace, buffered
from gpumodel.simulators.tiled_matmul import MatmulTrace, tiled_matmul
from gpumodel.simulators.tiles import Array
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step

LARGEST_TILE = 256
_SIDE = 12
_TIMED_STEPS = 5


class TiledMatmulParameters(Parameters):
    tile: int = Field(
        128,
        ge=THREADS_ACROSS,
        le=LARGEST_TILE,
        multiple_of=THREADS_ACROSS,
        description="The side of a real block's tile, a multiple of 16, from the step `intensity` on",
    )
    small_tile: int = Field(
        4, ge=2, le=6, description="The side of a tile in the small example: 2, 3, 4 or 6"
    )


class TiledMatmulData(SceneData[TiledMatmulParameters]):
    @property
    def side(self) -> int:
        """Rows and columns of the small example."""
        return _SIDE

    @cached_property
    def inputs(self) -> Array:
        """The small example's two matrices, of illustrative values."""
        return np.random.default_rng(3).random((2, _SIDE, _SIDE))

    @cached_property
    def trace(self) -> MatmulTrace:
        """Each step of the small example, as it was really computed in tiles."""
        return tiled_matmul(self.inputs[0], self.inputs[1], self.parameters.small_tile)

    @property
    def naive_loads(self) -> int:
        """The small example's loads when each cell reads its own row and column."""
        return 2 * _SIDE**3

    @property
    def tiled_loads(self) -> int:
        """The small example's loads when it is worked in tiles."""
        return sum(step.a.size + step.b.size for step in self.trace.steps)

    @property
    def element(self) -> Figure:
        """The size of one FP32 number."""
        return element_bytes("fp32")

    @cached_property
    def naive(self) -> Tiling:
        """A tile of one, in which nothing is reused."""
        return tiling(self._model.gpu, 1)

    @cached_property
    def block(self) -> Tiling:
        """One block's needs at the chosen tile size."""
        return tiling(self._model.gpu, self.parameters.tile)

    @cached_property
    def two_buffers(self) -> Tiling:
        """One block's needs with a second buffer for its inputs."""
        return tiling(self._model.gpu, self.parameters.tile, 2)

    @cached_property
    def largest(self) -> Tiling:
        """One block's needs at the largest tile size."""
        return tiling(self._model.gpu, LARGEST_TILE)

    @cached_property
    def growth(self) -> tuple[Tiling, ...]:
        """Doublings from the smallest real tile up to `tile`."""
        sides = [THREADS_ACROSS]
        while sides[-1] < self.parameters.tile:
            sides.append(min(2 * sides[-1], self.parameters.tile))
        return tuple(tiling(self._model.gpu, side) for side in sides)

    @property
    def ridge_tile(self) -> Figure:
        """The smallest side that keeps the lanes fed."""
        return (self._model.gpu.ridge.fp32 / self.naive.intensity).rounded("ceil")

    @property
    def neighbours(self) -> Figure:
        """Blocks along the side of a square that would keep the lanes fed, if they shared every fetch."""
        return max(Figure.of(2), (self.ridge_tile / self.block.tile).rounded("ceil"))

    @cached_property
    def alternating(self) -> BufferTrace:
        """Loading and computing in turn, with one buffer."""
        return self._timed(1)

    @cached_property
    def overlapped(self) -> BufferTrace:
        """Loading while computing, with two buffers."""
        return self._timed(2)

    def _timed(self, buffers: int) -> BufferTrace:
        return buffered(self.block.step.memory_time, self.block.step.compute_time, _TIMED_STEPS, buffers)

    def _refuse_undrawable(self) -> None:
        if _SIDE % self.parameters.small_tile:
            raise ModelError(f"`small_tile` must divide {_SIDE}, and {self.parameters.small_tile} does not.")


KIND = SceneKind(
    "A matrix product in tiles: reuse, intensity against tile size, its cost on chip, and double buffering.",
    TiledMatmulParameters,
    TiledMatmulData,
    steps=(
        Step("one_cell", "One cell of C fetches a row of A and a column of B."),
        Step("naive", "Every cell does the same, while the fetches are counted."),
        Step("load", "A tile of A and a tile of B are copied to shared memory."),
        Step("reuse", "Each number on chip serves a whole row or column of sums."),
        Step("accumulate", "The other pairs of tiles are added, and the finished tile is written."),
        Step("sweep", "The other tiles of C follow, with a fraction of the fetches."),
        Step("intensity", "A chart of intensity against tile size, with the FP32 ridge."),
        Step("grow", "The tile doubles up to `tile`, and climbs the chart."),
        Step("cached", "Neighbouring blocks share their slices through the L2 cache.", aside=True),
        Step("cost", "One block's slices and sums take their share of an SM's memories."),
        Step("residents", "More blocks move in, until one of the SM's limits is reached."),
        Step("too_big", "The largest tile is tried in the same SM.", aside=True),
        Step("one_buffer", "On a timeline, loads and arithmetic take turns."),
        Step("two_buffers", "A second buffer lets the next load overlap the arithmetic."),
    ),
    labels={
        "small_note": "${scene.side} × ${scene.side} · no cache",
        "real_note": "FP32 · no cache · cells schematic",
        "time_note": "FP32 · one block on each SM · no cache · buffers numbered",
        "a": "A",
        "b": "B",
        "c": "C",
        "fetched": "numbers fetched from ${gpu.memory.kind}",
        "on_chip": "One SM",
        "one_thread": "one thread:\nsum += a × b",
        "first": "a",
        "second": "b",
        "sum": "sum",
        "shared": "shared\nmemory",
        "sums": "sums in registers",
        "uses_each": "uses for each fetch",
        "cached": "fetched once, into L2",
        "cache_note": "schematic · each square is a block's tile",
        "naive": "cell by cell",
        "tiled": "in tiles",
        "tile": "${tile} × ${tile}",
        "tile_axis": "tile side",
        "intensity": "FLOP per byte",
        "ridge": "lanes' ridge: ${gpu.ridge.fp32 | number, 2 digits}",
        "memory_bound": "memory-bound",
        "shared_total": "shared memory, ${gpu.sm.shared_memory}",
        "registers_total": "registers, ${gpu.sm.register_file}",
        "shared_each": "${size} a block",
        "registers_each": "${registers} a thread × ${scene.block.threads} threads",
        "blocks": '${"block fits" if blocks == 1 else "blocks fit"}',
        "one_buffer": "one buffer",
        "two_buffers": "two buffers",
        "load": "load",
        "compute": "compute",
    },
    retired_labels=("uses", "intensity_sum", "busy"),
    things={
        "example": "The small product and its SM",
        "tile": "The real block's tile",
        "gain": "The chart of intensity",
        "budget": "The SM's shared memory and registers",
    },
)
