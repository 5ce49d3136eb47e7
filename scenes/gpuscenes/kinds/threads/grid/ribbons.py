"""Long lists folded into ribbons, with a row of blocks between the inputs and the sums."""

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpumodel.kernels.lists import ListSum
from gpuscenes.geometry import Array, Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import LARGE, SMALLEST, Label, beside
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme, rgb

_A, _B, _BLOCKS, _C = (
    Box(180, top, 1660, height) for top, height in ((170, 108), (290, 108), (416, 164), (598, 108))
)
_LARGEST_SUM = 18


def _folded(box: Box, count: int, fold: int) -> Array:
    """Cells that run down each column and then across."""
    columns = count // fold
    gap = 0.2 * min(box.width / columns, box.height / fold)
    return subdivide(box, fold, columns, gap).reshape(fold, columns, 4).transpose(1, 0, 2).reshape(-1, 4)


class Ribbons(VGroup):
    """As a group it is the three lists. `cards` are the blocks, each over its own stretch."""

    def __init__(self, lists: ListSum, blocks: int, threads: int, theme: Theme) -> None:
        self._theme, self._lists, self._threads, self.length = theme, lists, threads, len(lists.a)
        total = blocks * threads
        fold = 4 if total < 600 else 8 if total < 2400 else 16
        self.a, self.b, self.c = (
            Field(_folded(row, total, fold)[: self.length], theme.panel) for row in (_A, _B, _C)
        )
        named = ("a", theme.off_chip, _A), ("b", theme.off_chip, _B), ("c", theme.lanes, _C)
        self.names = [
            beside(Label(name, color, LARGE + 6, "bold"), row, "left", 24) for name, color, row in named
        ]
        self.boxes = [box.inset(4, 0) for box in _BLOCKS.columns(blocks)]
        self.frames = [rect(box, theme.panel, theme.lanes, radius=10) for box in self.boxes]
        self.numbers = [
            Label(str(i), theme.text, SMALLEST + 2, "bold").at(box.at(0.5, 0, dy=24))
            for i, box in enumerate(self.boxes)
        ]
        rooms = [Box(box.left + 8, box.top + 48, box.width - 16, box.height - 56) for box in self.boxes]
        self.threads = [Field(_folded(room, threads, fold), theme.panel) for room in rooms]
        self.cards = [VGroup(*parts) for parts in zip(self.frames, self.threads, self.numbers, strict=True)]
        self.cuts = [[(box.right + 4, _A.top - 6), (box.right + 4, _C.bottom + 6)] for box in self.boxes[:-1]]
        super().__init__(self.a, self.b, self.c, *self.names)

    def reveal(self, count: float) -> None:
        """Show the first `count` positions, with nothing added yet."""
        self.run(np.zeros(len(self.boxes)), self._lists.c)
        for field in (self.a, self.b, self.c):
            field.paint(np.column_stack([field.colors[:, :3], np.arange(self.length) < count]))

    def run(self, progress: ArrayLike, sums: ArrayLike) -> None:
        """Each block is waiting at 0, at work in between, and done at 1, when its `sums` are in c."""
        theme, done = self._theme, np.asarray(progress, dtype=float)
        glow = np.clip(4 * np.minimum(done, 1 - done), 0, 1)
        lit, filled = (np.repeat(each, self._threads)[: self.length, None] for each in (glow, done))
        for field, values in ((self.a, self._lists.a), (self.b, self._lists.b)):
            shade = self._shade(2 * np.array(values), theme.off_chip)
            field.paint(shade + (np.array(rgb(theme.text)) - shade) * 0.4 * lit)
        empty = np.array(rgb(theme.tint(theme.edge, 0.7)))
        self.c.paint(empty + (self._shade(np.asarray(sums), theme.lanes) - empty) * filled)
        resting, bright = np.array(rgb(theme.tint(theme.lanes, 0.36))), np.array(rgb(theme.lanes))
        for block, field in enumerate(self.threads):
            spare = block * self._threads + np.arange(self._threads)[:, None] >= self.length
            field.paint(np.where(spare, empty, resting + (bright - resting) * glow[block]))

    def mark_from(self, start: int, stop: float) -> None:
        """Colour these positions of c as never written."""
        index = np.arange(self.length)[:, None]
        self.c.paint(
            np.where((start <= index) & (index < stop), rgb(self._theme.waste), self.c.colors[:, :3])
        )

    def _shade(self, values: Array, color: str) -> Array:
        dark = np.array(rgb(self._theme.background))
        shade: Array = dark + (np.array(rgb(color)) - dark) * (0.2 + 0.8 * values[:, None] / _LARGEST_SUM)
        return shade
