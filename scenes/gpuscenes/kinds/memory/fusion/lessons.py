"""The three lessons about memory, as three repairs to one pipe."""

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.hierarchy import Lanes, Store
from gpuscenes.diagrams.pipe import Pipe
from gpuscenes.kinds.memory.fusion.data import OPERATIONS, FusionData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Morph,
    Motion,
    Process,
    Schedule,
    Stage,
    Vanish,
    View,
    arrow,
    ease,
)
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import rects, rects_curves

_MACHINE, _NAMES = CONTENT.inset(0, NEAR).rows((7, 1), NEAR)
_LANES, _BETWEEN, _WAYS, _MEMORY = _MACHINE.columns((1.2, 8, 1.1, 1.2))
_BORE = _BETWEEN.inset(0, 40)
_ROOM = _BORE.inset(20, 10)
_TRIPS, _SECTORS, _FLOATS = 2 * len(OPERATIONS), 4, 8
_REPAIRS = {"lesson_full": (0.24, 0.42), "lesson_wanted": (0.47, 0.66), "lesson_once": (0.72, 0.9)}
_THIN = 0.2


class Lessons(View[FusionData]):
    """The pipe starts nearly empty, with one wanted float to a sector, and a band for each trip."""

    def __init__(self, stage: Stage[FusionData]) -> None:
        super().__init__(stage)
        theme = self.theme
        lanes = Lanes(_LANES, theme)
        lanes.light(0.1)
        self.machine = VGroup(lanes, Pipe(_BORE, 1, theme), Store(_MEMORY, "memory", theme))
        self.useful, self.wasted = (
            layer(rects([], ink), IN_FLIGHT) for ink in (theme.lanes, theme.tint(theme.waste, 0.55))
        )
        self.ways = self._arrows(_TRIPS, 8)
        self.names = [
            self.text.figure(key, width=room.width).at(room.center)
            for key, room in zip(_REPAIRS, _NAMES.columns(3), strict=True)
        ]
        self._show(0)

    def recall(self) -> Motion:
        start, stop = _REPAIRS["lesson_once"]
        first, *between, last = self.ways
        named = (
            (at, at + 0.06, Appear(name)) for (at, _), name in zip(_REPAIRS.values(), self.names, strict=True)
        )
        return Schedule(
            (0, 1, Process(self._show)),
            *named,
            (start, start + 0.08, Vanish(between)),
            (start, stop, Morph([first, last], self._arrows(2, 18))),
        )

    def _arrows(self, count: int, width: float) -> list[VGroup]:
        bands = Box(_WAYS.left, _ROOM.top, _WAYS.width, _ROOM.height).inset(TIGHT, 0).rows(count)
        return [
            arrow([band.at(1 - n % 2, 0.5), band.at(n % 2, 0.5)], self.theme.link, width)
            for n, band in enumerate(bands)
        ]

    def _show(self, progress: float) -> None:
        full, wanted, once = (
            ease(float(np.clip((progress - a) / (b - a), 0, 1))) for a, b in _REPAIRS.values()
        )
        deepest = _TRIPS // 2
        depths = np.array([1 + (deepest - 1) * once, *[1 - once] * (_TRIPS - 2), 1 + (deepest - 1) * once])
        trip, level, sector, number = np.mgrid[:_TRIPS, :deepest, : _SECTORS + 1, :_FLOATS].reshape(4, -1)
        pitch, height = _ROOM.width / _SECTORS / (_FLOATS + 1), _ROOM.height / _TRIPS
        slid = (sector + (trip + level) * 0.37 + (2 * (trip % 2) - 1) * _SECTORS * progress) % (
            _SECTORS + 1
        ) - 1
        left, right = (
            np.clip(_ROOM.left + (slid * (_FLOATS + 1) + number + edge) * pitch, _ROOM.left, _ROOM.right)
            for edge in (0.08, 0.92)
        )
        tall = np.clip(depths[trip] - level, 0, 1) * height
        top = _ROOM.top + ((np.cumsum(depths) - depths)[trip] + level) * height + 0.2 * tall
        places = np.column_stack([left, top, right - left, 0.6 * tall])
        there = (
            (right > left) & (tall > 1) & ((0.618 * (sector + 3 * trip)) % 1 <= _THIN + (1 - _THIN) * full)
        )
        used = number <= wanted * (_FLOATS - 1)
        for shape, chosen in ((self.useful, used), (self.wasted, ~used)):
            shape.set_curves(rects_curves(places[there & chosen], 0))
