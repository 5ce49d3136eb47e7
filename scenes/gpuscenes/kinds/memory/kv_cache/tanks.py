"""Each card's memory as a tank, filled in proportion: the weights below, and a column for each request."""

import math
from dataclasses import astuple, dataclass, replace

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure, Operand
from gpumodel.kernels.llm import Llm
from gpumodel.printing import printed
from gpuscenes.geometry import Array
from gpuscenes.kinds.memory.kv_cache.data import CacheData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Draw,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    Swap,
    Vanish,
    View,
    arrow,
    below,
    box_of,
    dashed,
    ease,
    left_of,
    rect,
)
from gpuscenes.parts.field import subdivide
from gpuscenes.parts.paint import BEHIND, CLEAR, faint, layer
from gpuscenes.parts.shapes import Shape, rects_curves

ROOM = Box(CONTENT.left + 560, CONTENT.top + 170, 880, CONTENT.height - 235)
"""The tanks up to their brims. What overflows goes above, and the other pictures to the left."""
COUNTED = 0.85
"""The share of a move in which a hero counts."""
_RIM = 5
_READINGS_APART = 120
_BLOCKS = 8


@dataclass(frozen=True)
class Level:
    """`weights` and `cache` are the whole batch's bytes. `doubled` runs to 1 as the cards double."""

    weights: float
    cache: float
    capacity: float
    tokens: float
    requests: float
    doubled: float = 0

    def towards(self, other: "Level", share: float) -> "Level":
        return Level(
            *(a * (1 - share) + b * share for a, b in zip(astuple(self), astuple(other), strict=True))
        )


class Tanks(View[CacheData]):
    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        theme, given = self.theme, self.data.parameters
        self._cards, self._batch = given.gpus, given.batch
        self._block = 2 ** round(math.log2(float(self.data.most_tokens) / _BLOCKS))
        empty = np.empty((0, 2))
        self.walls = layer(Shape(empty, theme.panel, theme.off_chip, 3), BEHIND)
        self.slab = Shape(empty, theme.tint(theme.off_chip, 0.8), width=0)
        self.columns = Shape(empty, theme.tint(theme.control, 0.8), width=0)
        self.spill = Shape(empty, theme.waste, width=0)
        self.readings = [self._reading("weights", theme.off_chip), self._reading("cache", theme.control)]
        self.caption = self._caption(self._cards, self.data.opening, ROOM)
        self._planned = replace(self._level_of(self.data.opening, self.data.opening_tokens), requests=1)
        self.show(self._planned)

    def _caption(self, cards: int, model: Llm, tanks: Box) -> Label:
        return below(
            self.text.name("memory", cards=cards, size=model.capacity.written("decimal")), tanks, NEAR
        )

    def _reading(self, key: str, color: str) -> VGroup:
        return VGroup(self.text.name(key, color), Label("", color, 54, "bold", tabular=True))

    def _level_of(self, model: Llm, tokens: Operand) -> Level:
        sizes = model.weights, model.kv_cache, model.capacity, tokens
        weights, cache, capacity, length = map(float, sizes)
        return Level(weights, cache, capacity, length, self._batch)

    def _insides(self, doubled: float) -> Array:
        """Left and width of each tank. New ones open out on the right, as the old ones slide left."""
        left = ROOM.left + (CONTENT.left - ROOM.left) * doubled
        shares = np.repeat([1, doubled], self._cards)[: self._cards * (1 + (doubled > 0))]
        gap = 2 * _RIM + 30 / math.sqrt(self._cards) / (1 + self._cards // 8)
        pitches = shares * (ROOM.right - left + gap) / shares.sum()
        spans = np.column_stack([left + np.cumsum(pitches) - pitches, pitches - gap])
        return spans[spans[:, 1] > 2]

    def doubled(self) -> list[Box]:
        """The tanks, once there are twice as many."""
        return [Box(*box) for box in self._band(self._insides(1), 0, 1)]

    def _band(self, spans: Array, low: float, high: float) -> Array:
        """A rectangle in each span, between these shares of the capacity."""
        down = np.tile([ROOM.bottom - high * ROOM.height, (high - low) * ROOM.height], (len(spans), 1))
        return np.column_stack([spans[:, 0], down[:, 0], spans[:, 1], down[:, 1]])

    def _cells(self, level: Level, tanks: Array, low: float, high: float) -> Array:
        """The requests' blocks of tokens, cut to these shares of the capacity."""
        pitch = tanks[:, 1:] / self._batch
        present = np.arange(math.floor(level.requests))
        gaps = np.where(pitch > 3, np.minimum(3, pitch / 4), 0)
        lefts, widths = np.broadcast_arrays(tanks[:, :1] + pitch * present + gaps / 2, pitch - gaps)
        spans = np.column_stack([lefts.ravel(), widths.ravel()])
        floor, depth = level.weights / level.capacity, level.cache / level.capacity
        step = depth * self._block / level.tokens
        step *= 2 ** max(0, math.ceil(math.log2(30 / ROOM.height / step)))
        bands = [np.empty((0, 4))]
        for start in np.arange(floor, floor + depth, step):
            bottom, top = (
                max(low, start + min(2.5 / ROOM.height, depth / 3)),
                min(high, start + step, floor + depth),
            )
            if top > bottom:
                bands.append(self._band(spans, bottom, top))
        return np.concatenate(bands)

    def show(self, level: Level) -> None:
        self.level = level
        tanks = self._insides(level.doubled)
        floor, depth = level.weights / level.capacity, level.cache / level.capacity
        self.walls.set_curves(rects_curves([Box(*box).inset(-_RIM) for box in self._band(tanks, 0, 1)], 8))
        self.slab.set_curves(
            rects_curves(subdivide(self._band(tanks, 0, floor), 4, 1, min(2, 50 * floor)), 0)
        )
        self.columns.set_curves(rects_curves(self._cells(level, tanks, 0, 1), 0))
        self.spill.set_curves(
            rects_curves(self._cells(level, tanks, 1 + 2 * _RIM / ROOM.height, math.inf), 0)
        )
        lower = ROOM.bottom - max(50, floor / 2 * ROOM.height)
        upper = min(lower - _READINGS_APART, ROOM.bottom - (floor + depth / 2) * ROOM.height)
        sizes = level.weights, level.cache * math.floor(level.requests) / self._batch
        for (name, number), y, size in zip(self.readings, (lower, upper), sizes, strict=True):
            name.at((ROOM.right + 36, y - 28), "left")
            number.set_text(printed(Figure.of(size, "B"))).at((ROOM.right + 36, y + 26), "left")

    @property
    def surface(self) -> float:
        """The height in the frame that the contents will have reached, after the moves so far."""
        return (
            ROOM.bottom - (self._planned.weights + self._planned.cache) / self._planned.capacity * ROOM.height
        )

    def _move_to(self, level: Level) -> Motion:
        start, self._planned = self._planned, level
        return Process(lambda share: self.show(start.towards(level, share)), ease)

    def admit_all(self) -> Motion:
        return self._move_to(replace(self._planned, requests=self._batch))

    def hold(self, model: Llm, tokens: Operand) -> Motion:
        return self._move_to(replace(self._level_of(model, tokens), doubled=self._planned.doubled))

    def double(self, model: Llm) -> Motion:
        whole = Box(CONTENT.left, ROOM.top, ROOM.right - CONTENT.left, ROOM.height)
        old, self.caption = self.caption, self._caption(2 * self._cards, model, whole)
        moving = self._move_to(replace(self._level_of(model, self._planned.tokens), doubled=1))
        return Schedule((0, 1, moving), (0.2, 0.8, Swap(old, self.caption)))

    def point_out_one(self) -> VGroup:
        color, tip = self.theme.control, box_of(self.columns).at(0, 0.5, dx=-TIGHT)
        pointer = arrow([(tip[0] - APART, tip[1]), tip], color, 4)
        return VGroup(pointer, left_of(self.text.heading("one_request", color), pointer, TIGHT))

    def former_level(self) -> Shape:
        return dashed([(ROOM.left, self.surface), (ROOM.right, self.surface)], self.theme.text, 3, 14, 12)

    def scan(self) -> Motion:
        """A read passes up through all that is held."""
        top, theme, tanks = self.surface, self.theme, self._insides(self._planned.doubled)
        shade = layer(rect(ROOM, faint(theme.link, 0.45), CLEAR), 1)

        def show(share: float) -> None:
            shade.set_curves(rects_curves(self._band(tanks, 0, (ROOM.bottom - top) / ROOM.height * share), 0))

        return Schedule((0, 0.02, Appear(shade)), (0, COUNTED, Process(show, ease)), (0.92, 1, Vanish(shade)))

    def open(self) -> Motion:
        return Schedule((0, 0.6, Draw(self.walls)), (0.3, 1, Appear(self.slab, self.caption, self.readings)))
