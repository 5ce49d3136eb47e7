"""Attention over one short sentence, small enough to follow by eye."""

from functools import cached_property

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.simulators.attention import AttentionInputs, StandardTrace, pointed_inputs, standard_attention
from gpumodel.simulators.tiles import Array
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step
from gpuscenes.kinds.attention.sizes import SENTENCE_SEED


class ScoresParameters(Parameters):
    sentence: str = Field(
        "The robot froze because it lost power",
        pattern=r"^\S{1,7}( \S{1,7}){3,6}$",
        description="Four to seven words, of up to seven letters",
    )
    asker: str = Field("it", description="The word whose query is followed")
    answer: str = Field("robot", description="The word whose key is made to match that query best")
    head_size: int = Field(3, ge=2, le=4, description="Numbers in each query, key and value")


class ScoresData(SceneData[ScoresParameters]):
    @property
    def words(self) -> tuple[str, ...]:
        """The sentence's tokens, one to a word."""
        return tuple(self.parameters.sentence.split())

    @property
    def tokens(self) -> int:
        """How many tokens the sentence has."""
        return len(self.words)

    @property
    def row(self) -> int:
        """The asking word's place in the sentence, from 0."""
        return self.words.index(self.parameters.asker)

    @property
    def column(self) -> int:
        """The matching word's place in the sentence, from 0."""
        return self.words.index(self.parameters.answer)

    @cached_property
    def inputs(self) -> AttentionInputs:
        """Each token's made-up query, key and value."""
        inputs = pointed_inputs(self.tokens, self.parameters.head_size, self.row, self.column, SENTENCE_SEED)
        # The answer gets the longest value, so that its part in the output is plain to see.
        longest = int(np.abs(inputs.v).sum(axis=1).argmax())
        inputs.v[[self.column, longest]] = inputs.v[[longest, self.column]]
        return inputs

    @cached_property
    def trace(self) -> StandardTrace:
        """Attention worked out on those numbers."""
        return standard_attention(self.inputs)

    @property
    def score(self) -> float:
        """The asker's score for the answer."""
        return float(self.trace.scores[self.row, self.column])

    @property
    def share(self) -> float:
        """The attention weight that the asking word gives its match, from the example's numbers."""
        return float(self.trace.probabilities[self.row, self.column])

    @property
    def best(self) -> str:
        """The word that the asker scores highest."""
        return self.words[int(self.trace.scores[self.row].argmax())]

    @property
    def weights(self) -> Array:
        """The exponentials of the asker's scores."""
        weights: Array = np.exp(self.trace.scores[self.row])
        return weights

    def _refuse_undrawable(self) -> None:
        given = self.parameters
        for name, word in (("asker", given.asker), ("answer", given.answer)):
            if word not in self.words:
                raise ModelError(f"`{name}` must be a word of the sentence, and “{word}” is not.")
        if given.asker == given.answer:
            raise ModelError("`asker` and `answer` must be different words.")


_RETIRED = (
    "pair", "score", "query_count", "key_count", "of_queries", "of_keys", "divided",
)  # fmt: skip

KIND = SceneKind(
    "Attention worked through on a short sentence, one row first and then the whole square.",
    ScoresParameters,
    ScoresData,
    steps=(
        Step("sentence", "One word of the sentence reaches out to the others."),
        Step("attend", "Each link takes the thickness of its attention weight."),
        Step("queries", "Each word gets its query, drawn as bars."),
        Step("keys", "Each word also gets a key."),
        Step("multiply", "One query and one key are multiplied, number by number."),
        Step("score", "The products are added and scaled, which gives the score."),
        Step("row", "That query meets every key."),
        Step("grid", "Every query meets every key."),
        Step("exponentials", "The row's scores become positive bars."),
        Step("softmax", "The bars are divided by their total, and become attention weights."),
        Step("values", "Each word's value appears, under its weight."),
        Step("blend", "The values, scaled by their weights, add up to one row of output."),
        Step("outputs", "The row takes its place in the square, and the other rows follow."),
        Step("causal", "The scores for later words are crossed out, as when a model writes.", aside=True),
        Step("shapes", "The thin matrices are set against the square one.", aside=True),
    ),
    labels={
        "queries": "queries",
        "keys": "keys",
        "values": "values",
        "output": "output",
        "attention": "attention",
        "illustrative": "illustrative numbers, real arithmetic",
        "query_of": "query of “${scene.asker}”",
        "key_of": "key of “${scene.answer}”",
        "products": "products",
        "total": "${total} ÷ √${scene.head_size}",
        "result": "→ score ${score}",
        "scores": "scores",
        "exponentials": "exp(score)",
        "shares": "attention weights",
        "whole": "100%",
        "softmax": "softmax",
        "from": "from “${scene.answer}”",
        "matrix": "the score matrix",
        "causal": "causal attention: later words are hidden",
        "thin": "${scene.tokens} × ${scene.head_size}",
        "square": "${scene.tokens} × ${scene.tokens}",
    },
    retired_labels=_RETIRED,
    things={
        "heads": "The words, over their columns",
        "bars": "The row's attention weights",
        "square": "The score matrix",
    },
)
