"""The weights stand above the product and the activations beside it, so a cell lies where its two meet."""

import numpy as np
from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.chips import gpu_chip
from gpuscenes.geometry import Box
from gpuscenes.kinds.basics.matmul_cells.data import MatmulCellsData
from gpuscenes.motion.base import Do, InTurn, Process, Replay, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send
from gpuscenes.parts.label import FIGURE, HERO, LARGE, Label, beside
from gpuscenes.parts.paint import box_of, layer
from gpuscenes.parts.shapes import Shape, line, panel, rect, rect_curves, rects_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix, PrintedMatrix, Shading, written
from gpuscenes.widgets.readout import Readout

_CELL = 88
_LEFT, _TOP, _GAP = 80, 180, 36
_WORK = Box(1160, 180, 680, 740)
_TIMETABLE = Box(1160, 250, 680, 520)
_FULL = Box(80, 230, 690, 690)
_CHIP = Box(900, 230, 940, 530)
_FINEST = 128
_FIRST, _SECOND = (2, 1), (0, 3)


class Drawing(Stage[MatmulCellsData]):
    def layer(self) -> None:
        theme, x, w = self.theme, self.data.x, self.data.w
        side, across = len(x) * _CELL, w.shape[1] * _CELL
        place = Box(_LEFT + side + _GAP, _TOP + side + _GAP, across, side)
        self.x = PrintedMatrix(Box(_LEFT, place.top, side, side), x, theme.off_chip, theme, size=42)
        self.w = PrintedMatrix(Box(place.left, _TOP, across, side), w, theme.off_chip, theme, size=42)
        shading = Shading(theme.lanes, 0, float((x @ w).max()))
        self.y = PrintedMatrix(place, np.full((len(x), w.shape[1]), np.nan), shading, theme, size=42)
        x_name = self.label("x", theme.off_chip, max_width=side).at((_LEFT, place.top - 36), "left")
        w_name = beside(self.label("w", theme.off_chip, LARGE, "bold"), self.w.box(), "right")
        y_name = beside(self.label("y", theme.lanes, LARGE, "bold"), place, "right")
        self.code = self.label("code", theme.text, HERO, "mono", max_width=_WORK.width).at(_WORK.center)
        self.play(Appear(self.code, self.y, y_name), self.note("illustrative"), seconds=0.8)
        self.play(Appear(self.x, x_name, offset=(-16, 0)), seconds=1.2, fills=True)
        self.play(Appear(self.w, w_name, offset=(0, -20)), seconds=1.2, fills=True)

    def one_cell(self) -> None:
        self.marks = [self.x.outline(self.theme.text, 0), self.w.outline(self.theme.text, columns=0)]
        self._mark(*_FIRST)
        self.play(Vanish(self.code), Draw(self.marks), seconds=0.8)
        self._dot_product(*_FIRST)

    def another_cell(self) -> None:
        row, column = _SECOND
        places = self.x.box(row), self.w.box(columns=column)
        moves = (Glide(mark, place.center) for mark, place in zip(self.marks, places, strict=True))
        self.play(Vanish(self.working), *moves, seconds=0.8)
        self._dot_product(row, column)

    def any_order(self) -> None:
        theme, order, depth = self.theme, self.data.order, self.data.depth
        product = self.data.x @ self.data.w
        self.bars = Shape(np.empty((0, 2)), theme.lanes, width=0)
        name = self.label("timetable", theme.secondary).at(_TIMETABLE.at(0, 0, dy=-46), "left")
        self.steps = Readout((_WORK.left, 900), "0", self.word("one_worker"), theme.lanes, theme.secondary)

        def show(turn: int) -> None:
            row, column = divmod(order[turn], product.shape[1])
            self._mark(row, column)
            self.y.show(product[row, column], row, column)
            self._timetable(order[: turn + 1], 1, depth)
            self.steps.show(printed((turn + 1) * depth))

        board = panel(_TIMETABLE.inset(-12), theme)
        self.play(Swap(self.working, [board, self.bars, name, self.steps]), Do(lambda: self.y.show(np.nan)))
        self.play(Replay(len(order), show), seconds=5, fills=True)

    def all_at_once(self) -> None:
        x, w, order, depth = self.data.x, self.data.w, self.data.order, self.data.depth
        words = self.word("many_workers")

        def show(k: int) -> None:
            self.marks[0].set_curves(rect_curves(self.x.box(columns=k).inset(-3)))
            self.marks[1].set_curves(rect_curves(self.w.box(k).inset(-3)))
            self.y.show(x[:, : k + 1] @ w[: k + 1])
            self.steps.show(printed(k + 1), words)

        collapse = Process(lambda amount: self._timetable(order, 1 - amount, depth), ease)
        self.play(collapse, Do(lambda: self.y.show(np.nan)), seconds=1.6)
        self.play(Replay(depth, show), seconds=3.5, fills=True)

    def full_size(self) -> None:
        theme, width = self.theme, self.data.parameters.width
        frame = panel(_FULL.inset(-6), theme, radius=6)
        self.shades = np.random.RandomState(0).rand(_FINEST, _FINEST)
        sides = [2**power for power in range(3, _FINEST.bit_length())]
        grids = [Matrix(_FULL, self.shades[:n, :n], Shading(theme.idle, 0, 1.5), theme) for n in sides]
        self.full = layer(grids[-1], 0.5)
        shape = beside(self.label("shape", theme.text, LARGE, "bold"), _FULL, "above", 24)
        self.count = Readout((_CHIP.left, 900), "", self.word("cells"), theme.lanes, theme.secondary)
        self.chip = gpu_chip(_CHIP, self.gpu, theme)
        self.chip.fill(0)
        self.play(Vanish(self.picture(but=self.y.cells)), self.note("schematic"), seconds=0.6)
        self.play(Morph(self.y.cells, frame), Appear(self.chip), seconds=0.9)
        finer = [Together(Appear(grid), Vanish(grids[max(0, n - 1) : n])) for n, grid in enumerate(grids)]
        counting = Process(
            lambda amount: self.count.show(printed(round(sides[0] * (width / sides[0]) ** amount) ** 2))
        )
        self.play(InTurn(*finer), counting, Appear(self.count), seconds=3, fills=True)
        self.play(Appear(shape), seconds=0.5)

    def lanes(self) -> None:
        theme, lanes = self.theme, int(self.gpu.fp32_lanes)
        name = beside(self.label("lanes", theme.lanes, LARGE, "bold"), _CHIP, "above", 24)
        each = Readout(
            (_CHIP.left, 900),
            printed(self.data.cells_per_lane),
            self.word("each"),
            theme.lanes,
            theme.secondary,
        )
        self.done = layer(Matrix(_FULL, np.full_like(self.shades, np.nan), Shading(theme.lanes), theme), 0.6)
        ways = [[(_CHIP.left, row.center[1]), (_FULL.right + 8, row.center[1])] for row in _CHIP.rows(6)]
        sweep = Replay(_FINEST, lambda row: self.done.show(self.shades[row], row))
        self.play(
            Appear(name, self.done), Process(lambda amount: self.chip.fill(amount * lanes)), seconds=1.6
        )
        self.play(Vanish(self.full), Swap(self.count, each), seconds=0.8)
        self.play(sweep, Flow(ways, theme.lanes, spacing=40), seconds=4, fills=True)

    def _mark(self, row: int, column: int) -> None:
        self.marks[0].set_curves(rect_curves(self.x.box(row).inset(-3)))
        self.marks[1].set_curves(rect_curves(self.w.box(columns=column).inset(-3)))

    def _timetable(self, order: tuple[int, ...], spread: float, depth: int) -> None:
        """At a `spread` of 1 each cell waits for the one before; at 0 all start together."""
        rows = _TIMETABLE.rows(self.y.values.size, 3)
        width = _TIMETABLE.width / len(rows)
        self.bars.set_curves(
            rects_curves(
                (
                    step
                    for turn, cell in enumerate(order)
                    for step in Box(
                        _TIMETABLE.left + turn * width * spread, rows[cell].top, width, rows[cell].height
                    ).columns(depth, 1.5)
                ),
                1,
            )
        )

    def _dot_product(self, row: int, column: int) -> None:
        theme, xs, ws = self.theme, self.data.x[row], self.data.w[:, column]
        lines = Box(_WORK.left, _WORK.top, _WORK.width, 540).rows(len(xs), 36)
        self.working, arrivals = VGroup(), []
        for k, band in enumerate(lines):
            first, times, second, equals, result = band.columns((2, 1, 2, 1, 2))
            pair = [
                self._token(box, value, theme.off_chip) for box, value in ((first, xs[k]), (second, ws[k]))
            ]
            signs = [
                Label(sign, theme.secondary, FIGURE).at(box.center)
                for sign, box in (("×", times), ("=", equals))
            ]
            term = self._token(result, xs[k] * ws[k], theme.lanes)
            sources = (
                [self.x.cells[row][k], self.x.numbers[row][k]],
                [self.w.cells[k][column], self.w.numbers[k][column]],
            )
            fetch = Together(*(Send(source, token) for source, token in zip(sources, pair, strict=True)))
            arrivals.append(InTurn(fetch, Appear(signs, term), shares=(3, 1)))
            self.working.add(*pair, *signs, term)
        rule = line([(_WORK.left, 756), (_WORK.right, 756)], theme.idle, 2)
        total = self._token(Box(result.left, 790, result.width, 126), float(xs @ ws), theme.lanes, 84)
        name = beside(self.label("dot_product", theme.lanes, LARGE, "bold"), box_of(total), "left", 30)
        self.working.add(rule, total, name)
        landing = self._token(self.y.box(row, column), float(xs @ ws), theme.lanes, 42)
        self.play(Stagger(arrivals, span=0.45), seconds=3, fills=True)
        self.play(Draw(rule), Grow(total), Appear(name), seconds=0.8)
        self.play(InTurn(Send(total, landing, absorb=True), Do(lambda: self.y.show(xs @ ws, row, column))))

    def _token(self, box: Box, value: float, color: str, size: float = FIGURE) -> VGroup:
        cell = rect(box, self.theme.tint(color, 0.3), color, radius=10)
        return VGroup(cell, Label(written(value, 0), self.theme.text, size, tabular=True).inside(cell))
