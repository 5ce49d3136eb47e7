"""The way from main memory to the lanes as a pipe, with a counted number of packets in it."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array, Box
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dot_curves, rect, rect_curves
from gpuscenes.theme import Theme

_COLLAR = 16
_GOLDEN = (math.sqrt(5) - 1) / 2


class Pipe(VGroup):
    """Holds `count` packets when full. They run from right to left, as the hierarchy is drawn."""

    def __init__(self, box: Box, count: int, theme: Theme) -> None:
        self.box, self._count = box, count
        self.wall = layer(rect(box, theme.tint(theme.link, 0.1), theme.link, width=3, radius=0), BEHIND)
        self.collars = [rect(box, theme.tint(theme.link, 0.45), theme.link) for _ in range(2)]
        self.packets = layer(Shape(np.empty((0, 2)), theme.link, width=0), IN_FLIGHT)
        self._room = room = box.inset(_COLLAR, 8)
        rows = max(1, round(math.sqrt(count * room.height / room.width)))
        index = np.arange(count)
        place, row = np.divmod(index, rows)
        self._phases = (place + row % 2 / 2) / np.bincount(row)[row]
        self._heights = room.top + (row + 0.5) * room.height / rows
        self.radius = min(14, 0.3 * room.height / rows, 0.3 * room.width * rows / count)
        # Any share of the packets, taken in this order, is spread evenly along the pipe.
        self._ranks = np.argsort(np.argsort((place * _GOLDEN + row * math.sqrt(2)) % 1))
        self.open_to(box.height)
        super().__init__(self.wall, *self.collars, self.packets)

    def open_to(self, height: float) -> None:
        bore = Box.around(self.box.center, self.box.width, height)
        self.wall.set_curves(rect_curves(bore, 0))
        for side, collar in enumerate(self.collars):
            place = Box.around(bore.at(side, 0.5, dx=_COLLAR * (0.5 - side)), _COLLAR, height + 28)
            collar.set_curves(rect_curves(place, 5))

    def packet_curves(self, trips: float, low: float = 0, high: float = 1) -> Array:
        """The packets between two shares of a full load, `trips` crossings after the pipe was empty."""
        travelled = trips - self._phases
        ranks = self._ranks + 0.5
        chosen = (travelled > 0) & (ranks >= low * self._count) & (ranks < high * self._count)
        along = travelled[chosen] % 1 * self._room.width
        from_ends = np.minimum(along, self._room.width - along) / self.radius
        centers = np.column_stack([self._room.right - along, self._heights[chosen]])
        return dot_curves(centers, self.radius * np.clip(from_ends, 0.2, 1))

    def run(self, trips: float, share: float = 1) -> None:
        self.packets.set_curves(self.packet_curves(trips, high=share))
