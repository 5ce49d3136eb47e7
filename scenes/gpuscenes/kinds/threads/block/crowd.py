"""Many blocks like the first, each with its own numbers, shared memory and sum."""

from functools import cached_property
from itertools import accumulate

from manim import VGroup

from gpuscenes.kinds.threads.block.data import BlockData
from gpuscenes.kinds.threads.block.tally import stairs
from gpuscenes.kinds.threads.block.team import FRAME, GATE, SHELF, TRAY, Team, bars, threads_at
from gpuscenes.kit import (
    APART,
    NEAR,
    TIGHT,
    Appear,
    Draw,
    Grow,
    InTurn,
    Label,
    Motion,
    Stage,
    Stagger,
    Things,
    View,
    above,
    around,
    arrow,
    box_of,
    fine,
    panel,
    rect,
)
from gpuscenes.parts.paint import BEHIND, layer, shift
from gpuscenes.parts.shapes import rects

_ACROSS, _DOWN = FRAME.width + 2 * APART, FRAME.height + 2 * APART
_PLACES = (0, 0), (1, 0), (-1, 0), (0, 1), (-1, 1), (1, 1)
PAIR = FRAME, FRAME.moved(_ACROSS)
DESK = (FRAME.top + TRAY.top) / 2
"""How far down a block has room for words."""


class Crowd(View[BlockData]):
    """The first block is the team's own picture, so only its total is drawn here."""

    def __init__(self, stage: Stage[BlockData], team: Team) -> None:
        super().__init__(stage)
        theme, strips = self.theme, team.strips
        self.others, self.sums, self.totals = [], [], []
        for number, (across, down) in enumerate(_PLACES):
            values, offset = self.data.numbers_of(number), (across * _ACROSS, down * _DOWN)
            total = Label(f"{sum(values):,}", theme.lanes, 140, "bold")
            self.totals.append(shift(total.at(FRAME.at(0.18, 0.7)), *offset))
            if number:
                block = VGroup(
                    layer(rect(FRAME, stroke=theme.secondary, width=4, radius=NEAR), BEHIND),
                    layer(panel(TRAY, theme, theme.on_chip, radius=8), BEHIND),
                    rects(bars(strips, values, SHELF), theme.on_chip),
                    rects(threads_at(strips, GATE.bottom + 8), theme.tint(theme.lanes, 0.45)),
                )
                rising = stairs(strips, list(accumulate(values)), self.data.guarded.total)
                self.others.append(shift(block, *offset))
                self.sums.append(shift(rects(rising, theme.tint(theme.lanes, 0.6)), *offset))

    def add_up(self) -> Motion:
        """Each finishes in its own time."""
        runs = zip(self.sums, self.totals[1:], strict=True)
        growing = (
            InTurn(Grow(rising, origin=box_of(rising).at(0, 1)), Appear(total), shares=(3, 1))
            for rising, total in runs
        )
        return Stagger(growing, span=0.5)

    @property
    def beyond_pair(self) -> Things:
        return [self.others[1:], self.sums[1:], self.totals[2:]]

    @cached_property
    def ring(self) -> VGroup:
        return VGroup(rect(around(*PAIR, margin=APART * 0.6), stroke=self.theme.link, width=9, radius=APART))

    def one_sm(self) -> VGroup:
        """An SM round as many of the pair as it has room for."""
        room = min(int(self.gpu.sm.max_blocks), int(self.gpu.sm.max_warps) // int(self.data.warps))
        place = around(*PAIR[: max(1, room)], margin=APART * 0.7)
        name = fine(Label(self.word("one_sm"), self.theme.text, 100, "bold"))
        return VGroup(rect(place, stroke=self.theme.text, width=12, radius=APART), above(name, place, TIGHT))

    def exchange(self) -> Motion:
        """Each of two blocks reads the other's shared memory."""
        near, far = TRAY, TRAY.moved(_ACROSS)
        routes = [near.at(0.8, -0.5), far.at(0.2, -0.5)], [far.at(0.2, 1.5), near.at(0.8, 1.5)]
        self.links = [arrow(route, self.theme.text, 14) for route in routes]
        return Stagger(map(Draw, self.links), span=0.6)
