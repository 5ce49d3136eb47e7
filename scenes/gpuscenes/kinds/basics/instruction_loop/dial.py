"""A speedometer for the clock, on a log scale."""

import math

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.geometry import Point
from gpuscenes.parts.label import LARGE, Label
from gpuscenes.parts.shapes import Shape, dot, line, line_curves, polygon_curves
from gpuscenes.theme import Theme


class Dial(VGroup):
    """It reads from one tick a second to past `limit`, in hertz."""

    def __init__(self, center: Point, radius: float, limit: float, theme: Theme) -> None:
        self.hub, self._radius = center, radius
        self.decades = math.ceil(math.log10(limit) + 0.8)
        powers = range(self.decades + 1)
        marks = [line_curves([self._at(p, -24), self._at(p, -38 if p % 3 else -54)]) for p in powers]
        names = [
            Label(printed(Figure.of(10**power, "Hz")), theme.secondary, LARGE).at(
                self._at(power, 42), "right" if power < self.decades / 2 else "left"
            )
            for power in powers[::3]
        ]
        self._swept = Shape(np.empty((0, 2)), stroke=theme.control, width=22)
        self.needle = Shape(np.empty((0, 2)), theme.text)
        super().__init__(
            line(self._arc(0, self.decades), theme.edge, 22),
            Shape(np.concatenate(marks), stroke=theme.idle, width=3),
            *names,
            self._swept,
            self.needle,
            dot(center, 20, theme.panel, theme.text, width=5),
        )
        self.show(1)

    def show(self, hertz: float) -> None:  # type: ignore[override]
        power = math.log10(hertz)
        self._swept.set_curves(line_curves(self._arc(0, max(power, 0.01))))
        sides = [self._at(power + turn * self.decades / 2, 11 - self._radius) for turn in (-1, 1)]
        self.needle.set_curves(polygon_curves([self._at(power, -30), *sides]))

    def _at(self, power: float, beyond: float = 0) -> Point:
        angle, reach = math.pi * power / self.decades, self._radius + beyond
        return self.hub[0] - reach * math.cos(angle), self.hub[1] - reach * math.sin(angle)

    def _arc(self, start: float, stop: float) -> list[Point]:
        return [self._at(power) for power in np.linspace(start, stop, 60)]
