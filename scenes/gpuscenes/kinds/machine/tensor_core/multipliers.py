"""A tensor core's multipliers, wired so that each number serves a whole row or column of them."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field
from gpuscenes.parts.shapes import Shape, line_curves, rects
from gpuscenes.theme import Theme

_CROSS = np.concatenate([line_curves([(-1, -1), (1, 1)]), line_curves([(-1, 1), (1, -1)])])
_LEAD, _LARGEST_INPUT = 44, 36


class Multipliers(VGroup):
    """`count` of them fill `box`. Their inputs lie outside it, on the left and above."""

    def __init__(self, box: Box, count: int, theme: Theme) -> None:
        rows = max(n for n in range(1, math.isqrt(count) + 1) if count % n == 0)
        places = box.grid(rows, count // rows) if 4 * rows**2 >= count else box.packed(count)
        side = 0.74 * min(places[0].width, places[0].height)
        middles = np.array([place.center for place in places])
        xs, ys = (np.unique(axis).tolist() for axis in middles.T)
        self.routes = [[(box.left - _LEAD, y), (xs[-1], y)] for y in ys]
        self.routes += [[(x, box.top - _LEAD), (x, ys[-1])] for x in xs]
        wires = np.concatenate([line_curves(route) for route in self.routes])
        self.cells = Field([Box.around(p.center, side, side) for p in places], theme.tint(theme.tensor, 0.75))
        port = min(side, _LARGEST_INPUT)
        super().__init__(
            Shape(wires, stroke=theme.tint(theme.on_chip, 0.55), width=2),
            rects([Box.around(route[0], port, port) for route in self.routes], theme.on_chip, radius=4),
            self.cells,
            Shape(middles[:, None] + 0.22 * side * _CROSS, stroke=theme.background, width=side / 9),
        )
