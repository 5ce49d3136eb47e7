"""Every block of a head reads the same keys and values: a line for each read, until L2 merges them."""

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.kernels.attention import AttentionCost
from gpuscenes.diagrams.packets import Packets
from gpuscenes.kinds.attention.board import color_of, shaded
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    Motion,
    Point,
    Process,
    Schedule,
    Send,
    Stage,
    Together,
    View,
    above,
    ease,
    panel,
)
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, line_curves, rects

_MOST_LINES = 128
_BODY = CONTENT.rows((1, 10))[1]
_BLOCKS, _NEAR_SIDE, _CACHE, _FAR_SIDE, _MEMORY = _BODY.columns((2.4, 4, 2.6, 4, 3.4))


class Readers(View[ResultData]):
    def __init__(self, stage: Stage[ResultData], cost: AttentionCost) -> None:
        super().__init__(stage)
        theme, count = self.theme, min(_MOST_LINES, int(cost.tiled.query_tiles))
        places = _BLOCKS.inset(0, NEAR).rows(count, min(8, 220 / count))
        self._heights = [place.center[1] for place in places]
        self._open, self._merged = 1, 0.0
        self.blocks = VGroup(
            rects(places, theme.lanes, radius=2),
            above(
                self.text.heading("blocks", theme.lanes, count=cost.tiled.query_tiles), _BLOCKS, align="left"
            ),
        )
        self._stored, self._cached = self._strips(_MEMORY), self._strips(_CACHE)
        memory_name = above(self.text.heading("memory", theme.off_chip), _MEMORY)
        self._strip_names = [
            above(self.text.caption(key, color_of(letter, theme)), strip, 4)
            for key, letter, strip in zip(("keys", "values"), "KV", self._stored, strict=True)
        ]
        self.memory = VGroup(
            panel(_MEMORY, theme, theme.off_chip), *self._stored, memory_name, *self._strip_names
        )
        self.cache = VGroup(
            panel(_CACHE, theme, theme.on_chip), above(self.text.heading("l2", theme.on_chip), _CACHE)
        )
        self.lines = layer(
            Shape(np.empty((0, 2)), stroke=theme.tint(theme.link, 0.55), width=min(3, 192 / count)),
            BEHIND - 1,
        )
        self.packets = layer(Packets(self._routes, theme.link, 5, 40), BEHIND)
        self.reads = VGroup(self.lines, self.packets)
        self.counted = self._asked = cost.tiled.traffic.written("decimal")
        self._draw()

    def _strips(self, room: Box) -> list[VGroup]:
        inputs, places = (
            self.data.inputs,
            Box.around(room.center, 0.62 * room.width, 0.72 * room.height).columns(2, 0.2 * room.width),
        )
        return [
            shaded(place, values, letter, self.theme)
            for place, values, letter in zip(places, (inputs.k, inputs.v), "KV", strict=True)
        ]

    def _far_side(self, height: float) -> float:
        return height + (_BODY.center[1] - height) * self._merged

    def _routes(self) -> list[list[Point]]:
        """The near side of every read, and its far side too until they have merged into one."""
        heights = self._heights[: self._open]
        if not self._merged:
            return [[(_MEMORY.left, y), (_BLOCKS.right, y)] for y in heights]
        far = heights if self._merged < 1 else heights[:1]
        return [
            *([(_CACHE.left, y), (_BLOCKS.right, y)] for y in heights),
            *([(_MEMORY.left, self._far_side(y)), (_CACHE.right, self._far_side(y))] for y in far),
        ]

    def _draw(self) -> None:
        self.lines.set_curves(np.concatenate([line_curves(route) for route in self._routes()]))
        self.packets.lay()

    def ask(self) -> Motion:
        """One block after another opens a line of its own to main memory."""

        def show(amount: float) -> None:
            self._open = max(1, round(amount * len(self._heights)))
            self.counted = self._asked * (self._open / len(self._heights))
            self._draw()

        return Together(Process(show, ease), self.packets.flow(), Schedule((0, 0.1, Appear(self.reads))))

    def keep_a_copy(self) -> Motion:
        return Together(
            Schedule((0, 0.4, Appear(self.cache)), (0.3, 1, Send(self._stored, self._cached))),
            self.packets.flow(),
        )

    def merge(self, left: Figure) -> Motion:
        """Beyond the cache the lines close up into one, and only `left` still comes from main memory."""

        def show(amount: float) -> None:
            self._merged, self.counted = amount, self._asked + (left - self._asked) * amount
            self._draw()

        return Together(Process(show, ease), self.packets.flow())
