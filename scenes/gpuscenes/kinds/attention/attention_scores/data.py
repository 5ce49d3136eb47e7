"""Attention over one short sentence, small enough to print every number."""

from functools import cached_property

import numpy as np
from pydantic import Field

from gpumodel.errors import ModelError
from gpumodel.simulators.attention import AttentionInputs, StandardTrace, pointed_inputs, standard_attention
from gpumodel.simulators.tiles import Array
from gpuscenes.kind import Parameters, SceneData, SceneKind, Step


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
        return tuple(self.parameters.sentence.split())

    @property
    def tokens(self) -> int:
        return len(self.words)

    @property
    def row(self) -> int:
        return self.words.index(self.parameters.asker)

    @property
    def column(self) -> int:
        return self.words.index(self.parameters.answer)

    @cached_property
    def inputs(self) -> AttentionInputs:
        return pointed_inputs(self.tokens, self.parameters.head_size, self.row, self.column, seed=1)

    @cached_property
    def trace(self) -> StandardTrace:
        return standard_attention(self.inputs)

    @property
    def score(self) -> float:
        """The asker's score for the answer."""
        return float(self.trace.scores[self.row, self.column])

    @property
    def share(self) -> float:
        """The example's share of attention that the singled-out token gives the one it matches."""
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


KIND = SceneKind(
    "Attention worked through on a short sentence, with every number shown.",
    ScoresParameters,
    ScoresData,
    steps=(
        Step("sentence", "One word of the sentence reaches out to the others."),
        Step("attend", "Each link takes the thickness of its share."),
        Step("queries", "The words become rows, each with its query."),
        Step("keys", "Each word also heads a column, with its key."),
        Step("multiply", "One query and one key are multiplied, number by number."),
        Step("score", "The products are added and scaled, and the score takes its cell."),
        Step("row", "That query meets every key."),
        Step("grid", "Every query meets every key."),
        Step("exponentials", "The row's scores become positive weights."),
        Step("softmax", "The weights are divided by their total, in that row and then in all."),
        Step("values", "Each word's value appears, beside its share."),
        Step("blend", "The values, weighed by their shares, add up to one row of output."),
        Step("outputs", "The other rows of output follow."),
        Step("shapes", "The thin matrices are set against the square one.", aside=True),
    ),
    labels={
        "queries": "queries, Q",
        "keys": "keys, K",
        "values": "values, V",
        "output": "output, O",
        "illustrative": "illustrative numbers, real arithmetic",
        "scores": "scores",
        "shares": "shares",
        "pair": "“${scene.asker}” × “${word}”",
        "total": "${total} ÷ √${scene.head_size}",
        "score": "score",
        "query_count": "${scene.tokens}",
        "key_count": "× ${scene.tokens}",
        "of_queries": "queries",
        "of_keys": "keys",
        "exponentials": "exp(score)",
        "divided": "exp(score) ÷ ${total}",
        "softmax": "softmax",
        "from": "from “${scene.answer}”",
        "thin": "${scene.tokens} × ${scene.head_size}",
        "square": "${scene.tokens} × ${scene.tokens}",
    },
)
