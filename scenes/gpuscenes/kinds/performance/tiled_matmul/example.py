"""The small product: cell by cell, then in tiles."""

import numpy as np

from gpumodel.printing import printed
from gpumodel.simulators.tiled_matmul import MatmulStep
from gpuscenes.geometry import Box
from gpuscenes.kinds.performance.tiled_matmul.data import TiledMatmulData
from gpuscenes.motion.base import Do, InTurn, Motion, Replay, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import BODY, HERO, LARGE, Label, beside
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.shapes import panel, rect_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix, Shading, Span

CHIP = Box(1020, 160, 820, 620)
_A, _B, _C = Box(130, 565, 360, 360), Box(520, 175, 360, 360), Box(520, 565, 360, 360)
_HELD = Box(1090, 495, 250, 250), Box(1370, 215, 250, 250), Box(1370, 495, 250, 250)


class Example(Stage[TiledMatmulData]):
    def one_cell(self) -> None:
        theme, side, (a, b) = self.theme, self.data.side, self.data.inputs
        stored, self.answer = Shading(theme.off_chip), self.data.trace.output
        self.a, self.b = Matrix(_A, a, stored, theme), Matrix(_B, b, stored, theme)
        self.c = Matrix(_C, self.answer * np.nan, Shading(theme.lanes, 0, self.answer.max()), theme)
        names = [
            beside(self.label("a", theme.off_chip, LARGE, "bold"), _A, "left", 20),
            beside(self.label("b", theme.off_chip, LARGE, "bold"), _B, "right", 20),
            beside(self.label("c", theme.lanes, LARGE, "bold"), _C, "right", 20),
        ]
        self.count = Label("0", theme.link, HERO, "bold", tabular=True).on_baseline((_A.left, 330))
        caption = self.label("fetched", theme.secondary).at((_A.left, 400), "left")
        self.chip = [
            panel(CHIP, theme, theme.on_chip),
            self.label("on_chip", theme.on_chip, LARGE, "bold").at(CHIP.at(0, 0, 28, 42), "left"),
        ]
        self.marks = [matrix.outline(theme.text, 0, 0) for matrix in (self.a, self.b, self.c)]
        self._mark(0, 0, None)
        self.held = self._hold(1)
        self.lone = [
            beside(self.label(key, theme.text, LARGE, "mono"), matrix.box(), "above")
            for key, matrix in zip(("first", "second", "sum"), self.held, strict=True)
        ]
        self.lone.append(self.label("one_thread", theme.text).at((_HELD[0].center[0], _HELD[1].center[1])))
        self.play(
            Appear(self.a, self.b, self.c, names, self.chip, self.held, self.lone), self.note("small_note")
        )
        self.play(Draw(*self.marks), Appear(self.count, caption))
        sums = np.cumsum(a[0] * b[:, 0])

        def fetch(k: int) -> Motion:
            pair = self.a.part(0, k), self.b.part(k, 0)
            return InTurn(
                Together(*(Send(*ends, absorb=True) for ends in zip(pair, self.held, strict=False))),
                Do(lambda: self._show_held(a[0, k], b[k, 0], sums[k], 2 * (k + 1))),
            )

        self.play(Stagger(map(fetch, range(side)), span=0.2), seconds=4, fills=True)
        self.play(self._write(0, 0), seconds=0.7)

    def naive(self) -> None:
        side, total, (a, b) = self.data.side, self.data.naive_loads, self.data.inputs
        self.naive_meter = Meter(Box(1210, 812, 510, 46), self.word("naive"), self.theme.waste, self.theme)

        def show(cell: int) -> None:
            row, column = divmod(cell, side)
            loads = 2 * side * (cell + 1)
            self._mark(row, column, None)
            self._show_held(a[row, -1], b[-1, column], self.answer[row, column], loads)
            self.c.show(self.answer[row, column], row, column)
            self.naive_meter.show(loads / total, printed(loads))

        self.play(Appear(self.naive_meter), seconds=0.4)
        self.play(Replay(side, show), seconds=2.5, fills=True)
        self.play(Replay(side * (side - 1), lambda cell: show(side + cell)), seconds=2.5, fills=True)

    def load(self) -> None:
        theme, first = self.theme, self.data.trace.steps[0]
        self.naive_loads = self.data.naive_loads
        self.tiled_meter = Meter(Box(1210, 876, 510, 46), self.word("tiled"), theme.lanes, theme)
        self.play(Vanish(self.held, self.lone, self.marks, self.c, self.count), seconds=0.5)
        self.held = self._hold(len(first.rows))
        self.c.show(np.nan)
        self.count.set_text("0")
        self._mark(first.rows, first.columns, first.inner)
        self.places = [
            self.label("shared", theme.on_chip, BODY).at((_HELD[0].center[0], _HELD[1].center[1] + 30)),
            beside(self.label("sums", theme.lanes, BODY), _HELD[2], "right", 24),
        ]
        self.play(Appear(self.c, self.count, self.held, self.places, self.tiled_meter), Draw(*self.marks))
        self.play(self._fetch(first), seconds=2, fills=True)
        self._tally(0)

    def reuse(self) -> None:
        theme, step, (a, b, c) = self.theme, self.data.trace.steps[0], self.held
        side = len(step.inner)
        self.uses = beside(self.label("uses", theme.text, BODY, "bold"), _HELD[1], "right", 24)

        def serve(k: int) -> Motion:
            across = [
                Send(a.part(None, k), c.part(None, i, color=theme.on_chip), absorb=True) for i in range(side)
            ]
            down = [Send(b.part(k), c.part(i, color=theme.on_chip), absorb=True) for i in range(side)]
            added = Do(lambda: c.show(step.a[:, : k + 1] @ step.b[: k + 1]))
            return InTurn(Stagger(across, span=0.7), Stagger(down, span=0.7), added)

        c.show(0)
        self.play(serve(0), Appear(self.uses), seconds=2.5, fills=True)
        self.play(InTurn(*map(serve, range(1, side))), seconds=3, fills=True)

    def accumulate(self) -> None:
        steps = self.data.trace.steps
        count = self.data.side // len(steps[0].inner)

        def add(index: int) -> Motion:
            step = steps[index]
            return InTurn(
                Do(lambda: self._mark(step.rows, step.columns, step.inner)),
                self._fetch(step),
                Do(lambda: self.held[2].show(step.partial)),
                Do(lambda: self._tally(index)),
            )

        self.play(InTurn(*map(add, range(1, count))), seconds=3, fills=True)
        self.play(self._write(steps[0].rows, steps[0].columns))

    def sweep(self) -> None:
        steps = self.data.trace.steps
        done = self.data.side // len(steps[0].inner)

        def show(index: int) -> None:
            step = steps[done + index]
            self._mark(step.rows, step.columns, step.inner)
            for matrix, values in zip(self.held, (step.a, step.b, step.partial), strict=True):
                matrix.show(values)
            if step.finishes_tile:
                self.c.show(step.partial, step.rows, step.columns)
            self._tally(done + index)

        self.play(Replay(len(steps) - done, show), seconds=4.5, fills=True)

    def _hold(self, side: int) -> list[Matrix]:
        """Empty places on chip for a tile of A, of B and of C."""
        shadings = Shading(self.theme.on_chip), Shading(self.theme.on_chip), self.c.shading
        boxes = [box.inset(50) if side == 1 else box for box in _HELD]
        empty = np.full((side, side), np.nan)
        return [Matrix(box, empty, shading, self.theme) for box, shading in zip(boxes, shadings, strict=True)]

    def _show_held(self, a: float, b: float, total: float, loads: int) -> None:
        for matrix, value in zip(self.held, (a, b, total), strict=True):
            matrix.show(value)
        self.count.set_text(printed(loads))

    def _mark(self, rows: Span, columns: Span, inner: Span) -> None:
        boxes = self.a.box(rows, inner), self.b.box(inner, columns), self.c.box(rows, columns)
        for mark, box in zip(self.marks, boxes, strict=True):
            mark.set_curves(rect_curves(box.inset(-3)))

    def _fetch(self, step: MatmulStep) -> Motion:
        tiles = self.a.part(step.rows, step.inner), self.b.part(step.inner, step.columns)
        return InTurn(
            Together(*(Send(*ends, absorb=True) for ends in zip(tiles, self.held, strict=False))),
            Do(lambda: (self.held[0].show(step.a), self.held[1].show(step.b))),
        )

    def _write(self, rows: Span, columns: Span) -> Motion:
        home = Send(self.held[2], self.c.part(rows, columns), absorb=True)
        return InTurn(home, Do(lambda: self.c.show(self.held[2].values, rows, columns)))

    def _tally(self, index: int) -> None:
        loads = 2 * self.held[0].values.size * (index + 1)
        self.count.set_text(printed(loads))
        self.tiled_meter.show(loads / self.naive_loads, printed(loads))
