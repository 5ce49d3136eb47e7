"""Links between devices: a bundle of countable strands, and a band whose width is its bandwidth."""

from collections.abc import Sequence

import numpy as np

from gpuscenes.geometry import Point, Route
from gpuscenes.motion.base import Motion, StageLike
from gpuscenes.motion.travel import Flow
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dot_curves, line_curves, polygon_curves
from gpuscenes.theme import Theme

_STREAM_PITCH = 18
_PACKET_SPACING = 44
_WIDEST_PACKET_SPACING = 130


def side_by_side(way: Sequence[Point], count: int, width: float) -> list[list[Point]]:
    """`count` parallel ways, each in the middle of its share of a band along `way`."""
    return [_beside(way, width * ((number + 0.5) / count - 0.5)) for number in range(count)]


def _beside(way: Sequence[Point], distance: float) -> list[Point]:
    points = np.array(way, float)
    legs = np.diff(points, axis=0)
    normals = legs[:, ::-1] * (-1, 1) / np.linalg.norm(legs, axis=1, keepdims=True)
    before, after = np.vstack([normals[:1], normals]), np.vstack([normals, normals[-1:]])
    mitres = (before + after) / (1 + (before * after).sum(axis=1, keepdims=True))
    return [(x, y) for x, y in (points + mitres * distance).tolist()]


class Bundle(Shape):
    """One line for each of `ways`."""

    def __init__(self, ways: Sequence[Sequence[Point]], color: str, width: float) -> None:
        super().__init__(np.concatenate([line_curves(way) for way in ways]), stroke=color, width=width)
        self.ways = [list(way) for way in ways]
        layer(self, BEHIND)


class Packets(Shape):
    """Packets along `ways`. Unlike those of a `Flow`, they are still there when a move ends."""

    def __init__(self, ways: Sequence[Sequence[Point]], color: str, spacing: float, radius: float) -> None:
        super().__init__(np.empty((0, 2)), color, width=0)
        self._routes, self.spacing, self._radius = [Route(way) for way in ways], spacing, radius
        layer(self, IN_FLIGHT)
        self.advance(0)

    def advance(self, spacings: float) -> None:
        curves = []
        for number, route in enumerate(self._routes):
            along = np.arange((spacings + number * 0.382) % 1 * self.spacing, route.length, self.spacing)
            from_ends = np.minimum(along, route.length - along) / (2 * self._radius)
            curves.append(dot_curves(route.at(along), self._radius * np.minimum(1, from_ends)))
        self.set_curves(np.concatenate(curves))

    def run(self, speed: float = 260) -> Motion:
        """Come on, and travel at about `speed` pixels a second."""
        return _Run(self, speed)


class _Run(Motion):
    def __init__(self, packets: Packets, speed: float) -> None:
        self._packets, self._speed = packets, speed

    def begin(self, floor: StageLike, seconds: float) -> None:
        floor.put(self._packets)
        # A whole number of spacings leaves them where they began, however long the move.
        self._spacings = max(1, round(seconds * self._speed / self._packets.spacing))

    def update(self, progress: float) -> None:
        self._packets.advance(progress * self._spacings % 1)


class Band(Shape):
    """A pipe, `girth` pixels wide, along `way`. Its packets are as many as its girth allows."""

    def __init__(self, way: Sequence[Point], girth: float, theme: Theme) -> None:
        outline = [*_beside(way, girth / 2), *_beside(way, -girth / 2)[::-1]]
        # A thin pipe must be brighter to be seen at all.
        strength = float(np.interp(girth, (2, 40), (0.9, 0.3)))
        super().__init__(polygon_curves(outline), theme.tint(theme.link, strength), width=0)
        self._way, self._girth, self._color = list(way), girth, theme.link
        layer(self, BEHIND)

    def flow(self, *, back: bool = False, share: float = 1, color: str | None = None) -> Flow:
        """`share` is how much of the pipe's bandwidth is in use."""
        ways, spacing = self._streams(back, share)
        return Flow(ways, color or self._color, spacing=spacing, radius=5.5)

    def packets(self, *, back: bool = False, color: str | None = None) -> Packets:
        """Those of the pipe at its full bandwidth."""
        ways, spacing = self._streams(back, 1)
        return Packets(ways, color or self._color, spacing, 5.5)

    def _streams(self, back: bool, share: float) -> tuple[list[list[Point]], float]:
        carried = self._girth * share
        streams = max(1, round(carried / _STREAM_PITCH))
        spacing = min(_WIDEST_PACKET_SPACING, _PACKET_SPACING * streams * _STREAM_PITCH / carried)
        return side_by_side(self._way[::-1] if back else self._way, streams, self._girth), spacing
