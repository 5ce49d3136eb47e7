"""Silicon tiled with cells or with whole dies, counted as they are laid."""

import math
from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.geometry import Array, Box
from gpuscenes.motion.base import Motion, Process
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.shapes import Shape, dot_curves, rect, rect_curves
from gpuscenes.theme import Theme, rgb
from gpuscenes.widgets.readout import Readout


class Patch(VGroup):
    """`count` cells that fill `box`. Each is marked with its transistors as bars and capacitors as dots."""

    def __init__(self, box: Box, count: int, parts: tuple[int, int], color: str, theme: Theme) -> None:
        self._inks = np.array([rgb(theme.panel), rgb(theme.tint(color, 0.75))])
        boxes = box.inset(10).packed(count, 6)
        self.frame = rect(box, theme.panel, color, radius=10)
        self.cells = Field(boxes, theme.panel)
        # Marks in the panel's colour show only once their cell is laid.
        self.marks = Shape(_marks(boxes, *parts), theme.panel)
        super().__init__(self.frame, self.cells, self.marks)

    def laying(self, counter: Readout) -> Motion:
        def show(share: float) -> None:
            laid = round(share * self.cells.count)
            self.cells.paint(self._inks[(np.arange(self.cells.count) < laid).astype(int)])
            counter.show(printed(laid))

        return Process(show)


def _marks(cells: Sequence[Box], transistors: int, capacitors: int) -> Array:
    columns = math.ceil(math.sqrt(transistors + capacitors))
    rows = math.ceil((transistors + capacitors) / columns)
    spots = cells[0].inset(0.12 * cells[0].width, 0.12 * cells[0].height).grid(rows, columns)
    side = min(spots[0].width, spots[0].height)
    bars = [
        rect_curves(Box.around(spot.center, 0.4 * side, 0.7 * spot.height), 0) for spot in spots[:transistors]
    ]
    dots = [dot_curves(spot.center, 0.46 * side) for spot in spots[transistors : transistors + capacitors]]
    corners = np.array([cell.at(0, 0) for cell in cells])
    marks: Array = np.concatenate(bars + dots)[None] + (corners - corners[0])[:, None]
    return marks.reshape(-1, 2)


def sram_die(box: Box, theme: Theme) -> VGroup:
    cells = subdivide(box.inset(0.06 * box.width), 8, 8, 0.02 * box.width)
    frame = rect(box, theme.tint(theme.on_chip, 0.16), theme.on_chip, radius=6)
    return VGroup(frame, Field(cells, theme.tint(theme.on_chip, 0.6)))
