"""One lane, close up: the bytes that reach it, and the work that it gets out of them."""

import math

import numpy as np
from manim import VGroup

from gpumodel.kernels.arguments import element_bytes
from gpumodel.printing import printed
from gpuscenes.kinds.performance.two_limits.data import TwoLimitsData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Do,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Pulse,
    Send,
    Stage,
    Together,
    Vanish,
    View,
    above,
    center_on,
    dot,
    line,
    panel,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.theme import rgb

_START, _TIMES, _PLUS = 1.0, 0.998, 0.02
"""An illustrative v, p and q, with which v keeps changing for hundreds of turns."""
_MOST_CELLS, _LAPS, _RING = 2000, 6, 150


class Lane(View[TwoLimitsData]):
    """Under the lane, a cell for each operation. Under the pipe, a cell for each byte."""

    def __init__(self, stage: Stage[TwoLimitsData], code: str) -> None:
        super().__init__(stage)
        theme, text = self.theme, self.text
        _, body, names, piles = CONTENT.rows((60, 470, 80, 160))
        self._lane, pipe, memory = body.columns((3.4, 4.4, 2.4))
        self._bore = Box.around(pipe.center, pipe.width, 190)
        self._stores = memory.inset(20).rows(3)
        self.lane = rect(self._lane, theme.tint(theme.lanes, 0.12), theme.lanes, radius=18)
        self.store = layer(panel(memory, theme, theme.off_chip), BEHIND)
        self.pipe = layer(rect(self._bore, theme.panel, theme.link, radius=0), BEHIND)
        layer(self.lane, BEHIND)
        self.contents, self.tallies = VGroup(), VGroup()
        self.names = VGroup(
            above(text.heading("one_lane", theme.lanes), self._lane, 4),
            above(text.heading("memory", theme.off_chip), memory, 4, "right"),
            above(Label(self.word(code), theme.text, 48, "mono", max_width=pipe.width - 40), self._bore),
        )
        self._work_pile = Box(self._lane.left, piles.top, self._lane.width, piles.height)
        self._byte_pile = Box(pipe.left + 50, piles.top, pipe.width - 100, 64)
        self.operations = Label("", theme.lanes, 56, "bold").at((self._lane.left, names.center[1]), "left")
        self.moved = Label("", theme.link, 56, "bold").at((self._byte_pile.left, names.center[1]), "left")
        self.tallies.add(self.operations, self.moved)
        self._size = int(element_bytes("fp32").to("B"))

    def _number(self, value: str, place: Box, color: str) -> VGroup:
        tile = rect(Box.around(place.center, 170, 100), self.theme.tint(color, 0.35), color, radius=10)
        number = VGroup(tile, Label(value, self.theme.text, 56, "bold", tabular=True).inside(tile))
        self.contents.add(number)
        return number

    def _cross(self, value: str, turn: int, source: Box, target: Box, color: str) -> tuple[VGroup, Motion]:
        """A number goes through the pipe, and its bytes are counted."""
        start, midway, number = (self._number(value, place, color) for place in (source, self._bore, target))
        size = self._size
        cells = [
            rect(box, self.theme.link, radius=4)
            for box in self._byte_pile.columns(3, 18)[turn].columns(size, 5)
        ]
        self.tallies.add(*cells)
        count = Do(lambda: self.moved.set_text(self.word("byte_count", count=size * (turn + 1))))
        onward = Together(Morph(midway, number), Appear(cells, self.moved))
        return number, InTurn(Send(start, midway), count, onward)

    def add(self) -> Motion:
        theme, (left, middle, right) = self.theme, self._lane.inset(30).columns((2, 1, 2))
        stored = [self._number(value, self._stores[n], theme.off_chip) for n, value in enumerate("34")]
        _, first = self._cross("3", 0, self._stores[0], left.moved(dy=-80), theme.off_chip)
        _, second = self._cross("4", 1, self._stores[1], right.moved(dy=-80), theme.off_chip)
        answer = self._number("7", middle.moved(dy=90), theme.lanes)
        _, back = self._cross("7", 2, middle.moved(dy=90), self._stores[2], theme.lanes)
        plus = Label("+", theme.lanes, 96, "bold").at(middle.moved(dy=-80).center)
        cell = rect(Box(self._work_pile.left, self._work_pile.top, 50, 64), theme.lanes, radius=4)
        self.operations.set_text(self.word("one_addition"))
        self.contents.add(plus)
        self.tallies.add(cell)
        adding = Together(
            Appear(plus, answer, cell, self.operations), Pulse(self.lane, theme.tint(theme.lanes, 0.4))
        )
        return InTurn(Appear(stored), first, second, adding, back, shares=(0.5, 2, 2, 1.2, 2))

    def repeat(self) -> Motion:
        theme, repeats, (x, y) = self.theme, self.data.parameters.repeats, self._lane.center

        def value(turns: int) -> str:
            return f"{_START * _TIMES**turns + _PLUS * (1 - _TIMES**turns) / (1 - _TIMES):.2f}"

        def round_the_ring(laps: float) -> tuple[float, float]:
            return x + _RING * math.cos(laps * math.tau), y + _RING * math.sin(laps * math.tau)

        ring = line([round_the_ring(n / 48) for n in range(49)], theme.lanes, 6)
        runner = layer(dot(round_the_ring(0), 18, theme.text), IN_FLIGHT)
        count = min(repeats, _MOST_CELLS)
        rows = math.ceil(math.sqrt(count / 5))
        pile = Field(subdivide(self._work_pile, rows, math.ceil(count / rows), 3)[:count], theme.panel)
        self.contents.add(ring)
        self.tallies.add(pile)
        held, coming = self._cross(value(0), 0, self._stores[0], self._lane, theme.off_chip)
        _, going = self._cross(value(repeats), 1, self._lane, self._stores[2], theme.lanes)
        reading = held[1]
        assert isinstance(reading, Label)

        def show(progress: float) -> None:
            done = round(repeats * progress**2)
            center_on(runner, round_the_ring(_LAPS * progress**2))
            reading.set_text(value(done))
            lit = np.arange(count)[:, None] < done * count / repeats
            pile.paint(np.where(lit, rgb(theme.lanes), rgb(theme.panel)))
            self.operations.set_text(self.word("multiply_adds", count=printed(done)))

        looping = Together(
            Process(show), InTurn(Appear(ring, runner, pile, self.operations), Motion(), shares=(1, 8))
        )
        stored = self._number(value(0), self._stores[0], theme.off_chip)
        return InTurn(Appear(stored), coming, looping, Vanish(runner), going, shares=(0.3, 2, 5, 0.2, 2))
