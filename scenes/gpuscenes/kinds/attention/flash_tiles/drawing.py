"""From the stored square of scores to the sweep that never stores it."""

from functools import partial
from itertools import pairwise

import numpy as np

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.attention.board import ASIDE, Board
from gpuscenes.kinds.attention.contest import Contest, Outputs
from gpuscenes.kinds.attention.flash_tiles.chip import PANEL, Chip
from gpuscenes.kinds.attention.flash_tiles.primer import Ring, WordList
from gpuscenes.kinds.attention.sizes import TiledData
from gpuscenes.motion.base import Do, InTurn, Motion, Replay, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph, Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label, beside, in_a_row
from gpuscenes.parts.paint import Things, box_of
from gpuscenes.parts.shapes import panel, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix, written
from gpuscenes.widgets.readout import Arithmetic, Readout


class Drawing(Stage[TiledData]):
    def words(self) -> None:
        self._set_up()
        ring, color = self.ring, self.theme.on_chip
        arrivals = Stagger(map(Appear, zip(ring.words, ring.dots, strict=True)))
        self.play(arrivals, self.note("illustrative"), seconds=1.4)
        looks = (Together(Appear(fan), Pulse(fan, stroke=color)) for fan in ring.fans)
        self.play(Stagger(looks, span=0.2), seconds=4, fills=True)

    def vectors(self) -> None:
        self._set_up()
        board, listed = self.board, self.listed
        flights = (Send(*pair) for pair in zip(self.ring.words, listed.words, strict=True))
        self.play(Vanish(self.ring), Stagger(flights, span=0.7), seconds=1.2)
        targets = {"query": (board.q, "queries"), "key": (board.k, "keys"), "value": (board.v, "values")}
        columns = [
            Matrix(box, matrix.values.T if matrix is board.k else matrix.values, matrix.shading, self.theme)
            for box, (matrix, _) in zip(listed.box.columns(3, 30), targets.values(), strict=True)
        ]
        names = [
            beside(self.label(key, self.theme.off_chip), column.box(), "above", 20)
            for key, column in zip(targets, columns, strict=True)
        ]
        self.play(Stagger(map(Appear, zip(columns, names, strict=True))), seconds=1.2)
        for column, (matrix, key) in zip(columns, targets.values(), strict=True):
            copy = column.part() if matrix is not board.k else matrix.part(box=column.box())
            self.play(InTurn(Send(copy, matrix), Appear(board.names[key]), shares=(3, 1)), fills=True)

    def scores(self) -> None:
        self._set_up()
        board, listed, row = self.board, self.listed, self.data.asker
        scores, square = self.data.standard.scores, self.board.square(self.theme.on_chip).show(np.nan)
        frames = [board.q.outline(self.theme.text, row), square.outline(self.theme.text, row)]
        self._show_only(board.rim, listed.words, square, frames, self._heading("row_scores"))
        self.bars, figures = listed.bars(scores[row]), listed.figures([written(s, 1) for s in scores[row]])
        meetings = (
            InTurn(
                Send(board.k.part(None, key), square.part(row, key), absorb=True),
                Together(Do(partial(square.show, scores[row, key], row, key)), Appear(bar, figure)),
            )
            for key, (bar, figure) in enumerate(zip(self.bars, figures, strict=True))
        )
        self.play(Stagger(meetings, span=0.2), seconds=3.5, fills=True)
        caption = board.caption(self.label("scores", self.theme.on_chip))
        self.play(Replay(len(scores), lambda i: square.show(scores[i], i)), Appear(caption), seconds=2)
        self.take(square)
        self.put(board.scores)

    def shares(self) -> None:
        self._set_up()
        board, listed, row, trace = self.board, self.listed, self.data.asker, self.data.standard
        before, after = self.bars, listed.bars(trace.probabilities[row])
        frames = [each.outline(self.theme.text, row) for each in (board.scores, board.o)]
        self._show_only(board.rim, listed.words, board.scores, before, frames)
        square = board.square(self.theme.on_chip, shares=True)
        figures = listed.figures([f"{share:.0%}" for share in trace.probabilities[row]])
        words = [self._heading("row_shares"), board.caption(self.label("shares", self.theme.on_chip))]
        self.play(Morph(before, after), Appear(square, figures, words), seconds=1.5)
        self.take(board.scores)
        flights = (Send(board.v.part(i), board.o.part(row), absorb=True) for i in range(len(after)))
        self.play(Stagger(flights), seconds=2, fills=True)
        board.o.show(trace.output[row], row)
        self.play(Replay(len(after), lambda i: board.o.show(trace.output[i], i)), seconds=1.2)

    def square(self) -> None:
        self._set_up()
        board, theme = self.board, self.theme
        board.o.show(self.data.standard.output)
        self.stored = board.square(theme.waste)
        self.caption = board.caption(self.label("in_memory", theme.waste))
        keys = ("full_tokens", "queries"), ("times_tokens", "keys"), ("times_heads", "heads")
        terms = [(self.word(a), self.word(b)) for a, b in (*keys, ("times_bytes", "both"))]
        total = number_and_unit(self.data.full.standard.scratch)
        box = Box(ASIDE.left + 60, 330, ASIDE.width - 100, 500)
        self.weight = Arithmetic(box, terms, total, theme.waste, theme, self.word("scratch"))
        old = self.picture(but=board.rim)
        self.play(Appear(board.rim, self.stored), Swap(old, self.caption))
        self.play(Stagger(map(Appear, self.weight.terms)), seconds=3, fills=True)
        self.play(Appear(self.weight.total))

    def tiles(self) -> None:
        board, trace = self.board, self.data.tiled
        self.chip = chip = Chip(board, trace, self.theme, self.word)
        chip.count_stored(trace, self.data.element.value)
        pieces = [self.stored.part(step.rows, step.columns) for step in trace.steps]
        self.take(self.stored)
        self.put(pieces)
        old, self.caption = self.caption, board.caption(self.label("never_stored", self.theme.secondary))
        cuts = (Together(Vanish(a), Appear(b)) for a, b in zip(pieces, chip.tiles, strict=True))
        self.play(Stagger(cuts), Swap(old, self.caption), self.note("sizes"), seconds=2.5, fills=True)
        clear = Do(lambda: board.o.show(np.nan))
        self.play(Swap(self.weight, [chip.panel, chip.computed, chip.stored]), clear, seconds=1.4)

    def load(self) -> None:
        first = self.data.tiled.steps[0]
        self.play(self.chip.fetch_queries(first), seconds=1.5, fills=True)
        self.play(self.chip.fetch_keys(first), seconds=1.8, fills=True)

    def patch(self) -> None:
        chip, first = self.chip, self.data.tiled.steps[0]
        self.play(chip.multiply(first), seconds=1.8, fills=True)
        self.play(chip.blend(first), seconds=2.2, fills=True)
        self.play(chip.discard(first))

    def next_tile(self) -> None:
        chip, step = self.chip, self.data.tiled.steps[1]
        self.play(chip.fetch_keys(step), seconds=1.5, fills=True)
        self.play(chip.multiply(step), seconds=1.5, fills=True)
        self.put(chip.columns["rescale"])
        tallies = (Appear(chip.headings[key], chip.columns[key]) for key in ("max", "sum"))
        self.play(InTurn(*tallies), seconds=1.8, fills=True)

    def rescale(self) -> None:
        chip, (first, step) = self.chip, self.data.tiled.steps[:2]
        self.play(chip.rescale(first, step), Appear(chip.headings["rescale"]), seconds=3.5, fills=True)

    def finish_rows(self) -> None:
        chip, trace = self.chip, self.data.tiled
        row = trace.steps[1 : trace.key_tiles]
        self.play(chip.blend(row[0]), Vanish(chip.records), seconds=1.2, fills=True)
        moves = [chip.advance(*pair) for pair in pairwise(row)]
        self.play(InTurn(*moves), Vanish(chip.headings["rescale"]), seconds=2, fills=True)
        self.play(chip.store(row[-1]), seconds=2, fills=True)

    def sweep(self) -> None:
        chip, trace = self.chip, self.data.tiled
        moves: list[Motion] = []
        for before, step in pairwise(trace.steps[trace.key_tiles - 1 :]):
            moves += [chip.advance(before, step), *([chip.store(step)] if step.finishes_rows else [])]
        self.play(InTurn(*moves), seconds=7, fills=True)
        self.named = self.label("name", self.theme.on_chip, LARGE, "bold", max_width=290).at((930, 262))
        self.play(chip.discard(trace.steps[-1]), Appear(self.named), seconds=0.8)

    def fit(self) -> None:
        chip, theme = self.chip, self.theme
        track = Box(PANEL.left, 816, PANEL.width, 50)
        used = track.width * min(1, float(self.data.full.tiled.shared / self.gpu.sm.shared_memory))
        places = Box(track.left, track.top, used, track.height).columns(3)
        self.fitted = [rect(place, theme.on_chip, theme.background) for place in places]
        self.shared = panel(track, theme, theme.on_chip, radius=6)
        product = self.label("fit_sum", theme.secondary).on_baseline((track.left, track.top - 16))
        total = self.label("fit", theme.on_chip, FIGURE, "bold"), self.label("shared_memory")
        self.play(Swap([chip.computed, chip.stored], [self.shared, product]))
        tiles = (chip.held[key] for key in ("queries", "keys", "values"))
        flights = (Send(*pair) for pair in zip(tiles, self.fitted, strict=True))
        self.play(Stagger(flights, span=0.5), seconds=2.5, fills=True)
        self.play(Appear(in_a_row((track.left, 924), *total)))

    def whole_row(self) -> None:
        row = self.board.scores.outline(self.theme.text, self.data.parameters.tokens - 1, width=4)
        caption = self.board.caption(self.label("whole_row"))
        self.play(Draw(row), Swap(self.caption, caption), seconds=2)
        self.play(Pulse(list(self.chip.columns.values()), self.theme.control), seconds=2, fills=True)

    def same(self) -> None:
        board = self.board
        outputs = Outputs(board, self.data, self.theme, self.word)
        self._show_only(board.rim, self.chip.tiles, self.caption, self.named)
        self.play(Send(board.o, outputs.tiled), Appear(outputs.standard, outputs.names), seconds=1.5)
        self.play(Appear(outputs.verdict))

    def footprint(self) -> None:
        full = self.data.full
        self._show_only(self.board.rim, self.chip.tiles, self.caption, self.named)
        strips = [
            each.outline(self.theme.lanes)
            for each in (self.board.q, self.board.k, self.board.v, self.board.o)
        ]
        self.play(
            Stagger(Pulse(tile, self.theme.tint(self.theme.on_chip, 0.6)) for tile in self.chip.tiles),
            seconds=2,
        )
        sizes = full.standard.footprint, full.tiled.footprint
        hero = f"{printed(sizes[0] / sizes[1], digits=2)}×", self.word("smaller")
        self._compare(170, "footprint", *sizes, hero, Draw(strips))

    def speed(self) -> None:
        if "footprint" not in self.performed[-2:]:
            self._show_only(self.board.rim, self.chip.tiles, self.caption, self.named)
        data = self.data
        gain = self.word("gains" if data.has_timings else "gain")
        self._compare(570, "time", data.standard_time, data.tiled_time, (gain, self.word("faster")))
        if data.has_timings:
            lengths = {"shortest": data.gains[0].tokens, "longest": data.gains[-1].tokens}
            span = Label(self.word("lengths", **lengths), self.theme.secondary)
            self.play(Appear(span.on_baseline((ASIDE.left, 922))), seconds=0.6)

    def whole_chip(self) -> None:
        theme = self.theme
        die = Die(CONTENT.inset(160, 0), self.gpu, theme)
        names = die.stack_labels(self.gpu.memory.kind, printed(self.gpu.memory.stack_capacity))
        strips = [self.board.q.part(step.rows) for step in self.data.tiled.steps if step.finishes_rows]
        spread = np.linspace(0, len(die.sms) - 1, len(strips) + 2)[1:-1].round().astype(int).tolist()
        flights = [
            Send(strip, strip.part(box=box_of(die.sms[sm])), absorb=True)
            for strip, sm in zip(strips, spread, strict=True)
        ]
        arrival = Swap(self.picture(), [die, names, die.l2_label(self.word("l2"))])
        self.play(*flights, arrival, self.note("schematic"), seconds=2.2)
        working = Stagger(Recolor(sm, theme.lanes) for sm in die.sms)
        self.play(working, Flow(die.memory_routes(), theme.link, spacing=150), seconds=4, fills=True)

    def _set_up(self) -> None:
        """Any of the opening steps can be the first."""
        if not self.picture():
            self.board = Board(self.data.inputs, self.data.standard, self.theme, self.word)
            self.ring, self.listed = Ring(self.data.words, self.theme), WordList(self.data.words, self.theme)
            self.bars = self.listed.bars(self.data.standard.scores[self.data.asker])

    def _show_only(self, *things: Things) -> None:
        self.play(Swap(self.picture(but=things), things), seconds=0.8)

    def _heading(self, key: str) -> Label:
        word = self.data.words[self.data.asker]
        return self.listed.heading(self.label(key, self.theme.on_chip, BODY, "bold", word=word))

    def _compare(
        self, top: float, key: str, standard: Figure, tiled: Figure, hero: tuple[str, str], *also: Motion
    ) -> None:
        theme = self.theme
        entries = (self.word("standard"), standard, theme.waste), (self.word("tiled"), tiled, theme.lanes)
        contest = Contest(Box(ASIDE.left, top, ASIDE.width, 190), self.word(key), entries, theme)
        self.play(Appear(contest), seconds=0.6)
        self.play(contest.fill(), *also, seconds=2.5, fills=True)
        self.play(Appear(Readout((ASIDE.left, top + 300), *hero, theme.lanes)), seconds=0.6)
