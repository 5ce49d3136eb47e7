"""Why a batch helps the weights and not the KV cache: what its requests read, drawn under the roof."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.packets import Packets
from gpuscenes.geometry import Array
from gpuscenes.kinds.performance.roofline.data import RooflineData
from gpuscenes.kinds.performance.roofline.roofs import INDOORS
from gpuscenes.kit import NEAR, Box, Label, Motion, Point, Stage, Swap, View, below
from gpuscenes.parts.field import subdivide
from gpuscenes.parts.shapes import Shape, rects_curves
from gpuscenes.widgets.matrix import Matrix

_NAME_ROOM, _WEIGHTS, _MOST_STREAMS = 54, 12, 8


class Requests(View[RooflineData]):
    """A square for each request on the left, and on the right what they fetch from memory."""

    def __init__(self, stage: Stage[RooflineData], color: str) -> None:
        super().__init__(stage)
        theme, side = self.theme, INDOORS.height - _NAME_ROOM
        room = INDOORS.inset(NEAR, 0)
        self._own, self._read = (Box(left, room.top, side, side) for left in (room.left, room.right - side))
        self._streams, self._private = 1, False
        self.squares, self.caches = Shape(np.empty((0, 2)), color), Shape(np.empty((0, 2)), theme.link)
        self.weights = Matrix(
            self._read, np.random.default_rng(0).random((_WEIGHTS,) * 2), theme.off_chip, theme
        )
        self.packets = Packets(self._routes, theme.link, 7, 5)
        self.name, self._shared = (
            self._name("requests_name", color, self._own),
            self._name("weights", theme.off_chip, self._read),
        )
        self.cast = VGroup(self.squares, self.name, self.weights, self._shared, self.packets)
        self.show(1)

    def _name(self, key: str, color: str, box: Box) -> Label:
        return below(self.text.name(key, color), box, 4)

    def _routes(self) -> list[list[Point]]:
        between = Box.spanning([self._own.at(1, 0), self._read.at(0, 1)])
        return [[lane.at(1, 0.5), lane.at(0, 0.5)] for lane in between.rows(self._streams)]

    def _cells(self, box: Box, count: int) -> Array:
        across = math.ceil(math.sqrt(count))
        room = box.inset(box.width * 0.3 / across)
        return rects_curves(subdivide(room, across, across, 0.2 * room.width / across)[:count], 0)

    def show(self, count: int) -> None:
        """Shared weights take one stream however many read them. Private caches take one each."""
        self.squares.set_curves(self._cells(self._own, count))
        self.caches.set_curves(self._cells(self._read, count))
        self._streams = min(_MOST_STREAMS, math.ceil(math.sqrt(count))) if self._private else 1
        self.packets.lay()

    def read_caches(self) -> Motion:
        self._private = True
        self.cache_name = self._name("own_cache", self.theme.link, self._read)
        self.show(1)
        return Swap([self.weights, self._shared], [self.caches, self.cache_name])
