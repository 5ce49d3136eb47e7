"""The pictures beside the tanks: their reader, heads that share keys, bits, and more chips."""

from itertools import pairwise

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpuscenes.diagrams.feed import Feed
from gpuscenes.kinds.memory.kv_cache.data import CacheData
from gpuscenes.kinds.memory.kv_cache.tanks import ROOM
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    Flow,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    Stagger,
    Swap,
    Things,
    View,
    above,
    below,
    ease,
    line,
    panel,
    rect,
    right_of,
)
from gpuscenes.parts.shapes import Shape, line_curves, rects, rects_curves

_SIDE = Box(CONTENT.left, ROOM.top, ROOM.left - CONTENT.left - 90, ROOM.height)
_SAMPLES, _STEPS = np.array([0.3164, -0.0737, 0.1592, -0.4258], np.float32), 128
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
    """Made-up weights, each over its bits: first as BF16, then as a whole number of steps of 1/128."""

    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        self._rows = _SIDE.rows(len(_SAMPLES), NEAR)
        patterns = _SAMPLES.view(np.uint32) >> 16
        self.numbers = self._numbers((patterns << 16).view(np.float32), patterns, self.data.bits)
        self.name = below(self.text.heading("quantisation", self.theme.text), _SIDE, 14)

    def _bit(self, cell: Box, digit: str) -> Shape:
        theme = self.theme
        fill = {"1": theme.link, "0": theme.tint(theme.link, 0.2)}.get(digit, theme.background)
        return rect(cell, fill, theme.edge if digit == " " else theme.link, radius=3)

    def _numbers(self, values: ArrayLike, patterns: ArrayLike, bits: int) -> list[Things]:
        theme = self.theme
        drawn: list[Things] = [above(self.text.heading("bits", theme.link, count=bits), _SIDE, 14)]
        for row, value, pattern in zip(self._rows, np.ravel(values), np.ravel(patterns), strict=True):
            top, bottom = row.rows((3, 2), 6)
            cells = zip(
                bottom.columns(self.data.bits, 4), f"{pattern:0{bits}b}".ljust(self.data.bits), strict=True
            )
            drawn += [
                Label(f"{value:.4f}".replace("-", "−"), theme.text, 50, "bold").at(top.center),
                [self._bit(cell, digit) for cell, digit in cells],
            ]
        return drawn

    def drop(self) -> Motion:
        steps = np.round(_SAMPLES * _STEPS).astype(int)
        old, self.numbers = self.numbers, self._numbers(steps / _STEPS, steps % 256, self.data.narrow_bits)
        return Stagger((Swap(*pair) for pair in zip(old, self.numbers, strict=True)), 0.3)


class Chips(View[CacheData]):
    """One over each tank, with a pipe of its own, and links between neighbours."""

    def __init__(self, stage: Stage[CacheData], tanks: list[Box]) -> None:
        super().__init__(stage)
        theme = self.theme
        chips = [Box.around(tank.at(0.5, 0, dy=-86), min(300, 0.7 * tank.width), 64) for tank in tanks]
        self._pipes = [Box(c.center[0] - c.width / 5, c.bottom, c.width / 2.5, 49) for c in chips]
        self._links = [[a.at(1, 0.5), b.at(0, 0.5)] for a, b in pairwise(chips)]
        self.links = [line(link, theme.idle, 4) for link in self._links]
        self.pipes = [panel(pipe, theme, theme.link, radius=0) for pipe in self._pipes]
        self.chips = [panel(chip, theme, theme.lanes) for chip in chips]
        units = [unit for chip in chips for unit in chip.inset(10).grid(2, max(1, int(chip.width / 32)), 4)]
        self.units = rects(units, theme.tint(theme.lanes, 0.5), radius=3)
        last = Box(ROOM.right, chips[-1].top, 1, chips[-1].height)
        place = above if len(chips) == 2 else right_of
        near = Box.spanning(self._links[0]) if len(chips) == 2 else last
        self._name = place(self.text.name("swap", theme.link), near, 14)

    def flow(self) -> Motion:
        lanes = [lane for pipe in self._pipes for lane in pipe.columns(max(1, int(pipe.width / 28)))]
        return Flow(
            [[lane.at(0.5, 1), lane.at(0.5, 0)] for lane in lanes],
            self.theme.link,
            speed=130,
            spacing=26,
            radius=5,
        )

    def swap(self) -> Motion:
        there = [[(x, y - 6) for x, y in link] for link in self._links]
        back = [[(x, y + 6) for x, y in reversed(link)] for link in self._links]
        return Schedule((0, 0.2, Appear(self._name)), (0, 1, Flow(there + back, self.theme.link, radius=5)))
