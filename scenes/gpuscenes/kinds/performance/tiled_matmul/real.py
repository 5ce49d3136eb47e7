"""The tile at a real size: what it gains, and how its neighbours share the cache."""

import numpy as np
from manim import VGroup

from gpumodel.kernels.tiling import Tiling
from gpumodel.printing import printed
from gpuscenes.kinds.performance.tiled_matmul.data import LARGEST_TILE, TiledMatmulData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Do,
    Glide,
    InTurn,
    Morph,
    Motion,
    Pulse,
    Stage,
    Stagger,
    Swap,
    Together,
    View,
    above,
    around,
    dashed,
    dot,
    fit,
    left_of,
    rect,
)
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape
from gpuscenes.widgets.chart import Axis, Chart, plot_in
from gpuscenes.widgets.matrix import Matrix, Shading

_LEFT, RIGHT = CONTENT.columns((1, 1.3), APART)
_TITLE, _TILE = _LEFT.rows((1, 10))
_NUMBERS_IN_A_CELL, _MOST_NEIGHBOURS = 4, 12


class Tile(View[TiledMatmulData]):
    """A slice of A, a slice of B and their sums, to one scale whatever the tile's side."""

    def __init__(self, stage: Stage[TiledMatmulData]) -> None:
        super().__init__(stage)
        self._block = self.data.growth[0]
        self.held = self._matrices(self._block)
        self.size = fit(self.text.heading("tile", tile=self._block.tile), _TITLE)

    def _matrices(self, block: Tiling) -> list[Matrix]:
        theme, side = self.theme, int(block.tile) // _NUMBERS_IN_A_CELL
        a, b = np.random.default_rng(side).random((2, side, int(side * block.depth / block.tile)))
        scale = (
            (_TILE.height - NEAR) / 1.25 / max(int(block.tile), self.data.parameters.tile, LARGEST_TILE * 0.6)
        )
        long, short = float(block.tile) * scale, float(block.depth) * scale
        whole = Box.around(_TILE.center, long + short + TIGHT, long + short + TIGHT)
        sums = Box(whole.right - long, whole.bottom - long, long, long)
        return [
            Matrix(Box(whole.left, sums.top, short, long), a, Shading(theme.on_chip), theme),
            Matrix(Box(sums.left, whole.top, long, short), b.T, Shading(theme.on_chip), theme),
            Matrix(sums, a @ b.T, theme.lanes, theme),
        ]

    def resize(self, block: Tiling) -> Motion:
        old, self.held, words = self.held, self._matrices(block), self.word("tile", tile=block.tile)
        return Together(*map(Morph, old, self.held), InTurn(Motion(), Do(lambda: self.size.set_text(words))))


class Gain(View[TiledMatmulData]):
    """Intensity against the tile's side, with the lanes' ridge across it."""

    def __init__(self, stage: Stage[TiledMatmulData]) -> None:
        super().__init__(stage)
        theme, top, ridge = (
            self.theme,
            self.data.largest.intensity.to("FLOP/B"),
            self.gpu.ridge.fp32.to("FLOP/B"),
        )
        across = Axis(0, LARGEST_TILE, self.word("tile_axis"), ticks=range(0, LARGEST_TILE + 1, 64))
        self.chart = chart = Chart(
            plot_in(RIGHT), across, Axis(0, max(top, 1.15 * ridge), self.word("intensity")), theme
        )
        self.slope = chart.curve([0, LARGEST_TILE], [0, top], theme.on_chip)
        level = [chart.point(0, ridge), chart.point(LARGEST_TILE, ridge)]
        starved = Box.spanning([level[0], chart.box.at(1, 1)])
        # The name keeps to the end of the ridge that the slope is far from.
        name = above(
            self.text.name("ridge"), starved.inset(NEAR, 0), 4, "left" if ridge > top / 2 else "right"
        )
        self.ridge = VGroup(
            layer(rect(starved, theme.tint(theme.off_chip, 0.12)), BEHIND), dashed(level, theme.text), name
        )
        if starved.height > APART:
            self.ridge.add(
                fit(self.text.name("memory_bound", theme.off_chip), starved.inset(NEAR, 6), "right", "bottom")
            )
        self.dot = layer(chart.marker(*self._place(self.data.growth[0]), theme.on_chip, 15), IN_FLIGHT)

    def _place(self, block: Tiling) -> tuple[float, float]:
        return float(block.tile), block.intensity.to("FLOP/B")

    def mark_crossing(self) -> Motion:
        """The side at which the slope reaches the ridge, if the chart goes that far."""
        side, chart, color = float(self.data.ridge_tile), self.chart, self.theme.text
        if side > LARGEST_TILE:
            return Motion()
        mark = chart.x_mark(side, printed(self.data.ridge_tile), color)
        height = self.gpu.ridge.fp32.to("FLOP/B")
        self.crossing = [mark, dot(chart.point(side, height), 9, color)]
        return Swap(chart.ticks_under(mark), self.crossing)

    def climb(self, block: Tiling) -> Motion:
        return Glide(self.dot, self.chart.point(*self._place(block)))


class Neighbours(View[TiledMatmulData]):
    """A square of blocks. Each row of them wants one slice of A, and each column one of B."""

    def __init__(self, stage: Stage[TiledMatmulData]) -> None:
        super().__init__(stage)
        theme, count = self.theme, min(_MOST_NEIGHBOURS, int(self.data.neighbours))
        square = Box.around(CONTENT.center, CONTENT.height - NEAR, CONTENT.height - NEAR)
        (_, over), (beside, body) = (row.columns((1, 7), NEAR) for row in square.rows((1, 7), NEAR))
        self.blocks = [
            rect(cell, theme.tint(theme.lanes, 0.4), theme.lanes) for cell in body.grid(count, count, TIGHT)
        ]
        self.slices = [
            rect(cell, theme.tint(theme.on_chip, 0.5), theme.on_chip)
            for cell in (*beside.rows(count, TIGHT), *over.columns(count, TIGHT))
        ]
        self.name = left_of(
            self.text.heading("cached", theme.on_chip, width=400), around(self.slices[:count])
        )
        self._served: list[list[Shape]] = [self.blocks[n * count : (n + 1) * count] for n in range(count)]
        self._served += [self.blocks[n::count] for n in range(count)]

    def share(self) -> Motion:
        lit = (
            Pulse([each, blocks], self.theme.on_chip)
            for each, blocks in zip(self.slices, self._served, strict=True)
        )
        return InTurn(Stagger(map(Appear, self.slices)), InTurn(*lit), shares=(1, 4))
