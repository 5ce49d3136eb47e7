"""The card's memory as a square, and what attention needs as another, both true in area."""

import math

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.hardware.memory import Memory
from gpuscenes.geometry import Box
from gpuscenes.parts.paint import faint
from gpuscenes.parts.shapes import Shape, polygon_curves, rect, rect_curves
from gpuscenes.theme import Theme


class Tank(VGroup):
    """`largest` is the size that fills `room`. Squares grow from its bottom left corner."""

    def __init__(self, room: Box, memory: Memory, largest: Figure, theme: Theme) -> None:
        self._room, self._largest = room, largest
        self.box = self.area(memory.capacity)
        self.stacks = [
            rect(column, theme.tint(theme.off_chip, 0.1), theme.off_chip, radius=4)
            for column in self.box.columns(int(memory.stacks))
        ]
        self.held = rect(self.box, faint(theme.off_chip, 0.8), radius=0)
        self.spilled = Shape(rect_curves(self.box, 0)[:0], theme.waste)
        super().__init__(*self.stacks)

    def area(self, size: Figure) -> Box:
        side = self._room.height * math.sqrt(float(size / self._largest))
        return Box(self._room.left, self._room.bottom - side, side, side)

    def hold(self, size: Figure) -> None:
        need, box = self.area(size), self.box
        spills = need.width > box.width
        self.held.set_curves(rect_curves(box if spills else need, 0))
        corners = [box.at(0, 0), need.at(0, 0), need.at(1, 0), need.at(1, 1), box.at(1, 1), box.at(1, 0)]
        self.spilled.set_curves(polygon_curves(corners)[: None if spills else 0])
