"""From one word's glance at the others, through its row, to the whole square."""

import numpy as np
from manim import VGroup

from gpuscenes.kinds.attention.attention_scores.data import ScoresData
from gpuscenes.kinds.attention.attention_scores.row import Pair, Row
from gpuscenes.kinds.attention.board import Board, color_of, cross
from gpuscenes.kinds.attention.sentence import Sentence
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Become,
    Label,
    Morph,
    Motion,
    Stage,
    Stagger,
    Together,
    Vanish,
    below,
    left_of,
    rect,
    right_of,
    view,
)


class Whole(Board):
    """Every token's row, with the words down the side."""

    def __init__(self, stage: Stage[ScoresData]) -> None:
        data = stage.data
        super().__init__(stage, data.inputs, data.trace, CONTENT)
        self.words = [
            left_of(
                Label(word, color_of("Q", self.theme) if row == data.row else self.theme.text, 44),
                self.q.box(row),
            )
            for row, word in enumerate(data.words)
        ]
        self.own_row = self.square.part(data.row)
        self.square.show(np.nan).show(data.trace.scores[data.row], data.row)
        self.o.show(np.nan).show(data.trace.output[data.row], data.row)

    def hide_later(self) -> tuple[VGroup, Motion]:
        """Covers each score of a word for a later one."""
        theme, tokens = self.theme, range(self.data.tokens)
        places = [self.square.box(row, column) for row in tokens for column in tokens if column > row]
        covers = [
            VGroup(rect(place.inset(-1), theme.background, radius=0), cross(place, theme.idle))
            for place in places
        ]
        name = right_of(self.text.name("causal", width=340), self.o, 40)
        return VGroup(*covers, name), Together(Stagger(map(Appear, covers)), Appear(name))

    def shapes(self) -> list[VGroup]:
        """Each matrix's outline and size, the thin ones first."""
        theme = self.theme
        size = right_of(self.text.heading("thin"), self.o, 40)
        thin = VGroup(*(matrix.outline(theme.text) for matrix in (self.q, self.k, self.v, self.o)), size)
        name = below(self.text.heading("square", theme.on_chip), self.square, 12)
        return [thin, VGroup(self.square.outline(theme.on_chip, width=6), name)]


class Drawing(Stage[ScoresData]):
    @view
    def reading(self) -> Sentence:
        return Sentence(self, self.data.words, self.data.row)

    @view
    def one_row(self) -> Row:
        return Row(self)

    @view
    def pair(self) -> Pair:
        return Pair(self)

    @view
    def board(self) -> Whole:
        return Whole(self)

    def sentence(self) -> None:
        self.play(self.reading.write(), seconds=1.5)
        self.play(self.reading.ask(), seconds=3, fills=True)

    def attend(self) -> None:
        self.play(self.reading.weigh(self.data.trace.probabilities[self.data.row]), seconds=3, fills=True)
        self.play(self.term("attention", self.reading.arcs, self.theme.on_chip, "above", stays=False))

    def queries(self) -> None:
        row = self.one_row
        self.play(Vanish(self.reading.arcs), seconds=0.4)
        self.play(
            Morph(self.reading.words, row.heads),
            self.look_at(row.heads, row.queries, row.query_name, most=1.15),
            self.note("illustrative"),
            seconds=1.2,
        )
        self.play(row.hand_out(row.queries), Appear(row.query_name), seconds=3, fills=True)

    def keys(self) -> None:
        row = self.one_row
        self.play(self.pull_back())
        self.play(row.hand_out(row.keys), Appear(row.key_name), seconds=3, fills=True)
        self.play(
            self.spotlight(row.queries[self.data.row], row.keys, row.heads, row.query_name, row.key_name)
        )

    def multiply(self) -> None:
        row, pair = self.one_row, self.pair
        chosen = row.queries[self.data.row], row.keys[self.data.column]
        self.switch_to(pair, keep=chosen)
        self.play(Morph(chosen, pair.vectors[:2]), seconds=1.2)
        self.play(Appear(pair.names[:2], pair.digits[:2]), seconds=0.6)
        self.play(pair.multiply(), seconds=3.5, fills=True)

    def score(self) -> None:
        self.play(self.pair.total(), seconds=3.5, fills=True)

    def row(self) -> None:
        cast, meeting = self.one_row.meet()
        self.play(Vanish(self.pair), seconds=0.5)
        self.play(Appear(self.one_row.heads), seconds=0.4)
        self.passing(cast)
        self.play(meeting, seconds=5, fills=True)

    def grid(self) -> None:
        rows, filling = self.one_row.every_row()
        self.passing(rows)
        self.play(filling, seconds=3, fills=True)

    def exponentials(self) -> None:
        self.play(self.one_row.rise(), seconds=3, fills=True)

    def softmax(self) -> None:
        self.play(self.one_row.divide(), seconds=2, fills=True)
        pile, piling = self.one_row.stack()
        self.passing(pile)
        self.play(piling, seconds=2.5, fills=True)
        self.play(self.hero.show(self.word("softmax"), color=self.theme.on_chip))

    def values(self) -> None:
        self.play(self.one_row.offer(), seconds=3, fills=True)

    def blend(self) -> None:
        self.play(self.one_row.scale(), seconds=2.5, fills=True)
        self.play(self.one_row.add(), seconds=3, fills=True)
        self.play(self.hero.show(self.data.share, self.word("from"), self.theme.on_chip, unit="%", digits=2))

    def outputs(self) -> None:
        row, board = self.one_row, self.board
        self.switch_to(board, keep=[row.bars, row.output])
        self.play(Become(row.bars, board.own_row), Become(row.output, board.o), seconds=1.2)
        mark = self.passing(board.square.outline(self.theme.text, self.data.row, width=5))
        self.play(Appear(board.rim, board.square, board.words, mark), Vanish(board.own_row), seconds=0.8)
        self.play(board.fill("SO"), seconds=3, fills=True)
        self.play(Appear(self.passing(board.caption("matrix"))))

    def causal(self) -> None:
        covers, hiding = self.board.hide_later()
        self.passing(covers)
        self.play(hiding, seconds=3, fills=True)

    def shapes(self) -> None:
        thin, square = self.passing(self.board.shapes())
        self.play(Stagger(map(Appear, thin)), seconds=2.5, fills=True)
        self.play(self.spotlight(self.board.square, thin[-1]), Appear(square), seconds=1.5)
