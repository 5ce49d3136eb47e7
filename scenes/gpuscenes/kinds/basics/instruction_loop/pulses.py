"""A clock's ticks as squares: a side is the voltage, so an area is the heat of one tick."""

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.parts.shapes import Shape, bars_curves, line, line_curves
from gpuscenes.theme import Theme

_LEFT, _WIDTH = 400, 1440
_TICKS = 2
_LARGEST = 320


class Pulses(VGroup):
    """They stand on `baseline`, and are sized so that at `push` times the clock they still stand apart."""

    def __init__(self, baseline: float, push: float, theme: Theme) -> None:
        self._baseline, self._rule_color = baseline, theme.background
        self._side = min(_LARGEST, 0.85 * _WIDTH / _TICKS / push) / push
        self.squares = Shape(np.empty((0, 2)), theme.tint(theme.waste, 0.6), theme.control, 3)
        super().__init__(line([(_LEFT, baseline), (_LEFT + _WIDTH, baseline)], theme.control), self.squares)
        self.show(1)

    def units(self, factor: float) -> Shape:
        """Rules the squares at `factor` into ordinary ticks' worth of heat."""
        side, rules = self._side * factor, []
        for x in _LEFT + np.arange(0, _WIDTH - 0.5, _WIDTH / _TICKS / factor):
            for cut in np.arange(self._side, side - 0.5, self._side):
                rules += [
                    [(x + cut, self._baseline), (x + cut, self._baseline - side)],
                    [(x, self._baseline - cut), (x + side, self._baseline - cut)],
                ]
        return Shape(np.concatenate([line_curves(rule) for rule in rules]), stroke=self._rule_color, width=5)

    @property
    def first(self) -> Box:
        """One ordinary tick."""
        return Box(_LEFT, self._baseline - self._side, self._side, self._side)

    def show(self, factor: float) -> None:  # type: ignore[override]
        """The same stretch of time, with the clock and the voltage at `factor` times their own."""
        side, starts = self._side * factor, np.arange(0, _WIDTH - 0.5, _WIDTH / _TICKS / factor)
        squares = [(_LEFT + x, self._baseline - side, min(side, _WIDTH - x), side) for x in starts]
        self.squares.set_curves(bars_curves(squares))
