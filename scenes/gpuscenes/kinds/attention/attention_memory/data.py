"""Standard attention's footprint as the text grows, up to and past the card's capacity."""

import math
from dataclasses import dataclass
from functools import cached_property

from pydantic import Field

from gpumodel.figure import Figure
from gpumodel.kernels.attention import StandardCost
from gpumodel.simulators.attention import example_inputs, pointed_inputs, standard_attention
from gpumodel.simulators.tiles import Array
from gpuscenes.kind import SceneKind, Step
from gpuscenes.kinds.attention.sizes import SENTENCE_SEED, FullSizeData, FullSizeParameters

_DRAWN_DOUBLINGS = 3
_EXAMPLE_HEAD_SIZE, _ASKER, _ANSWER = 3, 4, 1
_OVERSHOOT = 1.2


class MemoryParameters(FullSizeParameters):
    tokens: int = Field(8, ge=4, le=12, description="Tokens in the first square, which then doubles")


@dataclass(frozen=True)
class Trial:
    """A length that the real card was given. `measured` is None where it ran out of memory."""

    tokens: int
    predicted: Figure
    measured: Figure | None


class MemoryData(FullSizeData[MemoryParameters]):
    @cached_property
    def scores(self) -> Array:
        """Those of the longest text drawn cell by cell. A shorter text's are its top left corner."""
        tokens = self.parameters.tokens * 2**_DRAWN_DOUBLINGS
        inputs, first = example_inputs(tokens, _EXAMPLE_HEAD_SIZE), self.parameters.tokens
        # The corner is the square that `attention-scores` ends on.
        known = pointed_inputs(first, _EXAMPLE_HEAD_SIZE, min(_ASKER, first - 1), _ANSWER, SENTENCE_SEED)
        inputs.q[:first], inputs.k[:first] = known.q, known.k
        return standard_attention(inputs).scores

    @property
    def one_head(self) -> Figure:
        """One head's scores at full size."""
        return self.full.standard.scores / self.parameters.heads

    @property
    def overflow(self) -> Figure:
        """The shortest text that does not fit."""
        return self.full.standard.overflow_n

    @property
    def beyond(self) -> int:
        """A round length well past the overflow, and no shorter than the full-size job."""
        overflow = int(self.overflow)
        step = 2 ** math.floor(math.log2(overflow / 4))
        return max(self.parameters.full_tokens, int(math.ceil(_OVERSHOOT * overflow / step) * step))

    @property
    def wanted(self) -> Figure:
        """The memory that standard attention needs at the length `beyond`."""
        return self.standard_at(self.beyond).footprint

    @cached_property
    def trials(self) -> tuple[Trial, ...]:
        """The last few that ran, and the first that did not, in the memory that the two squares take."""
        ran = [run for run in self.runs if not run.out_of_memory][-3:]
        failed = [run for run in self.runs if run.out_of_memory and run.n <= self.beyond][:1]
        return tuple(
            Trial(
                int(run.n),
                self.standard_at(int(run.n)).scratch,
                None if run.standard_extra is None else run.standard_extra.written("binary"),
            )
            for run in (ran + failed if ran and failed else ())
        )

    @property
    def has_trials(self) -> bool:
        """Whether the real card was run at lengths on both sides of the overflow."""
        return bool(self.trials)

    @property
    def longest_run(self) -> int:
        """The longest text that the real card ran."""
        return max((trial.tokens for trial in self.trials if trial.measured), default=0)

    @property
    def failed_run(self) -> int:
        """The length at which the real card ran out of memory."""
        return self.trials[-1].tokens if self.trials else 0

    def standard_at(self, tokens: int) -> StandardCost:
        return self.cost(tokens).standard


_RETIRED = (
    "queries", "keys", "each", "heads", "shares", "both", "inputs", "of_memory", "predicted", "measured",
    "squares", "failed", "chip", "schematic",
)  # fmt: skip

KIND = SceneKind(
    "The square of scores quadruples as the text doubles, until it overflows the card's memory.",
    MemoryParameters,
    MemoryData,
    steps=(
        Step("square", "A short text's square of scores, counted."),
        Step("double", "The text doubles, and three more squares join the first."),
        Step("again", "It doubles twice more."),
        Step("full_size", "The square grows to the full-size job's, and is weighed in bytes."),
        Step("heads", "A square for every head, and another for its attention weights."),
        Step("memory", "All of them, as an area inside the card's memory."),
        Step("fill", "The text grows until memory is full."),
        Step("overflow", "It grows on, and spills over."),
        Step("measured", "The real card's longest run, and the one that failed.", True, "scene.has_trials"),
        Step("traffic", "Back at the full-size job, bytes stream out of the area and in again.", aside=True),
    ),
    labels={
        "illustrative": "illustrative scores",
        "not_to_scale": "cells not to scale",
        "areas": "areas to scale",
        "measured_note": "areas to scale · measured on the ${gpu.short_name}",
        "length": "for ${n} tokens",
        "wanted": "for ${n} tokens, with inputs and output",
        "query_count": "${n} queries",
        "key_count": "${n} keys",
        "scores": "scores",
        "count_sum": "${n} × ${n}",
        "n_squared": "N × N",
        "one_head": "for one square",
        "one_head_sum": "${scene.full_tokens} × ${scene.full_tokens} × ${scene.element}",
        "head_scores": "${scene.heads} heads: scores",
        "head_shares": "and their proportions",
        "heads_sum": "2 × ${scene.heads} × ${scene.one_head}",
        "capacity": "main memory: ${gpu.memory.capacity | GiB}",
        "tokens": "tokens",
        "ran": "${n} tokens:\nit ran",
        "did_not_run": "${n} tokens:\nout of memory",
    },
    retired_labels=_RETIRED,
    things={"square": "One head's scores", "held": "Every head's squares", "memory": "The card's memory"},
)
