"""An adder, in the notched shape that circuit diagrams give it."""

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpuscenes.geometry import Array, Box
from gpuscenes.parts.shapes import Shape, line_curves, polygon
from gpuscenes.theme import Theme

_OUTLINE = ((0, 0), (0.38, 0), (0.5, 0.22), (0.62, 0), (1, 0), (0.74, 1), (0.26, 1))
_PLUS = np.concatenate([line_curves([(-1, 0), (1, 0)]), line_curves([(0, -1), (0, 1)])])


def plus_curves(center: ArrayLike, reach: float) -> Array:
    curves: Array = np.asarray(center) + reach * _PLUS
    return curves


class Adder(VGroup):
    """Its two inputs are on top and its output below or, `sideways`, on the left and the right."""

    def __init__(self, box: Box, theme: Theme, *, sideways: bool = False) -> None:
        order = -1 if sideways else 1
        size = min(box.width, box.height)
        corners = [box.at(*corner[::order]) for corner in _OUTLINE]
        self.body = polygon(corners, theme.tint(theme.lanes, 0.3), theme.lanes, width=min(3, size / 20))
        plus = plus_curves(box.at(*(0.5, 0.6)[::order]), size * 0.19)
        super().__init__(self.body, Shape(plus, stroke=theme.text, width=size / 15))
