"""The L2 cache as two halves, and one SM's way to each."""

from manim import VGroup

from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.kinds.memory.cache.data import CacheData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    Draw,
    Glide,
    InTurn,
    Motion,
    Recolor,
    Schedule,
    Stage,
    Together,
    Vanish,
    View,
    box_of,
    dot,
    line,
    rect,
)
from gpuscenes.parts.paint import IN_FLIGHT, layer


class Halves(View[CacheData]):
    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self.chip = Die(
            Box.around(CONTENT.center, FULL_SIZE.width, FULL_SIZE.height), self.gpu, theme, memory=False
        )
        self._places = box_of(self.chip.l2).columns(2, NEAR)
        self.halves = [rect(place, theme.tint(theme.on_chip, 0.3), theme.on_chip) for place in self._places]
        self.asker = min(self.chip.sms, key=lambda sm: sum(box_of(sm).center))
        x, y = box_of(self.asker).center
        level = self._places[0].center[1]
        self._ways = [[(x, y), (x, level), (place.left + place.width / 5, level)] for place in self._places]
        self.waits = [
            self.text.heading(key, width=0.72 * place.width).at(place.at(0.62, 0.5))
            for key, place in zip(("near_wait", "far_wait"), self._places, strict=True)
        ]
        # The far road keeps clear of the near half's words.
        low = self._places[0].bottom - 10
        self._ways[1][1:] = [(x, low), (self._ways[1][2][0], low), self._ways[1][2]]
        self.roads = [VGroup(layer(line(way, theme.link, 7), IN_FLIGHT)) for way in self._ways]

    def split(self) -> Motion:
        return Together(
            Vanish(self.chip.l2), Appear(self.halves), Recolor(self.asker, self.theme.lanes, self.theme.text)
        )

    def race(self) -> Motion:
        """Both reads leave together, and each takes its measured time."""
        near = self.gpu.latency.l2.value / self.data.far_wait
        trips = Schedule((0, near, self._visit(0)), (0, 1, self._visit(1)))
        return InTurn(Draw(self.roads), trips, shares=(1, 5))

    def _visit(self, half: int) -> Motion:
        way = self._ways[half]
        load = layer(dot(way[0], 16, self.theme.text), IN_FLIGHT + 0.1)
        trip = Glide(load, way[0], via=[*way[1:], *way[-2:0:-1]])
        done = Together(Vanish(load), Appear(self.waits[half]))
        return InTurn(Appear(load), trip, done, shares=(0, 6, 1))
