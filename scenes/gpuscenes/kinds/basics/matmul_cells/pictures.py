"""The weights stand above the product and the activations beside it, so a cell lies where its two meet."""

import numpy as np
from manim import VGroup

from gpumodel.hardware.host import Cpu
from gpuscenes.diagrams.chips import Chip, cpu_chip, gpu_chip
from gpuscenes.kinds.basics.matmul_cells.data import MatmulCellsData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Do,
    Draw,
    Flow,
    InTurn,
    Label,
    Motion,
    Process,
    Replay,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    above,
    around,
    below,
    column,
    dot,
    ease,
    fit,
    line,
    panel,
    polygon,
    right_of,
    row,
)
from gpuscenes.parts.label import FIGURE, TERM
from gpuscenes.parts.paint import faint, layer
from gpuscenes.parts.shapes import Shape, rect_curves, rects_curves
from gpuscenes.widgets.matrix import Matrix, PrintedMatrix, Shading, written

_MATRICES, _SIDE = CONTENT.columns((3, 2), APART)
_FINEST = 128


class Layer(View[MatmulCellsData]):
    """Only the row and the column in use show their digits."""

    def __init__(self, stage: Stage[MatmulCellsData]) -> None:
        super().__init__(stage)
        theme, x, w = self.theme, self.data.x, self.data.w
        cell = min(_MATRICES.height - NEAR, _MATRICES.width * 2 * len(x) / (len(x) + w.shape[1] + 1)) / (
            2 * len(x)
        )
        inputs = Box(_MATRICES.left, _MATRICES.top + len(x) * cell + NEAR, len(x) * cell, len(x) * cell)
        outputs = Box(inputs.right + NEAR, inputs.top, w.shape[1] * cell, inputs.height)
        self._x = PrintedMatrix(inputs, x, theme.off_chip, theme, size=TERM)
        self._w = PrintedMatrix(outputs.moved(0, -outputs.height - NEAR), w, theme.off_chip, theme, size=TERM)
        shading = Shading(theme.lanes, 0, float((x @ w).max()))
        self._y = PrintedMatrix(outputs, np.full((len(x), w.shape[1]), np.nan), shading, theme, size=TERM)
        self.inputs: Things = [
            self._x.cells,
            above(self.text.name("x", theme.off_chip, width=inputs.width), inputs),
        ]
        self.weights: Things = [
            self._w.cells,
            right_of(self.text.heading("w", theme.off_chip), self._w, NEAR / 2),
        ]
        self.outputs = [self._y, right_of(self.text.heading("y", theme.lanes), outputs, NEAR / 2)]
        self.code = fit(Label(self.word("code"), theme.text, 2 * TERM, "mono"), _SIDE)
        self.marks = [self._x.outline(theme.text, 0), self._w.outline(theme.text, columns=0)]

    def _mark(self, rows: Box, columns: Box) -> None:
        for mark, box in zip(self.marks, (rows, columns), strict=True):
            mark.set_curves(rect_curves(box.inset(-3)))

    def mark(self, token: int, output: int) -> None:
        self._mark(self._x.box(token), self._w.box(columns=output))

    def dot_product(self, token: int, output: int) -> tuple[Things, Motion]:
        """A row meets a column pair by pair, and their sum travels to its cell."""
        theme, digits = self.theme, (self._x.numbers[token], [line[output] for line in self._w.numbers])
        pairs = list(zip(self.data.x[token], self.data.w[:, output], strict=True))

        def big(text: str, color: str = theme.secondary) -> Label:
            return Label(text, color, 1.4 * FIGURE, "bold", tabular=True)

        terms = [
            row(big(written(a, 0), theme.off_chip), big("×"), big(written(b, 0), theme.off_chip))
            for a, b in pairs
        ]
        value = sum(a * b for a, b in pairs)
        total = big(written(value, 0), theme.lanes)
        column(*terms)
        plus = [
            Label("+", theme.secondary, FIGURE).at(around(term).at(0, 0.5, dx=-APART)) for term in terms[1:]
        ]
        rule = below(line([(0, 0), (around(terms, plus).width, 0)], theme.idle), [terms, plus])
        name = below(self.text.heading("dot_product", theme.lanes), below(total, rule))
        fit([terms, plus, rule, total, name], _SIDE)
        pairing = (
            Together(Send(a, term[0]), Send(b, term[2]), Appear(term[1], plus[number - 1 : number]))
            for number, (a, b, term) in enumerate(zip(*digits, terms, strict=True))
        )
        cell = self._y.cells[token][output]
        return [digits, terms, plus, rule, total, name], InTurn(
            Together(Do(lambda: self.mark(token, output)), Appear(self.marks, digits)),
            Stagger(pairing),
            Together(Draw(rule), Appear(total, name)),
            Send(total, big(total.text).inside(cell), absorb=True),
            Do(lambda: self._y.show(value, token, output)),
            shares=(1, 5, 1, 2, 0),
        )

    def clear(self) -> Motion:
        return Do(lambda: self._y.show(np.nan))

    def work_out(self, cell: int) -> None:
        token, output = divmod(cell, self.data.w.shape[1])
        self.mark(token, output)
        self._y.show((self.data.x @ self.data.w)[token, output], token, output)

    def add_terms(self, count: int) -> None:
        """Every cell holds the sum of its first `count` products."""
        self._mark(self._x.box(columns=count - 1), self._w.box(count - 1))
        self._y.show(self.data.x[:, :count] @ self.data.w[:count])


class Timetable(View[MatmulCellsData]):
    """A row for each cell, with time running across."""

    def __init__(self, stage: Stage[MatmulCellsData], matrices: Layer) -> None:
        super().__init__(stage)
        self._layer, self._room, self.steps = matrices, _SIDE.inset(NEAR / 2, APART).moved(0, NEAR), 0
        self.board = panel(self._room.inset(-NEAR / 2), self.theme)
        self.name = above(self.text.caption("timetable"), self.board)
        self.bars = Shape(np.empty((0, 2)), self.theme.lanes, width=0)

    def one_worker(self) -> Motion:
        order, depth = self.data.order, self.data.depth

        def show(turn: int) -> None:
            self._layer.work_out(order[turn])
            self._draw(order[: turn + 1], 1)
            self.steps = (turn + 1) * depth

        return Replay(len(order), show)

    def collapse(self) -> Motion:
        order, depth = self.data.order, self.data.depth

        def show(amount: float) -> None:
            self._draw(order, 1 - amount)
            self.steps = round(depth * (1 + (len(order) - 1) * (1 - amount)))

        return Process(show, ease)

    def all_workers(self) -> Motion:
        return Replay(self.data.depth, lambda done: self._layer.add_terms(done + 1))

    def _draw(self, order: tuple[int, ...], spread: float) -> None:
        """At a `spread` of 1 each cell waits for the one before; at 0 all start together."""
        rows = self._room.rows(len(self._layer._y.values.flat), 3)
        width = self._room.width / len(rows)
        turns = (
            Box(band.left + turn * width * spread, band.top, width, band.height)
            for turn, band in enumerate(rows[: len(order)])
        )
        self.bars.set_curves(rects_curves(turns, 2))


class FullLayer(View[MatmulCellsData]):
    def __init__(self, stage: Stage[MatmulCellsData]) -> None:
        super().__init__(stage)
        theme, (left, right) = self.theme, CONTENT.rows((1, 10))[1].columns((4, 3), 2 * APART)
        side = right.height - 2 * APART
        self._square = square = Box.around(right.center, side, side)
        self._sides = [2**power for power in range(3, _FINEST.bit_length())]
        self._grids = [
            Matrix(square, np.ones((n, n)), Shading(theme.lanes, 0, 3), theme) for n in self._sides
        ]
        self.product, self.coarse = self._grids[-1], self._grids[0]
        self.shape = above(self.text.heading("shape"), square)
        self._chip = gpu_chip(left.inset(0, APART), self.gpu, theme)
        self._chip.fill(0)
        self.chip = VGroup(self._chip, above(self.text.heading("lanes", theme.lanes), self._chip))
        self.done = layer(
            Matrix(square, np.full((_FINEST, _FINEST), np.nan), Shading(theme.lanes), theme), 0.5
        )
        self.cells = self._sides[0] ** 2

    def corner(self) -> Things:
        """The small layer's worth of cells, magnified from one speck of the product."""
        theme, square, values = self.theme, self._square, self.data.x @ self.data.w
        glass = Box.around(
            square.at(-0.75, 0.5), 0.9 * square.width, 0.9 * square.width * len(values) / values.shape[1]
        )
        speck = square.at(0, 0.5, dx=NEAR)
        return [
            layer(polygon([glass.at(1, 0), speck, glass.at(1, 1)], faint(theme.text, 0.14)), 0.6),
            layer(dot(speck, 4, theme.text), 0.7),
            Matrix(glass, values, Shading(theme.lanes, 0, float(values.max())), theme),
            above(self.text.heading("small_layer", theme.lanes), glass),
        ]

    def rival(self, cpu: Cpu) -> tuple[Chip, Label]:
        """A CPU, in the product's place."""
        box = Box(
            self._square.left - APART,
            around(self._chip).top,
            self._square.width + 2 * APART,
            around(self._chip).height,
        )
        return cpu_chip(box, cpu, self.theme), above(self.text.heading("cpu_lanes", self.theme.control), box)

    def refine(self) -> Motion:
        width, first = self.data.parameters.width, self._sides[0]
        finer = (
            Together(Appear(fine), Vanish(coarse))
            for coarse, fine in zip(self._grids, self._grids[1:], strict=False)
        )
        return Together(
            InTurn(*finer),
            Process(lambda amount: setattr(self, "cells", round(first * (width / first) ** amount) ** 2)),
        )

    def light_lanes(self) -> Motion:
        lanes = int(self.gpu.fp32_lanes)
        return Process(lambda amount: self._chip.fill(amount * lanes))

    def sweep(self) -> Motion:
        chip = around(self._chip)
        ways = [[way.at(1, 0.5), (self._square.left, way.center[1])] for way in chip.rows(6)]
        filling = Replay(_FINEST, lambda number: self.done.show(0.8, number))
        return Together(Appear(self.done), filling, Flow(ways, self.theme.lanes, spacing=40))
