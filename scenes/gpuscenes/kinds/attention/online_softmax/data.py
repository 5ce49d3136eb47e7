"""One row of attention, traced whole and in tiles."""

from functools import cached_property
from typing import Annotated

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.simulators.attention import (
    AttentionInputs,
    TileStep,
    standard_attention,
    tiled_attention,
)
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step


class SoftmaxParameters(Parameters):
    scores: tuple[Annotated[float, Field(ge=0, le=9)], ...] = Field(
        (1.4, 2.0, 0.9, 1.7, 1.8, 2.7, 1.3, 1.9, 2.5, 1.2, 2.2, 1.6, 1.9, 2.4, 3.1, 2.6),
        min_length=4,
        max_length=16,
        description="The row's scores. The highest must lie beyond the first tile",
    )
    tile: int = Field(4, ge=2, le=8, description="Scores in a tile; the last may be ragged")


class SoftmaxData(SceneData[SoftmaxParameters]):
    @cached_property
    def inputs(self) -> AttentionInputs:
        """A query of one number, 1, makes each key its own score. The values are illustrative."""
        keys = np.array(self.parameters.scores)[:, None]
        values = np.random.default_rng(11).integers(1, 10, keys.shape).astype(float)
        return AttentionInputs(np.ones((1, 1)), keys, values)

    @cached_property
    def steps(self) -> tuple[TileStep, ...]:
        """What the running numbers are after each tile."""
        return tiled_attention(self.inputs, self.parameters.tile).steps

    @cached_property
    def whole(self) -> TileStep:
        """The row as one tile."""
        return tiled_attention(self.inputs, len(self.parameters.scores)).steps[0]

    @property
    def answer(self) -> float:
        """What plain softmax gives."""
        return float(standard_attention(self.inputs).output[0, 0])

    @property
    def tiled_answer(self) -> float:
        """The accumulator over the sum, after the last tile."""
        return float(self.steps[-1].output[0, 0])

    @property
    def tallest(self) -> float:
        """The largest weight that a tile has against the maximum before it."""
        return max(1 / float(step.rescale[0]) for step in self.steps[1:])

    @property
    def jump(self) -> int:
        """The first tile that raises the maximum."""
        return next(index for index, step in enumerate(self.steps) if index and step.rescale[0] < 1)

    @property
    def tiles_left(self) -> int:
        """How many tiles follow the first jump of the maximum."""
        return len(self.steps) - 1 - self.jump

    @property
    def old_max(self) -> float:
        """The example's largest score after the first tile."""
        return float(self.steps[0].running_max[0])

    @property
    def new_max(self) -> float:
        """The largest score once a later tile has raised it."""
        return float(self.steps[self.jump].running_max[0])

    @property
    def factor(self) -> float:
        """What the earlier sums are multiplied by when the largest score rises."""
        return float(self.steps[self.jump].rescale[0])

    def _refuse_undrawable(self) -> None:
        scores = self.parameters.scores
        if max(scores[: self.parameters.tile]) == max(scores):
            raise ModelError(
                "The highest of `scores` must lie beyond the first tile, or nothing is rescaled."
            )


KIND = SceneKind(
    "A running maximum and sum give softmax's answer from a row seen one tile at a time.",
    SoftmaxParameters,
    SoftmaxData,
    steps=(
        Step("row", "One row of scores, as bars, with a value under each."),
        Step("weights", "The maximum is subtracted, and the bars become exponentials."),
        Step("plain", "The bars, and the values scaled by them, are summed, and divided to give the answer."),
        Step("hide", "The answer is put by, and all but the first tile is hidden."),
        Step("first_tile", "The first tile is weighed against its own maximum."),
        Step("fold", "It joins the running sum and accumulator, and is dropped."),
        Step("jump", "A tile arrives with a higher score, whose weight breaks the ceiling."),
        Step("factor", "The one factor by which all earlier weights are too large."),
        Step("rescale", "The sum and the accumulator shrink by that factor."),
        Step("join", "The new tile joins them."),
        Step("rest", "The remaining tiles do the same."),
        Step("divide", "Accumulator over sum gives the answer again."),
        Step("compare", "Plain softmax's weights are laid over the corrected ones.", aside=True),
    ),
    labels={
        "illustrative": "illustrative numbers, real arithmetic",
        "score": "score",
        "formula": "bar = exp(score − max)",
        "value": "value",
        "sum": "sum",
        "blend": "accumulator",
        "max": "max",
        "running_max": "max so far",
        "record": "a new maximum",
        "ceiling": "1",
        "division": "${blend} ÷ ${sum}",
        "plain": "from the whole row",
        "tiled": "from tiles",
        "before": "the whole row gave ${answer}",
        "identity": "exp(score − new) = exp(score − old) × exp(old − new)",
        "factor": "exp(${old} − ${new})",
        "times": "× ${factor}",
        "name": "online softmax",
    },
    retired_labels=("weight",),
    things={"bars": "A bar for each score", "kept": "The maximum, the sum and the accumulator"},
)
