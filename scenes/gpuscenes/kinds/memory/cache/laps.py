"""A loop that is one line too long, as a ring: the gap in the cache stays just ahead of the reader."""

import math
from string import ascii_uppercase

from manim import VGroup

from gpumodel.simulators.cache import CacheAccess
from gpuscenes.kinds.memory.cache.data import CacheData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Point,
    Process,
    Recolor,
    Send,
    Stage,
    Things,
    Together,
    View,
    above,
    dot,
    ease,
    line,
    rect,
)
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import dot_curves, line_curves

_RING, _TALLY = CONTENT.columns((1, 1), APART)
_RADIUS, _CARD, _HAND = 280, 150, 165


class Laps(View[CacheData]):
    """`cards` are the loop's lines, and `marks` the reads so far, a row for each lap."""

    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        theme, reads = self.theme, self.data.laps
        self._count = count = self.data.parameters.lines + 1
        self.cards = [
            self._card(
                n, Box.around(self._at(n, _RADIUS), _CARD, _CARD), theme.on_chip if n else theme.off_chip
            )
            for n in range(count)
        ]
        self.track = layer(dot(_RING.center, _RADIUS, stroke=theme.tint(theme.link, 0.4), width=18), BEHIND)
        self.hand, self.tip = line([_RING.center] * 2, theme.text, 12), dot(_RING.center, 1, theme.text)
        self._turn(-1)
        key, *rows = _TALLY.inset(0, NEAR).rows(1 + len(reads) // count, NEAR)
        self.key = [
            self.text.heading(name, color).at(key.at(0, down), "left")
            for name, color, down in (("cached", theme.on_chip, 0.3), ("pushed_out", theme.off_chip, 0.65))
        ]
        side = min(_CARD, _TALLY.width / count - NEAR / 2)
        places = [
            Box(row.left + n * (side + NEAR / 2), row.bottom - side, side, side)
            for row in rows
            for n in range(count)
        ]
        self.marks = [
            self._card(read.line, place, theme.on_chip if read.hit else theme.waste)
            for read, place in zip(reads, places, strict=True)
        ]
        self.names = [
            above(self.text.name("lap", number=lap + 1), first, align="left")
            for lap, first in enumerate(places[::count])
        ]
        self.hits = self.done = 0

    @property
    def ring(self) -> VGroup:
        return VGroup(self.track, self.hand, self.tip, *self.key)

    def go_round(self) -> Motion:
        reads = self.data.laps
        return InTurn(
            *map(self._read, range(len(reads)), reads), shares=[1 + 2 / (n + 1) for n in range(len(reads))]
        )

    def _read(self, number: int, read: CacheAccess) -> Motion:
        def count() -> None:
            self.hits, self.done = self.hits + read.hit, number + 1

        card, theme = self.cards[read.line], self.theme
        pushed_out: Things = [] if read.evicted is None else self.cards[read.evicted][0]
        changes = Together(
            Send(card, self.marks[number]),
            Appear(self.names[number // self._count]),
            Recolor(card[0], theme.on_chip),
            Recolor(pushed_out, theme.off_chip),
        )
        return InTurn(
            Process(lambda share: self._turn(number - 1 + share), ease), changes, Do(count), shares=(2, 3, 0)
        )

    def _turn(self, place: float) -> None:
        self.hand.set_curves(line_curves([_RING.center, self._at(place, _HAND)]))
        self.tip.set_curves(dot_curves([_RING.center, self._at(place, _HAND)], [12, 22]))

    def _at(self, place: float, radius: float) -> Point:
        angle = math.tau * place / self._count
        return _RING.at(0.5, 0.5, radius * math.sin(angle), -radius * math.cos(angle))

    def _card(self, number: int, place: Box, color: str) -> VGroup:
        card = rect(place, color, radius=10)
        return VGroup(
            card,
            Label(ascii_uppercase[number], self.theme.background, 0.6 * place.height, "bold").inside(card),
        )
