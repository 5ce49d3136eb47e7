"""Packets that stay in their pipe between moves, so that a held picture still shows the traffic."""

from collections.abc import Callable, Sequence

import numpy as np

from gpuscenes.geometry import Point, Route
from gpuscenes.motion.base import Motion, StageLike
from gpuscenes.parts.shapes import Shape, dot_curves

_SPEED = 36
"""In radii a second."""


class Packets(Shape):
    """`routes` says where they run just now. `spacing` is in radii."""

    def __init__(
        self, routes: Callable[[], Sequence[Sequence[Point]]], color: str, radius: float, spacing: float
    ) -> None:
        super().__init__(np.empty((0, 2)), color, width=0)
        self._routes, self._radius, self._spacing, self._laps = routes, radius, spacing, 0.0
        self.lay()

    def lay(self, laps: float | None = None) -> None:
        """Draw them on their routes. In one lap each packet takes the place of the one ahead."""
        self._laps = self._laps if laps is None else laps
        gap, curves = self._spacing * self._radius, [np.empty((0, 2))]
        for number, route in enumerate(map(Route, self._routes())):
            along = np.arange((self._laps + 0.3 + number * 0.382) % 1 * gap, route.length, gap)
            from_ends = np.minimum(along, route.length - along) / (2 * self._radius)
            curves.append(dot_curves(route.at(along), self._radius * np.minimum(1, from_ends)))
        self.set_curves(np.concatenate(curves))

    def flow(self) -> Motion:
        """They run whole laps, so they end as they began however long the move lasts."""
        return _Laps(self, _SPEED / self._spacing)


class _Laps(Motion):
    def __init__(self, packets: Packets, each_second: float) -> None:
        self._packets, self._each_second = packets, each_second

    def begin(self, floor: StageLike, seconds: float) -> None:
        self._laps = max(1, round(seconds * self._each_second))

    def update(self, progress: float) -> None:
        self._packets.lay(progress * self._laps % 1)
