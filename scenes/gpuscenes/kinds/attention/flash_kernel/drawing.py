"""Three kernels become one loop, and its blocks are dealt to the whole chip."""

from functools import partial

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.die import Die, resting
from gpuscenes.kinds.attention.board import Board, Tiling, color_of
from gpuscenes.kinds.attention.flash_kernel.data import CODE, LINE_MATRICES, UNFUSED, KernelData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Become,
    Box,
    Do,
    Flow,
    Grow,
    InTurn,
    Label,
    Motion,
    Recolor,
    Schedule,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    around,
    below,
    fine,
    left_of,
    paint,
    panel,
    rect,
    view,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.theme import rgb
from gpuscenes.widgets.listing import Listing

_LEFT, _RIGHT = CONTENT.columns((1.08, 1), 30)
_LOOP = range(3, 7)


class Kernel(View[KernelData]):
    """The fused code, beside the square that it works through."""

    def __init__(self, stage: Stage[KernelData]) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        room = _LEFT.inset(0, 70).moved(dy=25)
        self.code = Listing(room.inset(14), CODE, theme, "text", 41)
        wall = layer(rect(room, theme.tint(theme.lanes, 0.06), theme.lanes, radius=14), BEHIND - 1)
        self.whole = VGroup(wall, above(self.text.heading("one_kernel", theme.lanes), room, 6, "left"))
        for line, letter in zip(self.code.lines, LINE_MATRICES, strict=True):
            paint(line, theme.text if letter == " " else color_of(letter, theme))
        self.cards = []
        for number, (place, (text, _)) in enumerate(
            zip(_RIGHT.inset(60, 0).rows(3, 20), UNFUSED, strict=True), 1
        ):
            card = panel(place.inset(0, 50).moved(dy=30), theme, theme.idle)
            name = above(self.text.name("kernel", number=number), card, 4, "left")
            self.cards.append(VGroup(card, Label(text, theme.text, 48, "mono").inside(card), name))
        self.board = Board(stage, data.inputs, data.standard, _RIGHT.inset(10, 0).moved(10))
        self.board.o.show(np.nan)
        self.tiling = Tiling(self.board, data.tiled.steps, theme)
        self._across = data.tiled.key_tiles

    def fuse(self) -> Motion:
        """Each kernel's line goes to its place in the loop."""
        moves = (
            InTurn(Vanish(card[0], card[2]), Become(card[1], self.code.lines[line]), shares=(1, 3))
            for card, (_, line) in zip(self.cards, UNFUSED, strict=True)
        )
        return InTurn(*moves)

    def run(self) -> Motion:
        """The first block goes round the loop, once for each tile in its row."""
        board, code, text, steps = self.board, self.code, self.theme.text, self.data.tiled.steps
        own, passes = board.q.outline(text, steps[0].rows, width=4), []
        for number, step in enumerate(steps[: self._across]):
            loaded = [
                board.k.outline(text, None, step.columns, 4),
                board.v.outline(text, step.columns, width=4),
            ]
            passes.append(
                Schedule(
                    (0, 1, InTurn(*(InTurn(code.point_at(line), Motion()) for line in _LOOP))),
                    (0, 0.15, Appear(loaded)),
                    (0.25, 1, self.tiling.visit(number)),
                    (0.9, 1, Vanish(loaded)),
                )
            )
        return InTurn(
            Together(code.point_at(0), Appear(own)),
            *passes,
            Together(code.point_at(len(CODE) - 1), Vanish(own)),
            shares=(0.4, 3, *[1] * (self._across - 1), 0.5),
        )

    def all_rows(self) -> Motion:
        """Every row of tiles at once, each with its block's name."""
        steps, theme = self.data.tiled.steps, self.theme
        firsts = [step.rows for step in steps if not step.key_tile]
        size = min(36, self.board.q.box(firsts[0]).height * 0.8)
        self.block_names = fine(
            [
                left_of(
                    Label(self.word("block", number=n), theme.lanes, size, "bold"), self.board.q.box(rows)
                )
                for n, rows in enumerate(firsts)
            ]
        )
        self.bands = [
            rect(around(self.board.q.box(rows), self.board.square.box(rows)), stroke=theme.lanes, width=4)
            for rows in firsts
        ]
        columns = (
            Together(*map(self.tiling.visit, range(n, len(steps), self._across))) for n in range(self._across)
        )
        return InTurn(
            Together(
                Stagger(map(Appear, zip(self.block_names, self.bands, strict=True))),
                Vanish(self.tiling.crosses),
                Do(lambda: self.board.o.show(np.nan)),
            ),
            *columns,
        )


class Deal(View[KernelData]):
    """A cell for each block and a row for each head, beside the chip."""

    def __init__(self, stage: Stage[KernelData]) -> None:
        super().__init__(stage)
        self._across, self._down = int(self.data.full.tiled.query_tiles), self.data.parameters.heads
        wide = CONTENT.inset(230, 50).moved(dy=40)
        self.blocks = self._field(wide)
        self.first_head = self._field(wide.rows(self._down)[0], 1)
        self.sides = [above(self.text.heading("across"), wide), left_of(self.text.heading("down"), wide)]
        self._queue, chip = CONTENT.columns((1, 2.05), 40)
        self.chip = Die(Box.around(chip.center, chip.width, 720), self.gpu, self.theme)

    def _field(self, box: Box, rows: int = 0) -> Field:
        rows = rows or self._down
        return Field(
            subdivide(box, rows, self._across, 0.2 * min(box.width / self._across, box.height / rows)),
            self.theme.lanes,
        )

    def queue(self) -> Motion:
        wide, place = self.blocks, Box.around(self._queue.center, self._queue.width, 420)
        self.blocks = self._field(place).paint(self.theme.secondary)
        self.key = [
            above(self.text.name("done_blocks", self.theme.secondary), place, align="left"),
            below(self.text.name("waiting_blocks"), place, align="left"),
        ]
        return InTurn(
            Together(Vanish(self.sides, self.first_head), Become(wide, self.blocks)),
            Appear(self.key, self.chip),
        )

    def waves(self) -> Motion:
        """The first half of the waves. Each leaves the queue as the one before it finishes."""
        trace, theme, moves = self.data.dispatch, self.theme, []
        for start in sorted({run.start for run in trace.runs})[: min(8, max(1, int(trace.duration / 2)))]:
            running = trace.resident_at(start)
            numbers, sms = [run.block for run in running], [self.chip.sms[run.sm] for run in running]
            colors = np.array(
                [rgb(theme.edge if run.end <= start else theme.secondary) for run in trace.runs]
            )
            colors[numbers] = rgb(theme.lanes)
            leaving = [
                rect(Box(*cell), theme.lanes, radius=1) for cell in self.blocks.cells[numbers].tolist()
            ]
            going = Together(
                Do(partial(self.blocks.paint, colors)),
                Recolor(self.chip.sms, resting(theme)),
                Send(leaving, sms, absorb=True),
            )
            moves.append(InTurn(going, Recolor(sms, theme.lanes), Motion(), shares=(2, 0, 1)))
        return InTurn(*moves)

    def one_head(self) -> Motion:
        """The SMs that work on the first head, which one stream from memory feeds through L2."""
        theme, chip = self.theme, self.chip
        own = [run.sm for run in self.data.dispatch.resident_at(0) if run.block < self._across]
        others = [sm for number, sm in enumerate(chip.sms) if number not in own]
        color, name = color_of("K", theme), chip.l2_label(self.word("l2_holds"))
        marked = Together(
            Recolor([chip.sms[sm] for sm in own], color), Recolor(others, theme.edge), Appear(name)
        )
        flows = (
            Flow([chip.memory_routes()[0][:-1]], theme.off_chip, spacing=400),
            Flow(map(chip.sm_route, own), theme.text, spacing=90, radius=5),
        )
        return InTurn(marked, Together(*flows), shares=(1, 5))


class Drawing(Stage[KernelData]):
    @view
    def kernel(self) -> Kernel:
        return Kernel(self)

    @view
    def dealing(self) -> Deal:
        return Deal(self)

    def fuse(self) -> None:
        kernel = self.kernel
        self.switch_to(kernel)
        first, second, third = kernel.cards
        self.play(self.carry_on(bars=second, others=[first, third]), self.note("pseudocode"), seconds=1.2)
        self.play(Appear(kernel.whole), seconds=0.5)
        self.play(kernel.fuse(), seconds=4, fills=True)
        self.play(Stagger(map(Appear, kernel.code.lines)), self.look_at(kernel.whole, fill=1), seconds=1.5)

    def run(self) -> None:
        kernel = self.kernel
        self.play(Appear(kernel.board.rim, kernel.tiling, kernel.code.cursor), self.pull_back())
        self.play(kernel.run(), seconds=7, fills=True)

    def independent(self) -> None:
        kernel = self.kernel
        rows = kernel.all_rows()
        self.play(
            Vanish(kernel.code, kernel.code.cursor, kernel.whole),
            self.look_at(kernel.board.rim, kernel.block_names, fill=1, most=1.08),
            self.note(None),
        )
        self.play(rows, seconds=5, fills=True)
        self.play(self.hero.show(self.word("name"), color=self.theme.lanes))

    def grid(self) -> None:
        dealing, bands = self.dealing, self.kernel.bands
        self.switch_to(dealing, keep=bands)
        self.play(
            Become(bands, dealing.first_head), Appear(dealing.sides[0]), self.note("schematic"), seconds=1.5
        )
        self.play(
            Grow(dealing.blocks, origin=around(dealing.first_head).center),
            Appear(dealing.sides[1]),
            seconds=2.5,
            fills=True,
        )
        self.play(
            self.hero.show(
                self.data.full.tiled.blocks,
                self.word("blocks"),
                self.theme.lanes,
                working=self.word("product"),
            )
        )

    def deal(self) -> None:
        self.play(self.dealing.queue(), seconds=1.5)
        self.play(
            self.dealing.waves(),
            self.hero.show(self.gpu.sms, self.word("sms"), self.theme.lanes),
            seconds=5,
            fills=True,
        )

    def reread(self) -> None:
        dealing = self.dealing
        self.play(Vanish(dealing.blocks, dealing.key), self.look_at(dealing.chip, fill=1, most=1))
        self.play(dealing.one_head(), self.note("one_head"), seconds=5, fills=True)
