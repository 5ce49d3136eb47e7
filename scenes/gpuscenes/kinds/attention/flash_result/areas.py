"""Bytes as areas: standard attention's squares against the tiled kernel's rereads."""

import numpy as np

from gpumodel.figure import Figure
from gpumodel.kernels.attention import AttentionCost
from gpumodel.printing import printed
from gpuscenes.kinds.attention.board import color_of, stretch, texture
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    InTurn,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    Swap,
    Together,
    Vanish,
    View,
    above,
    box_of,
    ease,
    rect,
    right_of,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import faint
from gpuscenes.theme import rgb


class Rereads(View[ResultData]):
    """Bytes as areas: standard attention's four squares, over the strips that the tiled kernel asks for."""

    def __init__(self, stage: Stage[ResultData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        standard = data.full.standard
        widest = max(standard.traffic, data.half_tile.tiled.traffic)
        self._side = min(300, (CONTENT.width - 330) * float(standard.scores / widest))
        self._per_byte = self._side / float(standard.scores)
        self._rows = [Box(row.left, row.bottom - 305, 0, self._side) for row in CONTENT.rows(2, 20)]
        thin = float(data.full.tiled.least_traffic) * self._per_byte
        self.needed = [
            rect(Box(row.left, row.top, thin, self._side), theme.off_chip, radius=0) for row in self._rows
        ]
        squares = Box(CONTENT.left + thin, self._rows[0].top, 4 * self._side, self._side)
        self.squares = [texture(place, theme) for place in squares.columns(4)]
        self.frames = [
            rect(square.box(), stroke=theme.background, width=4, radius=0) for square in self.squares
        ]
        self.standard_name = above(self.text.heading("four_squares", theme.on_chip), self._rows[0], 8, "left")
        self.standard_total = right_of(self._total(standard.traffic, theme.on_chip), squares)
        self.strips, self.tiled_name, self.tiled_total = self.strips_of(data.full)

    def _total(self, size: Figure, color: str) -> Label:
        return Label(printed(size.written("decimal"), "GB", 2), color, 54, "bold")

    def strips_of(self, cost: AttentionCost) -> tuple[Field, Label, Label]:
        """K and V, once for each tile of queries after the first."""
        count, color = 2 * (int(cost.tiled.query_tiles) - 1), color_of("K", self.theme)
        place = Box(
            box_of(self.needed[1]).right,
            self._rows[1].top,
            float(cost.tiled.rereads) * self._per_byte,
            self._side,
        )
        strips = Field(subdivide(place, 1, count, 0.25 * place.width / count), color)
        name = above(
            self.text.heading("rereads", color, times=cost.tiled.query_tiles), self._rows[1], 8, "left"
        )
        return strips, name, right_of(self._total(cost.tiled.traffic, color), place)

    def halve(self) -> tuple[Field, Label, Label]:
        self.halved = self.strips_of(self.data.half_tile)
        return self.halved

    def lay(self, strips: Field) -> Motion:
        colors = np.resize([rgb(color_of(letter, self.theme)) for letter in "KV"], (strips.count, 3))
        laid = Process(
            lambda done: strips.paint(
                np.column_stack([colors, np.arange(strips.count) < done * strips.count])
            )
        )
        return Schedule((0, 0.01, Appear(strips)), (0, 1, laid))

    def serve(self) -> Motion:
        """The cache takes the strips over, and the first read alone is left to main memory."""
        theme, place = self.theme, box_of(self.strips)
        self.cache = rect(place, faint(theme.background, 0.8), theme.text, width=3, radius=0)
        self.cache_name = self.text.heading("cached", width=max(400, place.width - 40))
        self.cache_name.at((place.left + max(place.width, 440) / 2, place.center[1]))
        self.rest = above(self.text.heading("least", theme.off_chip), self._rows[1], 8, "left")
        covering = Process(
            lambda done: stretch(self.cache, Box(place.left, place.top, place.width * done, place.height)),
            ease,
        )
        return InTurn(
            Vanish(self.tiled_total),
            Schedule((0, 0.1, Appear(self.cache)), (0, 1, covering)),
            Together(Swap(self.tiled_name, self.rest), Appear(self.cache_name)),
            shares=(1, 5, 2),
        )
