"""One product's trips to main memory, cell by cell and tile by tile."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.simulators.tiled_matmul import tiled_matmul
from gpumodel.simulators.tiles import Array
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.machine.journey.operands import small_matrices
from gpuscenes.kinds.machine.journey.words import DIE_LABELS, SM_LABELS, THINGS


class SharedMemoryParameters(Parameters):
    size: int = Field(8, ge=4, le=9, description="Rows and columns of each matrix")
    tile: int = Field(4, ge=2, le=4, description="Rows and columns of a tile; it must divide `size`")


@dataclass(frozen=True)
class Progress:
    """The indices in hand, how often each number has been fetched, and the answer so far."""

    rows: range
    columns: range
    inner: range
    a_trips: Array
    b_trips: Array
    answer: Array

    @property
    def fetches(self) -> int:
        return int(self.a_trips.sum() + self.b_trips.sum())


class SharedMemoryData(SceneData[SharedMemoryParameters]):
    @property
    def waits_are_measured(self) -> bool:
        """Whether both waits were timed on this card."""
        latency = self._model.gpu.latency
        return latency.memory.kind == latency.shared.kind == "measured"

    @cached_property
    def inputs(self) -> tuple[Array, Array]:
        """The two matrices that are multiplied."""
        return small_matrices(self.parameters.size)

    @cached_property
    def plain(self) -> tuple[Progress, ...]:
        """After each cell of the answer, with nothing kept."""
        return self._follow(1, whole_cells=True)

    @cached_property
    def tiled(self) -> tuple[Progress, ...]:
        """After each pair of tiles."""
        return self._follow(self.parameters.tile, whole_cells=False)

    @property
    def plain_fetches(self) -> int:
        """Numbers fetched from main memory, counted as each thread fetches its own row and column."""
        return self.plain[-1].fetches

    @property
    def tiled_fetches(self) -> int:
        """Numbers fetched from main memory, counted as each tile is copied once and shared."""
        return self.tiled[-1].fetches

    @property
    def saving(self) -> float:
        """Fetches without tiles, over fetches with them."""
        return self.plain_fetches / self.tiled_fetches

    @cached_property
    def fetches_by_tile(self) -> dict[int, int]:
        """The numbers fetched, counted with each side of tile that divides the matrices."""
        sides = (side for side in range(1, self.parameters.size + 1) if self.parameters.size % side == 0)
        return {side: self._follow(side, whole_cells=True)[-1].fetches for side in sides}

    @property
    def wait_ratio(self) -> Figure:
        """The wait for main memory over the wait for shared memory."""
        return self._model.gpu.latency.memory / self._model.gpu.latency.shared

    def _follow(self, tile: int, *, whole_cells: bool) -> tuple[Progress, ...]:
        size = self.parameters.size
        a_trips, b_trips, answer = (
            np.zeros((size, size)),
            np.zeros((size, size)),
            np.full((size, size), np.nan),
        )
        kept = []
        for step in tiled_matmul(*self.inputs, tile).steps:
            a_trips[np.ix_(step.rows, step.inner)] += 1
            b_trips[np.ix_(step.inner, step.columns)] += 1
            answer[np.ix_(step.rows, step.columns)] = step.partial
            if step.finishes_tile or not whole_cells:
                inner = range(size) if whole_cells else step.inner
                kept.append(
                    Progress(step.rows, step.columns, inner, a_trips.copy(), b_trips.copy(), answer.copy())
                )
        return tuple(kept)

    def _refuse_undrawable(self) -> None:
        size, tile = self.parameters.size, self.parameters.tile
        if size % tile:
            raise ModelError(f"`size` ({size}) must be a multiple of `tile` ({tile}).")


_RETIRED = (
    "one_sm", "whole_die", "cycles", "tiled", "fetches",
)  # fmt: skip

KIND = SceneKind(
    "One SRAM array split between cache and shared memory, and the trips that a shared tile saves.",
    SharedMemoryParameters,
    SharedMemoryData,
    steps=(
        Step("waits", "The SM's memory lights up, and races main memory."),
        Step("array", "The strip opens into one array of SRAM."),
        Step("cache", "As a cache, the array answers a second read, and keeps replacing what it holds."),
        Step("split", "A boundary slides across, turning cache into shared memory."),
        Step("product", "Two matrices lie in main memory, and their empty product in the SM."),
        Step("one_cell", "A row and a column travel to the first cell."),
        Step("next_cell", "The same row travels again, for the second cell."),
        Step("all_cells", "The other cells follow, and every number reddens with its trips."),
        Step("load_tiles", "Starting afresh, a tile of each matrix is copied to shared memory."),
        Step("reuse", "Each number in the tiles serves several cells."),
        Step("all_tiles", "The other pairs of tiles follow."),
        Step("saving", "The fetches fall as the tile grows."),
        Step("whole_sm", "The SM's lanes read its shared memory, and the next SM's do not.", aside=True),
        Step("whole_chip", "The SM's units work in turn, before a zoom out to the die.", aside=True),
    ),
    labels={
        **DIE_LABELS,
        **SM_LABELS,
        "wait_note": "lengths to scale · ${'measured' if scene.waits_are_measured else 'illustrative'} waits",
        "far": "main memory",
        "near": "inside the SM",
        "wait": "${wait} cycles",
        "arrived": "${count} fetched",
        "sram": "one array of SRAM",
        "shared_name": "shared memory",
        "cache_name": "L1 cache",
        "miss": "first read",
        "hit": "later reads",
        "opt_in": "schematic · code must opt in past ${gpu.block.default_shared_memory | KiB}",
        "tile": "a tile",
        "at_most": "at most, as shared memory",
        "no_cache": "schematic · caches left out",
        "main_memory": "main memory",
        "digits": "redder: more fetches",
        "first": "A",
        "second": "B",
        "product": "a thread for each cell of A × B",
        "plain": "no sharing",
        "tiles_of": "tiles of ${side} × ${side}",
        "trips": "fetches",
        "plain_sum": "2 × ${scene.size * scene.size} × ${scene.size}",
        "again": "times fetched",
        "serves": "cells from one fetch",
        "saving_sum": "${scene.plain_fetches} ÷ ${scene.tiled_fetches}",
        "fewer": "fewer fetches",
        "other_sm": "another SM",
    },
    retired_labels=_RETIRED,
    things=THINGS | {"bars": "The fetches with each size of tile"},
)
