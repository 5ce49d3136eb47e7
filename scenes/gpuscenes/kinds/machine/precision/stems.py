"""Weights as stems among the levels that a format can hold, and one number's bits."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.machine.precision.data import FOLLOWED, WEIGHTS
from gpuscenes.parts.label import SMALL, Label
from gpuscenes.parts.paint import BEHIND, layer, paint
from gpuscenes.parts.shapes import Shape, dot_curves, rect
from gpuscenes.theme import Theme
from gpuscenes.widgets.spans import bars_curves

_REACH = 1.12
_NOTHING = np.empty((0, 2))


class Stems(VGroup):
    """A dot is a stored value, and the stretch in the colour of waste is its distance from the exact one."""

    def __init__(self, box: Box, theme: Theme) -> None:
        self.box = box
        self._faint, self._clear = theme.tint(theme.secondary, 0.14), theme.tint(theme.secondary, 0.5)
        self.xs = box.left + (np.arange(WEIGHTS) + 0.5) * box.width / WEIGHTS
        self.levels = layer(Shape(_NOTHING, self._faint, width=0), BEHIND)
        self.stems = Shape(_NOTHING, theme.tint(theme.off_chip, 0.65), width=0)
        self.errors = Shape(_NOTHING, theme.waste, width=0)
        self.dots = Shape(_NOTHING, theme.off_chip, width=0)
        self.ring = Shape(_NOTHING, stroke=theme.text, width=3)
        ticks = [
            Label(text, theme.secondary, SMALL).at((box.left - 16, float(self.y(value))), "right")
            for text, value in (("1", 1), ("0", 0), ("−1", -1))
        ]
        super().__init__(self.levels, self.stems, self.errors, self.dots, self.ring, *ticks)

    def y(self, values: Array | float) -> Array:
        return np.asarray(
            self.box.center[1] - np.clip(values, -_REACH, _REACH) / _REACH * self.box.height / 2
        )

    def rule(self, groups: Sequence[Array]) -> None:
        """Levels that are closer than a line is thick merge into a band."""
        lines: list[tuple[float, ...]] = []
        for levels, part in zip(groups, self.box.columns(len(groups)), strict=True):
            ys = np.unique(self.y(levels[np.abs(levels) < _REACH]).round())
            lines += [(part.left + 4, y - 0.75, part.width - 8, 1.5) for y in ys]
        self.levels.set_curves(bars_curves(lines))
        paint(self.levels, self._faint if len(lines) > self.box.height / 2 else self._clear)

    def place(self, exact: Array, values: Array) -> None:
        zero, true, kept = self.y(np.zeros(WEIGHTS)), self.y(exact), self.y(values)
        for shape, start, width in ((self.stems, zero, 6), (self.errors, true, 12)):
            rows = self.xs - width / 2, np.minimum(start, kept), np.full(WEIGHTS, width), np.abs(kept - start)
            shape.set_curves(bars_curves(np.column_stack(rows)))
        self.dots.set_curves(dot_curves(np.column_stack([self.xs, kept]), 7))
        self.ring.set_curves(dot_curves((self.xs[FOLLOWED], kept[FOLLOWED]), 14))


def bit_cells(
    left: float, top: float, fields: Sequence[str], pitch: float, theme: Theme
) -> list[list[VGroup]]:
    """A cell for each bit, field by field. A lone field is an integer."""
    colors = (theme.secondary, theme.control, theme.off_chip) if len(fields) > 1 else (theme.off_chip,)
    groups: list[list[VGroup]] = []
    for bits, color in zip(fields, colors, strict=True):
        groups.append([])
        for bit in bits:
            cell = rect(Box(left, top, pitch - 4, 60), theme.tint(color, 0.28), color)
            groups[-1].append(VGroup(cell, Label(bit, theme.text, 30, "mono").inside(cell)))
            left += pitch
    return groups
