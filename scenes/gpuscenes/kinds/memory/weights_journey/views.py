"""The weights as numbers, one thread's use of them, and the hops side by side."""

import numpy as np

from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.kinds.memory.weights_journey.data import HOPS, JourneyData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Do,
    InTurn,
    Motion,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    above,
    fine,
    left_of,
    panel,
    right_of,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import IN_FLIGHT, layer, refit
from gpuscenes.widgets.bars import Amount, Bars
from gpuscenes.widgets.matrix import Matrix, PrintedMatrix, Shading

_SHOWN = (3, 4)
_ALL = (36, 80)
_ONCE = 2


class Sheet(View[JourneyData]):
    """A few weights with their values, in the middle of very many."""

    def __init__(self, stage: Stage[JourneyData]) -> None:
        super().__init__(stage)
        (rows, columns), theme = _SHOWN, self.theme
        values = np.random.default_rng(2).uniform(-1, 1, _ALL)
        self.all = Matrix(CONTENT, values, Shading(theme.off_chip, -1.5, 1.5), theme)
        down, across = (
            range(n // 2 - few // 2, n // 2 - few // 2 + few) for n, few in zip(_ALL, _SHOWN, strict=True)
        )
        self.few = PrintedMatrix(
            Box(0, 0, 200 * columns, 194 * rows),
            self.data.sample[:rows, :columns],
            self.all.shading,
            theme,
            1,
            FIGURE,
        )
        fine(refit(self.few, self.few.box(), self.all.box(down, across)))
        layer(self.few.cells, IN_FLIGHT)

    def write(self) -> Motion:
        return Stagger(map(Appear, zip(self.few.cells, self.few.numbers, strict=True)))


class Thread(View[JourneyData]):
    """Weights and inputs in shared memory, under three of one thread's registers."""

    def __init__(self, stage: Stage[JourneyData]) -> None:
        super().__init__(stage)
        theme, self._pairs = self.theme, self.data.sample[[0, -1]]
        upper, lower = CONTENT.rows((1.15, 1), NEAR)
        self.frames = [panel(box, theme, theme.on_chip) for box in (upper, lower)]
        self.titles = [
            self.text.name(key, theme.on_chip).at(box.at(0, 0, NEAR, 40), "left")
            for key, box in (("thread", upper), ("shared", lower))
        ]
        cells = Box(lower.left + 220, lower.top + 85, lower.width - 220 - APART, lower.height - 115)
        self._shadings = Shading(theme.off_chip, -1, 1), Shading(theme.link, -1, 1), Shading(theme.lanes)
        self.table = [
            PrintedMatrix(box, values, shading, theme, 1, FIGURE)
            for box, values, shading in zip(cells.rows(2, 6), self._pairs, self._shadings, strict=False)
        ]
        parts = (
            Box(upper.left, upper.top + 160, upper.width, 200).inset(2 * APART, 0).columns((2, 1, 2, 1, 2))
        )
        self._places, keys = parts[::2], ("weight", "input", "sum")
        self.registers = [self._register(n, value) for n, value in enumerate((np.nan, np.nan, 0))]
        self.names = [
            *(left_of(self.text.name(key), row) for key, row in zip(keys, self.table, strict=False)),
            *(above(self.text.name(key), box) for key, box in zip(keys, self._places, strict=True)),
            *(
                self.text.figure(key).at(box.center)
                for key, box in zip(("times", "into"), parts[1::2], strict=True)
            ),
        ]

    def accumulate(self) -> Motion:
        sums = np.cumsum(self._pairs[0] * self._pairs[1])

        def use(column: int) -> Motion:
            values = (*self._pairs[:, column], sums[column])
            loads = (
                Send(
                    (row.cells[0][column], row.numbers[0][column]), self._register(n, values[n]), absorb=True
                )
                for n, row in enumerate(self.table)
            )
            return InTurn(
                Together(*loads), Do(lambda: list(map(Matrix.show, self.registers, values))), Motion()
            )

        return InTurn(*map(use, range(len(sums))))

    def _register(self, number: int, value: float) -> PrintedMatrix:
        digits = 2 if number == 2 else 1
        return PrintedMatrix(
            self._places[number], [[value]], self._shadings[number], self.theme, digits, FIGURE
        )


class AllHops(View[JourneyData]):
    def __init__(self, stage: Stage[JourneyData]) -> None:
        super().__init__(stage)
        title, room = CONTENT.rows((1, 10))
        self.heading = self.text.heading("heading").at(title.at(0, 0.5), "left")
        self.bars = Bars(room, _times(self, HOPS), self.theme)
        self.once = [
            right_of(self.text.name("once", self.theme.off_chip), bar.caption)
            for bar in self.bars.bars[:_ONCE]
        ]


class EveryToken(View[JourneyData]):
    """The die beside the hops that repeat."""

    def __init__(self, stage: Stage[JourneyData]) -> None:
        super().__init__(stage)
        left, right = CONTENT.columns((1.3, 1), APART)
        place = Box.around(left.center, left.width, left.width * FULL_SIZE.height / FULL_SIZE.width)
        self.die = Die(place, self.gpu, self.theme)
        self.bars = Bars(right.inset(0, APART), _times(self, HOPS[_ONCE:]), self.theme)


def _times(view: View[JourneyData], hops: tuple[str, ...]) -> list[Amount]:
    colors = dict.fromkeys(HOPS[:_ONCE], view.theme.off_chip)
    return [
        Amount(view.word(key), getattr(view.data, key).time, colors.get(key, view.theme.link)) for key in hops
    ]
