"""Blocks of threads over the lists, the wires between them, and the sum that gives a position."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpumodel.kernels.lists import ListSum
from gpuscenes.diagrams.warp import Warp
from gpuscenes.geometry import Box
from gpuscenes.parts.label import FIGURE, SMALLEST, Label
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer, paint
from gpuscenes.parts.shapes import Shape, arc_points, arrow, rect
from gpuscenes.theme import Theme
from gpuscenes.widgets.lists import Lists, NumberRow

LISTS = Box(150, 668, 1690, 260)
_BLOCKS = Box(150, 390, 1690, 124)
_WIRE_END = 622
_TERMS = (950, 1175, 1400)
_SUM_LINE = 235


class Board:
    """Thread `k` of the grid stands over position `k`. Columns from `length` on lie past the lists' end."""

    def __init__(self, values: ListSum, neighbours: Sequence[int], threads: int, theme: Theme) -> None:
        total = len(values.a)
        self._theme, self.length = theme, total - len(neighbours)
        self.lists = lists = Lists(LISTS, values, theme, gap=12)
        row = lists.c.boxes[0].union(lists.c.boxes[-1])
        self.other = NumberRow(row, [*values.c[: self.length], *neighbours], "", theme.idle, theme).items[
            self.length :
        ]
        for beyond in (lists.a.cells[self.length :], lists.b.cells[self.length :]):
            paint(beyond, theme.tint(theme.idle, 0.3), theme.idle)
        self.positions = [lists.index_label(i) for i in range(total)]
        self.frames, self.warps = [], []
        for box in _BLOCKS.inset(-4, 0).columns(total // threads, 6):
            self.frames.append(rect(box, theme.panel, theme.secondary, radius=12))
            self.warps.append(
                Warp(Box(box.left + 10, box.top + 52, box.width - 20, 62), threads, theme, "done")
            )
        self.cells = [cell for warp in self.warps for cell in warp.cells]
        self.numbers = [
            Label(str(k % threads), theme.text, SMALLEST + 4).inside(c) for k, c in enumerate(self.cells)
        ]

    def within(self, lists: Lists) -> list[VGroup]:
        """The parts of `lists` that come before the end."""
        end = self.length
        return [
            VGroup(row.caption, *cells[:end])
            for row, cells in ((lists.a, lists.a.items), (lists.b, lists.b.items), (lists.c, lists.c.slots))
        ]

    def wire(self, thread: int, position: int, color: str) -> Shape:
        x, end = (self.lists.a.boxes[column].center[0] for column in (thread, position))
        y = box_of(self.cells[thread]).bottom
        middle = (y + _WIRE_END) / 2
        curve = np.array([(x, y), (x, middle), (end, middle), (end, _WIRE_END)])
        return layer(Shape(curve, stroke=color, width=3), IN_FLIGHT)

    def hop(self, start: int, end: int, color: str) -> VGroup:
        (left, _), (right, _) = (self.lists.a.boxes[place].center for place in (start, end))
        height = 32 if end - start == 1 else 76
        return arrow(arc_points((left, _WIRE_END), (right, _WIRE_END), height / (right - left)), color, 4)


class Equation(VGroup):
    """Block × size + thread = position. `names` stand under the three `terms`."""

    def __init__(self, values: Sequence[str], names: Sequence[str], theme: Theme) -> None:
        colors = theme.control, theme.link, theme.lanes
        self.terms = [
            Label(value, color, 76, "bold", max_width=160).at((x, _SUM_LINE))
            for value, color, x in zip(values, colors, _TERMS, strict=False)
        ]
        self.names = [
            Label(name, color, SMALLEST + 2, "mono").at((x, _SUM_LINE + 80))
            for name, color, x in zip(names, colors, _TERMS, strict=True)
        ]
        self.signs = [
            Label(s, theme.secondary, FIGURE).at((x + 112, _SUM_LINE))
            for s, x in zip("×+=", _TERMS, strict=True)
        ]
        self.result = Label(values[-1], theme.text, 104, "bold", max_width=280).at((1560, _SUM_LINE), "left")
        super().__init__(*self.terms, *self.signs, self.result)
