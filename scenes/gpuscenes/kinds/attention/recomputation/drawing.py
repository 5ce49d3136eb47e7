"""The square that training needs, rebuilt a tile at a time."""

import numpy as np

from gpumodel.printing import number_and_unit
from gpumodel.simulators.attention_gradients import BackwardStep
from gpuscenes.geometry import Box
from gpuscenes.kinds.attention.board import SQUARE, Board, shading_of
from gpuscenes.kinds.attention.recomputation.data import RecomputationData
from gpuscenes.motion.base import Do, InTurn, Process, Replay, Stagger
from gpuscenes.motion.presence import Appear, Draw, Swap, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import BODY, LARGE, beside
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import Things
from gpuscenes.parts.shapes import panel, rect_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix, PrintedMatrix, Shading
from gpuscenes.widgets.readout import Readout

_SAVED = Box(1100, SQUARE.top, 30, SQUARE.height)
_CHIP = Box(1190, 160, 650, 370)
_TILE, _TILE_SAVED = Box(1220, 250, 440, 256), Box(1700, 250, 110, 256)
_GRADIENTS = Box(1390, 560, 450, 370)


class Drawing(Stage[RecomputationData]):
    def stored(self) -> None:
        theme = self.theme
        self.board = board = Board(self.data.inputs, self.data.standard, theme, self.word)
        board.o.show(self.data.standard.output)
        self.square = board.square(theme.waste, shares=True)
        self.caption = board.caption(self.label("stored", theme.waste))
        self.kept = [
            self.label("kept", theme.secondary).on_baseline((_CHIP.left, 390)),
            Readout((_CHIP.left, 520), self.word("square_size"), self.word("square_words"), theme.waste),
        ]
        self.play(Appear(board.rim, self.square, self.caption), self.note("example"))
        rows = [range(start, start + 2) for start in range(0, self.data.parameters.tokens, 2)]
        back = (Send(board.o.part(run), self.square.part(run), absorb=True) for run in rows)
        self.play(Stagger(back), seconds=2, fills=True)
        on = (Send(self.square.part(run), board.q.part(run), absorb=True) for run in rows)
        self.play(Stagger(on), Appear(self.kept), seconds=2, fills=True)

    def forward(self) -> None:
        theme, board, trace, saved = self.theme, self.board, self.data.forward, self.data.saved[:, None]
        self.saved = Matrix(_SAVED, saved * np.nan, Shading(theme.lanes, 0, saved.max()), theme)
        name = beside(self.label("saved", theme.lanes, BODY, "bold"), _SAVED, "above", 20)
        self.names = [name]
        self.patch = board.square(theme.on_chip).show(np.nan)
        old, self.caption = self.caption, board.caption(self.label("unstored", theme.secondary))
        self.kept += [
            Readout((_CHIP.left, 720), self.word("saved_size"), self.word("saved_words"), theme.lanes),
            self.label("formula", theme.text, LARGE).on_baseline((_CHIP.left, 810)),
        ]

        def show(index: int) -> None:
            step = trace.steps[index]
            self.patch.show(np.nan).show(step.scores, step.rows, step.columns)
            if step.finishes_rows:
                board.o.show(step.output, step.rows)
                self.saved.show(saved[step.rows], step.rows)

        board.o.show(np.nan)
        self.play(Swap([self.square, old], [self.patch, self.caption, self.saved, name]), seconds=0.8)
        self.play(Replay(len(trace.steps), show), seconds=4, fills=True)
        self.play(Do(lambda: self.patch.show(np.nan)), Appear(self.kept[2:]))

    def rescore(self) -> None:
        theme, board, step, upstream = self.theme, self.board, self.data.backward.steps[0], self.data.upstream
        self.heading = self.label("scores", theme.on_chip, BODY, "bold").at((_TILE.left, 206), "left")
        self.tile = PrintedMatrix(_TILE, step.scores, theme.on_chip, theme, 2)
        self.upstream = Matrix(board.o.box(), upstream, shading_of(upstream, theme.link), theme)
        name = beside(self.label("upstream", theme.link, BODY, "bold"), board.o.box(), "above", 20)
        self.names.append(name)
        self.marks = [board.q.outline(theme.on_chip) for _ in range(3)]
        self._mark(step)
        self.chip = panel(_CHIP, theme, theme.on_chip)
        self.play(
            Swap(
                [self.kept, board.o, board.names["output"]],
                [self.chip, self.upstream, name, self._gradients()],
            )
        )
        self.play(Draw(*self.marks[:2]), seconds=0.6)
        patch = board.scores.part(step.rows, step.columns)
        inputs = board.q.part(step.rows), board.k.part(None, step.columns)
        self.play(*(Send(each, patch, absorb=True) for each in inputs), seconds=1.3, fills=True)
        self.patch.show(step.scores, step.rows, step.columns)
        self.play(
            Send(patch, Matrix(_TILE, step.scores, theme.on_chip, theme), absorb=True),
            seconds=1.3,
            fills=True,
        )
        self.play(Appear(self.tile, self.heading), seconds=0.4)

    def reshare(self) -> None:
        theme, step = self.theme, self.data.backward.steps[0]
        saved = self.data.saved[step.rows, None]
        self.tile_saved = PrintedMatrix(_TILE_SAVED, saved, self.saved.shading, theme, 2)
        name = self.label("saved", theme.lanes, BODY, "bold").at((_TILE_SAVED.center[0], 206))
        old, self.heading = self.heading, self.label("shares", theme.on_chip, BODY, "bold")
        self.heading.at((_TILE.left, 206), "left")
        arriving = Send(self.saved.part(step.rows), self.saved.part(step.rows, box=_TILE_SAVED), absorb=True)
        self.play(Draw(self.marks[2]), arriving, seconds=1.3)
        self.play(Appear(self.tile_saved, name), Swap(old, self.heading), seconds=0.7)
        self.tile.recolor(Shading(theme.on_chip, 0, step.shares.max()))

        def convert(row: int) -> InTurn:
            across = Send(self.tile_saved.cells[row][0], self.tile.cells[row][0], absorb=True)
            return InTurn(across, Do(lambda: self.tile.show(step.shares[row], row)))

        self.play(InTurn(*map(convert, range(len(step.rows)))), seconds=3, fills=True)

    def gradients(self) -> None:
        theme, step = self.theme, self.data.backward.steps[0]
        shares = Matrix(_TILE, step.shares, theme.on_chip, theme)
        self.play(Send(self.upstream.part(step.rows), shares, absorb=True), seconds=1.5)
        adding = (Send(shares, matrix.part(None, step.rows), absorb=True) for matrix in self.results)
        self.play(Stagger(adding, span=0.6), seconds=2, fills=True)
        self._add(step)
        self.linger(1, fills=True)
        self.play(Do(lambda: (self.patch.show(np.nan), self.tile.show(np.nan))), seconds=0.5)

    def sweep(self) -> None:
        steps, saved, side = self.data.backward.steps[1:], self.data.saved, self.data.parameters.tile
        self.patch.recolor(shading_of(self.data.standard.probabilities, self.theme.on_chip))

        def show(index: int) -> None:
            step = steps[index]
            rows, columns = range(len(step.rows)), range(len(step.columns))
            self._mark(step)
            self.patch.show(np.nan).show(step.shares, step.rows, step.columns)
            shares = np.full((side, side), np.nan)
            shares[np.ix_(rows, columns)] = step.shares
            self.tile.show(shares)
            self.tile_saved.show(np.nan).show(saved[step.rows, None], rows)
            self._add(step)

        self.play(Replay(len(steps), show), seconds=4.5, fills=True)
        old, self.caption = (
            self.caption,
            self.board.caption(self.label("same", self.theme.lanes, BODY, "bold")),
        )
        self.patch.show(np.nan)
        self.play(Swap(old, self.caption))

    def trade(self) -> None:
        theme, times = self.theme, (self.data.store_time, self.data.recompute_time)
        staying = self.board.rim, self.patch, self.caption, self.saved, self.upstream, self.names
        self.play(Vanish(self.picture(but=staying)), self.note("full"), seconds=0.7)
        self.meters = []
        rows = zip(("store", "recompute"), times, (theme.waste, theme.tensor), (200, 590), strict=True)
        for key, time, color, top in rows:
            meter = Meter(Box(_CHIP.left, top + 200, _CHIP.width, 70), "", color, theme)
            hero = Readout((_CHIP.left, top + 120), *number_and_unit(time, digits=2), color)
            words = [
                self.label(key, color, LARGE, "bold").on_baseline((_CHIP.left, top + 10)),
                self.label(f"{key}_sum", theme.secondary).on_baseline((_CHIP.left, top + 176)),
            ]
            self.meters.append(meter)
            self.play(Appear(meter, words), seconds=0.5)
            self.play(_filling(meter, float(time / max(times))), Appear(hero), seconds=1.5, fills=True)

    def _gradients(self) -> Things:
        theme, final = self.theme, self.data.backward.gradients
        self.results = [
            Matrix(box, values.T * np.nan, shading_of(values, theme.link), theme)
            for box, values in zip(_GRADIENTS.rows(3, 20), (final.q, final.k, final.v), strict=True)
        ]
        names = [
            beside(self.label(key, theme.link), matrix.box(), "left", 24)
            for key, matrix in zip(
                ("query_gradient", "key_gradient", "value_gradient"), self.results, strict=True
            )
        ]
        return [*self.results, *names]

    def _mark(self, step: BackwardStep) -> None:
        boxes = self.board.q.box(step.rows), self.board.k.box(None, step.columns), self.saved.box(step.rows)
        for mark, box in zip(self.marks, boxes, strict=True):
            mark.set_curves(rect_curves(box.inset(-3)))

    def _add(self, step: BackwardStep) -> None:
        sums, spans = step.gradients, (step.rows, step.columns, step.columns)
        for matrix, values, span in zip(self.results, (sums.q, sums.k, sums.v), spans, strict=True):
            matrix.show(values[span].T, None, span)


def _filling(meter: Meter, share: float) -> Process:
    return Process(lambda progress: meter.show(share * progress))
