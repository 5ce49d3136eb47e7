"""Stretches of time: one bar that widens, or hundreds as a single outline."""

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpuscenes.geometry import Array, Box
from gpuscenes.motion.base import InTurn, Motion, Process, Schedule
from gpuscenes.motion.presence import Appear
from gpuscenes.parts.label import SMALLEST, Label
from gpuscenes.parts.paint import TEXT, layer
from gpuscenes.parts.shapes import rect, rect_curves, rects_curves
from gpuscenes.theme import Theme


def bars_curves(rectangles: ArrayLike) -> Array:
    """One outline for all these rows of left, top, width and height. Those with no width are left out."""
    rows = np.asarray(rectangles, dtype=float).reshape(-1, 4)
    return rects_curves(rows[rows[:, 2] > 0], 0)


class TimeSpan(VGroup):
    """A bar on a timeline, with its name inside."""

    def __init__(self, box: Box, name: str, color: str, theme: Theme, size: float = SMALLEST) -> None:
        self.box = box
        self.bar = rect(box, theme.tint(color, 0.3), color)
        self.caption = Label(name, theme.text, size).inside(self.bar)
        # Its own layer keeps the drawing order the same, whenever other text arrives during the move.
        layer(self.caption, TEXT + 0.5)
        super().__init__(self.bar, self.caption)

    def widen(self, start: float = 0, stop: float = 1) -> Motion:
        """Pass from one share of the full length to another. The name comes once the bar is whole."""
        box = self.box

        def show(progress: float) -> None:
            width = box.width * (start + (stop - start) * progress)
            self.bar.set_curves(rect_curves(Box(box.left, box.top, width, box.height)))

        growing = Schedule((0, 0.05, Appear(self.bar)), (0, 1, Process(show)))
        return InTurn(growing, Appear(self.caption), shares=(6, 1)) if stop == 1 else growing
