"""The host and the card, each with a memory that can hold the three lists."""

from collections.abc import Sequence

from manim import VGroup

from gpumodel.kernels.lists import ListSum
from gpuscenes.geometry import Box, Point
from gpuscenes.motion.base import Motion, Stagger
from gpuscenes.motion.presence import Appear
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import line, rect, rects
from gpuscenes.theme import Theme
from gpuscenes.widgets.lists import NumberRow

RAM = Box(80, 215, 360, 325)
SSD = Box(80, 612, 360, 72)
CPU = Box.around((730, 378), 200, 200)
CARD = Box(1010, 215, 830, 452)
CHIP = Box(1034, 237, 290, 408)
MEMORY = Box(1510, 237, 310, 408)
HOST = Box(80, 160, CPU.right - 80, SSD.bottom - 160)

MEMORY_GIRTH = 330
WAYS: dict[str, list[Point]] = {
    "storage": [SSD.at(1, 0.5), (CPU.center[0], SSD.center[1]), CPU.at(0.5, 1)],
    "ram": [(RAM.right, CPU.center[1]), CPU.at(0, 0.5)],
    "pcie": [CPU.at(1, 0.5), (CHIP.left, CPU.center[1])],
    "memory": [CHIP.at(1, 0.57), MEMORY.at(0, 0.57)],
}


def card(theme: Theme) -> VGroup:
    """The board, with its mounting bracket and its row of contacts."""
    tab = Box(CARD.left + 70, CARD.bottom - 6, 400, 30)
    bracket = [CARD.at(0, 0, -26, -14), CARD.at(0, 0, 0, -14), CARD.at(0, 1, dy=24)]
    parts = (
        rect(tab, theme.panel, theme.idle, radius=4),
        rect(CARD, theme.panel, theme.idle, radius=10),
        rects(
            Box(tab.left + 8, CARD.bottom + 4, tab.width - 16, 18).columns(32, 5), theme.secondary, radius=0
        ),
        line(bracket, theme.idle, 7),
    )
    return layer(VGroup(*parts), BEHIND - 1)


class Contents(VGroup):
    """The lists' places in the lower part of a memory. `shelf` is the room left above them."""

    def __init__(self, box: Box, values: ListSum, theme: Theme) -> None:
        self.shelf, room = box.inset(14).rows((1, 2.1), 14)
        rows = Box(room.left + 50, room.top, room.width - 50, room.height).rows(3, 10)
        self.a = NumberRow(rows[0], values.a, "a", theme.off_chip, theme)
        self.b = NumberRow(rows[1], values.b, "b", theme.off_chip, theme)
        self.c = NumberRow(rows[2], values.c, "c", theme.lanes, theme)
        super().__init__(*(part for row in (self.a, self.b, self.c) for part in (row.caption, *row.slots)))


def filling(rows: Sequence[NumberRow]) -> Motion:
    return Stagger((Appear(item) for row in rows for item in row.items), span=0.15)
