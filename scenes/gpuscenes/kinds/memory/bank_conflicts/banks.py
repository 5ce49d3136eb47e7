"""A column for each bank, wired to the threads above. Words are shaded by their column of the tile."""

import math

import numpy as np

from gpumodel.simulators.banks import BankTrace
from gpuscenes.diagrams.warp import State, Warp
from gpuscenes.geometry import Route
from gpuscenes.kinds.memory.bank_conflicts.data import BankConflictsData
from gpuscenes.kit import (
    APART,
    CONTENT,
    TIGHT,
    Box,
    Label,
    Motion,
    Process,
    Replay,
    Stage,
    View,
    around,
    ease,
    fine,
    left_of,
    paint,
    rect,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dot_curves, line_curves, rects_curves
from gpuscenes.widgets.matrix import Matrix, Shading

_NAMES, _ROOM = CONTENT.columns((1, 9), TIGHT)
_CODE, _WARP, _WIRES, _PORTS, _WORDS = _ROOM.rows((5, 3, 7, 2, 30), TIGHT / 2)
_NUMBERED = 2, 8
"""The rows and banks whose words show their numbers in a close-up."""
_NOTHING = np.empty((0, 2))


class Banks(View[BankConflictsData]):
    def __init__(self, stage: Stage[BankConflictsData]) -> None:
        super().__init__(stage)
        theme, self._side, self._count = self.theme, self.data.side, int(self.gpu.sm.banks)
        shape = math.ceil(self._side * (self._side + 1) / self._count), self._count
        self.words = Matrix(
            _WORDS, np.full(shape, np.nan), Shading(theme.on_chip, 0, 4.5 * self._side), theme
        )
        self.warp = Warp(_WARP, self._side, theme)
        columns = [self.words.box(columns=bank) for bank in range(self._count)]
        self.ports = [
            rect(
                Box(each.left, _PORTS.top, each.width, _PORTS.height),
                theme.tint(theme.on_chip, 0.3),
                theme.on_chip,
            )
            for each in columns
        ]
        self.wires = layer(Shape(_NOTHING, stroke=theme.link, width=2), BEHIND)
        self.wanted, self.spare = Shape(_NOTHING, theme.text, width=0), Shape(_NOTHING, stroke=theme.waste)
        self.packets = layer(Shape(_NOTHING, theme.link, theme.background), IN_FLIGHT)
        places = (
            ("threads", theme.lanes, _WARP),
            ("banks", theme.on_chip, _PORTS),
            ("words", theme.on_chip, _WORDS),
        )
        self.names = [
            left_of(self.text.name(key, color, width=_NAMES.width), box, TIGHT) for key, color, box in places
        ]
        self.passes, self._trace = 0, self.data.row

    def numbers(self) -> list[Label]:
        rows, banks = _NUMBERED
        words = [row * self._count + bank for row in range(rows) for bank in range(min(banks, self._count))]
        cells = [self._cell(word) for word in words]
        size = min(cells[0].height * 0.72, cells[0].width / 3)
        return fine(
            [
                Label(str(word), self.theme.text, size).at(cell.center)
                for word, cell in zip(words, cells, strict=True)
            ]
        )

    @property
    def corner(self) -> Box:
        return around(self.ports[0], self.words.box(range(3 * _NUMBERED[0]), range(_NUMBERED[1])))

    @property
    def left_half(self) -> Box:
        """Enough threads and banks to see the pattern, with room for the code above them."""
        return around(self.names[:2], _CODE.columns(2)[0], self.words.box(range(3), range(self._count // 2)))

    def code(self, key: str, **local: object) -> Label:
        return Label(self.word(key, **local), self.theme.text, FIGURE, "mono").at(
            _CODE.at(0, 0.4, dx=APART), "left"
        )

    def store(self) -> Motion:
        return Process(lambda share: self._lay(0, round(self._side**2 * share**3)))

    def ask(self, trace: BankTrace) -> Motion:
        before, self._trace, self.passes = self._trace, trace, 0
        return Process(lambda amount: self._wire(before, trace, amount), ease)

    def pad(self) -> Motion:
        traces, self._trace = self.data.padding, self.data.padded

        def show(rows: int) -> None:
            self._lay(rows, self._side**2)
            self._wire(traces[rows], traces[rows], 1)

        return Replay(len(traces), show)

    def serve(self) -> Motion:
        served = self._trace.served
        turns = {lane: turn for turn, lanes in enumerate(served) for lane in lanes}
        routes = []
        for thread, word in zip(self.warp.boxes, self._trace.words, strict=True):
            x, y = self._cell(word).center
            routes.append(Route([(x, y), (x, _PORTS.top), thread.at(0.5, 1), thread.center]))
        # With many passes, several words are on their way at once, one behind another.
        flight = max(1, len(served) / 6)

        def show(progress: float) -> None:
            clock = progress * (len(served) - 1 + flight)
            shares = [(clock - turns[lane]) / flight + 1e-9 for lane in range(len(routes))]
            places = [
                route.at(ease(t) * route.length) for route, t in zip(routes, shares, strict=True) if 0 < t < 1
            ]
            self.packets.set_curves(dot_curves(places, 10))
            states: list[State] = [
                "working" if t >= 1 else "waiting" if t >= 0 else "stalled" for t in shares
            ]
            self.warp.show(states)
            self.passes = min(len(served), int(clock) + 1)

        return Process(show)

    def _cell(self, word: int) -> Box:
        return self.words.box(*divmod(word, self._count))

    def _lay(self, padded_rows: int, stored: int) -> None:
        """The tile's first `stored` words, with a spare one after each of its first `padded_rows` rows."""
        side, values = self._side, np.full(self.words.values.size, np.nan)
        rows, columns = np.divmod(np.arange(stored), side)
        values[rows * side + columns + np.minimum(rows, padded_rows)] = side - columns
        self.words.show(values.reshape(self.words.values.shape))
        self.spare.set_curves(
            rects_curves((self._cell(row * (side + 1) + side).inset(1) for row in range(padded_rows)), 2)
        )

    def _wire(self, old: BankTrace, new: BankTrace, amount: float) -> None:
        """Slide each thread's wire, and the mark on its word, from one read to another."""
        cells = {word: self._cell(word) for word in {*old.words, *new.words}}
        ends = [(cells[start], cells[stop]) for start, stop in zip(old.words, new.words, strict=True)]
        marks = [
            first.moved((last.left - first.left) * amount, (last.top - first.top) * amount)
            for first, last in ends
        ]
        wires = [
            [thread.at(0.5, 1), (mark.center[0], _PORTS.top)]
            for thread, mark in zip(self.warp.boxes, marks, strict=True)
        ]
        self.wanted.set_curves(rects_curves(dict.fromkeys(marks), 2))
        self.wires.set_curves(np.concatenate([line_curves(wire) for wire in wires]))
        for bank, port in enumerate(self.ports):
            asked = len({word for word, own in zip(new.words, new.banks, strict=True) if own == bank}) * (
                amount == 1
            )
            color = self.theme.waste if asked > 1 else self.theme.on_chip
            paint(port, color if asked else self.theme.tint(color, 0.3), color)
