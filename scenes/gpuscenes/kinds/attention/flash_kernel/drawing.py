"""Three kernels become one, and its blocks fill the chip."""

from functools import partial
from itertools import groupby

import numpy as np

from gpumodel.printing import printed
from gpumodel.simulators.attention import TileStep
from gpumodel.simulators.dispatch import BlockRun
from gpuscenes.diagrams.die import Die, resting
from gpuscenes.geometry import Box
from gpuscenes.kinds.attention.board import Board
from gpuscenes.kinds.attention.flash_kernel.data import CODE, KernelData
from gpuscenes.kinds.attention.standard_attention.data import CODE as SEPARATE
from gpuscenes.motion.base import Do, InTurn, Motion, Replay, Stagger, Together
from gpuscenes.motion.presence import Appear, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send, Zoom
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, LARGE, Label, beside
from gpuscenes.parts.paint import BEHIND, box_of, layer, paint
from gpuscenes.parts.shapes import panel, rect
from gpuscenes.stage import Stage
from gpuscenes.theme import rgb
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.readout import Readout

_CODE = Box(1104, 240, 740, 670)
_GRID, _QUEUE = Box(290, 230, 1340, 540), Box(1250, 300, 590, 238)
_DIE = Box(80, 190, 1120, 720)
_LOAD, _SCORE, _SOFTMAX, _RESCALE, _BLEND = 3, 4, 7, 8, 10


class Drawing(Stage[KernelData]):
    def fuse(self) -> None:
        theme = self.theme
        self.board = board = Board(self.data.inputs, self.data.standard, theme, self.word)
        self.tiles, stored = board.tiles(self.data.tiled), board.square(theme.waste)
        self.listing = listing = Listing(_CODE.inset(6, 14), CODE, theme, "python", BODY)
        frames, lines, names = [], [], []
        for number, (box, code) in enumerate(zip(_CODE.rows(3, 70), SEPARATE, strict=True)):
            frames.append(layer(panel(box, theme), BEHIND - 1))
            lines.append(Listing(box, [code], theme, "python", LARGE))
            names.append(self._heading("kernel", box, number=number + 1))
        whole = layer(panel(_CODE, theme), BEHIND - 1)
        self.play(Appear(board.rim, stored, frames, lines, names), self.note("pseudocode"))
        self.linger(1, fills=True)
        targets = (listing.lines[index] for index in (_SCORE, _SOFTMAX, _BLEND))
        moves = (
            Glide(line, by=(0, box_of(target).center[1] - box_of(line).center[1]))
            for line, target in zip(lines, targets, strict=True)
        )
        self.play(Vanish(names), seconds=0.4)
        self.play(*moves, Morph(frames, whole), Vanish(stored), Appear(self.tiles), seconds=1.8)
        self.play(Swap(lines, listing), Appear(self._heading("one_kernel", _CODE)), seconds=1.4)

    def run(self) -> None:
        board, listing, trace, color = self.board, self.listing, self.data.tiled, self.theme.on_chip
        row = trace.steps[: trace.key_tiles]
        self.play(Appear(listing.cursor, board.q.outline(color, row[0].rows)), seconds=0.7)
        for step in row:
            frames = [board.k.outline(color, None, step.columns), board.v.outline(color, step.columns)]
            patch = board.patch(step)
            moves = (
                Together(listing.point_at(_LOAD), Appear(frames)),
                Together(listing.point_at(_SCORE), Appear(patch)),
                listing.point_at(_RESCALE),
                Together(listing.point_at(_BLEND), Vanish(patch, frames)),
            )
            self.play(InTurn(*moves), seconds=6 / len(row), fills=True)
        self.play(listing.point_at(len(CODE) - 1), self._finish(row[-1]), seconds=0.8)

    def independent(self) -> None:
        board, theme = self.board, self.theme
        rows = [list(steps) for _, steps in groupby(self.data.tiled.steps, key=lambda step: step.query_tile)]
        self.strips = [
            rect(board.scores.box(row[0].rows), theme.tint(theme.lanes, 0.25), theme.lanes) for row in rows
        ]
        frames = [board.q.outline(theme.on_chip, row[0].rows) for row in rows[1:]]
        sweeps = []
        for row in rows:
            patches = [board.patch(step) for step in row]
            moves = (Together(Vanish(patches[:i][-1:]), Appear(patch)) for i, patch in enumerate(patches))
            sweeps.append(InTurn(*moves, Together(Vanish(patches[-1]), self._finish(row[-1]))))
        self.play(Appear(frames), Vanish(self.listing.cursor), seconds=0.6)
        self.play(*sweeps, seconds=3.5, fills=True)
        names = [
            self.label("block", size=BODY, number=number).inside(strip)
            for number, strip in enumerate(self.strips)
            if box_of(strip).height > BODY + 6
        ]
        self.play(Vanish(self.tiles), Appear(self.strips, names))

    def grid(self) -> None:
        theme, tiled, heads = self.theme, self.data.full.tiled, self.data.parameters.heads
        across = int(tiled.query_tiles)
        gap = 0.18 * min(_GRID.width / across, _GRID.height / heads)
        self.blocks = Field(subdivide(_GRID, heads, across, gap), theme.panel)
        self.sides = [
            beside(self.label("across", theme.secondary), _GRID, "above", 20),
            beside(self.label("down", theme.secondary), _GRID, "left", 20),
        ]
        self.count = [
            Readout((_GRID.left + 440, 900), printed(tiled.blocks), self.word("blocks"), theme.lanes),
            self.label("product", theme.secondary, LARGE).on_baseline((_GRID.left + 400, 900), "right"),
        ]
        cells = [rect(Box(*cell), theme.lanes) for cell in self.blocks.cells[: len(self.strips)].tolist()]
        flights = (Send(strip, cell, absorb=True) for strip, cell in zip(self.strips, cells, strict=False))
        self.play(*flights, Swap(self.picture(), [self.blocks, self.sides]), self.note(None), seconds=1.5)

        def reveal(head: int) -> None:
            shown = np.arange(self.blocks.count)[:, None] < (head + 1) * across
            self.blocks.paint(np.where(shown, rgb(resting(theme)), rgb(theme.panel)))

        self.play(Replay(heads, reveal), seconds=3, fills=True)
        self.play(Appear(self.count))

    def deal(self) -> None:
        theme = self.theme
        self.die = die = Die(_DIE, self.gpu, theme)
        self.l2 = die.l2_label(self.word("l2"))
        self.play(Vanish(self.sides, self.count), Zoom(self.blocks, _GRID, _QUEUE))
        self.done = Readout((_QUEUE.left, 700), "0", self.word("done"), theme.lanes)
        words = [
            beside(self.label("product", theme.secondary), _QUEUE, "above", 20),
            self.label("sms", theme.secondary, LARGE).on_baseline((_QUEUE.left, 770)),
        ]
        self.play(
            Appear(
                die,
                self.l2,
                self.done,
                words,
                die.stack_labels(self.gpu.memory.kind, printed(self.gpu.memory.stack_capacity)),
            ),
            self.note("schematic"),
            seconds=0.6,
        )
        waves = [list(runs) for _, runs in groupby(self.data.dispatch.runs, key=lambda run: run.start)]
        cells = self.blocks.cells.tolist()
        flights = (
            InTurn(
                Send(rect(Box(*cells[run.block]), theme.lanes), die.sms[run.sm], absorb=True),
                Do(partial(paint, die.sms[run.sm], theme.lanes)),
            )
            for run in waves[0]
        )

        self.play(Stagger(flights), Do(lambda: self._tally(waves[0])), seconds=2.5, fills=True)
        half = waves[: (len(waves) + 1) // 2]
        self.later = waves[len(half) - 1 :]
        self.play(self._deal(half), seconds=2.5, fills=True)

    def reread(self) -> None:
        theme, die = self.theme, self.die
        routes = [die.sm_route(sm) for sm in range(0, len(die.sms), 3)]
        inward = [route[:-1] for route in die.memory_routes()]
        self.play(Swap(self.l2, die.l2_label(self.word("l2_holds"))), seconds=0.8)
        self.play(
            Flow(inward, theme.link, spacing=130),
            Flow(routes, theme.text, spacing=120, radius=6),
            self._deal(self.later),
            seconds=4,
            fills=True,
        )

    def _tally(self, wave: list[BlockRun]) -> None:
        theme, first, last = self.theme, wave[0].block, wave[-1].block
        order = np.arange(self.blocks.count)[:, None]
        waiting = np.where(order > last, rgb(resting(theme)), rgb(theme.text))
        self.blocks.paint(np.where(order < first, rgb(theme.edge), waiting))
        self.done.show(printed(last + 1))

    def _deal(self, waves: list[list[BlockRun]]) -> Motion:
        def show(index: int) -> None:
            self._tally(waves[index])
            paint(self.die.sms, resting(self.theme))
            paint([self.die.sms[run.sm] for run in waves[index]], self.theme.lanes)

        return Replay(len(waves), show)

    def _heading(self, key: str, box: Box, number: int = 0) -> Label:
        return self.label(key, self.theme.secondary, BODY, "bold", number=number).at(
            box.at(0, 0, 10, -26), "left"
        )

    def _finish(self, step: TileStep) -> Motion:
        board = self.board
        rows = board.o.part(step.rows).show(step.output)
        return InTurn(
            Appear(rows), Do(partial(board.o.show, step.output, step.rows)), Do(partial(self.take, rows))
        )
