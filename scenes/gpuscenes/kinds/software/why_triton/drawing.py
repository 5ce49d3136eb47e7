"""Your side and the compiler's."""

from dataclasses import astuple

import numpy as np
from manim import VGroup

from gpumodel.kernels.sources import FUSED_TRITON
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.software.why_triton.chores import Addresses, Barrier, Staging
from gpuscenes.kinds.software.why_triton.data import WhyTritonData
from gpuscenes.motion.base import InTurn, Process, Stagger, ease
from gpuscenes.motion.presence import Appear, Draw, Pulse, Swap
from gpuscenes.motion.travel import Morph, Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, SMALLEST, Label
from gpuscenes.parts.paint import center_on
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import NumberRow

_WIDE = Box(CONTENT.left, 216, CONTENT.width, 714)
_YOURS, _THEIRS = _WIDE.columns((880, 830), 50)
_CODE = Box(_YOURS.left, _YOURS.top, _YOURS.width, 416)
_LISTS = Box(_YOURS.left + 56, 672, _YOURS.width - 60, 160)
_LINES = FUSED_TRITON.splitlines()


def _line_of(text: str) -> int:
    return next(number for number, line in enumerate(_LINES) if text in line)


class Drawing(Stage[WhyTritonData]):
    def chores(self) -> None:
        theme, data, threads = self.theme, self.data, int(self.gpu.warp_size)
        first, second, third = (
            self.label(key, max_width=760) for key in ("addresses", "staging", "barriers")
        )
        places = [self.label(key, theme.secondary, SMALLEST) for key in ("memory", "shared", "threads")]
        self.jobs = (
            Addresses(first, data.scattered, data.per_sector, theme),
            Staging(second, places, threads, theme),
            Barrier(third, threads, theme),
        )
        self._move_jobs(0)
        self.play(
            Appear(self._heading("yours", _YOURS, theme.lanes), self.jobs),
            self.note("schematic"),
            seconds=0.7,
        )
        self.linger(0.6, fills=True)
        for job in self.jobs:
            self.play(Process(job.run_to), Pulse(job.frame, stroke=theme.text), seconds=2, fills=True)

    def hand_over(self) -> None:
        theme, data = self.theme, self.data
        self.code = Listing(_CODE, _LINES, theme, "python", BODY)
        upper, lower = _LISTS.rows(2, 24)
        self.inputs = NumberRow(upper, data.inputs, self.word("input"), theme.off_chip, theme)
        self.outputs = NumberRow(lower, data.outputs, self.word("output"), theme.lanes, theme)
        self.play(Process(self._move_jobs, ease), seconds=2, fills=True)
        self.play(Appear(self._heading("theirs", _THEIRS, theme.control)), seconds=0.6)
        lists = VGroup(self.inputs, self.outputs.caption, *self.outputs.slots)
        self.play(Stagger(map(Appear, [*self.code.lines, lists])), seconds=2, fills=True)

    def tiles(self) -> None:
        size = self.data.parameters.block
        self.marks, self.size = self._marks(size), self._size(size)
        center_on(self.code.cursor, self.code.cursor_place(_line_of("tl.load")))
        tiles = [
            Send(self.inputs.items[first : first + size], self.outputs.items[first : first + size])
            for first in range(0, len(self.inputs.items), size)
        ]
        walk = [self.code.point_at(_line_of(text)) for text in ("tl.load", "tl.maximum", "tl.store")]
        self.play(Appear(self.code.cursor, self.size), Draw(self.marks), seconds=0.8)
        self.play(InTurn(*walk), Process(self.jobs[0].run_to), seconds=2, fills=True)
        self.play(InTurn(*tiles), *(Process(job.run_to) for job in self.jobs[1:]), seconds=3, fills=True)

    def choices(self) -> None:
        size = 2 * self.data.parameters.block
        marks, label = self._marks(size), self._size(size)
        self.play(self.code.point_at(_line_of("tl.maximum")))
        self.play(Pulse(self.code.cursor, stroke=self.theme.text), seconds=1.5, fills=True)
        self.play(self.code.point_at(_line_of("BLOCK")), seconds=0.8)
        self.play(Morph(self.marks, marks), Swap(self.size, label), seconds=1.2)
        self.marks = marks
        self.play(*(Process(job.run_to) for job in self.jobs), seconds=2.5, fills=True)

    def _move_jobs(self, amount: float) -> None:
        room = Box(*(np.array(astuple(_WIDE)) * (1 - amount) + np.array(astuple(_THEIRS)) * amount))
        for job, box in zip(self.jobs, room.rows(len(self.jobs), 16), strict=True):
            job.place(box)

    def _heading(self, key: str, side: Box, color: str) -> Label:
        return self.label(key, color, LARGE + 4, "bold").at((side.left + 24, 180), "left")

    def _marks(self, size: int) -> list[Shape]:
        ends = zip(self.inputs.boxes[::size], self.outputs.boxes[size - 1 :: size], strict=True)
        return [rect(a.union(b).inset(-1, -10), stroke=self.theme.text, width=2.5, radius=8) for a, b in ends]

    def _size(self, size: int) -> Label:
        return self.label("block", self.theme.text, FIGURE, "mono", count=size).on_baseline(
            (_LISTS.left, 916)
        )
