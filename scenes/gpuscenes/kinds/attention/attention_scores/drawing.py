"""From a sentence to its scores, shares and output."""

from functools import partial

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.attention.attention_scores.data import ScoresData
from gpuscenes.kinds.attention.attention_scores.sentence import Sentence
from gpuscenes.kinds.attention.board import shading_of
from gpuscenes.motion.base import Do, InTurn, Motion, Replay, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Morph, Send
from gpuscenes.parts.label import BODY, FIGURE, HERO, LARGE, SMALL, SMALLEST, Label, beside
from gpuscenes.parts.shapes import line, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import PrintedMatrix, Shading, written
from gpuscenes.widgets.readout import Arithmetic, Readout

_SQUARE = Box(474, 412, 770, 468)
_QUERIES = Box(196, _SQUARE.top, 258, _SQUARE.height)
_KEYS = Box(_SQUARE.left, 204, _SQUARE.width, 188)
_VALUES, _OUTPUT = (Box(left, _SQUARE.top, 258, _SQUARE.height) for left in (1320, 1594))
_WORKING = Box(1320, 200, 520, 700)


class Drawing(Stage[ScoresData]):
    def sentence(self) -> None:
        self.written = text = Sentence(self.data.words, self.data.row, self.theme)
        self.arcs = text.arcs()
        self.play(Stagger(map(Appear, text.words)), self.note("illustrative"), seconds=1.5)
        self.play(Recolor(text.words[self.data.row], self.theme.on_chip), seconds=0.6)
        self.play(Stagger(map(Draw, self.arcs)), seconds=3, fills=True)

    def attend(self) -> None:
        shares = self.data.trace.probabilities[self.data.row].tolist()
        self.play(Morph(self.arcs, self.written.arcs(shares)), seconds=2, fills=True)
        self.play(Stagger(map(Appear, self.written.percentages(shares))), seconds=1.5, fills=True)
        self.play(Recolor(self.written.words[self.data.column], self.theme.on_chip))

    def queries(self) -> None:
        self.q = self._matrix(_QUERIES, self.data.inputs.q)
        self.row_words = [
            beside(Label(word, self.theme.text, SMALLEST), self.q.box(row), "left", 14)
            for row, word in enumerate(self.data.words)
        ]
        self.square = PrintedMatrix(
            _SQUARE,
            self.data.trace.scores,
            shading_of(self.data.trace.scores, self.theme.on_chip),
            self.theme,
            1,
        ).show(np.nan)
        self.play(Vanish(self.picture()), Send(self.written.words, self.row_words), seconds=1.5)
        # The first list is shown large before it takes its place.
        large = PrintedMatrix(
            Box(680, 520, 1000, 250), self.data.inputs.q[self.data.row], self.q.shading, self.theme, 1, 84
        )
        word = beside(
            Label(self.data.parameters.asker, self.theme.on_chip, HERO, "bold"), large.box(), "above", 36
        )
        self.play(Appear(large, word), self._rows(self.q), Appear(self._name("queries", _QUERIES)), seconds=2)
        self.play(Send(large, self._row(self.q, self.data.row), absorb=True), seconds=1.5, fills=True)
        self.enlarged = VGroup(large, word)

    def keys(self) -> None:
        self.k = k = self._matrix(_KEYS, self.data.inputs.k.T)
        self.column_words = [
            Label(word, self.theme.text, SMALLEST).at(k.box(None, column).at(0.5, 0, dy=-26))
            for column, word in enumerate(self.data.words)
        ]
        name = beside(self.label("keys", self.theme.off_chip, BODY, "bold"), _KEYS.moved(dy=-30), "left", 24)
        self.play(Vanish(self.enlarged), Send(self.row_words, self.column_words), seconds=1.4)
        columns = (Appear(self._column(k, column)) for column in range(self.data.tokens))
        self.play(Stagger(columns), Appear(name), seconds=2.5, fills=True)
        self.play(Stagger(Appear(self._row(self.square, row)) for row in range(self.data.tokens)), fills=True)

    def multiply(self) -> None:
        theme, row, column = self.theme, self.data.row, self.data.column
        self.frames = [self.q.outline(theme.text, row), self.k.outline(theme.text, None, column)]
        self.pair = Label("", theme.text, LARGE, "bold").at(_WORKING.at(0.5, 0))
        heights = [_WORKING.top + 90 + 76 * index for index in range(self.data.parameters.head_size)]
        self.terms = [
            [Label("", color, 44, tabular=True).at((x, y), "right") for y in heights]
            for x, color in ((1430, theme.off_chip), (1600, theme.off_chip), (1820, theme.text))
        ]
        signs = [
            Label(s, theme.secondary, LARGE).at((x, y))
            for x, s in ((1464, "×"), (1650, "="))
            for y in heights
        ]
        self.rule = line(
            [(_WORKING.left, heights[-1] + 50), (_WORKING.right, heights[-1] + 50)], theme.idle, 2
        )
        self.total = Label("", theme.text, 44, tabular=True).at((1820, heights[-1] + 100), "right")
        self.result = Readout((1420, heights[-1] + 270), "", self.word("score"), theme.on_chip)
        self.working = VGroup(self.pair, *self.terms[0], *self.terms[1], *self.terms[2], *signs, self.rule)
        self._work(column)
        self.play(Draw(self.frames), Appear(self.pair))
        keys = [numbers[column] for numbers in self.k.numbers]
        self.play(Send(self.q.numbers[row], self.terms[0]), seconds=1.2, fills=True)
        self.play(Send(keys, self.terms[1]), seconds=1.2, fills=True)
        self.play(Appear(signs), Stagger(map(Appear, self.terms[2])), seconds=1.5, fills=True)

    def score(self) -> None:
        row, column = self.data.row, self.data.column
        self.play(Draw(self.rule), Appear(self.total), seconds=1.5, fills=True)
        self.play(Appear(self.result), seconds=1.5, fills=True)
        place = Label(self.result.number.text, self.theme.text, SMALL, "bold", tabular=True)
        place.inside(self.square.cells[row][column])
        self.caption = self._caption("scores")
        self.play(Send(self.result.number, place, bend=0.1, absorb=True), Appear(self.caption), seconds=1.4)
        self.square.show(self.data.score, row, column)

    def row(self) -> None:
        row, scores = self.data.row, self.data.trace.scores
        moves: list[Motion] = []
        for column in (*range(self.data.tokens), self.data.column):
            frame = self.k.outline(self.theme.text, None, column)
            written_in = Do(partial(self.square.show, scores[row, column], row, column))
            lit = Pulse(self.square.cells[row][column], stroke=self.theme.text)
            moves += [Morph(self.frames[1], frame), Do(partial(self._work, column)), written_in, lit]
            self.frames[1] = frame
        self.play(InTurn(*moves), seconds=5, fills=True)
        self.linger(0.8)

    def grid(self) -> None:
        scores, theme = self.data.trace.scores, self.theme
        terms = [
            (self.word(a), self.word(b)) for a, b in (("query_count", "of_queries"), ("key_count", "of_keys"))
        ]
        self.count = Arithmetic(
            Box(1380, 480, 380, 300), terms, (str(scores.size), self.word("scores")), theme.on_chip, theme
        )
        self.play(Vanish(self.frames), Swap([self.working, self.total, self.result], self.count.terms))
        self.play(Replay(len(scores), lambda row: self.square.show(scores[row], row)), seconds=3, fills=True)
        self.play(Appear(self.count.total))

    def exponentials(self) -> None:
        theme, row, weights = self.theme, self.data.row, self.data.weights
        self.frame = self.square.outline(theme.text, row)
        self.heading = self.label("exponentials", theme.on_chip, LARGE, "bold").at((1440, 370), "left")
        lines = [self.square.box(index) for index in range(len(weights))]
        self.bar_words = [
            Label(word, theme.text, SMALL).at((1420, box.center[1]), "right")
            for word, box in zip(self.data.words, lines, strict=True)
        ]
        self.bars = [
            rect(
                Box(1440, box.top + 10, max(2, 290 * weight / weights.max()), box.height - 20), theme.on_chip
            )
            for weight, box in zip(weights.tolist(), lines, strict=True)
        ]
        self.figures = self._figures([written(weight, 1) for weight in weights])
        self.play(Swap(self.count, [self.heading, self.bar_words]), Draw(self.frame))
        flights = (
            InTurn(Send(cell, bar), Appear(figure), shares=(3, 1))
            for cell, bar, figure in zip(self.square.cells[row], self.bars, self.figures, strict=True)
        )
        self.play(Stagger(flights), seconds=4, fills=True)

    def softmax(self) -> None:
        theme, shares = self.theme, self.data.trace.probabilities
        total = written(self.data.weights.sum(), 1)
        heading = self.label("divided", theme.on_chip, LARGE, "bold", total=total).at((1440, 370), "left")
        figures = self._figures([f"{share:.0%}" for share in shares[self.data.row]])
        self.play(Swap([self.heading, self.figures], [heading, figures]), seconds=1.5, fills=True)
        self.shares = PrintedMatrix(_SQUARE, shares, Shading(theme.on_chip, 0, shares.max() / 2), theme, 2)
        order = sorted(range(len(shares)), key=lambda row: row != self.data.row)
        turns = (Swap(self._row(self.square, row), self._row(self.shares, row)) for row in order)
        caption, self.caption = self.caption, self._caption("shares")
        self.play(Stagger(turns), Vanish(caption), seconds=3, fills=True)
        name = self.label("softmax", theme.text, FIGURE, "bold").at((1440, 290), "left")
        self.play(Appear(name, self.caption))
        self.heading_words, self.figures = [heading, name], figures

    def values(self) -> None:
        self.v = self._matrix(_VALUES, self.data.inputs.v)
        self.factors = [
            Label(figure.text, self.theme.on_chip, SMALLEST, tabular=True).at(
                self.v.box(row).at(0, 0.5, dx=-8), "right"
            )
            for row, figure in enumerate(self.figures)
        ]
        leaving = Vanish(self.heading_words, self.bar_words, self.bars, self.figures)
        self.play(leaving, Send(self.figures, self.factors), seconds=1.2)
        self.play(self._rows(self.v), Appear(self._name("values", _VALUES)), seconds=3, fills=True)

    def blend(self) -> None:
        theme, row, trace = self.theme, self.data.row, self.data.trace
        self.o = PrintedMatrix(
            _OUTPUT, trace.output, shading_of(trace.output, theme.lanes), theme, 1, SMALLEST
        )
        sums = np.cumsum(trace.probabilities[row][:, None] * self.data.inputs.v, axis=0)
        self.play(Appear(self.o.show(np.nan), self._name("output", _OUTPUT, theme.lanes)), seconds=0.6)
        landing = self._matrix(self.o.box(row), sums[-1])
        additions = (
            InTurn(
                Together(Send(self._row(self.v, i), landing, absorb=True), Pulse(factor, theme.text)),
                Do(partial(self.o.show, sums[i], row)),
            )
            for i, factor in enumerate(self.factors)
        )
        self.play(InTurn(*additions), seconds=4.5, fills=True)
        self.headline = Readout(
            (_VALUES.left, 280), f"{self.data.share:.0%}", self.word("from"), theme.on_chip, size=70
        )
        self.play(Appear(self.headline), seconds=0.6)

    def outputs(self) -> None:
        output = self.data.trace.output
        self.play(Vanish(self.factors, self.headline), seconds=0.6)
        moves: list[Motion] = []
        for row in range(len(output)):
            frame = self.shares.outline(self.theme.text, row)
            moves += [Morph(self.frame, frame), Do(partial(self.o.show, output[row], row))]
            self.frame = frame
        self.play(InTurn(*moves), seconds=4, fills=True)

    def shapes(self) -> None:
        theme, thin = self.theme, (self.q, self.v, self.o)
        sizes = [beside(self.label("thin", theme.secondary), matrix.box(), "below", 22) for matrix in thin]
        frames = [matrix.outline(theme.secondary) for matrix in (*thin, self.k)]
        self.play(Vanish(self.frame), Draw(frames), Appear(sizes), seconds=2.5, fills=True)
        size = beside(self.label("square", theme.waste, LARGE, "bold"), _SQUARE, "below", 22)
        self.play(
            Draw(self.shares.outline(theme.waste, width=6)), Swap(self.caption, size), seconds=2, fills=True
        )

    def _work(self, column: int) -> None:
        """Set out the asker's query times this key."""
        inputs, row = self.data.inputs, self.data.row
        query, key = inputs.q[row], inputs.k[column]
        self.pair.set_text(self.word("pair", word=self.data.words[column]))
        for labels, values, digits in zip(self.terms, (query, key, query * key), (1, 1, 2), strict=True):
            for label, value in zip(labels, values, strict=True):
                label.set_text(written(value, digits))
        self.total.set_text(self.word("total", total=written(query @ key, 2)))
        self.result.show(written(self.data.trace.scores[row, column], 1))

    def _matrix(self, box: Box, values: Array) -> PrintedMatrix:
        return PrintedMatrix(box, values, self.theme.off_chip, self.theme, 1, SMALLEST)

    def _name(self, key: str, box: Box, color: str | None = None) -> Label:
        return beside(self.label(key, color or self.theme.off_chip, BODY, "bold"), box, "above", 22)

    def _caption(self, key: str) -> Label:
        return beside(self.label(key, self.theme.on_chip, BODY, "bold"), _SQUARE, "below", 22)

    def _figures(self, texts: list[str]) -> list[Label]:
        return [
            Label(text, self.theme.text, BODY, tabular=True).at(
                (1840, self.square.box(row).center[1]), "right"
            )
            for row, text in enumerate(texts)
        ]

    def _rows(self, matrix: PrintedMatrix) -> Motion:
        return Stagger(Appear(self._row(matrix, row)) for row in range(len(matrix.cells)))

    @staticmethod
    def _row(matrix: PrintedMatrix, row: int) -> VGroup:
        return VGroup(*matrix.cells[row], *matrix.numbers[row])

    @staticmethod
    def _column(matrix: PrintedMatrix, column: int) -> VGroup:
        return VGroup(*(row[column] for row in matrix.cells), *(row[column] for row in matrix.numbers))
