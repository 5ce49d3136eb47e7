"""The two jobs that the attention chapters share: a small example that is drawn, and one of full size."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.figure import Figure
from gpumodel.hardware.results import Attention, AttentionTraffic
from gpumodel.kernels.arguments import element_bytes
from gpumodel.kernels.attention import AttentionCost, attention
from gpumodel.simulators.attention import (
    AttentionInputs,
    StandardTrace,
    TiledTrace,
    pointed_inputs,
    standard_attention,
    tiled_attention,
)
from gpuscenes.kind import Parameters, SceneData

DTYPE = "fp16"
SENTENCE_SEED = 269
"""It gives the short sentence's query a shape that only one key shares."""
BOARD_LABELS = {"queries": "queries", "keys": "keys", "values": "values", "output": "output"}
CONTEST_LABELS = {
    "standard_name": "standard attention",
    "flash_name": "FlashAttention-2",
    "traffic_words": "to and from main memory",
    "perfect": "if it ran perfectly",
    "took": "measured",
    "scores_out": "scores out",
    "scores_back": "scores back",
    "shares_out": "proportions out",
    "shares_back": "proportions back",
    "scores_kernel": "scores",
    "softmax_kernel": "softmax",
    "output_kernel": "blend",
    "saving_figure": "${scene.contest.saving | 2 digits}×",
    "less_traffic": "less traffic",
    "fair_note": "${scene.contest.tokens} tokens · ${gpu.short_name} · a perfect run is calculated",
    "fair_gain": "${scene.fair.gain | 2 digits}×",
    "fair_sum": "${scene.fair.standard_time | 2 digits} ÷ ${scene.fair.flash_time | 2 digits}",
    "as_fast": "as fast as a perfect standard run",
    "bytes_note": (
        "${scene.contest.tokens} tokens · "
        '${"measured on the" if scene.contest.counted else "the least possible on the"} ${gpu.short_name}'
    ),
    "time_note": (
        "${scene.contest.tokens} tokens · "
        '${"measured on the" if scene.contest.timed else "the least possible on the"} ${gpu.short_name}'
    ),
    "tokens": "tokens",
    "memory": "main memory",
    "memory_axis": "memory needed, GiB",
    "capacity": "all of main memory",
    "quadratic": "standard: N²",
    "linear": "FlashAttention: N",
    "square_part": "the square: N²",
    "thin_part": "its thin edges: N",
    "largest_gap": "largest difference in the output: ${gap}",
}
GAINS = "${scene.least_gain | 2 digits}–${scene.most_gain | 2 digits}×"

_TEXT = (
    "The robot put down the heavy box because it was running low on power once again "
    "and its charger was three floors further up"
)
_ASKER, _ANSWER = 8, 1
_SMALLEST_TILE = 16


class FullSizeParameters(Parameters):
    full_tokens: int = Field(8192, ge=1024, le=65536, description="Tokens in the full-size job")
    full_head_size: int = Field(128, ge=32, le=256, description="Numbers in each of its queries and keys")
    heads: int = Field(32, ge=2, le=64, description="Its heads")


class ExampleParameters(FullSizeParameters):
    tokens: int = Field(16, ge=6, le=24, description="Tokens in the example that is drawn")
    head_size: int = Field(4, ge=2, le=8, description="Numbers in each query, key and value of the example")


class TiledParameters(ExampleParameters):
    tile: int = Field(4, ge=2, le=8, description="Tokens in a tile of the example; the last may be ragged")
    full_tile: int = Field(
        128, ge=32, le=256, description="Tokens in a full-size tile, halved until it fits on an SM"
    )


@dataclass(frozen=True)
class Gains:
    """Standard attention's time over a tiled kernel's, at one measured length."""

    tokens: int
    predicted: float
    flash_2: float
    fastest: Figure


@dataclass(frozen=True)
class Contest:
    """Standard attention against FlashAttention-2 at one length.

    Times are measured if it is `timed`, and main-memory traffic if it is `counted`. Otherwise they are the
    least that the model allows.
    """

    tokens: Figure
    timed: bool
    counted: bool
    standard_time: Figure
    flash_time: Figure
    standard_traffic: Figure
    flash_traffic: Figure

    @property
    def gain(self) -> Figure:
        return self.standard_time / self.flash_time

    @property
    def saving(self) -> Figure:
        return self.standard_traffic / self.flash_traffic


F = TypeVar("F", bound=FullSizeParameters)
E = TypeVar("E", bound=ExampleParameters)


class FullSizeData(SceneData[F]):
    @property
    def element(self) -> Figure:
        """The bytes in one number, in FP16."""
        return element_bytes(DTYPE)

    @cached_property
    def full(self) -> AttentionCost:
        """The full-size job's cost."""
        return self.cost(self.parameters.full_tokens)

    @cached_property
    def runs(self) -> tuple[Attention, ...]:
        """The real card's runs with these heads, shortest first."""
        measured, given = self._model.gpu.measured, self.parameters
        rows = measured.attention if measured.has_attention else ()
        alike = (
            row
            for row in rows
            if row.d == given.full_head_size and row.heads == given.heads and row.batch == 1
        )
        return tuple(sorted(alike, key=lambda row: row.n))

    @property
    def has_timings(self) -> bool:
        """Whether the real card ran the full-size job both ways."""
        return any(run.n == self.parameters.full_tokens and not run.out_of_memory for run in self.runs)

    @property
    def standard_time(self) -> Figure:
        """Measured where there is a measurement, and otherwise the model's floor."""
        return (self.has_timings and self._run().standard_time) or self.full.standard.time_floor

    @property
    def tiled_time(self) -> Figure:
        """That of the fastest tiled kernel measured, or otherwise the model's floor."""
        if not self.has_timings:
            return self.full.tiled.time_floor
        run = self._run()
        return min(run.flash_time, run.cudnn_time or run.flash_time)

    @cached_property
    def gains(self) -> tuple[Gains, ...]:
        """For each length at which the real card ran both ways."""
        found = []
        for run in self.runs:
            if run.standard_time is not None:
                cost, fastest = self.cost(int(run.n)), min(run.flash_time, run.cudnn_time or run.flash_time)
                predicted = float(cost.standard.time_floor / cost.tiled.time_floor)
                flash_2 = float(run.standard_time / run.flash_time)
                found.append(Gains(int(run.n), predicted, flash_2, run.standard_time / fastest))
        return tuple(found)

    @property
    def predicted_gain(self) -> Figure:
        """Standard attention's least time at full size, over the tiled kernel's."""
        return self.full.standard.time_floor / self.full.tiled.time_floor

    @property
    def least_gain(self) -> Figure:
        """The fastest tiled kernel's least speed-up at any measured length. With none, the prediction."""
        return min((each.fastest for each in self.gains), default=self.predicted_gain)

    @property
    def most_gain(self) -> Figure:
        """The fastest tiled kernel's greatest speed-up at any measured length. With none, the prediction."""
        return max((each.fastest for each in self.gains), default=self.predicted_gain)

    @cached_property
    def contest(self) -> Contest:
        """Both ways of doing the full-size job."""
        tokens, cost = Figure.of(self.parameters.full_tokens), self.full
        times = [
            (run.standard_time, run.flash_time) for run in self.runs if run.n == tokens and run.standard_time
        ]
        counted = self._counted(tokens)
        taken = times[0] if times else (cost.standard.time_floor, cost.tiled.time_floor)
        moved = (
            (counted.standard, counted.flash)
            if counted and counted.standard
            else (cost.standard.traffic, cost.tiled.least_traffic)
        )
        return Contest(
            tokens,
            bool(times),
            bool(counted),
            *taken,
            moved[0].written("decimal"),
            moved[1].written("decimal"),
        )

    @cached_property
    def fair(self) -> Contest:
        """The same contest, with standard attention granted the least time that its bytes and sums allow.

        PyTorch's softmax is unusually slow at some lengths, which would flatter FlashAttention-2.
        """
        return replace(self.contest, standard_time=self.full.standard.time_floor)

    @cached_property
    def kernel_shares(self) -> tuple[float, ...]:
        """How standard attention's time divides among its three kernels, if each was timed alone."""
        measured, given = self._model.gpu.measured, self.parameters
        job = given.full_tokens, given.full_head_size, given.heads, 1
        for row in measured.attention_kernels if self.has_timings and measured.has_attention_kernels else ():
            if (int(row.n), int(row.d), int(row.heads), int(row.batch)) == job:
                times = row.scores_time, row.softmax_time, row.output_time
                return tuple(float(time / row.standard_time) for time in times)
        return ()

    def _counted(self, tokens: Figure) -> AttentionTraffic | None:
        measured, given = self._model.gpu.measured, self.parameters
        rows = measured.attention_traffic if measured.has_attention_traffic else ()
        alike = (row for row in rows if row.d == given.full_head_size and row.heads == given.heads)
        return next((row for row in alike if row.n == tokens and row.batch == 1 and row.standard), None)

    def cost(self, tokens: int, tile: int = 128) -> AttentionCost:
        given = self.parameters
        return attention(self._model.gpu, tokens, given.full_head_size, given.heads, dtype=DTYPE, tile=tile)

    def _run(self) -> Attention:
        return next(run for run in self.runs if run.n == self.parameters.full_tokens)


class ExampleData(FullSizeData[E]):
    @property
    def words(self) -> tuple[str, ...]:
        """The example's tokens, one to a word."""
        return tuple(_TEXT.split()[: self.parameters.tokens])

    @property
    def asker(self) -> int:
        """The token whose row of scores is singled out."""
        return min(_ASKER, self.parameters.tokens - 1)

    @cached_property
    def inputs(self) -> AttentionInputs:
        """The example's made-up queries, keys and values."""
        return pointed_inputs(self.parameters.tokens, self.parameters.head_size, self.asker, _ANSWER, seed=1)

    @cached_property
    def standard(self) -> StandardTrace:
        """The example, worked out the standard way."""
        return standard_attention(self.inputs, DTYPE)


class TiledData(ExampleData[TiledParameters]):
    @cached_property
    def full(self) -> AttentionCost:
        """The full-size job's cost."""
        tokens, tile = self.parameters.full_tokens, self.parameters.full_tile
        while tile > _SMALLEST_TILE and not self.cost(tokens, tile).tiled.fits_on_chip:
            tile //= 2
        return self.cost(tokens, tile)

    @cached_property
    def tiled(self) -> TiledTrace:
        """The example, worked out tile by tile."""
        return tiled_attention(self.inputs, self.parameters.tile, dtype=DTYPE)

    @property
    def difference(self) -> float:
        """The largest gap between the example's two outputs."""
        return float(np.abs(self.tiled.output - self.standard.output).max())

    def _refuse_undrawable(self) -> None:
        if self.parameters.tile >= self.parameters.tokens:
            raise ModelError("`tile` must be less than `tokens`, so that there is more than one tile.")
