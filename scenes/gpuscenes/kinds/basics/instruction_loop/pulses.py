"""A clock's ticks as squares: a side is the voltage, so an area is the heat of one tick."""

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.parts.shapes import Shape, bars_curves, line, line_curves
from gpuscenes.theme import Theme

_LEFT, _WIDTH = 1080, 760
_LARGEST = 340


class Pulses(VGroup):
    """One ordinary tick's time, along `baseline`. At `push` times the clock, the ticks still stand apart."""

    def __init__(self, baseline: float, push: float, theme: Theme) -> None:
        self._baseline, self._rule_color = baseline, theme.background
        self._side = min(_LARGEST, 0.9 * _WIDTH / push) / push
        self.squares = Shape(np.empty((0, 2)), theme.tint(theme.waste, 0.6), theme.control, 3)
        super().__init__(line([(_LEFT, baseline), (_LEFT + _WIDTH, baseline)], theme.control), self.squares)
        self.show(1, 1)

    def ticks(self, voltage: float, clock: float) -> list[Box]:
        """With each at this many times its own."""
        side, starts = self._side * voltage, np.arange(0, _WIDTH - 0.5, _WIDTH / clock)
        return [Box(_LEFT + x, self._baseline - side, min(side, _WIDTH - x), side) for x in starts]

    def units(self, tick: Box) -> list[Box]:
        """A tick, cut into ordinary ticks' worth of heat."""
        side = self._side
        return [
            Box(x, y, min(side, tick.right - x), min(side, tick.bottom - y))
            for y in np.arange(tick.top, tick.bottom - 0.5, side)
            for x in np.arange(tick.left, tick.right - 0.4, side)
        ]

    def ruled(self, tick: Box) -> Shape:
        corners = (0, 0), (1, 0), (1, 1), (0, 1), (0, 0)
        rules = [line_curves([unit.at(*corner) for corner in corners]) for unit in self.units(tick)]
        return Shape(np.concatenate(rules), stroke=self._rule_color, width=5)

    def show(self, voltage: float, clock: float) -> None:  # type: ignore[override]
        self.squares.set_curves(
            bars_curves([(t.left, t.top, t.width, t.height) for t in self.ticks(voltage, clock)])
        )
