"""The running example on screen: the lists a and b, and their sum c."""

from collections.abc import Sequence

from manim import VGroup

from gpumodel.kernels.lists import ListSum
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Box
from gpuscenes.parts.label import LARGE, SMALLEST, Label, beside
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme

_LARGEST_DIGITS = 56


class NumberRow(VGroup):
    """A list as a row of cells, with its name on the left, outside `box`.

    `items[i]` is a filled cell with its number, ready to be sent somewhere; `slots[i]` is its empty place.
    Cells too narrow for legible numbers show none.
    """

    def __init__(self, box: Box, values: Sequence[int], name: str, color: str, theme: Theme) -> None:
        self.boxes = box.columns(len(values), gap=min(10, box.width / len(values) / 9))
        width = self.boxes[0].width
        size = min(_LARGEST_DIGITS, box.height * 0.62, (width - 12) / text_width("18", 1, "mono"))
        self.slots = [rect(cell, stroke=theme.edge) for cell in self.boxes]
        self.cells = [rect(cell, theme.tint(color, 0.3), color) for cell in self.boxes]
        self.numbers = [
            Label(str(value) if size >= SMALLEST else "", theme.text, size, "mono").inside(cell)
            for value, cell in zip(values, self.cells, strict=True)
        ]
        self.items = [VGroup(cell, number) for cell, number in zip(self.cells, self.numbers, strict=True)]
        self.caption = beside(Label(name, color, LARGE + 6, "bold"), box, "left", 24)
        super().__init__(self.caption, *self.items)


class Lists(VGroup):
    """As a group it is the task before it is done: a and b filled, and c's empty slots.

    The sums, `c.items`, appear as they are worked out. `work_height` leaves `work`, a band between b and c.
    Leave 70 px on the left for the names.
    """

    def __init__(
        self, box: Box, values: ListSum, theme: Theme, work_height: float = 0, gap: float = 16
    ) -> None:
        height = (box.height - work_height - 2 * gap) / 3
        top = Box(box.left, box.top, box.width, height)
        self.a = NumberRow(top, values.a, "a", theme.off_chip, theme)
        self.b = NumberRow(top.moved(dy=height + gap), values.b, "b", theme.off_chip, theme)
        self.c = NumberRow(top.moved(dy=box.height - height), values.c, "c", theme.lanes, theme)
        self.work = Box(box.left, box.top + 2 * height + 1.5 * gap, box.width, work_height)
        self._theme = theme
        super().__init__(self.a, self.b, self.c.caption, *self.c.slots)

    def column(self, index: int) -> Box:
        return self.a.boxes[index].union(self.c.boxes[index])
