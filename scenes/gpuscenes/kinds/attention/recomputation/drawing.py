"""The backward pass makes each tile of attention weights again, from one saved number a row."""

import numpy as np
from manim import VGroup

from gpumodel.simulators.attention_gradients import BackwardStep
from gpuscenes.kinds.attention.board import Board, Tiling, color_of, cross, hollow, shaded
from gpuscenes.kinds.attention.machine import Machine
from gpuscenes.kinds.attention.recomputation.data import RecomputationData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Do,
    Draw,
    Grow,
    InTurn,
    Label,
    Motion,
    Replay,
    Send,
    Stage,
    Stagger,
    Swap,
    Together,
    Vanish,
    View,
    above,
    around,
    arrow,
    below,
    rect,
    view,
)
from gpuscenes.parts.shapes import rect_curves
from gpuscenes.widgets.bars import Amount, Bars
from gpuscenes.widgets.matrix import PrintedMatrix, Shading


class Passes(View[RecomputationData]):
    """Memory holds the thin matrices and their gradients, and the chip one tile."""

    def __init__(self, stage: Stage[RecomputationData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        self.machine = Machine(CONTENT, (7.4, 0.9, 9.3), theme, (self.word("on_chip"), self.word("memory")))
        upper, lower = self.machine.memory_room.rows((3.4, 1), 8)
        self.board = board = Board(stage, data.inputs, data.standard, upper.columns((9, 1))[0])
        self.tiling = Tiling(board, data.forward.steps, theme)
        output = board.o.box()
        self.saved = shaded(
            Box(output.right + 50, output.top, 34, output.height), data.saved[:, None], "S", theme
        )
        self.saved_name = above(self.text.heading("saved", theme.on_chip), self.saved, 4)
        last = data.backward.gradients
        self.results, self.result_names = [], []
        for place, values, letter, key in zip(
            lower.columns(3, 24),
            (last.q, last.k, last.v),
            "QKV",
            ("query_gradient", "key_gradient", "value_gradient"),
            strict=True,
        ):
            self.results.append(shaded(place.rows((1, 1.5))[0], values.T, letter, theme).show(np.nan))
            self.result_names.append(
                below(self.text.caption(key, color_of(letter, theme)), self.results[-1], 4)
            )
        first = data.backward.steps[0]
        cells, saved = Box.around(self.machine.chip_room.center, 640, 420).columns((4, 1), 30)
        self.tile = PrintedMatrix(cells, first.scores, Shading.of(first.scores, theme.on_chip), theme, 2, 38)
        self.tile_saved = PrintedMatrix(
            saved, data.saved[first.rows][:, None], Shading(theme.idle), theme, 2, 38
        )
        self.tile_names = [
            below(self.text.name(key, theme.on_chip, width=640), around(cells, saved))
            for key in ("scores", "shares")
        ]
        self.tile_saved_name = above(self.text.heading("saved", theme.on_chip), saved)
        self.marker = rect(board.square.box(first.rows, first.columns), stroke=theme.on_chip, width=4)

    def backward_arrow(self) -> VGroup:
        """From the output back to the queries, by way of the square."""
        y = self.board.square.box().center[1]
        return arrow(
            [(self.board.o.box().center[0], y), (self.board.q.box().center[0], y)], self.theme.text, 10
        )

    def rescore(self) -> Motion:
        step, board = self.data.backward.steps[0], self.board
        sources = board.q.part(step.rows), board.k.part(None, step.columns)
        flights = (Send(source, source.part(box=self.tile.box()), absorb=True) for source in sources)
        return InTurn(
            Appear(self.marker), Together(*flights), Appear(self.tile, self.tile_names[0]), shares=(1, 3, 1)
        )

    def reshare(self) -> Motion:
        step = self.data.backward.steps[0]
        source = self.saved.part(step.rows)
        fetched = InTurn(
            Send(source, source.part(box=self.tile_saved.box()), absorb=True),
            Appear(self.tile_saved, self.tile_saved_name),
        )
        turned = Replay(len(step.rows), lambda row: self.tile.show(step.shares[row], row))
        return InTurn(fetched, Swap(*self.tile_names), turned, shares=(2, 1, 3))

    def _add(self, step: BackwardStep) -> None:
        for matrix, values in zip(
            self.results, (step.gradients.q, step.gradients.k, step.gradients.v), strict=True
        ):
            matrix.show(np.where(values.T == 0, np.nan, values.T))

    def contribute(self) -> Motion:
        step = self.data.backward.steps[0]
        source = shaded(self.tile.box(), step.shares, "P", self.theme)
        spans = step.rows, step.columns, step.columns
        flights = (
            Send(source, result.part(None, span), absorb=True)
            for result, span in zip(self.results, spans, strict=True)
        )
        self.dropped = VGroup(
            hollow(self.tile.box(), self.theme.idle), cross(self.tile.box(), self.theme.idle)
        )
        dropped = Swap([self.tile, self.tile_saved, self.tile_saved_name, self.tile_names], self.dropped)
        return InTurn(
            Appear(self.results, self.result_names),
            Stagger(flights, span=0.6),
            Do(lambda: self._add(step)),
            dropped,
            shares=(1, 4, 0, 1),
        )

    def sweep(self) -> Motion:
        steps, size = self.data.backward.steps[1:], self.data.parameters.tile
        live = shaded(self.tile.box(), self.data.backward.steps[0].shares, "P", self.theme)

        def show(number: int) -> None:
            step = steps[number]
            live.show(np.nan).show(step.shares, range(min(size, len(step.rows))), range(len(step.columns)))
            self.marker.set_curves(rect_curves(self.board.square.box(step.rows, step.columns)))
            self._add(step)

        name = Label(
            self.word("name"), self.theme.lanes, 84, "bold", max_width=self.machine.chip_room.width
        ).at(self.machine.chip_room.at(0.5, 0.42))
        verdict = [name, below(self.text.name("same", width=600), name)]
        return InTurn(
            Swap(self.dropped, live),
            Replay(len(steps), show),
            Together(Swap(live, verdict), Vanish(self.marker)),
            shares=(0.3, 6, 1),
        )


class Drawing(Stage[RecomputationData]):
    @view
    def passes(self) -> Passes:
        return Passes(self)

    @view
    def costs(self) -> Bars:
        data, theme = self.data, self.theme
        amounts = (
            Amount(self.word("store_name"), data.store_time, theme.on_chip),
            Amount(self.word("recompute_name"), data.recompute_time, theme.tensor),
        )
        return Bars(CONTENT.inset(0, 120), amounts, theme)

    def stored(self) -> None:
        passes, board = self.passes, self.passes.board
        self.switch_to(passes)
        self.cut_to(board.rim, passes.saved)
        self.play(
            Appear(board.rim, self.passing([board.weights, board.caption("stored")])), self.note("example")
        )
        self.play(Draw(self.passing(passes.backward_arrow())), seconds=3, fills=True)
        self.play(self.hero.show(self.data.square_size, self.word("square_words"), self.theme.on_chip))

    def forward(self) -> None:
        passes = self.passes
        self.play(Appear(passes.tiling, passes.board.caption("unstored", self.theme.secondary)), seconds=0.5)
        self.play(
            passes.tiling.sweep(),
            Grow(passes.saved, origin=around(passes.saved).at(0.5, 0)),
            Appear(passes.saved_name),
            seconds=4,
            fills=True,
        )
        self.play(self.hero.show(self.data.saved_size, self.word("formula"), self.theme.on_chip))

    def rescore(self) -> None:
        self.play(self.pull_back(), Appear(self.passes.machine))
        self.play(self.passes.rescore(), seconds=4, fills=True)

    def reshare(self) -> None:
        passes = self.passes
        self.play(passes.reshare(), seconds=4, fills=True)
        self.play(
            self.focus(
                passes.tile, passes.tile_saved, passes.tile_saved_name, passes.tile_names[1], fill=0.92
            )
        )

    def gradients(self) -> None:
        self.play(self.pull_back())
        self.play(self.passes.contribute(), seconds=4, fills=True)

    def sweep(self) -> None:
        self.play(self.passes.sweep(), seconds=5, fills=True)

    def trade(self) -> None:
        self.switch_to(self.costs)
        self.play(self.costs.race(), self.note("full"), seconds=4, fills=True)
