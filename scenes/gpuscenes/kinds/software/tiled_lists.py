"""The lists on screen with room for whole tiles, so that the places past their end show."""

from collections.abc import Iterable, Sequence

from manim import VGroup

from gpumodel.kernels.lists import ListSum
from gpuscenes.geometry import Box
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line, rect
from gpuscenes.theme import Theme
from gpuscenes.widgets.lists import Lists


def struck(box: Box, theme: Theme) -> VGroup:
    """A place that is masked off."""
    return VGroup(rect(box, stroke=theme.idle), line([box.at(0.28, 0.5), box.at(0.72, 0.5)], theme.waste, 4))


def written(values: Sequence[float | None], first: int) -> list[int]:
    """The positions that a store of `values` fills."""
    return [first + place for place, value in enumerate(values) if value is not None]


class TiledLists(VGroup):
    def __init__(self, box: Box, values: ListSum, block: int, theme: Theme) -> None:
        self._theme, self._block = theme, block
        length = len(values.a)
        padding = (0,) * (-length % block)
        self._lists = lists = Lists(box, ListSum(values.a + padding, values.b + padding), theme, gap=8)
        self.a, self.b, self.c = lists.a, lists.b, lists.c
        rows = self.a, self.b, self.c
        self.beyond = [struck(cell, theme) for row in rows for cell in row.boxes[length:]]
        inputs = *self.a.items[:length], *self.b.items[:length]
        super().__init__(*(row.caption for row in rows), *inputs, *self.c.slots[:length])

    def column(self, position: int) -> Box:
        return self._lists.column(position)

    def tile(self, number: int) -> Box:
        return self.column(number * self._block).union(self.column((number + 1) * self._block - 1))

    def outline(self, box: Box, color: str) -> Shape:
        return layer(rect(box.inset(-3, -7), stroke=color, width=4, radius=9), IN_FLIGHT)

    def inputs(self, positions: Iterable[int]) -> list[Shape]:
        return [row.cells[position] for position in positions for row in (self.a, self.b)]

    def sums(self, positions: Iterable[int]) -> list[VGroup]:
        return [self.c.items[position] for position in positions]
