"""A tally of FLOP over bytes runs beside the lists, and then beside three matrices."""

import math
from itertools import pairwise

import numpy as np
from manim import VGroup

from gpumodel.kernels.lists import list_sum
from gpumodel.kernels.roofline import Workload
from gpumodel.printing import printed
from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.performance.intensity.data import IntensityData
from gpuscenes.kinds.performance.intensity.gauge import Gauge
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Replay, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Swap, Vanish
from gpuscenes.motion.travel import Send, Zoom
from gpuscenes.parts.label import BODY, FIGURE, HERO, LARGE, Label
from gpuscenes.parts.paint import IN_FLIGHT, center_on, layer
from gpuscenes.parts.shapes import line
from gpuscenes.stage import Stage
from gpuscenes.widgets.lists import Lists
from gpuscenes.widgets.matrix import Matrix, PrintedMatrix, Shading

_LISTS = Box(150, 250, 1130, 420)
_SQUARES = [Box(left, 270, 360, 360) for left in (80, 510, 940)]
_TALLY_LEFT, _TALLY_RIGHT = 1390, 1840
_FINEST = 64
_LONGER = (16, 64)


def _matrices(side: int) -> tuple[Array, Array, Array]:
    lists = list_sum(side * side)
    a, b = (np.reshape(values, (side, side)).astype(float) for values in (lists.a, lists.b))
    return a, b, a @ b


class Drawing(Stage[IntensityData]):
    def vector_add(self) -> None:
        theme, length = self.theme, self.data.parameters.length
        lists = Lists(_LISTS, list_sum(length), theme)
        self.shown = VGroup(*lists.a.items, *lists.b.items, *lists.c.slots, *lists.c.items)
        self.list_names = [row.caption for row in (lists.a, lists.b, lists.c)]
        self.size = self.label("length", theme.secondary, LARGE, length=length).at((690, 196))
        self.flops, self.moved = (
            Label("", color, FIGURE, "bold", tabular=True).on_baseline((_TALLY_LEFT, y))
            for color, y in ((theme.lanes, 290), (theme.link, 390))
        )
        names = [
            self.label(key, color).at((_TALLY_LEFT, y), "left")
            for key, color, y in (("flop", theme.lanes, 212), ("bytes", theme.link, 428))
        ]
        bar = line([(_TALLY_LEFT, 320), (_TALLY_RIGHT, 320)], theme.secondary)
        self.ratio = Label("", theme.text, HERO, "bold", tabular=True).on_baseline((_TALLY_LEFT, 590))
        words = self.word("memory_bound"), self.word("compute_bound"), self.word("balance")
        most = self.data.product(self.data.sides[-1]).intensity.to("FLOP/B")
        self.gauge = Gauge(self.gpu.ridge.fp32.to("FLOP/B"), most, words, theme)
        works = [self.data.add(count + 1) for count in range(length)]

        def one(i: int) -> Motion:
            flights = (Send(row.items[i], lists.c.items[i], absorb=True) for row in (lists.a, lists.b))
            counted = Do(lambda: self._tally(works[i]))
            return InTurn(Together(*flights), counted, Appear(lists.c.items[i]), shares=(3, 0, 1))

        self.play(Appear(lists, self.size, self.gauge, names, bar, self.flops, self.moved), self.note("note"))
        self.play(one(0), seconds=3, fills=True)
        self.play(Stagger(map(one, range(1, length))), seconds=2)

    def longer(self) -> None:
        theme, length = self.theme, self.data.parameters.length
        intensity = self.data.pair.intensity.to("FLOP/B")
        unit = self.label("intensity", theme.secondary, LARGE).on_baseline((_TALLY_LEFT, 655))
        self.play(Appear(self.ratio, unit, offset=(0, -20)), seconds=1.5)
        self.linger(1, fills=True)
        for factor in _LONGER:
            lists = list_sum(length * factor)
            rows = zip(_LISTS.rows(3, 16), (lists.a, lists.b, lists.c), self._colors(), strict=True)
            longer = VGroup(
                *(
                    Matrix(box, np.reshape(v, (-1, math.isqrt(factor))).T, color, theme)
                    for box, v, color in rows
                )
            )
            self.size.set_text(self.word("length", length=length * factor))
            self._tally(self.data.add(length * factor))
            self.play(Swap(self.shown, longer), seconds=1.2, fills=True)
            self.shown = longer
        pointer = self.gauge.pointer(self.label("add", theme.text, BODY, "bold"), theme.text, intensity)
        self.play(Appear(pointer, offset=(0, -24)), seconds=1.2, fills=True)

    def product(self) -> None:
        theme, side = self.theme, self.data.parameters.side
        values = _matrices(side)
        shadings = [Shading.of(each, color) for each, color in zip(values, self._colors(), strict=True)]
        blank = *values[:2], np.full((side, side), np.nan)
        a, b, c = self.matrices = [
            PrintedMatrix(box, each, shading, theme, size=BODY)
            for box, each, shading in zip(_SQUARES, blank, shadings, strict=True)
        ]
        signs = [
            Label(s, theme.secondary, FIGURE).at(box.at(1, 0.5, dx=35))
            for s, box in zip("×=", _SQUARES, strict=False)
        ]
        marks = a.outline(theme.text, 0), b.outline(theme.text, None, 0), c.outline(theme.text, 0, 0)
        whole = self.data.product(side)

        def answer(number: int) -> None:
            row, column = divmod(number, side)
            for mark, box in zip(marks, (a.box(row), b.box(None, column), c.box(row, column)), strict=True):
                center_on(mark, box.center)
            c.show(values[2][row, column], row, column)
            self._tally(whole, (number + 1) / side**2)

        old, self.shown = [self.shown, *self.list_names], VGroup(a, b, c)
        self.size.set_text(self.word("side", side=side))
        self.play(Swap(old, [self.shown, *signs, *marks]), Do(lambda: answer(0)))
        self.linger(1)
        self.play(Replay(side**2, answer), seconds=3.5, fills=True)
        self.pointer = self.gauge.pointer(
            self.label("product", theme.lanes, BODY, "bold"), theme.lanes, whole.intensity.to("FLOP/B")
        )
        self.play(Vanish(marks), Appear(self.pointer), seconds=0.5)

    def reuse(self) -> None:
        (a, _, c), color = self.matrices, self.theme.text
        source = a.outline(color, 0, 0, 5)
        marks = [c.outline(color, 0, column) for column in range(len(c.cells))]
        self.play(Draw(source), seconds=0.7)
        flights = (
            InTurn(Send(a.numbers[0][0], mark, bend=0.12, absorb=True), Appear(mark), shares=(4, 1))
            for mark in marks
        )
        self.play(Stagger(flights, span=0.55), seconds=3, fills=True)
        self.play(Vanish(source, marks), seconds=0.4)

    def double(self) -> None:
        before, side = self.data.sides[:2]
        self._double(before, side, seconds=2.5)
        self.linger(1.5, fills=True)

    def grow(self) -> None:
        sides = self.data.sides
        self.play(self.note("coarse"), seconds=0.3)
        for before, side in pairwise(sides[1:]):
            self._double(before, side, seconds=6 / len(sides))

    def _colors(self) -> tuple[str, str, str]:
        return self.theme.off_chip, self.theme.off_chip, self.theme.lanes

    def _tally(self, work: Workload, done: float = 1) -> None:
        self.flops.set_text(printed(work.flops.to("FLOP") * done))
        self.moved.set_text(printed(work.bytes.to("B")))
        self.ratio.set_text(printed(work.intensity.to("FLOP/B") * done, digits=2))

    def _double(self, before: int, side: int, seconds: float) -> None:
        """The old matrices shrink into the corner of the new ones, twice their side."""
        work, old = self.data.product(side), self.shown
        low, high = (each.intensity.to("FLOP/B") for each in (self.data.product(before), work))
        parts = zip(_SQUARES, _matrices(min(side, _FINEST)), self._colors(), strict=True)
        self.shown = VGroup(*(Matrix(box, values, color, self.theme) for box, values, color in parts))
        digits = [m.numbers for m in old if isinstance(m, PrintedMatrix)]
        if digits:
            self.play(Vanish(digits), seconds=0.3)
        corners = (
            Zoom(layer(m, IN_FLIGHT), box, box.grid(2, 2)[0]) for m, box in zip(old, _SQUARES, strict=True)
        )
        slide = Process(lambda p: self.gauge.point(self.pointer, low * (high / low) ** p), ease)
        name = self.word("side", side=side)
        counted = Together(Do(lambda: self._tally(work)), Do(lambda: self.size.set_text(name)))
        arrive = InTurn(
            Together(*corners), counted, Together(Appear(self.shown), Vanish(old)), shares=(3, 0, 2)
        )
        self.play(arrive, slide, seconds=seconds, fills=True)
