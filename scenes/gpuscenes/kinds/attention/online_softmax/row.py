"""The row as columns of score, weight and value, over the two sums that they feed."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from gpumodel.simulators.attention import AttentionInputs
from gpuscenes.geometry import Array, Box
from gpuscenes.parts.label import BODY, LARGE, Label
from gpuscenes.parts.shapes import Shape, rect, rect_curves
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import PrintedMatrix, written

PLOT = Box(250, 260, 1130, 370)
_LEAST_HEADROOM = 1.5


class Tally(VGroup):
    """A running total, as a bar with a segment for each token. `most` fills the track."""

    def __init__(self, top: float, name: str, count: int, most: float, color: str, theme: Theme) -> None:
        self._track, self._scale = Box(PLOT.left, top, PLOT.width - 150, 56), (PLOT.width - 150) / most
        self.segments = [rect(self._track, color, theme.background, radius=0) for _ in range(count)]
        self.figure = Label("", color, LARGE, "bold", tabular=True).at(
            self._track.at(1, 0.5, dx=150), "right"
        )
        caption = Label(name, color, BODY, "bold").at(self._track.at(0, 0.5, dx=-20), "right")
        super().__init__(rect(self._track, theme.panel, radius=0), caption, self.figure)

    def lay(self, amounts: Array) -> None:
        for segment, end, amount in zip(self.segments, np.cumsum(amounts), amounts, strict=False):
            left = self._track.left + (end - amount) * self._scale
            segment.set_curves(
                rect_curves(Box(left, self._track.top, amount * self._scale, self._track.height), 0)
            )

    def write(self, total: float | None) -> None:
        self.figure.set_text("" if total is None else written(total, 3))


class Row:
    """`unit` is the height of a weight of one, which leaves room for the `tallest`."""

    def __init__(
        self, inputs: AttentionInputs, tallest: float, theme: Theme, word: Callable[[str], str]
    ) -> None:
        self.unit = PLOT.height / max(_LEAST_HEADROOM, tallest)
        self.scores = PrintedMatrix(
            Box(PLOT.left, 176, PLOT.width, 64), inputs.k.T, theme.on_chip, theme, 1, BODY
        )
        self.values = PrintedMatrix(
            Box(PLOT.left, 650, PLOT.width, 64), inputs.v.T, theme.off_chip, theme, 0, BODY
        )
        self.bars = [rect(self.bar_box(index, 0), theme.on_chip, radius=4) for index in range(len(inputs.k))]
        places = {"score": self.scores.box().center[1], "weight": 560, "value": self.values.box().center[1]}
        self.names = {
            key: Label(word(key), theme.secondary, BODY).at((PLOT.left - 20, y), "right")
            for key, y in places.items()
        }

    def bar_box(self, index: int, weight: float) -> Box:
        column, height = self.scores.box(0, index).inset(6), max(1, weight * self.unit)
        return Box(column.left, PLOT.bottom - height, column.width, height)

    def raise_bars(self, weights: Array) -> None:
        for index, (bar, weight) in enumerate(zip(self.bars, weights.tolist(), strict=False)):
            bar.set_curves(rect_curves(self.bar_box(index, weight), 4))

    def numbers(self, columns: range) -> list[Label]:
        return [matrix.numbers[0][index] for matrix in (self.scores, self.values) for index in columns]

    def cells(self, columns: range) -> list[Shape]:
        return [matrix.cells[0][index] for matrix in (self.scores, self.values) for index in columns]

    def span(self, columns: range) -> Box:
        return self.scores.box(0, columns).union(self.values.box(0, columns)).inset(-2, -10)
