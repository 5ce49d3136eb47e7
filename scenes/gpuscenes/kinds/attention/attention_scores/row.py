"""One token's row of attention, large: its query, every key, the scores, their weights and the values."""

from functools import partial

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array
from gpuscenes.kinds.attention.attention_scores.data import ScoresData
from gpuscenes.kinds.attention.board import color_of, shaded
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Do,
    Glide,
    Grow,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Send,
    Stage,
    Stagger,
    Swap,
    Together,
    Vanish,
    View,
    above,
    below,
    box_of,
    ease,
    line,
    rect,
)
from gpuscenes.parts.paint import BEHIND, CLEAR, IN_FLIGHT, layer, paint
from gpuscenes.parts.shapes import Shape, rect_curves
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import PrintedMatrix, Shading, written

_HEADS, _BODY = CONTENT.rows((1, 9))


class Vector(VGroup):
    """A short list of numbers, as bars above and below a line. `most` reaches the edge of the box."""

    def __init__(self, box: Box, values: Array, most: float, color: str, theme: Theme) -> None:
        self._box, self.unit = box, box.height / 2 / most
        self.bars = [rect(box, color) for _ in values]
        super().__init__(line([box.at(0, 0.5, dx=-8), box.at(1, 0.5, dx=8)], theme.idle, 2), *self.bars)
        self.show(values)

    def show(self, values: Array) -> None:  # type: ignore[override]
        self.values = values
        for bar, place, value in zip(self.bars, self._box.columns(len(values), 8), values, strict=True):
            height = max(1, abs(value) * self.unit)
            bar.set_curves(
                rect_curves(Box(place.left, place.center[1] - height * (value > 0), place.width, height), 3)
            )


class Row(View[ScoresData]):
    """A column for each token, between a margin for names and one for totals."""

    def __init__(self, stage: Stage[ScoresData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        self._margin, self._middle, self._end = _BODY.columns((1.25, 7, 1.15))
        self._columns = self._middle.columns(data.tokens)
        self._asks = color_of("Q", theme)
        self.heads = [
            Label(
                word, self._asks if index == data.row else theme.text, 46, "bold", max_width=place.width - 16
            ).at((place.center[0], _HEADS.center[1]))
            for index, (word, place) in enumerate(zip(data.words, self._columns, strict=True))
        ]
        upper, lower = self._middle.rows(2, 30)
        self.queries, self.keys = (
            self._vectors(upper, data.inputs.q, "Q"),
            self._vectors(lower, data.inputs.k, "K"),
        )
        self.query_name, self.key_name = self._name("queries", upper, "Q"), self._name("keys", lower, "K")
        self._plot, self._foot = self._middle.rows((1.7, 1), 24)
        cells = Box.around(self._foot.center, self._foot.width, 130)
        values = data.trace.scores[data.row]
        self.scores = PrintedMatrix(cells, values, Shading.of(values, theme.on_chip), theme, 1, 54)
        self.score_name = self._name("scores", cells, "S")
        self.bars = [
            rect(self._bar(index, share), theme.on_chip)
            for index, share in enumerate(data.weights / data.weights.max())
        ]
        self.bar_name = self._name("exponentials", self._plot, "S")
        self._shares = data.trace.probabilities[data.row]

    def _vectors(self, band: Box, values: Array, letter: str, most: float = 0) -> list[Vector]:
        most, color = most or float(np.abs(values).max()), color_of(letter, self.theme)
        places = (Box.around(place.center, 122, band.height) for place in band.columns(len(values)))
        return [
            Vector(place, each, most, color, self.theme) for place, each in zip(places, values, strict=True)
        ]

    def _name(self, key: str, band: Box, letter: str) -> Label:
        name = self.text.name(key, color_of(letter, self.theme), width=self._margin.width - 20)
        return name.at((self._margin.right - 20, band.center[1]), "right")

    def _bar(self, index: int, share: float) -> Box:
        height = max(2, share * self._plot.height)
        return Box(self._columns[index].center[0] - 60, self._plot.bottom - height, 120, height)

    def hand_out(self, vectors: list[Vector]) -> Motion:
        """Each list grows out of its line."""
        return Stagger(Grow(each, origin=box_of(each[0]).center) for each in vectors)

    def meet(self) -> tuple[VGroup, Motion]:
        """The query, as an outline, is tried on each key for a score. It comes to rest on the best."""
        data, own = self.data, self.data.inputs.q[self.data.row]
        most = float(np.abs([*data.inputs.k, own]).max())
        keys = self._vectors(self._plot, data.inputs.k, "K", most)
        query = self._vectors(self._plot, np.tile(own, (data.tokens, 1)), "Q", most)[0]
        layer(paint(query.bars, CLEAR, self._asks, 7), IN_FLIGHT)
        upper, lower = self._plot.rows(2)
        cast = VGroup(*keys, *query.bars, self._name("keys", upper, "K"), self._name("query_of", lower, "Q"))
        stops = [*range(data.tokens), data.words.index(data.best)]
        moves = (
            InTurn(
                Glide(query.bars, (self._columns[stop].center[0], box_of(query.bars).center[1])),
                Appear(self.scores.cells[0][stop], self.scores.numbers[0][stop]),
            )
            for stop in stops
        )
        return cast, InTurn(Appear(cast, self.score_name), *moves)

    def every_row(self) -> tuple[VGroup, Motion]:
        matrix = shaded(self._plot, self.data.trace.scores, "S", self.theme)
        rows = [matrix.part(index) for index in range(self.data.tokens)]
        return VGroup(*rows), Stagger(map(Appear, rows))

    def rise(self) -> Motion:
        rising = Stagger(Grow(bar, origin=box_of(bar).at(0.5, 1)) for bar in self.bars)
        return Together(rising, Appear(self.bar_name))

    def divide(self) -> Motion:
        """The bars shrink together, to shares of the plot's height."""
        tall, old_name = self.bars, self.bar_name
        self.bars = [
            rect(self._bar(index, share), self.theme.on_chip) for index, share in enumerate(self._shares)
        ]
        self.bar_name = self._name("shares", self._plot, "P")
        self.percents = [
            above(self.text.number(share, self.theme.on_chip).set_text(f"{share:.0%}"), bar, 2)
            for bar, share in zip(self.bars, self._shares.tolist(), strict=True)
        ]
        return InTurn(
            Together(*map(Morph, tall, self.bars), Swap(old_name, self.bar_name)), Appear(self.percents)
        )

    def stack(self) -> tuple[VGroup, Motion]:
        """Copies of the weights pile up to one."""
        whole = Box.around((self._end.center[0], self._plot.center[1]), 120, self._plot.height)
        pieces = [
            rect(place, self.theme.on_chip, self.theme.background, radius=0)
            for place in whole.rows(self._shares.tolist())
        ]
        total = below(self.text.name("whole", self.theme.on_chip), whole)
        return VGroup(*pieces, total), InTurn(
            Stagger(map(Send, self.bars, pieces)), Appear(total), shares=(4, 1)
        )

    def offer(self) -> Motion:
        """The values take the place of the scores."""
        self.values, self.value_name = (
            self._vectors(self._foot, self.data.inputs.v, "V"),
            self._name("values", self._foot, "V"),
        )
        coming = Together(Stagger(map(Grow, self.values)), Appear(self.value_name))
        return InTurn(Vanish(self.scores, self.score_name), coming, shares=(1, 3))

    def scale(self) -> Motion:
        """Each value shrinks by its weight, within the outline of what it was."""
        was = [
            rect(box_of(bar), stroke=self.theme.idle, radius=3) for value in self.values for bar in value.bars
        ]
        self.outlines: list[Shape] = layer(was, BEHIND)

        def show(amount: float) -> None:
            for vector, value, share in zip(self.values, self.data.inputs.v, self._shares, strict=True):
                vector.show(value * (1 + (share - 1) * amount))

        return Together(Appear(self.outlines), Process(show, ease))

    def add(self) -> Motion:
        """The shrunken values add up to the output."""
        values, theme = self.data.inputs.v, self.theme
        place = Box.around((self._end.center[0], self._foot.center[1]), 128, self._foot.height)
        self.output = Vector(place, 0 * values[0], float(np.abs(values).max()), color_of("O", theme), theme)
        self.output_name = above(self.text.name("output", color_of("O", theme)), place, 0)
        totals = np.cumsum(values * self._shares[:, None], axis=0)
        flights = (
            InTurn(Send(value, self.output, bend=0.1, absorb=True), Do(partial(self.output.show, total)))
            for value, total in zip(self.values, totals, strict=True)
        )
        return InTurn(Appear(self.output, self.output_name), Stagger(flights), shares=(1, 6))


class Pair(View[ScoresData]):
    """One query times one key, number by number."""

    def __init__(self, stage: Stage[ScoresData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        q, k = data.inputs.q[data.row], data.inputs.k[data.column]
        names, plot, digits, self._foot = CONTENT.rows((1, 5, 1, 1.8))
        places = plot.inset(40, 0).columns(3, 170)
        words = self.word("query_of"), self.word("key_of"), self.word("products")
        self.vectors, self.names, self.digits = [], [], []
        for place, values, letter, word in zip(places, (q, k, q * k), "QKS", words, strict=True):
            color = color_of(letter, theme)
            self.vectors.append(Vector(place, values, float(np.abs([q, k, q * k]).max()), color, theme))
            self.names.append(Label(word, color, 46, "bold").at((place.center[0], names.center[1])))
            self.digits.append(
                [
                    Label(
                        written(value, 1 + (letter == "S")), color, 44, "bold", max_width=cell.width - 14
                    ).at((cell.center[0], digits.center[1]))
                    for value, cell in zip(values, place.columns(len(values), 8), strict=True)
                ]
            )
        self.signs = [
            Label(sign, theme.text, 84).at(place.at(1, 0.5, dx=85))
            for sign, place in zip("×=", places, strict=False)
        ]

    def multiply(self) -> Motion:
        q, k, products = (vector.bars for vector in self.vectors)
        each = (
            InTurn(Together(Send(a, c, absorb=True), Send(b, c)), Appear(digit), shares=(3, 1))
            for a, b, c, digit in zip(q, k, products, self.digits[2], strict=True)
        )
        return Together(Appear(self.vectors[2][0], self.names[2], self.signs), InTurn(*each))

    def total(self) -> Motion:
        total = written(float(self.vectors[2].values.sum()), 2)
        left, right = self._foot.columns(2, 30)
        self.sum = self.text.figure("total", total=total).at(left.at(1, 0.5), "right")
        self.result = Label(
            self.word("result", score=written(self.data.score, 1)), self.theme.on_chip, 84, "bold"
        )
        self.result.at(right.at(0, 0.5), "left")
        gathering = Stagger((Send(digit, self.sum, absorb=True) for digit in self.digits[2]), span=0.5)
        return InTurn(gathering, Appear(self.sum), Appear(self.result), shares=(3, 1, 1))
