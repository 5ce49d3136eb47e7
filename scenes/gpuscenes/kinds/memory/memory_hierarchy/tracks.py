"""The levels again, each on a track whose length is its wait."""

from collections.abc import Mapping

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.hierarchy import Hierarchy, Lanes, Store
from gpuscenes.diagrams.levels import LEVELS, Level, PerLevel
from gpuscenes.geometry import Box, Point
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer, paint
from gpuscenes.parts.shapes import Shape, dashed, dot_curves, line
from gpuscenes.theme import Theme
from gpuscenes.widgets.chart import Axis, Chart

_LANES = Box(250, 170, 72, 690)
_GAP = 26
_SHORT = 150
_RIGHT = 1560
"""The furthest level ends here, which leaves room for its words."""


class Tracks:
    def __init__(self, row: Hierarchy, waits: PerLevel, theme: Theme) -> None:
        self._theme, self._waits = theme, waits
        rows = _LANES.rows([row.stores[level].box.height for level in LEVELS], _GAP)
        room = _RIGHT - max(place.height for place in rows) - _LANES.right
        scale = room / max(waits.of(level).value for level in LEVELS)
        shrink = rows[0].height / row.stores["registers"].box.height
        self.lanes = Lanes(_LANES, theme, pitch=24)
        self.stores: dict[Level, Store] = {}
        self.roads: dict[Level, Shape] = {}
        self.packets: dict[Level, Shape] = {}
        for level, place in zip(LEVELS, rows, strict=True):
            box = Box(_LANES.right + waits.of(level).value * scale, place.top, place.height, place.height)
            self.stores[level] = Store(box, level, theme, pitch=24 * shrink)
            self.roads[level] = layer(line(self.route(level), theme.tint(theme.link, 0.3), 14), BEHIND)
            self.packets[level] = layer(Shape(np.empty((0, 2)), width=4), IN_FLIGHT)

        span = Box(_LANES.right, _LANES.top, _RIGHT - _LANES.right, _LANES.height + 18)
        chart = Chart(span, Axis(0, span.width / scale), Axis(0, 1, ticks=()), theme)
        self.ticks = chart.x_ticks
        self.ruler = VGroup(line([span.at(0, 1), span.at(1, 1)], theme.idle, 2), *self.ticks)
        self.ruler_end = span.at(1, 1)
        feet = [store.box.at(0, 1) for level, store in self.stores.items() if waits.of(level).value]
        self.drops = [layer(dashed([(x, y), (x, span.bottom)], theme.idle), BEHIND - 1) for x, y in feet]

    def route(self, level: Level) -> list[Point]:
        """From the level to the lanes."""
        x, y = self.stores[level].box.at(0, 0.5)
        return [(x, y), (_LANES.right, y)]

    def show(self, cycles: Mapping[Level, float]) -> None:
        """A hollow request runs out and a solid number runs back, over and over, for this many cycles."""
        for level, elapsed in cycles.items():
            phase = elapsed / self._waits.of(level).value % 1
            (far, y), (near, _) = self.route(level)
            packet = self.packets[level]
            packet.set_curves(dot_curves((near + (far - near) * (1 - abs(1 - 2 * phase)), y), 14))
            # On a short track the change from hollow to solid would be a flicker.
            solid = phase >= 0.5 or far - near < _SHORT
            paint(packet, self._theme.link if solid else self._theme.background, self._theme.link)
