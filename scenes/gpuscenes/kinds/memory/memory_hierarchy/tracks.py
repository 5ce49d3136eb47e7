"""Each level at the end of a road as long as its wait, with loads running out and back."""

import math
from functools import cached_property

from manim import VGroup

from gpuscenes.diagrams.hierarchy import Lanes, Store
from gpuscenes.diagrams.levels import LEVELS, Level
from gpuscenes.geometry import between
from gpuscenes.kinds.memory.memory_hierarchy.data import HierarchyData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Flow,
    Glide,
    Grow,
    InTurn,
    Label,
    Motion,
    Point,
    Process,
    Recolor,
    Schedule,
    Send,
    Stage,
    Things,
    Vanish,
    View,
    above,
    around,
    below,
    box_of,
    center_on,
    dot,
    fit,
    line,
)
from gpuscenes.parts.label import FIGURE, LARGE
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import rects, rects_curves

RACERS = LEVELS[1:]
_TALLY, _LANES, _ROADS, _FAR_END = CONTENT.columns((3.2, 1, 11, 2.8))
_SIDES = (96, 110, 140, 180)
_CORNER = Box(CONTENT.right - 380, CONTENT.top, 380, 150)
_REUSES = 6


class Tracks(View[HierarchyData]):
    """`cycles` is the time that the loads have run for."""

    def __init__(self, stage: Stage[HierarchyData]) -> None:
        super().__init__(stage)
        theme, waits = self.theme, self.data.waits
        self._waits = {level: waits.of(level).value for level in LEVELS}
        self._rows = dict(zip(LEVELS, _ROADS.rows((0.8, 0.9, 1, 1.3)), strict=True))
        self.cycles = 0.0
        self.lanes = Lanes(_LANES, theme)
        self.stores: dict[Level, Store] = {}
        for level, side in zip(LEVELS, _SIDES, strict=True):
            x, y = self._way(level)[1]
            self.stores[level] = Store(Box(x, y - side / 2, side, side), level, theme, pitch=side / 6)
        self.roads = {
            level: layer(line(self._way(level), theme.tint(theme.link, 0.4), 14), BEHIND) for level in RACERS
        }
        self.road, self.memory = self.roads["memory"], self.stores["memory"]
        self.names = {level: self._name(level) for level in LEVELS}
        self.loads = {level: layer(dot(self._way(level)[0], 13, theme.text), IN_FLIGHT) for level in RACERS}

    def level(self, level: Level) -> list[Things]:
        return [self.stores[level], self.names[level], self.roads.get(level, [])]

    @property
    def near_corner(self) -> Box:
        """The two nearest levels, with room for their words."""
        near = around(self.level("registers"), self.level("shared"))
        return near.union(Box(_LANES.left, near.top, 1, 1))

    @property
    def sky(self) -> Box:
        """The free room above the long roads."""
        return Box.around(self._rows["shared"].at(0.8, 0.3), 1, 1)

    def reset_clock(self) -> None:
        self.cycles = 0

    def write_wait(self, level: Level) -> Motion:
        words = Label(self.word(f"wait_{level}"), self.theme.text, LARGE, "bold")
        return Appear(below(words, self.names[level], 0, "right" if level == "memory" else "left"))

    def trip(self, level: Level) -> Motion:
        running = Process(lambda share: self._run(level, share * self._waits[level]))
        return InTurn(Appear(self.loads[level]), running, Vanish(self.loads[level]), shares=(1, 14, 1))

    @cached_property
    def piles(self) -> dict[Level, VGroup]:
        """For each racer, its deliveries and their count."""
        count = self.text.number
        return {
            level: VGroup(
                rects([], self.theme.link),
                count(0).resize(FIGURE).at(self._pile(level).at(0, 0.5, -TIGHT), "right"),
            )
            for level in RACERS
        }

    @cached_property
    def heading(self) -> Label:
        return above(self.text.name("delivered", self.theme.link), self._pile("shared"), TIGHT, "right")

    def race(self) -> Motion:
        total, most = (
            self.data.race_cycles,
            int(self.data.race_cycles / min(map(self._waits.__getitem__, RACERS))),
        )
        places = {level: self._from_the_lanes(self._pile(level), most) for level in RACERS}

        def run(progress: float) -> None:
            for level, (pile, count) in self.piles.items():
                self._run(level, total * progress)
                done = math.floor(total * progress / self._waits[level] + 1e-9)
                pile.set_curves(rects_curves(places[level][:done], 2))
                count.set_text(str(done))

        return Schedule((0, 0.05, Appear(self.loads.values())), (0, 1, Process(run)))

    @cached_property
    def tile(self) -> VGroup:
        place = Box.around(self.memory.box.center, 72, 72)
        return layer(VGroup(rects(place.grid(3, 3, 4), self.theme.text, radius=3)), IN_FLIGHT)

    def bring_tile(self) -> Motion:
        near, (_, y) = self.stores["shared"].box.center, self.memory.box.center
        return InTurn(Grow(self.tile), Glide(self.tile, near, via=[(near[0], y)]), shares=(1, 5))

    def reuse_tile(self) -> Motion:
        lane = rects(
            Box.around((_LANES.center[0], box_of(self.tile).center[1]), 50, 50).grid(3, 3, 4), self.theme.text
        )
        return InTurn(*(Send(self.tile, lane, absorb=True) for _ in range(_REUSES)))

    def mark_longest(self) -> Motion:
        return Recolor(self.road, stroke=self.theme.link)

    def stream(self) -> Motion:
        return Flow([self._way("memory")[::-1]], self.theme.link, spacing=90, radius=13)

    def small_copy(self) -> Motion:
        frames = [self.lanes.frame, *(store.frame for store in self.stores.values())]
        self.copy = fit(VGroup(*(frame.copy() for frame in frames)), _CORNER, "right")
        return Send(frames, self.copy)

    def _way(self, level: Level) -> list[Point]:
        row = self._rows[level]
        return [row.at(0, 0.5), row.at(self._waits[level] / self._waits["memory"], 0.5)]

    def _name(self, level: Level) -> Label:
        store = self.stores[level]
        name = self.text.name(f"level_{level}", store.tone)
        if level == "memory":  # It has no room beyond it, so its words hang under its road.
            return name.at(store.box.at(0, 0.5, -NEAR, 36), "right")
        return name.at(store.box.at(1, 0.5, NEAR, -NEAR), "left")

    def _from_the_lanes(self, pile: Box, count: int) -> list[Box]:
        """A pile's cells in the order of filling: the middle row first, from the right."""
        return sorted(
            pile.packed(count, 4),
            key=lambda cell: (round(abs(cell.center[1] - pile.center[1] - 1)), -cell.left),
        )

    def _pile(self, level: Level) -> Box:
        return Box.around((_TALLY.right - 110, self._rows[level].center[1]), 190, 140)

    def _run(self, level: Level, cycles: float) -> None:
        self.cycles, (home, store) = cycles, self._way(level)
        center_on(self.loads[level], between(home, store, 1 - abs(2 * (cycles / self._waits[level] % 1) - 1)))
