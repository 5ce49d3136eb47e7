"""Lettered lines travel from memory through a small cache to the lanes, with each wait on a timeline."""

from collections.abc import Sequence
from itertools import accumulate
from string import ascii_uppercase

from manim import VGroup

from gpumodel.simulators.cache import CacheAccess
from gpuscenes.diagrams.hierarchy import Lanes
from gpuscenes.kinds.memory.cache.data import CacheData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Glide,
    InTurn,
    Label,
    Motion,
    Recolor,
    Schedule,
    Send,
    Stage,
    Things,
    Together,
    Vanish,
    View,
    above,
    line,
    panel,
    rect,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.widgets.timeline import Span, Timeline

_MACHINE, _TAPE = CONTENT.inset(0, 25).moved(0, 25).rows((6, 1), NEAR)
_LANES, _, _CACHE, _, _MEMORY = _MACHINE.columns((1.4, 1.6, 2.6, 3.6, 2.8))


class Reads(View[CacheData]):
    """`held` is the copy in each slot, and `evicted` the last to be pushed out."""

    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        theme, text, latency = self.theme, self.text, self.gpu.latency
        self._accesses, count = self.data.trace.accesses, self.data.parameters.lines
        homes = _MEMORY.inset(NEAR).rows(count + 1, TIGHT)
        cache = Box.around(_CACHE.center, _CACHE.width, _CACHE.height - homes[0].height - TIGHT)
        self._places = cache.inset(NEAR).rows(count, TIGHT)
        self.lanes = Lanes(_LANES.inset(0, 100), theme)
        self.wire = layer(line([_LANES.center, _MEMORY.center], theme.tint(theme.link, 0.4), 12), BEHIND)
        self.slots = VGroup(
            panel(cache, theme, theme.on_chip), *(rect(place, theme.background) for place in self._places)
        )
        self.memory = panel(_MEMORY, theme, theme.off_chip)
        self.lines = [self._line(number, home, theme.off_chip) for number, home in enumerate(homes)]
        self.names = [
            above(text.name("lanes", theme.lanes), self.lanes),
            above(text.name("level_l2", theme.on_chip), cache),
            above(text.name("level_memory", theme.off_chip), _MEMORY, 4),
        ]
        self._ends = list(
            accumulate((latency.l2 if each.hit else latency.memory).value for each in self._accesses)
        )
        spans = [
            Span(0, start, stop, theme.on_chip if each.hit else theme.off_chip, ascii_uppercase[each.line])
            for start, stop, each in zip([0, *self._ends], self._ends, self._accesses, strict=False)
        ]
        self.tape = Timeline(_TAPE, [self.word("time")], spans, theme)
        self.held: dict[int, VGroup] = {}
        self.evicted: list[VGroup] = []
        self._done = 0

    @property
    def machine(self) -> list[Things]:
        return [self.wire, self.lanes, self.slots, self.memory, self.lines, self.names, self.tape.frame]

    @property
    def exit(self) -> Box:
        """Where an evicted line lies."""
        return Box.around(
            (_CACHE.right + 0.62 * _CACHE.width, _MACHINE.at(0, 0.8)[1]),
            self._places[0].width,
            self._places[0].height,
        )

    @property
    def near_side(self) -> list[Things]:
        return [self.wire, self.lanes, self.slots, list(self.held.values()), self.names[:2], self.tape]

    @property
    def short_way(self) -> Box:
        return Box.spanning([_LANES.at(1, 0.5), _CACHE.at(0, 0.5)]).inset(APART, -TIGHT)

    @property
    def long_way(self) -> Box:
        return Box.spanning([_CACHE.at(1, 0.5), _MEMORY.at(0, 0.5)]).inset(APART, -TIGHT)

    def read(self, accesses: Sequence[CacheAccess]) -> Motion:
        return InTurn(*map(self._read, accesses))

    def _read(self, access: CacheAccess) -> Motion:
        moves: list[Motion] = []
        if not access.hit:
            if (old := self.held.get(access.slot)) is not None:
                leaving, self.evicted = self.evicted, [old]
                moves.append(
                    Together(
                        Glide(old, self.exit.center),
                        Recolor(old[0], self.theme.waste),
                        Schedule((0, 0.3, Vanish(leaving))),
                    )
                )
            self.held[access.slot] = self._line(access.line, self._places[access.slot], self.theme.on_chip)
            moves.append(Send(self.lines[access.line], self.held[access.slot]))
        arrival = self._line(access.line, Box.around(_LANES.center, 90, 80), self.theme.lanes)
        moves.append(Send(self.held[access.slot], arrival, absorb=True))
        self._done += 1
        return Together(InTurn(*moves), self.tape.run_to(self._ends[self._done - 1]))

    def _line(self, number: int, place: Box, color: str) -> VGroup:
        card = rect(place, color, radius=8)
        return VGroup(
            card, Label(ascii_uppercase[number], self.theme.background, FIGURE, "bold").inside(card)
        )
