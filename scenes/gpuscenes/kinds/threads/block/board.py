"""The block's rows of digits, and a block seen from afar."""

from collections.abc import Sequence

from manim import VGroup

from gpuscenes.geometry import CONTENT, Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import SMALLEST, Label
from gpuscenes.parts.paint import CLEAR, paint
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.theme import Theme

CELLS_LEFT, CELLS_WIDTH = CONTENT.left + 148, 1034
NAMES_RIGHT = CELLS_LEFT - 14


def band(top: float, height: float) -> Box:
    return Box(CELLS_LEFT, top, CELLS_WIDTH, height)


def digits_in(cells: Sequence[Shape], values: Sequence[int], theme: Theme, size: float) -> list[Label]:
    return [Label(str(v), theme.text, size, "mono").inside(c) for v, c in zip(values, cells, strict=True)]


class DigitGrid(VGroup):
    """A list folded into rows of `columns` cells, one digit in each."""

    def __init__(
        self, box: Box, values: Sequence[int], columns: int, color: str, theme: Theme, size: float = SMALLEST
    ) -> None:
        self._theme = theme
        self.boxes = box.grid(len(values) // columns, columns, gap=min(10, box.width / columns / 6))
        self.cells = [rect(cell, theme.tint(color, 0.3), color, width=1.5, radius=5) for cell in self.boxes]
        self.digits = digits_in(self.cells, values, theme, size)
        self.items = [VGroup(cell, digit) for cell, digit in zip(self.cells, self.digits, strict=True)]
        super().__init__(*self.items)

    def empty(self) -> None:
        paint(self.cells, CLEAR, self._theme.idle)


class SmallBlock(VGroup):
    """A block without its numbers: a row of threads for each warp, over a strip of shared memory."""

    def __init__(self, box: Box, warps: int, warp_size: int, theme: Theme) -> None:
        self.frame = rect(box, theme.panel, theme.secondary, radius=box.width / 100)
        upper, lower = box.inset(box.width / 55).rows((8, 1), box.width / 70)
        gap = min(upper.width / warp_size, upper.height / warps) / 5
        self.threads = Field(subdivide(upper, warps, warp_size, gap), theme.tint(theme.lanes, 0.7))
        self.shared = rect(lower, theme.tint(theme.on_chip, 0.3), theme.on_chip, radius=box.width / 200)
        super().__init__(self.frame, self.threads, self.shared)
