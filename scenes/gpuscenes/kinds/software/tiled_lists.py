"""A kernel's lines with what each one makes beside it, over the lists that it adds."""

from collections.abc import Sequence
from typing import Any

from manim import VGroup

from gpumodel.kernels.lists import ListSum
from gpumodel.kernels.sources import VECTOR_ADD_TRITON
from gpuscenes.kinds.software.tiled_add import TiledAdd
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Dim,
    Draw,
    Grow,
    InTurn,
    Label,
    Motion,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    fit,
    line,
    rect,
)
from gpuscenes.parts.label import FIGURE, TERM
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.theme import Theme
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import Lists

_PAGE, _LISTS = CONTENT.rows((1.75, 1), NEAR * 1.6)
_OWNER, _CODE, _VALUES = _PAGE.columns((2.4, 9.4, 5.8), 8)
_WIDEST_CELL = 130


def struck(box: Box, theme: Theme) -> VGroup:
    """A place that is masked off."""
    return VGroup(rect(box, stroke=theme.idle), line([box.at(0.28, 0.5), box.at(0.72, 0.5)], theme.waste, 4))


class TiledLists(View[TiledAdd[Any]]):
    """There is room for whole tiles, so that the places past the lists' end can show."""

    def __init__(self, stage: Stage[Any]) -> None:
        super().__init__(stage)
        values, padding = self.data.lists, (0,) * self.data.past_end
        room = _LISTS.inset(APART / 2, 4).moved(APART / 2 - 6, -4)
        self._lists = lists = Lists(room, ListSum(values.a + padding, values.b + padding), self.theme, gap=8)
        length = len(values.a)
        self.a, self.b = lists.a.items[:length], lists.b.items[:length]
        self.places = [*lists.c.slots[:length], *(row.caption for row in (lists.a, lists.b, lists.c))]

    def sums(self, positions: Sequence[int]) -> list[VGroup]:
        return [self._lists.c.items[position] for position in positions]

    def inputs(self, positions: Sequence[int]) -> list[VGroup]:
        return [row[position] for row in (self.a, self.b) for position in positions]

    def beyond(self) -> list[VGroup]:
        rows = self._lists.a, self._lists.b, self._lists.c
        return [struck(box, self.theme) for row in rows for box in row.boxes[len(self.a) :]]

    def outline(self, positions: Sequence[int]) -> VGroup:
        span = self._lists.column(positions[0]).union(self._lists.column(positions[-1]))
        return VGroup(layer(rect(span.inset(-3, -7), stroke=self.theme.text, width=4, radius=9), IN_FLIGHT))

    def add(self, positions: Sequence[int]) -> Motion:
        sums = self.sums(positions)
        flights = (Send([row[i] for i in positions], sums, absorb=True) for row in (self.a, self.b))
        return InTurn(Together(*flights), Appear(sums), shares=(3, 1))

    def pick(self, positions: Sequence[int]) -> Motion:
        others = [position for position in range(len(self.a)) if position not in positions]
        return Together(Dim(self.inputs(others)), Dim(self.inputs(positions), level=1))


class Program(View[TiledAdd[Any]]):
    """One program of the Triton add, with its `owner`'s name on the left. A method runs each line."""

    def __init__(self, stage: Stage[Any], lists: TiledLists, owner: Label, number: int) -> None:
        super().__init__(stage)
        self._lists, self._trace = lists, self.data.traces[number]
        self._positions = [int(value or 0) for value in self._trace["i"].values]
        lines = [text.strip() for text in VECTOR_ADD_TRITON.splitlines()[2:]]
        self.owner = fit(owner, _OWNER, "left")
        self.code = Listing(_CODE, lines, self.theme, "python", TERM - 2, CONTENT.right - _CODE.left)
        self.cursor = self.code.cursor
        self.made: list[list[VGroup]] = []
        self.written = self.data.written(number)
        self.mark = lists.outline(self._positions)
        self.tiles: dict[str, list[VGroup]] = {}

    def cells(
        self, row: int, values: Sequence[float | None], color: str, *, flags: bool = False
    ) -> list[VGroup]:
        """What a line makes. `flags` are drawn on or struck, with no digits."""
        theme, level = self.theme, self.code.rows[row]
        width = min(_VALUES.width - NEAR, _WIDEST_CELL * len(values))
        room = Box(_VALUES.left, level.top, width, level.height).inset(0, level.height / 9)
        cells = []
        for box, value in zip(room.columns(len(values), 8), values, strict=True):
            if value is None or (flags and not value):
                cells.append(struck(box, theme))
                continue
            cell = rect(box, theme.tint(color, 0.3), color)
            size = min(FIGURE, box.height * 0.7, box.width * 0.66)
            tick = line(
                [box.at(0.5, 0.5, size * x, size * y) for x, y in ((-0.3, 0), (-0.08, 0.22), (0.32, -0.24))],
                color,
                5,
            )
            cells.append(
                VGroup(cell, tick if flags else Label(f"{value:g}", theme.text, size, "mono").inside(cell))
            )
        self.made.append(cells)
        return cells

    def at(self, row: int, *effects: Motion) -> Motion:
        return InTurn(self.code.point_at(row), Together(*effects), shares=(1, 3))

    def _make(self, name: str, color: str) -> tuple[int, list[VGroup]]:
        row = list(self._trace).index(name)
        self.tiles[name] = self.cells(row, self._trace[name].values, color, flags=name == "mask")
        return row, self.tiles[name]

    def start(self) -> Motion:
        row, cells = self._make("start", self.theme.secondary)
        return self.at(row, Grow(cells))

    def index(self) -> Motion:
        row, cells = self._make("i", self.theme.secondary)
        return self.at(row, Stagger(map(Grow, cells)), Draw(self.mark), self._lists.pick(self.written))

    def mask(self) -> Motion:
        row, cells = self._make("mask", self.theme.control)
        return self.at(
            row,
            Stagger(map(Grow, cells)),
            Appear(self._lists.beyond() if self.written != self._positions else ()),
        )

    def load(self) -> Motion:
        moves, count = [], len(self.written)
        for name, items in (("x", self._lists.a), ("y", self._lists.b)):
            row, cells = self._make(name, self.theme.on_chip)
            sources = [items[position] for position in self.written]
            moves.append(self.at(row, Send(sources, cells[:count]), Appear(cells[count:]), Dim(sources)))
        return Together(InTurn(*moves), Dim(self.tiles["start"], self.tiles["i"]))

    def store(self) -> Motion:
        row, cells = self._make("stored", self.theme.lanes)
        home = Send(cells[: len(self.written)], self._lists.sums(self.written))
        return InTurn(self.at(row, Grow(cells)), Together(home, Dim(self.tiles["x"], self.tiles["y"])))
