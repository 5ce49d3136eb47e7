"""The chip's demand as the outline of a pipe, and the part of it that one memory fills."""

import math
from functools import cached_property

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.hierarchy import Store, light_lanes
from gpuscenes.kinds.memory.why_hbm.data import Supply, WhyHbmData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Flow,
    Grow,
    Motion,
    Process,
    Replay,
    Stage,
    Swap,
    Things,
    Together,
    View,
    above,
    below,
    dashed,
    ease,
    paint,
    rect,
    row,
)
from gpuscenes.parts.field import Field
from gpuscenes.parts.shapes import rect_curves
from gpuscenes.theme import rgb

_CHIP, _BETWEEN, _MEMORY = CONTENT.inset(0, 20).moved(0, 20).columns((4.9, 3.7, 1.6))
_WANTED = _BETWEEN.inset(0, 90)
_TURNS, _TURNS_SHOWN, _MOST_CYCLES = 8, 3, 1600


class Feed(View[WhyHbmData]):
    def __init__(self, stage: Stage[WhyHbmData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self.chip = Die(_CHIP, self.gpu, theme, memory=False)
        paint(self.chip.sms, theme.panel)
        self.lanes = self.chip.lanes()
        self.memory = Store(_MEMORY, "memory", theme)
        self.outline = VGroup(
            *(dashed([_WANTED.at(0, y), _WANTED.at(1, y)], theme.text, 4, 16, 12) for y in (0, 1))
        )
        self.bore = rect(
            Box(_WANTED.left, _WANTED.bottom, _WANTED.width, 0), theme.tint(theme.link, 0.35), theme.link
        )
        self.demand_name: Things = []
        self.supply_name: Things = []
        self._share = 0.0

    def want(self, key: str, rate: Figure) -> Motion:
        old, self.demand_name = self.demand_name, above(self.text.name(key, rate=rate), _WANTED)
        return Swap(old, self.demand_name)

    def supply(self, supply: Supply) -> Motion:
        """The pipe opens to this memory's share of the demand, and as many lanes light."""
        theme, text, system = self.theme, self.text, supply.system
        start, self._share = self._share, float(supply.share)
        words = row(
            text.heading("name", theme.off_chip, name=system.name),
            text.heading("supplied", theme.link, rate=system.bandwidth),
        )
        old, self.supply_name = self.supply_name, below(words, _WANTED)

        def show(amount: float) -> None:
            share = start + (float(supply.share) - start) * amount
            self.bore.set_curves(rect_curves(self._filled(share), 0))
            light_lanes(self.lanes, share, theme)

        return Together(Appear(self.bore, self.memory), Swap(old, self.supply_name), Process(show, ease))

    def run(self) -> Motion:
        share, filled = self._share, self._filled(self._share)
        rows = filled.rows(max(1, round(filled.height / 40)))
        stream = Flow(
            [[row.at(1, 0.5), row.at(0, 0.5)] for row in rows],
            self.theme.link,
            radius=min(9, 3 + filled.height / 8),
        )
        return Together(stream, Replay(_TURNS, lambda turn: light_lanes(self.lanes, share, self.theme, turn)))

    def _filled(self, share: float) -> Box:
        return Box(
            _WANTED.left, _WANTED.bottom - share * _WANTED.height, _WANTED.width, share * _WANTED.height
        )


class Cycles(View[WhyHbmData]):
    """One lane's cycles in reading order, lit where it works."""

    def __init__(self, stage: Stage[WhyHbmData], share: Figure) -> None:
        super().__init__(stage)
        theme, count = self.theme, min(_MOST_CYCLES, math.ceil(_TURNS_SHOWN / float(share)))
        self._places = CONTENT.inset(APART, 50).moved(0, 40).packed(max(count, 24), 8)
        self._works = np.diff(np.floor(np.arange(len(self._places) + 1) * float(share) + 0.6)) > 0
        self.cells = Field(self._places, theme.panel)
        self.name = above(self.text.heading("one_lane", theme.lanes), self.cells, TIGHT, "left")

    def pass_by(self) -> Motion:
        theme = self.theme
        inks = np.where(self._works[:, None], rgb(theme.lanes), rgb(theme.tint(theme.waste, 0.3)))
        numbers = np.arange(len(inks))[:, None]
        return Process(
            lambda share: self.cells.paint(np.where(numbers < share * len(inks), inks, rgb(theme.panel)))
        )

    @cached_property
    def opened(self) -> VGroup:
        """A working cycle, large: a multiply-add of which only the add is used."""
        theme, whole = self.theme, Box.around(CONTENT.center, 1000, 420)
        unused, used = whole.inset(NEAR).columns(2, NEAR)
        halves = rect(unused, theme.panel, theme.waste, width=4), rect(used, theme.lanes)
        names = (
            self.text.figure("multiply", theme.waste).inside(halves[0]),
            self.text.figure("add", theme.background).inside(halves[1]),
        )
        return VGroup(rect(whole, theme.background, theme.lanes, width=4, radius=16), *halves, *names)

    def open_one(self) -> Motion:
        return Grow(self.opened, origin=self._places[0].center)
