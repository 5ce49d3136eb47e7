"""The staircase of time against blocks."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array, Box
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, line, line_curves, polygon, polygon_curves
from gpuscenes.theme import Theme
from gpuscenes.widgets.chart import Axis, Chart

_PLOT = Box(170, 225, 1620, 600)


class Stairs(Chart):
    """`steps` rises once a wave. `waste` lies between it and the time of a chip that is always full."""

    def __init__(self, sms: int, count: int, titles: tuple[str, str], theme: Theme, every: int = 1) -> None:
        marks = range(0, count + 1, every)
        x = Axis(0, count * sms, titles[0], ticks=[sms * mark for mark in marks])
        super().__init__(_PLOT, x, Axis(0, count, titles[1], ticks=marks), theme)
        corners = self._corners(count)
        self.steps: Shape = line(corners, theme.lanes, 6)
        self.waste = layer(polygon([*corners, _PLOT.at(0, 1)], theme.tint(theme.waste, 0.25)), BEHIND)
        self.shapes = VGroup(self.waste, self.steps)

    def fit(self, count: float) -> None:
        """Squeeze this many waves into the plot."""
        corners = self._corners(count)
        self.steps.set_curves(line_curves(corners))
        self.waste.set_curves(polygon_curves([*corners, _PLOT.at(1, 0), _PLOT.at(0, 1)]))

    def _corners(self, count: float) -> Array:
        wave = np.repeat(np.arange(math.ceil(count - 1e-9)), 2)
        across, up = (np.minimum(1, each / count) for each in (wave + np.arange(len(wave)) % 2, wave + 1))
        return np.column_stack([_PLOT.left + across * _PLOT.width, _PLOT.bottom - up * _PLOT.height])
