"""A round wafer of silicon, ruled into the dies that fit on it."""

import math

from manim import VGroup

from gpuscenes.geometry import Box, Point
from gpuscenes.parts.shapes import dot, rects
from gpuscenes.theme import Theme, mix

_ROWS, _COLUMNS = 20, 13
_SHEENS = 6


class Wafer(VGroup):
    """`dies` are in reading order."""

    def __init__(self, center: Point, radius: float, theme: Theme) -> None:
        self.dies = [
            die
            for die in Box.around(center, 2 * radius, 2 * radius).grid(_ROWS, _COLUMNS, 5)
            if all(math.dist(die.at(x, y), center) < radius - 6 for x in (0, 1) for y in (0, 1))
        ]

        def sheen(die: Box) -> int:
            return int(abs(sum(die.center) - sum(center)) / (1.4 * radius) * _SHEENS)

        self.disc = dot(center, radius, theme.edge, theme.secondary, width=4)
        self.bands = [
            rects(
                [die for die in self.dies if sheen(die) == band],
                mix(theme.secondary, theme.panel, 0.1 + 0.7 * band / _SHEENS),
                radius=3,
            )
            for band in range(_SHEENS)
        ]
        super().__init__(self.disc, *self.bands)
