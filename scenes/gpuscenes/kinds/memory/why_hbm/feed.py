"""The chip's demand as the outline of a pipe, and the part of it that one memory fills."""

import math
from functools import cached_property
from itertools import islice

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.hierarchy import Store, light_lanes
from gpuscenes.kinds.memory.why_hbm.data import Supply, WhyHbmData
from gpuscenes.kit import (
    APART,
    CONTENT,
    TIGHT,
    Appear,
    Box,
    Motion,
    Process,
    Replay,
    Schedule,
    Stage,
    Swap,
    Things,
    Vanish,
    View,
    above,
    below,
    dashed,
    ease,
    fine,
    paint,
    rect,
    row,
)
from gpuscenes.parts.field import Field
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dot_curves, rect_curves, rects_curves
from gpuscenes.theme import rgb

_CHIP, _BETWEEN, _MEMORY = CONTENT.inset(0, 20).moved(0, 20).columns((4.9, 3.7, 1.6))
_WANTED = _BETWEEN.inset(0, 90)
_PITCH, _MOST_PIPES = 44, 240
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
        self.packets = layer(Shape(np.empty((0, 2)), theme.link, width=0), IN_FLIGHT)
        self.missing = Shape(np.empty((0, 2)), theme.tint(theme.waste, 0.5), width=0)
        self.demand_name: Things = []
        self.supply_name: Things = []
        self._share = 0.0

    def want(self, key: str, rate: Figure) -> Motion:
        old, self.demand_name = self.demand_name, above(self.text.name(key, rate=rate), _WANTED)
        return Swap(old, self.demand_name)

    def supply(self, supply: Supply, *, outgrown: bool = False) -> Motion:
        """The pipe comes to this memory's share of the demand, and as many lanes light.

        If it is `outgrown`, it is the demand that rises evenly, and the missing pipes stack up over this one.
        """
        theme, text, system = self.theme, self.text, supply.system
        start, stop = self._share, float(supply.share)
        self._share = stop
        words = row(
            text.heading("name", theme.off_chip, name=system.name),
            text.heading("supplied", theme.link, rate=system.bandwidth),
        )
        old, self.supply_name = self.supply_name, below(words, _WANTED)

        def show(amount: float) -> None:
            share = start + (stop - start) * amount
            if outgrown:
                share = 1 / ((1 - amount) / start + amount / stop)
                self._stack_missing(share)
            self.bore.set_curves(rect_curves(self._filled(share), 0))
            light_lanes(self.lanes, share, theme, run=int(self.gpu.warp_size))

        return Schedule(
            (0, 0.1, Vanish(self.packets)),
            (0, 0.3, Appear(self.bore, self.memory, [self.missing] * outgrown)),
            (0, 0.5, Swap(old, self.supply_name)),
            (0, 0.85, Process(show, ease)),
        )

    def run(self, *, watched: bool = False) -> Motion:
        """Packets cross the pipe, and work passes from lane to lane: if `watched`, among `some_sms`."""
        share, filled = self._share, self._filled(self._share)
        rows = max(1, round(filled.height / _PITCH))
        row, place = np.mgrid[:rows, : round(filled.width / _PITCH)].reshape(2, -1)
        heights, radius = filled.top + (row + 0.5) * filled.height / rows, min(9, 3 + filled.height / 8)

        def show(progress: float) -> None:
            along = ((place + row % 2 / 2) / (place.max() + 1) + progress) % 1 * filled.width
            sizes = np.minimum(radius, np.minimum(along, filled.width - along))
            self.packets.set_curves(dot_curves(np.column_stack([filled.right - along, heights]), sizes))

        warp, each = int(self.gpu.warp_size), int(self.gpu.sm.fp32_lanes)
        near = [
            n for n, sm in enumerate(self.chip.sm_boxes) if self.some_sms.holds(Box.around(sm.center, 1, 1))
        ]

        def feeds_near(turn: int) -> bool:
            return bool(np.isin(light_lanes(self.lanes, share, self.theme, turn, warp) // each, near).any())

        seen = list(islice(filter(feeds_near, range(self.lanes.count // warp)), _TURNS)) if watched else []
        order = seen or list(range(_TURNS))
        turns = Replay(len(order), lambda n: light_lanes(self.lanes, share, self.theme, order[n], warp))
        return Schedule((0, 0.1, Appear(self.packets)), (0, 1, Process(show)), (0, 1, turns))

    def _stack_missing(self, share: float) -> None:
        height = _WANTED.height * max(share, 1 / _MOST_PIPES)
        floors = np.arange(_WANTED.bottom - 1.2 * height, _WANTED.top, -height)
        pipes = (
            Box.spanning([(_WANTED.left, max(_WANTED.top, y - 0.6 * height)), (_WANTED.right, y)])
            for y in floors
        )
        self.missing.set_curves(rects_curves(pipes, 0))

    @property
    def some_sms(self) -> Box:
        """A few SMs, near enough for single lanes to show."""
        one = self.chip.sm_boxes[len(self.chip.sms) // 5]
        return Box.around(one.center, 5 * one.width, 2 * one.height)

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
        self._worked = self._places[int(self._works.argmax())]
        self.name = above(self.text.heading("one_lane", theme.lanes), self.cells, TIGHT, "left")

    def pass_by(self) -> Motion:
        theme = self.theme
        inks = np.where(self._works[:, None], rgb(theme.lanes), rgb(theme.tint(theme.waste, 0.3)))
        numbers = np.arange(len(inks))[:, None]
        return Process(
            lambda share: self.cells.paint(np.where(numbers < share * len(inks), inks, rgb(theme.panel)))
        )

    @property
    def one_worked(self) -> Box:
        """A working cycle between its neighbours."""
        return self._worked.inset(-self._worked.width / 8)

    @cached_property
    def halves(self) -> VGroup:
        """That cycle as a multiply-add, of which only the add is used."""
        theme, cell = self.theme, self._worked
        unused, used = cell.rows(2)
        size, width = min(cell.width / 6, cell.height / 4), cell.width / 60
        names = ("multiply", theme.waste, unused), ("add", theme.background, used)
        return VGroup(
            rect(used, theme.lanes, radius=0),
            rect(unused, theme.background, theme.waste, width=width, radius=0),
            *(fine(self.text.figure(key, ink).resize(size).at(half.center)) for key, ink, half in names),
        )
