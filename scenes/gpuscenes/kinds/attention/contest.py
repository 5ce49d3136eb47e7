"""Standard attention against the tiled kernel: the memory that they need, and their outputs."""

from typing import Any

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.kinds.attention.board import Board, Tiling, color_of, stretch, texture
from gpuscenes.kinds.attention.sizes import TiledData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Glide,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Schedule,
    Stage,
    Together,
    Vanish,
    View,
    above,
    around,
    below,
    box_of,
    dashed,
    left_of,
    rect,
)
from gpuscenes.parts.shapes import line_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in
from gpuscenes.widgets.matrix import written


class Footprints(View[TiledData]):
    """Memory against length on linear axes, beside the matrices that take it up."""

    def __init__(self, stage: Stage[Any]) -> None:
        super().__init__(stage)
        theme, capacity = self.theme, gibibytes(self.gpu.memory.capacity)
        self._longest = int(self.data.full.standard.overflow_n)
        plot, aside = CONTENT.columns((2.2, 1), 30)
        x, y = (
            Axis(0, 1.35 * self._longest, self.word("tokens")),
            Axis(0, 1.12 * capacity, self.word("memory_axis")),
        )
        self.chart = chart = Chart(plot_in(plot), x, y, theme)
        self.ceiling = dashed([chart.point(0, capacity), chart.point(x.high, capacity)], theme.off_chip, 3)
        self.ceiling_name = above(
            self.text.name("capacity", theme.off_chip),
            Box.spanning([chart.point(x.high / 50, capacity)]),
            4,
            "left",
        )
        self._lengths = np.linspace(1, self._longest, 41).round()
        costs = [self.data.cost(int(n)) for n in self._lengths]
        self._sizes = [
            [gibibytes(cost.standard.footprint) for cost in costs],
            [gibibytes(cost.tiled.footprint) for cost in costs],
        ]
        self.curves = [
            chart.curve(self._lengths, sizes, color, 8)
            for sizes, color in zip(self._sizes, (theme.waste, theme.lanes), strict=True)
        ]
        self._corner = Box.around(aside.center, aside.width - 90, aside.width - 90)
        self.square = texture(self._corner, theme).field
        self.strips = [rect(self._corner, color_of(letter, theme)) for letter in "QKVO"]
        self.names = [
            left_of(
                self.text.heading("quadratic", theme.waste),
                Box.spanning([chart.point(0.72 * self._longest, 0.62 * capacity)]),
            ),
            above(
                self.text.heading("linear", theme.lanes),
                Box.spanning([chart.point(x.high, self._sizes[1][-1])]),
                20,
                "right",
            ),
        ]
        self.aside_names = [
            below(self.text.name("square_part", theme.waste), self._corner, 20),
            above(self.text.name("thin_part", theme.lanes), self._corner, 36),
        ]

    def grow(self) -> Motion:
        def show(progress: float) -> None:
            lengths = self._lengths * progress
            for curve, sizes in zip(self.curves, self._sizes, strict=True):
                curve.set_curves(
                    line_curves(self.chart.pixels(lengths, np.interp(lengths, self._lengths, sizes)))
                )
            side = max(1, self._corner.width * progress)
            square = Box(self._corner.left, self._corner.top, side, side)
            stretch(self.square, square)
            upright = [
                Box(x, square.top, 7, side) for x in (square.left - 19, square.right + 12, square.right + 31)
            ]
            for strip, place in zip(
                self.strips,
                (upright[0], Box(square.left, square.top - 19, side, 7), *upright[1:]),
                strict=True,
            ):
                stretch(strip, place)

        return Schedule(
            (0, 0.1, Appear(self.curves, self.square, self.strips)),
            (0, 1, Process(show)),
            (0.85, 1, Appear(self.names, self.aside_names)),
        )


def gibibytes(size: Figure) -> float:
    return float(size / Figure.of(1, "GiB"))


class Outputs(View[TiledData]):
    """Both ways work the example, and their outputs are then set side by side."""

    def __init__(self, stage: Stage[Any]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        heads, body, self._foot = CONTENT.rows((1, 8, 1))
        self._halves = body.columns(2, 120)
        self.boards = [Board(stage, data.inputs, data.standard, half, named=False) for half in self._halves]
        self.names = [
            self.text.heading(key, color).at((half.center[0], heads.center[1]))
            for key, color, half in zip(
                ("standard_name", "flash_name"), (theme.waste, theme.lanes), self._halves, strict=True
            )
        ]
        self.tiling = Tiling(self.boards[1], data.tiled.steps, theme)
        for board in self.boards:
            board.square.show(np.nan)
            board.o.show(np.nan)
        self.cast = VGroup(
            *self.names, *(board.rim for board in self.boards), self.boards[0].square, self.tiling
        )

    def work(self) -> Motion:
        return Together(self.boards[0].fill("SO"), self.tiling.sweep())

    def compare(self) -> Motion:
        """The outputs come to the middle, and the rest recedes."""
        middle = around(*self._halves)
        places = [
            Box.around((middle.center[0] + side * 260, middle.center[1]), 300, middle.height - 30)
            for side in (-1, 1)
        ]
        self.results = [board.o.part(box=place) for board, place in zip(self.boards, places, strict=True)]
        self.equals = Label("=", self.theme.text, 160, "bold").at(middle.center)
        self.difference = self.text.name("largest_gap", gap=written(self.data.difference, 6)).at(
            self._foot.center
        )
        rest = [[board.q, board.k, board.v, board.square] for board in self.boards]
        moving = Together(
            *(Morph(board.o, result) for board, result in zip(self.boards, self.results, strict=True)),
            *(
                Glide(name, (place.center[0], box_of(name).center[1]))
                for name, place in zip(self.names, places, strict=True)
            ),
        )
        return InTurn(
            Vanish(rest, self.tiling, self.tiling.crosses),
            moving,
            Appear(self.equals, self.difference),
            shares=(1, 2, 1),
        )
