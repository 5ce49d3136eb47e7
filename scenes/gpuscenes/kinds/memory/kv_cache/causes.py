"""The pictures beside the tanks: the chip that reads them, the heads that share keys, and a number's bits."""

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.feed import Feed
from gpuscenes.kinds.memory.kv_cache.data import CacheData
from gpuscenes.kinds.memory.kv_cache.tanks import ROOM
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    Flow,
    Motion,
    Process,
    Recolor,
    Schedule,
    Stage,
    Stagger,
    Swap,
    View,
    above,
    below,
    ease,
    rect,
)
from gpuscenes.parts.shapes import Shape, line_curves, rects, rects_curves

_SIDE = Box(CONTENT.left, ROOM.top, ROOM.left - CONTENT.left - 90, ROOM.height)
_CHIP_AND_PIPE = 7.4 / 10.4
"""The share of a `Feed` that is left of its memory, whose place the tanks take."""


class Reader(View[CacheData]):
    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        theme, batch, height = self.theme, self.data.parameters.batch, 240
        width = (ROOM.left - CONTENT.left - 9) / _CHIP_AND_PIPE
        self._feed = Feed(Box(CONTENT.left, ROOM.bottom - height, width, height), theme)
        self._feed.show(1, float(self.data.full.decode.share_of_peak))
        name = below(self.text.name("arithmetic", theme.lanes), self._feed.chip, NEAR)
        self.chip = VGroup(self._feed.chip, self._feed.pipe, name)
        tray = Box(CONTENT.left, ROOM.top + NEAR, 0.29 * width, ROOM.height - height - 2.5 * NEAR)
        self.tokens = rects(tray.packed(batch, 6), theme.text, radius=4)
        self.count = above(self.text.heading("tokens", count=batch), self.tokens, align="left")

    def flow(self) -> Motion:
        return self._feed.flow()

    def give(self) -> Motion:
        return Schedule((0, 0.8, Appear(self.tokens, offset=(0, 40))), (0.6, 1, Appear(self.count)))


class Heads(View[CacheData]):
    """Every head, on the left, is wired to the keys and values that it reads."""

    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        given, theme = self.data.parameters, self.theme
        left, _, self._right = _SIDE.columns((1, 4, 2))
        cells = left.rows(given.heads, min(4, left.height / given.heads / 3))
        self._starts = [cell.at(1, 0.5) for cell in cells]
        self._keys = self._right.rows(given.kv_heads, min(20, left.height / given.kv_heads / 3))
        self.wires = Shape(np.empty((0, 2)), stroke=theme.idle, width=2)
        self.heads = rects(cells, theme.lanes, radius=3)
        self.keys = Shape(np.empty((0, 2)), theme.control, width=0)
        self._show(0)
        self.name = above(self.text.name("heads", theme.lanes), _SIDE, align="left")
        self.count = self._counted(given.kv_heads)

    def _counted(self, count: int) -> VGroup:
        return VGroup(
            below(self.text.heading("kv_heads", self.theme.control, count=count), _SIDE, 14, "right")
        )

    def _show(self, merged: float) -> None:
        half = (self._keys[1].top - self._keys[0].top) / 2 * merged if merged else 0
        keys = [key.moved(dy=-half if n % 2 else half) for n, key in enumerate(self._keys)]
        group = len(self._starts) // len(keys)
        self._routes = [[keys[n // group].at(0, 0.5), start] for n, start in enumerate(self._starts)]
        self.keys.set_curves(rects_curves(keys))
        self.wires.set_curves(np.concatenate([line_curves(route) for route in self._routes]))

    def flow(self) -> Motion:
        return Flow(self._routes, self.theme.control, speed=130, spacing=110, radius=4)

    def merge(self) -> Motion:
        old, self.count = self.count, self._counted(self.data.fewer_kv_heads)
        return Schedule((0, 1, Process(self._show, ease)), (0.4, 0.9, Swap(old, self.count)))


class Bits(View[CacheData]):
    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        theme, self._place = self.theme, Box.around(_SIDE.center, _SIDE.width, _SIDE.width).inset(NEAR)
        self.cells = [
            rect(cell, theme.tint(theme.link, 0.3), theme.link, width=3, radius=10)
            for cell in self._place.packed(self.data.bits, 14)
        ]
        self.count = above(self.text.heading("bits", theme.link, count=self.data.bits), self._place, NEAR)

    def drop(self) -> Motion:
        kept, theme = self.data.narrow_bits, self.theme
        emptying = [Recolor(cell, theme.background, theme.edge) for cell in reversed(self.cells[kept:])]
        old, self.count = (
            self.count,
            above(self.text.heading("bits", self.theme.link, count=kept), self._place, NEAR),
        )
        return Schedule((0, 1, Stagger(emptying)), (0.4, 0.9, Swap(old, self.count)))
