"""The short lists and their adder, and the long lists."""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np
from numpy.typing import NDArray

from gpuscenes.diagrams.adder import Adder
from gpuscenes.kinds.basics.vector_add.data import VectorAddData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Do,
    Glide,
    Grow,
    InTurn,
    Label,
    Motion,
    Process,
    Pulse,
    Schedule,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    around,
    center_on,
    ease,
)
from gpuscenes.motion.travel import Zoom
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import TERM
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import rects, rects_curves
from gpuscenes.theme import rgb
from gpuscenes.widgets.lists import Lists, NumberRow

_LISTS = CONTENT.inset(35, 20).moved(35, 20)
_WORK_HEIGHT = 200


class ShortLists(View[VectorAddData]):
    def __init__(self, stage: Stage[VectorAddData]) -> None:
        super().__init__(stage)
        self.lists = Lists(_LISTS, self.data.values, self.theme, _WORK_HEIGHT)
        self.adder = Adder(self._station(0), self.theme)

    def deal(self, row: NumberRow) -> Motion:
        return Together(Appear(row.caption), Stagger(Appear(item, offset=(0, -24)) for item in row.items))

    def first(self, pairs: int) -> list[Things]:
        rows = self.lists.a, self.lists.b
        operands: list[Things] = [[row.caption, *row.items[:pairs]] for row in rows]
        return [operands, self.lists.c.caption, self.lists.c.slots[:pairs]]

    def add(self, index: int) -> Motion:
        lists, theme, station = self.lists, self.theme, self._station(index)

        def feed(row: NumberRow, across: float, bend: float) -> Motion:
            held = Label(row.numbers[index].text, theme.text, TERM, "mono").at(station.at(across, 0.22))
            return Send(row.numbers[index], held, bend=bend, absorb=True)

        return InTurn(
            Glide(self.adder, station.center),
            Together(feed(lists.a, 0.22, -0.25), feed(lists.b, 0.78, 0.15)),
            Together(
                Pulse(self.adder.body, theme.lanes), Grow(lists.c.items[index], origin=station.at(0.5, 1))
            ),
            shares=(0.5, 1, 0.8),
        )

    def name(self) -> Label:
        return self.text.figure("name", self.theme.lanes).resize(80).at(self.lists.work.at(0.45, 0.5))

    def _station(self, index: int) -> Box:
        place = self.lists.column(index)
        return Box.around((place.center[0], self.lists.work.center[1]), min(190, place.width), 140)


class LongLists(View[VectorAddData]):
    """Each list is folded into rows. `length` counts its cells, and `left` the sums still to do."""

    def __init__(self, stage: Stage[VectorAddData], lists: Lists) -> None:
        super().__init__(stage)
        self._short, self._work = lists, lists.work
        self._bands = [around(*row.boxes).inset(0, 8) for row in (lists.a, lists.b, lists.c)]
        self._levels = [self._fields(level) for level in range(1, self.data.parameters.growth + 1)]
        self.fields = self._levels[-1]
        self._columns = self.data.long_length - self.data.after_one_row
        self._row, self._column = np.divmod(np.arange(self.data.long_length), self._columns)
        self._operands, self._sums = (
            layer(rects([], color), IN_FLIGHT) for color in (self.theme.off_chip, self.theme.lanes)
        )
        self.length, self.left = self.data.parameters.length, self.data.long_length
        self.adder = Adder(Box.around(self._work.at(0.5 / self._columns, 0.5), 110, 100), self.theme)

    def grow(self) -> Motion:
        """Each time, what we have shrinks into a corner, and three times as much joins it."""
        short = self._short.a.cells, self._short.b.cells, self._short.c.slots
        sizes: list[Sequence[Things]] = [short, *self._levels]
        stages: list[Motion] = []
        for old, new in zip(sizes, self._levels, strict=False):
            shrinking = (
                Zoom(each, band, band.grid(2, 2)[0]) for each, band in zip(old, self._bands, strict=True)
            )
            counting = Do(partial(setattr, self, "length", new[0].count))
            stages.append(
                InTurn(
                    Together(*shrinking), counting, Appear(new), Vanish(old), Motion(), shares=(3, 0, 2, 0, 1)
                )
            )
        return InTurn(*stages)

    def walk(self) -> Motion:
        """One adder does the first row."""

        def show(progress: float) -> None:
            reached = min(self._columns - 1, int(progress * self._columns))
            center_on(self.adder, self._work.at((reached + 0.5) / self._columns, 0.5))
            first_row = self._row == 0
            self._show(first_row & (self._column <= reached), first_row & (self._column == reached))

        return Process(show)

    @cached_property
    def crew(self) -> list[Adder]:
        places = self._work.columns(self.data.adders, 4)
        return [Adder(Box.around(place.center, place.width, place.width), self.theme) for place in places]

    def multiply(self) -> Motion:
        return Together(Vanish(self.adder), Stagger(Grow(adder) for adder in self.crew[::-1]))

    def sweep(self) -> Motion:
        each = self._columns / len(self.crew)
        turn = (self._row - 1 + self._column % each / each) / self._row.max()
        turns = np.unique(turn[turn >= 0])

        def show(progress: float) -> None:
            now = turns[min(len(turns) - 1, int(progress * len(turns)))]
            within = 1.0 if progress == 1 else progress * len(turns) % 1
            self._show((turn < now) | ((turn == now) & (within > 0.9)), turn == now)
            self._carry(turn == now, within)

        return Together(
            Schedule((0, 0, Appear(self._operands, self._sums))),
            Process(show),
            Pulse([adder.body for adder in self.crew], self.theme.lanes),
        )

    def _carry(self, read: NDArray[np.bool_], progress: float) -> None:
        """These cells' operands drop into the adders, and then their sums drop into place."""
        a, b, c = (field.cells[read] for field in self.fields)
        station = c.copy()
        station[:, 1] = self._work.center[1] - c[:, 3] / 2
        inward, outward = ease(min(1, progress / 0.55)), ease(min(1, max(0, progress - 0.55) / 0.35))
        operands = np.concatenate([each + (station - each) * inward for each in (a, b)])
        self._operands.set_curves(rects_curves(operands if inward < 1 else operands[:0], 0))
        self._sums.set_curves(
            rects_curves(station + (c - station) * outward if 0 < outward < 1 else c[:0], 0)
        )

    def _fields(self, level: int) -> list[Field]:
        theme, rows = self.theme, 2**level
        colors = [theme.tint(theme.off_chip, 0.55)] * 2 + [theme.edge]
        return [
            Field(subdivide(band, rows, self.data.parameters.length * rows, max(0.6, 20 / rows)), color)
            for band, color in zip(self._bands, colors, strict=True)
        ]

    def _show(self, done: NDArray[np.bool_], read: NDArray[np.bool_]) -> None:
        for field in self.fields[:2]:
            field.paint(
                np.where(read[:, None], rgb(self.theme.text), rgb(self.theme.tint(self.theme.off_chip, 0.55)))
            )
        self.fields[2].paint(np.where(done[:, None], rgb(self.theme.lanes), rgb(self.theme.edge)))
        self.left = int(len(done) - done.sum())
