"""A column for each bank, wired to the threads above. Words are shaded by their column of the tile."""

import math

import numpy as np
from manim import VGroup

from gpumodel.simulators.banks import BankTrace
from gpuscenes.diagrams.warp import State, Warp
from gpuscenes.geometry import Box, Point, Route
from gpuscenes.kinds.memory.bank_conflicts.data import BankConflictsData
from gpuscenes.motion.base import Process, Replay, Stagger, ease
from gpuscenes.motion.presence import Appear, Pulse, Swap
from gpuscenes.parts.label import LARGE, SMALL, Label, beside
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer, paint
from gpuscenes.parts.shapes import Shape, dot_curves, line_curves, rect, rects_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix, Shading
from gpuscenes.widgets.readout import Readout

_WARP = Box(240, 205, 1180, 48)
_PORTS = Box(240, 380, 1180, 30)
_WORDS = Box(240, 420, 1180, 470)
_SIDE = 1480
_NOTHING = np.empty((0, 2))


class Drawing(Stage[BankConflictsData]):
    def banks(self) -> None:
        theme, side = self.theme, self.data.side
        self.count = count = int(self.gpu.sm.banks)
        shape = math.ceil(side * (side + 1) / count), count
        self.words = Matrix(_WORDS, np.full(shape, np.nan), Shading(theme.on_chip, 0, 1.9 * side), theme)
        self.warp = Warp(_WARP, side, theme)
        self.port_boxes = [
            Box(column.left, _PORTS.top, column.width, _PORTS.height)
            for column in (self.words.box(columns=bank) for bank in range(count))
        ]
        self.ports = [rect(box, theme.tint(theme.on_chip, 0.3), theme.on_chip) for box in self.port_boxes]
        self.wires = layer(Shape(_NOTHING, stroke=theme.link, width=2), BEHIND)
        self.wanted = Shape(_NOTHING, theme.text, width=0)
        self.spare = Shape(_NOTHING, stroke=theme.secondary, width=2)
        self.packets = layer(Shape(_NOTHING, theme.link, theme.background), IN_FLIGHT)
        numbers = [
            beside(Label(str(bank), theme.secondary, SMALL), self.words.box(columns=bank), "below")
            for bank in sorted({*range(0, count - 2, max(2, count // 4)), count - 1})
        ]
        names = [
            beside(self.label(key, color, max_width=150), box, "left", 20)
            for key, color, box in (
                ("threads", theme.lanes, _WARP),
                ("banks", theme.on_chip, _PORTS),
                ("words", theme.on_chip, _WORDS),
            )
        ]
        self.declared = self._code("stored", "declared", 430, width=side)
        self.reading = VGroup()
        self.passes = Readout((_SIDE, 730), "", "", theme.text, theme.secondary)
        self.speed = Meter(Box(_SIDE, 790, 350, 36), "", theme.lanes, theme)
        self.share = Label("", theme.secondary).at((_SIDE, 868), "left")
        self.trace = self.data.row
        self.play(
            Appear(self.words, self.ports, numbers, names, self.warp, self.warp.ticks(), self.declared),
            Appear(self.wires, self.wanted, self.spare, self.packets, self.passes, self.share),
            self.note("one_sm"),
            seconds=0.8,
        )
        self.play(Stagger(Pulse(port, theme.on_chip) for port in self.ports), seconds=1.5)
        self.play(Process(lambda share: self._lay(0, round(side * side * share**3))), seconds=4, fills=True)

    def row(self) -> None:
        self._ask("row", self.data.row)
        self._serve()

    def strided(self) -> None:
        self._ask("strided", self.data.strided)
        self._serve()

    def broadcast(self) -> None:
        self._ask("broadcast", self.data.broadcast)
        self._serve()

    def column(self) -> None:
        self._ask("column", self.data.column, seconds=3, fills=True)

    def one_by_one(self) -> None:
        self._serve(5)

    def pad(self) -> None:
        side, traces = self.data.side, self.data.padding
        old, self.declared = self.declared, self._code("stored", "declared", 430, width=side + 1)
        scores = [self._score_of(trace.passes) for trace in traces]

        def show(rows: int) -> None:
            self._lay(rows, side * side)
            self._wire(traces[rows], traces[rows], 1)
            self._score(*scores[rows])

        self.play(Swap(old, self.declared), self.warp.turn("waiting"), seconds=0.8)
        self.play(Replay(len(traces), show), seconds=5, fills=True)
        self.trace = self.data.padded

    def padded(self) -> None:
        self._serve()

    def _code(self, caption: str, key: str, y: float, **local: object) -> VGroup:
        return VGroup(
            self.label(caption, self.theme.secondary, max_width=360).at((_SIDE, y), "left"),
            self.label(key, self.theme.text, LARGE + 6, "mono", max_width=370, **local).at(
                (_SIDE, y + 56), "left"
            ),
        )

    def _cell(self, word: int) -> Box:
        return self.words.box(*divmod(word, self.count))

    def _lay(self, padded_rows: int, stored: int) -> None:
        """The tile's first `stored` words, with a spare one after each of its first `padded_rows` rows."""
        side, values = len(self.warp.cells), np.full(self.words.values.size, np.nan)
        rows, columns = np.divmod(np.arange(stored), side)
        values[rows * side + columns + np.minimum(rows, padded_rows)] = side - columns
        self.words.show(values.reshape(self.words.values.shape))
        spares = (self._cell(row * (side + 1) + side).inset(1) for row in range(padded_rows))
        self.spare.set_curves(rects_curves(spares, 2))

    def _wire(self, old: BankTrace, new: BankTrace, amount: float) -> None:
        """Slide each thread's wire, and the mark on its word, from one read to another."""
        cells = {word: self._cell(word) for word in {*old.words, *new.words}}
        marks, wires = [], []
        for thread, start, stop in zip(self.warp.boxes, old.words, new.words, strict=True):
            first, last = cells[start], cells[stop]
            mark = first.moved((last.left - first.left) * amount, (last.top - first.top) * amount)
            marks.append(mark)
            wires.append(line_curves([thread.at(0.5, 1), (mark.center[0], _PORTS.top)]))
        self.wanted.set_curves(rects_curves(dict.fromkeys(marks), 2))
        self.wires.set_curves(np.concatenate(wires))
        for bank, port in enumerate(self.ports):
            asked = len({w for w, b in zip(new.words, new.banks, strict=True) if b == bank}) * (amount == 1)
            color = self.theme.waste if asked > 1 else self.theme.on_chip
            paint(port, color if asked else self.theme.tint(color, 0.3), color)

    def _ask(self, key: str, trace: BankTrace, seconds: float = 1.2, *, fills: bool = False) -> None:
        old, before = self.reading, self.trace
        self.reading, self.trace = self._code("read", key, 215), trace
        self.play(
            Swap(old, self.reading),
            Appear(self.speed),
            self.warp.turn("waiting"),
            Process(lambda _: self._score("", "", 0, "")),
            seconds=0.6,
        )
        self.play(
            Process(lambda amount: self._wire(before, trace, amount), ease), seconds=seconds, fills=fills
        )

    def _way(self, lane: int) -> list[Point]:
        x, y = self._cell(self.trace.words[lane]).center
        return [(x, y), (x, _PORTS.top), self.warp.boxes[lane].at(0.5, 1), self.warp.boxes[lane].center]

    def _serve(self, seconds: float = 3) -> None:
        served = self.trace.served
        routes = [Route(self._way(lane)) for lane in range(len(self.warp.cells))]
        turn_of = {lane: turn for turn, lanes in enumerate(served) for lane in lanes}
        scores = [self._score_of(turn + 1) for turn in range(len(served))]
        # With many passes, several words are on their way at once, one behind another.
        flight = max(1, len(served) / 6)

        def show(progress: float) -> None:
            clock = progress * (len(served) - 1 + flight)
            shares = [(clock - turn_of[lane]) / flight for lane in range(len(routes))]
            places = [
                route.at(ease(t) * route.length)
                for route, t in zip(routes, shares, strict=True)
                if 0 < t < 1 - 1e-9
            ]
            self.packets.set_curves(dot_curves(places, 10))
            states: list[State] = [
                "working" if t >= 1 - 1e-9 else "waiting" if t >= 0 else "stalled" for t in shares
            ]
            self.warp.show(states)
            self._score(*scores[min(len(served) - 1, int(clock))])

        self.play(Process(show), seconds=seconds, fills=True)
        self.linger(0.8)

    def _score_of(self, passes: int) -> tuple[str, str, float, str]:
        return str(passes), self.word("passes", count=passes), 1 / passes, self.word("share", count=passes)

    def _score(self, number: str, words: str, speed: float, share: str) -> None:
        paint(self.passes.show(number, words).number, self.theme.lanes if speed == 1 else self.theme.waste)
        self.speed.show(speed)
        self.share.set_text(share)
