"""The small product: one SM on the left works through the matrices in memory, by cells or by tiles."""

import numpy as np
from manim import VGroup

from gpumodel.simulators.tiled_matmul import MatmulStep
from gpuscenes.kinds.performance.tiled_matmul.data import TiledMatmulData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Do,
    InTurn,
    Motion,
    Replay,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    above,
    below,
    fit,
    left_of,
    panel,
    right_of,
)
from gpuscenes.parts.shapes import rect_curves
from gpuscenes.widgets.matrix import Matrix, Shading, Span

CHIP, _MEMORY = CONTENT.columns(2, APART)
_, _B, _A, _C = Box.around(_MEMORY.center, 740, 740).grid(2, 2, NEAR)
_CORNER, *_HELD = Box.around(CHIP.center, 500, 500).grid(2, 2, NEAR)


class Example(View[TiledMatmulData]):
    """`loads` counts the numbers fetched so far."""

    def __init__(self, stage: Stage[TiledMatmulData]) -> None:
        super().__init__(stage)
        theme, text, (a, b) = self.theme, self.text, self.data.inputs
        stored, self._answer, self.loads = Shading(theme.off_chip), self.data.trace.output, 0
        self.a, self.b = Matrix(_A, a, stored, theme), Matrix(_B, b, stored, theme)
        self.c = Matrix(_C, self._answer * np.nan, Shading(theme.lanes, 0, self._answer.max()), theme)
        self.names = [
            left_of(text.heading("a", theme.off_chip), _A),
            right_of(text.heading("b", theme.off_chip), _B),
            right_of(text.heading("c", theme.lanes), _C),
        ]
        self.chip = VGroup(
            panel(CHIP, theme, theme.on_chip),
            fit(text.heading("on_chip", theme.on_chip), CHIP.inset(NEAR), "left", "top"),
        )
        self.marks = [matrix.outline(theme.text, 0, 0, 4) for matrix in (self.a, self.b, self.c)]
        self._mark(0, 0, None)
        self.held = self._hold(1)
        self.places = [
            above(text.name(key), held)
            for key, held in zip(("first", "second", "sum"), self.held, strict=True)
        ]
        self.places.append(fit(text.name("one_thread"), _CORNER.inset(-NEAR).moved(-APART, 0)))

    def _hold(self, side: int) -> list[Matrix]:
        """Empty places on chip for a tile of A, of B and of C."""
        shadings = Shading(self.theme.on_chip), Shading(self.theme.on_chip), self.c.shading
        boxes = [_HELD[n].inset(50 * (side == 1)) for n in (1, 0, 2)]
        return [
            Matrix(box, np.full((side, side), np.nan), shading, self.theme)
            for box, shading in zip(boxes, shadings, strict=True)
        ]

    def _show(self, values: tuple[object, ...], loads: int) -> None:
        for matrix, value in zip(self.held, values, strict=False):
            matrix.show(np.asarray(value))
        self.loads = loads

    def _mark(self, rows: Span, columns: Span, inner: Span) -> None:
        boxes = self.a.box(rows, inner), self.b.box(inner, columns), self.c.box(rows, columns)
        for mark, box in zip(self.marks, boxes, strict=True):
            mark.set_curves(rect_curves(box.inset(-3)))

    def _fetch(
        self, rows: Span, columns: Span, inner: Span, values: tuple[object, ...], loads: int
    ) -> Motion:
        parts = self.a.part(rows, inner), self.b.part(inner, columns)
        flights = Together(*(Send(*ends, absorb=True) for ends in zip(parts, self.held, strict=False)))
        return InTurn(flights, Do(lambda: self._show(values, loads)))

    def write(self, rows: Span, columns: Span) -> Motion:
        home = Send(self.held[2], self.c.part(rows, columns), absorb=True)
        return InTurn(home, Do(lambda: self.c.show(self.held[2].values, rows, columns)))

    def first_cell(self) -> Motion:
        a, b = self.data.inputs
        sums = np.cumsum(a[0] * b[:, 0])
        return Stagger(
            (self._fetch(0, 0, k, (a[0, k], b[k, 0], sums[k]), 2 * (k + 1)) for k in range(len(a))), 0.2
        )

    def cells(self, numbers: range) -> Motion:
        (a, b), side = self.data.inputs, self.data.side

        def show(index: int) -> None:
            row, column = divmod(numbers[index], side)
            self._mark(row, column, None)
            self._show(
                (a[row, -1], b[-1, column], self._answer[row, column]), 2 * side * (numbers[index] + 1)
            )
            self.c.show(self._answer[row, column], row, column)

        return Replay(len(numbers), show)

    def start_tiles(self) -> None:
        first, text, theme = self.data.trace.steps[0], self.text, self.theme
        self.held, self.loads = self._hold(len(first.rows)), 0
        self.c.show(np.nan)
        self._mark(first.rows, first.columns, first.inner)
        self.places = [
            fit(text.name("shared", theme.on_chip), _CORNER),
            below(text.name("sums", theme.lanes), self.held[2], TIGHT / 2),
        ]

    def tile(self, index: int, *, summed: bool) -> Motion:
        step = self.data.trace.steps[index]
        values = (step.a, step.b, step.partial)[: 2 + summed]
        marking = Do(lambda: self._mark(step.rows, step.columns, step.inner))
        return InTurn(
            marking, self._fetch(step.rows, step.columns, step.inner, values, self._loads_by(index))
        )

    def serve(self, k: int) -> Motion:
        """A column of A's tile goes across the sums, and a row of B's goes down them."""
        step, (a, b, c), color = self.data.trace.steps[0], self.held, self.theme.on_chip
        across = [
            Send(a.part(None, k), c.part(None, i, color=color), absorb=True) for i in range(len(step.inner))
        ]
        down = [Send(b.part(k), c.part(i, color=color), absorb=True) for i in range(len(step.inner))]
        added = Do(lambda: c.show(step.a[:, : k + 1] @ step.b[: k + 1]))
        return InTurn(Stagger(across, span=0.7), Stagger(down, span=0.7), added)

    def tiles_from(self, first: int) -> Motion:
        steps: tuple[MatmulStep, ...] = tuple(self.data.trace.steps[first:])

        def show(index: int) -> None:
            step = steps[index]
            self._mark(step.rows, step.columns, step.inner)
            self._show((step.a, step.b, step.partial), self._loads_by(first + index))
            if step.finishes_tile:
                self.c.show(step.partial, step.rows, step.columns)

        return Replay(len(steps), show)

    def _loads_by(self, index: int) -> int:
        return sum(step.a.size + step.b.size for step in self.data.trace.steps[: index + 1])
