"""The lecture's route: a road past a working miniature of each part."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from gpumodel.hardware.gpu import Gpu
from gpuscenes.geometry import Box, Route
from gpuscenes.kinds.framing.route_stops import STOPS
from gpuscenes.motion.base import Motion, Process, Together, ease
from gpuscenes.motion.presence import Dim, Recolor
from gpuscenes.parts.label import LARGE, Label
from gpuscenes.parts.paint import IN_FLIGHT, layer, set_veil
from gpuscenes.parts.shapes import dot, dot_curves, line, line_curves
from gpuscenes.theme import Theme

_AHEAD = 0.45
_TURN = 60


class RouteMap(VGroup):
    """Two rows of stops, joined by a turn on the right. `below` is the room for words under each road."""

    def __init__(
        self, box: Box, gpu: Gpu, theme: Theme, word: Callable[[str], str], below: float = 80
    ) -> None:
        self._theme = theme
        upper, lower = (row.inset(50, 0).columns(len(STOPS) // 2, 90) for row in box.rows(2, 32))
        cells = [*upper, *lower[::-1]]
        self.places = [Box(cell.left, cell.top, cell.width, cell.height - below - 30) for cell in cells]
        self.stops = [
            make(place, gpu, theme) for make, place in zip(STOPS.values(), self.places, strict=True)
        ]
        self.spots = [cell.at(0.5, 1, dy=-below) for cell in cells]
        top, bottom, right = self.spots[0][1], self.spots[-1][1], box.right - _TURN
        angles = np.linspace(0, np.pi / 2, 12)
        bend = np.column_stack([np.sin(angles), 1 - np.cos(angles)]) * _TURN
        way = [
            (box.left, top),
            *np.add(bend, (right, top)),
            *np.add(bend[::-1] * (1, -1), (right, bottom)),
            self.spots[-1],
        ]
        self._road = road = Route(way)
        self._marks = [x - box.left if y == top else road.length - x + way[-1][0] for x, y in self.spots]
        self.road = line(way, theme.edge, 10)
        self.travelled = line(way[:1], theme.link, 10)
        self.traveller = layer(dot(way[0], 13, theme.text), IN_FLIGHT)
        self.stations = [dot(spot, 17, theme.background, theme.idle, width=5) for spot in self.spots]
        self.names = [
            Label(word(key), theme.secondary, LARGE, "bold", max_width=cell.width).at((x, y + 50))
            for key, cell, (x, y) in zip(STOPS, cells, self.spots, strict=True)
        ]
        set_veil(self.stops, _AHEAD)
        super().__init__(self.road, self.travelled, *self.stations, self.traveller, *self.stops, *self.names)

    def arrive(self, stop: int) -> Motion:
        """Travel on from the stop before, and light this one."""
        start, end = [0, *self._marks][stop : stop + 2]

        def travel(amount: float) -> None:
            reached = start + (end - start) * amount
            self.travelled.set_curves(line_curves(self._road.at([*np.arange(0, reached, 12), reached])))
            self.traveller.set_curves(dot_curves(self._road.at(reached), 13))

        return Together(
            Process(travel, ease),
            Dim(self.stops[stop], level=1),
            Recolor(self.stations[stop], stroke=self._theme.link),
            Recolor(self.names[stop], self._theme.text),
        )

    def run(self, stop: int) -> Motion:
        return Process(self.stops[stop].run)
