"""The small pictures of the hierarchy: a number's tile, a scheduler's wires, and a magnifying beam."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box, Point
from gpuscenes.parts.label import SMALLEST, Label
from gpuscenes.parts.paint import IN_FLIGHT, faint, layer
from gpuscenes.parts.shapes import Shape, dot_curves, line, polygon, rect
from gpuscenes.theme import Theme


def tile(box: Box, value: int, color: str, theme: Theme, size: float = SMALLEST) -> VGroup:
    cell = rect(box, theme.tint(color, 0.3), color, radius=size / 8)
    return VGroup(cell, Label(str(value), theme.text, size).inside(cell))


class Fan(VGroup):
    """A wire from the top of `source` to the foot of each cell, and a spark that can run along each."""

    def __init__(self, source: Box, cells: Sequence[Box], theme: Theme) -> None:
        roots = (source.at(0.1 + 0.8 * (n + 0.5) / len(cells), 0) for n in range(len(cells)))
        tips = [cell.at(0.5, 1) for cell in cells]
        middle = (source.top + tips[0][1]) / 2
        self._curves = np.array(
            [[root, (root[0], middle), (tip[0], middle), tip] for root, tip in zip(roots, tips, strict=True)]
        )
        self.wires = [Shape(curve, stroke=theme.tint(theme.control, 0.6), width=3) for curve in self._curves]
        self.sparks = layer(Shape(np.empty((0, 2)), theme.text, width=0), IN_FLIGHT)
        super().__init__(*self.wires, self.sparks)

    def send(self, t: float) -> None:
        """Show one instruction this far along every wire."""
        weights = np.array([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
        self.sparks.set_curves(dot_curves(weights @ self._curves, 9 * min(1, 12 * t, 12 * (1 - t))))


def beam(small: tuple[Point, Point], large: tuple[Point, Point], theme: Theme) -> VGroup:
    """Joins an edge of a detail to the facing edge of its enlargement."""
    edges = (line(ends, theme.secondary, 2) for ends in zip(small, large, strict=True))
    return VGroup(polygon([*small, *large[::-1]], faint(theme.text, 0.08)), *edges)
