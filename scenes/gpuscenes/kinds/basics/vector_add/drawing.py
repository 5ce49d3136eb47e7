"""One adder walks along two lists, which then grow beyond it."""

import numpy as np
from numpy.typing import NDArray

from gpumodel.printing import printed
from gpuscenes.diagrams.adder import Adder
from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.basics.vector_add.data import VectorAddData
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Schedule, Stagger, Together
from gpuscenes.motion.presence import Appear, Grow, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Glide, Send, Zoom
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import Things, box_of, center_on, refit
from gpuscenes.stage import Stage
from gpuscenes.theme import rgb
from gpuscenes.widgets.lists import Lists, NumberRow
from gpuscenes.widgets.readout import Readout

_LISTS = Box(150, 206, 1690, 600)
_WORK_HEIGHT = 150
_COUNTER = (150, 918)
_SLOW_PAIRS = 2
_CREW = 32


class Drawing(Stage[VectorAddData]):
    def lists(self) -> None:
        self.rows = rows = Lists(_LISTS, self.data.values, self.theme, _WORK_HEIGHT)
        self.indices = [rows.index_label(i) for i in range(self.data.parameters.length)]
        for row in (rows.a, rows.b):
            arrivals = (Appear(item, offset=(0, -24)) for item in row.items)
            self.play(Appear(row.caption), Stagger(arrivals), seconds=1.2)
        places = (Appear(slot, index) for slot, index in zip(rows.c.slots, self.indices, strict=True))
        self.play(Appear(rows.c.caption), Stagger(places), seconds=1.5, fills=True)

    def first_sums(self) -> None:
        self.adder = Adder(self._station(0), self.theme)
        self.counter = Readout(_COUNTER, "0", self.word("done"), self.theme.lanes, self.theme.secondary)
        self.play(Grow(self.adder), Appear(self.counter), seconds=0.4)
        self.play(InTurn(*map(self._add_pair, range(_SLOW_PAIRS))), seconds=3.5, fills=True)

    def all_sums(self) -> None:
        rest = range(_SLOW_PAIRS, self.data.parameters.length)
        self.play(InTurn(*map(self._add_pair, rest)), seconds=4, fills=True)

    def grow(self) -> None:
        theme, rows, growth = self.theme, self.rows, self.data.parameters.growth
        waiting = Readout(
            _COUNTER, str(self.data.parameters.length), self.word("pairs"), theme.text, theme.secondary
        )
        self.play(
            Vanish(self.indices, rows.a.numbers, rows.b.numbers, rows.c.numbers, self.adder),
            Swap(self.counter, waiting),
            seconds=0.5,
        )
        self.take(rows.c.slots)
        self.counter = waiting
        lists = (rows.a, rows.b, rows.c)
        self.bands = [row.boxes[0].union(row.boxes[-1]) for row in lists]
        shown: list[Things] = [row.cells for row in lists]
        for level in range(1, growth + 1):
            self.fields = [self._field(which, level) for which in range(len(lists))]
            halving = [
                Zoom(things, band, Box(band.left, band.top, band.width / 2, band.height / 2))
                for things, band in zip(shown, self.bands, strict=True)
            ]
            self.play(
                Schedule((0, 0.65, Together(*halving)), (0.55, 1, Appear(self.fields))),
                self._count_at_half_way(self.fields[0].count),
                seconds=0.8,
                fills=True,
            )
            self.take(shown)
            shown = list(self.fields)

    def one_adder(self) -> None:
        self.small = Box.around(self.rows.work.center, 46, 40)
        start = Box.around((self.bands[2].left + 30, self.rows.work.center[1]), 92, 80)
        refit(self.adder, box_of(self.adder), start)
        width = self.data.parameters.length * 2**self.data.parameters.growth
        order = np.arange(self.fields[2].count)

        def walk(progress: float) -> None:
            done = self.data.parameters.length + int(progress * (width / 3))
            center_on(self.adder, (self.bands[2].at(done / width, 0)[0], start.center[1]))
            self._show_done(order < done)

        walk(0)
        self.play(Appear(self.adder), seconds=0.4)
        self.play(Process(walk), seconds=3, fills=True)
        self.head_start = self.data.parameters.length + int(width / 3)

    def many_adders(self) -> None:
        crew = [
            Adder(Box.around(place.center, self.small.width, self.small.height), self.theme)
            for place in self.rows.work.columns(_CREW)
        ]
        width, order = (
            self.data.parameters.length * 2**self.data.parameters.growth,
            np.arange(self.fields[2].count),
        )
        row, column = np.divmod(order, width)
        turn = (row + column * _CREW / width % 1) / 2**self.data.parameters.growth
        self.play(Together(*(Send(self.adder, adder) for adder in crew)), Vanish(self.adder), seconds=1)
        self.play(
            Process(lambda progress: self._show_done((turn < progress) | (order < self.head_start))),
            seconds=2.5,
            fills=True,
        )

    def _station(self, index: int) -> Box:
        column = self.rows.column(index)
        return Box.around((column.center[0], self.rows.work.center[1]), min(170, column.width), 112)

    def _add_pair(self, index: int) -> Motion:
        rows, theme, station = self.rows, self.theme, self._station(index)

        def held(row: NumberRow, across: float, down: float) -> Label:
            return Label(row.numbers[index].text, theme.text, 40, "mono").at(station.at(across, down))

        return InTurn(
            Glide(self.adder, station.center),
            Together(
                Send(rows.a.numbers[index], held(rows.a, 0.22, 0.22), bend=-0.25, absorb=True),
                Send(rows.b.numbers[index], held(rows.b, 0.78, 0.22), bend=0.15, absorb=True),
            ),
            Together(
                Pulse(self.adder.body, theme.lanes),
                Grow(rows.c.items[index], origin=station.at(0.5, 1)),
            ),
            Do(lambda: self.counter.show(str(index + 1))),
            shares=(0.5, 1, 0.8, 0),
        )

    def _count_at_half_way(self, pairs: int) -> Motion:
        return Schedule((0.6, 0.6, Do(lambda: self.counter.show(printed(pairs)))))

    def _shades(self, which: int, count: int) -> Array:
        """A larger number is a brighter cell."""
        values = self.data.long_values
        numbers = np.array((values.a, values.b, values.c)[which][:count])
        dark = np.array(rgb(self.theme.background))
        bright = np.array(rgb(self.theme.lanes if which == 2 else self.theme.off_chip))
        shades: Array = dark + (bright - dark) * (0.2 + 0.75 * numbers / numbers.max())[:, None]
        return shades

    def _field(self, which: int, level: int) -> Field:
        rows, columns = 2**level, self.data.parameters.length * 2**level
        cells = subdivide(self.bands[which], rows, columns, max(0.6, 10 / rows))
        shades = self._shades(which, rows * columns)
        if which == 2:
            self.sums = shades.copy()
            shades[self.data.parameters.length :] = rgb(self.theme.tint(self.theme.edge, 0.6))
        return Field(cells, shades)

    def _show_done(self, done: NDArray[np.bool_]) -> None:
        empty = rgb(self.theme.tint(self.theme.edge, 0.6))
        self.fields[2].paint(np.where(done[:, None], self.sums, empty))
        self.counter.show(printed(int(len(done) - done.sum())), self.word("to_do"))
