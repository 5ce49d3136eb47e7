"""What crosses the pipe each way, with area for bytes."""

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.kinds.attention.board import color_of
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.flash_result.rig import Rig
from gpuscenes.kinds.attention.race import gigabytes
from gpuscenes.kinds.attention.runner import TRIPS
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    Together,
    View,
    box_of,
    ease,
    rect,
)
from gpuscenes.parts.shapes import bars_curves

_MOST_COPIES = 128
MACHINE, _HEADINGS, _LEDGERS = CONTENT.rows((490, 80, 200))


class Ledger(View[ResultData]):
    def __init__(self, stage: Stage[ResultData], rig: Rig) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        self._total, self._least = data.contest.standard_traffic, data.contest.flash_traffic
        self._rooms = _LEDGERS.columns(2, 100)
        self._most = max(self._total, data.asked_for)
        self.names = [
            self.text.name(key, color).at((room.left, _HEADINGS.center[1] + 6), "left")
            for key, color, room in zip(
                ("standard_name", "flash_name"), (theme.waste, theme.lanes), self._rooms, strict=True
            )
        ]
        self.readings = [Label("", color, 56, "bold", tabular=True) for color in (theme.waste, theme.lanes)]
        self.edges = [
            [rect(room, color_of(letter, theme), radius=0) for letter in "QKVO"] for room in self._rooms
        ]
        self._lay_edges(0, self._least)
        thin = self._width(self._least)
        rest = Box(_LEDGERS.left + thin, _LEDGERS.top, self._width(self._total) - thin, _LEDGERS.height)
        trace = data.standard
        self._values = [trace.scores, trace.scores, trace.probabilities, trace.probabilities]
        self.squares = [
            rig.board.matrix(letter).part(box=place.inset(6, 0)).show(np.nan)
            for letter, place in zip("SSPP", rest.columns(TRIPS), strict=True)
        ]

        self.standard = VGroup(self.names[0], self.readings[0], *self.edges[0], *self.squares)

    def _width(self, size: Figure) -> float:
        return self._rooms[0].width * float(size / self._most)

    def _lay_edges(self, index: int, size: Figure) -> None:
        """The queries and the output cross once. The rest is keys and values."""
        once, room = self._width(min(size, self._least)) / 4, self._rooms[index]
        again = self._width(size) - 2 * once
        count = max(1, min(_MOST_COPIES, round(float(size / self._least))))
        pairs, width = room.left + once + np.arange(count) * again / count, again / count / 2
        lefts = pairs[:1] - once, pairs, pairs + width, pairs[:1] + again
        for strip, starts, each in zip(self.edges[index], lefts, (once, width, width, once), strict=True):
            strip.set_curves(bars_curves([(x, room.top, max(0.01, each), room.height) for x in starts]))

    def _read(self, index: int, size: Figure) -> None:
        self.readings[index].set_text(gigabytes(size)).at(box_of(self.names[index]).at(1, 0.5, NEAR), "left")

    def count_trips(self) -> Motion:
        def show(progress: float) -> None:
            self._read(0, self._total * progress)
            for number, (square, values) in enumerate(zip(self.squares, self._values, strict=True)):
                crossed = np.arange(len(values))[:, None] < (progress * TRIPS - number) * len(values)
                square.show(np.where(crossed, values, np.nan))

        show(0)
        arriving = Appear(self.standard)
        return Together(Process(show), Schedule((0, 0.05, arriving)))

    def _count(self, start: Figure, end: Figure) -> Motion:
        def show(amount: float) -> None:
            size = start + (end - start) * amount
            self._read(1, size)
            self._lay_edges(1, size)

        show(0)
        arriving = Appear(self.names[1], self.readings[1], self.edges[1])
        return Together(Process(show, ease), Schedule((0, 0.05, arriving)))

    def count_rereads(self) -> Motion:
        return self._count(self._least * 0, self.data.asked_for)

    def drop_rereads(self) -> Motion:
        return self._count(self.data.asked_for, self._least)
