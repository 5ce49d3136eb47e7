"""Two rows of memory, close up: sectors leave in pairs, whether or not both are wanted."""

from manim import VGroup

from gpuscenes.diagrams.warp import Warp
from gpuscenes.kinds.memory.coalescing.cells import crossed_out
from gpuscenes.kinds.memory.coalescing.data import CoalescingData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Draw,
    InTurn,
    Label,
    Morph,
    Motion,
    Schedule,
    Send,
    Stage,
    Stagger,
    Swap,
    Together,
    Vanish,
    View,
    above,
    below,
    bracket,
    rect,
    right_of,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import rects

_HEAD, _, _ARRIVED, _, _MEMORY, _ = CONTENT.inset(NEAR, 0).rows((0.9, 0.6, 2.2, 1.1, 2.2, 0.7))
_THREADS = 2


class Twins(View[CoalescingData]):
    """`arrived` are the pairs that have travelled, and `wanted` the two threads' floats in memory."""

    def __init__(self, stage: Stage[CoalescingData]) -> None:
        super().__init__(stage)
        theme, self._each = self.theme, int(self.data.floats_per_sector)
        self._homes, self._docks = (room.rows(_THREADS, TIGHT) for room in (_MEMORY, _ARRIVED))
        sectors = [sector for pair in self._homes for sector in self._halves(pair)]
        self.threads = Warp(
            Box(_HEAD.left, _HEAD.top, 2.1 * _HEAD.height, _HEAD.height), _THREADS, theme, "done"
        )
        self.memory = VGroup(
            rects([cell for each in sectors for cell in self._floats(each)], theme.tint(theme.off_chip, 0.3)),
            rects(sectors, stroke=theme.tint(theme.off_chip, 0.7), radius=8),
            below(self.text.name("array", theme.off_chip), _MEMORY, 8, "left"),
            right_of(self.text.name("two_threads", theme.lanes), self.threads),
        )
        self.code = self._code(self._each)
        self.wanted = self._markers(sectors[:_THREADS])
        self.arrived: list[VGroup] = []

    def pair_up(self) -> Motion:
        span = bracket(_MEMORY.at(0, 0, dy=-TIGHT), _MEMORY.at(1, 0, dy=-TIGHT), self.theme.text)
        ties = Stagger(Draw(self._tie(pair)) for pair in self._homes)
        return Together(ties, Draw(span), Appear(above(self.text.heading("piece"), span, 4)))

    def both_wanted(self) -> Motion:
        return InTurn(self._travel(0, twin_wanted=True), self._hand_over(), shares=(2, 1))

    def spread(self) -> Motion:
        """The second thread's float moves on by a sector, into the next pair."""
        old, self.wanted = self.wanted, self._markers([self._halves(pair)[0] for pair in self._homes])
        code, self.code = self.code, self._code(2 * self._each)
        gone, self.arrived = self.arrived, []
        return Together(
            Vanish(gone), Swap(code, self.code), Morph(old, self.wanted), self.threads.turn("done")
        )

    def drag(self) -> Motion:
        trips = Stagger((self._travel(n, twin_wanted=False) for n in range(_THREADS)), 0.7)
        name = above(self.text.heading("twin", self.theme.waste), self._halves(self._docks[0])[1], NEAR)
        return InTurn(trips, Together(self._hand_over(), Appear(name)), shares=(3, 1))

    def _travel(self, number: int, *, twin_wanted: bool) -> Motion:
        start, stop = (
            [self._tie(pair), *map(self._sector, self._halves(pair), (True, twin_wanted))]
            for pair in (self._homes[number], self._docks[number])
        )
        self.arrived += stop
        lag = 0 if twin_wanted else 0.1
        delays = (lag / 2, 0, lag)
        return Schedule(
            *((late, 1 - lag + late, Send(a, b)) for late, a, b in zip(delays, start, stop, strict=True))
        )

    def _hand_over(self) -> Motion:
        floats = [part[2] for part in self.arrived if len(part) > 2]
        return InTurn(
            Send(floats, self.threads.cells, absorb=True), self.threads.turn("working"), shares=(3, 1)
        )

    def _sector(self, place: Box, wanted: bool) -> VGroup:
        theme, floats = self.theme, self._floats(place)
        frame = rect(place, theme.background, theme.link if wanted else theme.waste, width=4, radius=8)
        return VGroup(frame, crossed_out(floats[wanted:], theme), *self._markers([place] * wanted))

    def _tie(self, pair: Box) -> VGroup:
        return VGroup(rect(pair, stroke=self.theme.text, width=4, radius=14))

    def _markers(self, sectors: list[Box]) -> list[VGroup]:
        return [layer(VGroup(rect(self._floats(each)[0], self.theme.lanes)), IN_FLIGHT) for each in sectors]

    def _halves(self, pair: Box) -> list[Box]:
        return pair.inset(9).columns(2, NEAR)

    def _floats(self, sector: Box) -> list[Box]:
        return sector.inset(8).columns(self._each, 8)

    def _code(self, stride: int) -> Label:
        return Label(self.word("strided_load", stride=stride), self.theme.text, FIGURE, "mono").at(
            _HEAD.at(0.5, 0.35)
        )
