"""Attention's matrices, laid out so that each score lies level with its query and under its key."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from gpumodel.simulators.attention import AttentionInputs, StandardTrace, TiledTrace, TileStep
from gpuscenes.geometry import Array, Box
from gpuscenes.parts.label import BODY, Label, beside
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import Matrix, Shading

SQUARE = Box(244, 368, 512, 512)
ASIDE = Box(1140, 160, 700, 770)
"""The room that the board leaves on its right."""

_DEPTH, _GAP = 128, 30


def shading_of(values: Array, color: str) -> Shading:
    """Leaves the few extremes out of the range, so that the rest differ visibly."""
    low, high = np.percentile(values, (4, 97)).tolist()
    return Shading(color, low, high)


class Board:
    """`word` gives the names of `sizes.BOARD_LABELS`. The output starts empty."""

    def __init__(
        self, inputs: AttentionInputs, trace: StandardTrace, theme: Theme, word: Callable[[str], str]
    ) -> None:
        self._theme, self._trace = theme, trace

        def strip(left: float) -> Box:
            return Box(left, SQUARE.top, _DEPTH, SQUARE.height)

        def stored(box: Box, values: Array) -> Matrix:
            return Matrix(box, values, shading_of(values, theme.off_chip), theme)

        self.q = stored(strip(SQUARE.left - _GAP - _DEPTH), inputs.q)
        self.k = stored(Box(SQUARE.left, SQUARE.top - _GAP - _DEPTH, SQUARE.width, _DEPTH), inputs.k.T)
        self.v = stored(strip(SQUARE.right + _GAP), inputs.v)
        self.o = stored(strip(SQUARE.right + 2 * _GAP + _DEPTH), trace.output).show(np.nan)
        self.scores = self.square(theme.on_chip)
        matrices = {"queries": self.q, "keys": self.k, "values": self.v, "output": self.o}
        self.names = {
            key: beside(Label(word(key), theme.off_chip, BODY, "bold"), matrix.box(), "above", 20)
            for key, matrix in matrices.items()
        }
        self.rim = VGroup(*matrices.values(), *self.names.values())

    def square(self, color: str, *, shares: bool = False) -> Matrix:
        values = self._trace.probabilities if shares else self._trace.scores
        return Matrix(SQUARE, values, shading_of(values, color), self._theme)

    def caption(self, label: Label) -> Label:
        return beside(label, SQUARE, "below", 22)

    def tiles(self, trace: TiledTrace) -> list[Shape]:
        """An empty frame for each step of the sweep, in its order."""
        frames = [
            rect(self.scores.box(step.rows, step.columns), self._theme.background, self._theme.idle)
            for step in trace.steps
        ]
        return layer(frames, BEHIND)

    def patch(self, step: TileStep, box: Box | None = None) -> Matrix:
        """The scores that one step computed, at their place in the square or in `box`."""
        place = box or self.scores.box(step.rows, step.columns)
        return Matrix(place, step.scores, self.scores.shading, self._theme)
