"""A wrong index, the right one, a write past the end, and the guard."""

from functools import partial

from manim import VGroup

from gpuscenes.diagrams.warp import by_mask
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.thread_index.board import LISTS, Board, Equation
from gpuscenes.kinds.threads.thread_index.data import Worked
from gpuscenes.kinds.threads.thread_index.full_size_steps import ADD, GUARD, FullSizeSteps
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Morph, Send
from gpuscenes.parts.label import BODY, SMALL, Label
from gpuscenes.parts.paint import Things, box_of, paint, shift
from gpuscenes.parts.shapes import Shape, dashed, rect
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import Lists
from gpuscenes.widgets.readout import Readout

_CODE = Box(80, 160, 730, 204)
_HERO = (900, 290)


class Drawing(FullSizeSteps):
    def lists(self) -> None:
        theme, self.size = self.theme, self.data.parameters.threads
        self.board = board = Board(self.data.lists, self.data.neighbours, self.size, theme)
        self.length = length = board.length
        self.tall = Lists(Box(LISTS.left, 430, LISTS.width, 490), self.data.lists, theme)
        self.tall_positions = [self.tall.index_label(i) for i in range(length)]
        self.headline: Things = Readout(
            (150, 290), str(length), self.word("numbers"), theme.off_chip, theme.secondary
        )
        self.each = Readout(_HERO, str(self.size), self.word("per_block"), theme.lanes, theme.secondary)
        self.play(Appear(board.within(self.tall), self.headline))
        self.play(Stagger(map(Appear, self.tall_positions)), seconds=2.5, fills=True)
        self.play(Appear(self.each), self.note("toy"))

    def blocks(self) -> None:
        theme, board, length = self.theme, self.board, self.length
        self.code = code = Listing(_CODE, self.data.code, theme)
        # Until there is a guard, the add stands in its row, unindented.
        self.indent = box_of(code.lines[ADD]).left - box_of(code.lines[GUARD]).left
        shift(code.lines[ADD], -self.indent, -code.rows[0].height)
        self.index = self._first_line("unknown")
        self.names = [
            self.label("block", theme.text, SMALL, "bold", block=i).at(box_of(frame).at(0.5, 0, dy=27))
            for i, frame in enumerate(board.frames)
        ]
        axis = self.label("position", theme.secondary, BODY, "mono").at(
            (116, box_of(board.positions[0]).center[1])
        )
        smaller = [*board.within(board.lists), *board.positions[:length]]
        self.play(
            Morph([board.within(self.tall), self.tall_positions], smaller), Vanish(self.headline), seconds=1
        )
        self.play(Stagger(map(Grow, board.frames, board.warps, self.names)), seconds=1.5)
        self.play(Appear(self.index, code.lines[ADD], code.cursor, axis))
        self.play(Stagger(Pulse(cell, theme.lanes) for cell in board.cells), seconds=2.5, fills=True)
        self.headline = self.each
        self.marks: list[Things] = []
        self.strays: list[Shape] = []
        self.words: list[Label] = []

    def thread_number(self) -> None:
        old, self.index = self.index, self._first_line("guess")
        self.play(Stagger(map(Appear, self.board.numbers), span=0.2), seconds=3, fills=True)
        self.play(Swap(old, self.index), seconds=1.5, fills=True)

    def first_block(self) -> None:
        self.play(
            self._reach(range(self.size), self.data.naive.positions, self.theme.lanes), seconds=4, fills=True
        )

    def collide(self) -> None:
        theme, board, positions = self.theme, self.board, self.data.naive.positions
        untouched = [i for i in range(self.length) if i not in positions]
        self.play(Pulse(board.cells[:: self.size], stroke=theme.text), seconds=1.5, fills=True)
        wires = [board.wire(k, positions[k], theme.waste) for k in range(self.size, len(positions))]
        self.marks += wires
        self.play(Stagger(map(Draw, wires)), seconds=2.5, fills=True)
        missed = (
            Recolor(board.lists.c.slots[i], theme.tint(theme.waste, 0.3), theme.waste) for i in untouched
        )
        self.play(Stagger(missed), self._count(len(untouched), "never", theme.waste), seconds=1.5)

    def block_number(self) -> None:
        theme, board = self.theme, self.board
        ranges = (f"0–{len(board.frames) - 1}", str(self.size), f"0–{self.size - 1}", "")
        sums = Equation(ranges, self._term_names(), theme)
        guess, self.index = self.index, self._first_line("unknown")
        cleared = Recolor(board.lists.c.slots, theme.background, theme.edge)
        self.play(
            self._clear(),
            Vanish(self.headline, board.lists.c.items[: self.size]),
            cleared,
            Swap(guess, self.index),
            seconds=0.8,
        )
        self.play(Appear(sums.names[2], sums.terms[2]), seconds=0.6)
        self.play(
            Appear(sums.names[0], sums.terms[0]), Recolor(self.names, theme.control), seconds=1.5, fills=True
        )
        self.linger(0.8, fills=True)
        self.play(
            Appear(sums.names[1], sums.terms[1]),
            Recolor(board.frames, stroke=theme.link),
            seconds=1.5,
            fills=True,
        )
        self.words, self.headline = sums.names, sums.terms

    def skip(self) -> None:
        self._skip(self.data.first_case)

    def walk(self) -> None:
        self._walk(self.data.first_case)

    def second_case(self) -> None:
        self._skip(self.data.second_case, 0.5)
        self._walk(self.data.second_case, 0.5)

    def third_case(self) -> None:
        self._skip(self.data.third_case, 0.5)
        self._walk(self.data.third_case, 0.5)

    def formula(self) -> None:
        code = self.code
        self.play(Vanish(self.index), self._clear(), seconds=0.5)
        landed = []
        left, pitch = box_of(code.lines[0]).left, text_width("0", BODY, "mono")
        for name, row in zip(self.words, (0, 0, 1), strict=True):
            x = left + pitch * max(0, self.data.code[row].find(name.text))
            landed.append(
                Label(name.text, self.theme.link, BODY, "mono").at((x, code.rows[row].center[1]), "left")
            )
            self.play(Send(name, landed[-1], bend=-0.1), seconds=1.1)
        self.play(Swap(landed, code.lines[:GUARD]), seconds=0.6)
        self.play(Pulse(code.cursor, stroke=self.theme.text), seconds=1.5, fills=True)

    def everyone(self) -> None:
        board, positions = self.board, self.data.guarded.positions
        self.play(Vanish(self.headline, board.lists.c.items), seconds=0.5)
        shown = self._equation(0, self.size, 0, 0)

        def count(progress: float) -> None:
            k = min(self.length - 1, int(progress * self.length))
            for label, value in zip(
                (shown.terms[0], shown.terms[2], shown.result),
                (*divmod(k, self.size), positions[k]),
                strict=True,
            ):
                label.set_text(str(value))

        self.headline = shown
        self.play(Appear(shown), seconds=0.4)
        self.play(
            self._reach(range(self.length), positions, self.theme.lanes, span=0.15),
            Process(count),
            seconds=5,
            fills=True,
        )

    def past_end(self) -> None:
        theme, board, length = self.theme, self.board, self.length
        x = board.lists.a.boxes[length].left - 3.5
        self.end = dashed([(x, LISTS.top - 44), (x, LISTS.bottom)], theme.text, 3, 8)
        positions = self.data.unguarded.positions
        self.strays = [board.wire(k, positions[k], theme.waste) for k in range(length, len(positions))]
        self.play(Pulse(board.frames[-1], stroke=theme.text), Draw(self.end), seconds=2, fills=True)
        spare = Recolor(board.cells[length:], theme.tint(theme.waste, 0.4), theme.waste)
        self.play(spare, self._count(self.data.spare, "past", theme.waste))
        self.play(Stagger(map(Draw, self.strays)), Appear(board.positions[length:]), seconds=2, fills=True)

    def neighbours(self) -> None:
        board, rest = self.board, slice(self.length, None)
        rows = board.lists.a.items[rest], board.lists.b.items[rest], board.other
        self.play(Stagger(Appear(row, offset=(30, 0)) for row in rows), seconds=2.5, fills=True)
        cells = [item[0] for item in board.other]
        self.play(
            self._count(len(cells), "other", self.theme.text),
            Pulse(cells, stroke=self.theme.text),
            seconds=2,
            fills=True,
        )

    def overwrite(self) -> None:
        theme, board, memory = self.theme, self.board, self.data.unguarded.memory
        spare = range(self.length, len(memory))
        for i in spare:
            board.lists.c.numbers[i].set_text(str(memory[i]))
        paint(board.lists.c.cells[self.length :], theme.tint(theme.waste, 0.4), theme.waste)
        writes = (self._add(i, Do(partial(self.take, board.other[i - self.length]))) for i in spare)
        self.play(Stagger(writes, span=0.6), self.code.point_at(ADD - 1), seconds=3, fills=True)
        self.play(self._count(len(spare), "overwritten", theme.waste))
        self.play(Pulse(board.lists.c.cells[self.length :], stroke=theme.text), seconds=2.5, fills=True)

    def guard(self) -> None:
        code, board, last = self.code, self.board, len(self.board.cells) - self.size
        self.tests = self.label("test", self.theme.text, 84, "mono").on_baseline(_HERO)
        undone = Swap([board.lists.c.items[last:], self.marks[last:], self.strays], board.other)
        self.play(undone, Vanish(self.headline, self.words), board.warps[-1].turn("done"), seconds=1.2)
        self.play(Glide(code.lines[ADD], by=(self.indent, code.rows[0].height)))
        self.play(Appear(code.lines[GUARD]), code.point_at(GUARD), seconds=1.5, fills=True)
        self.play(Appear(self.tests), seconds=1.5, fills=True)

    def masked(self) -> None:
        theme, board, outcome = self.theme, self.board, self.data.guarded
        last = len(board.cells) - self.size
        passed = [k for k in range(last, len(board.cells)) if outcome.wrote[k]]
        failed = [board.numbers[k] for k in range(last, len(board.cells)) if k not in passed]
        count = Readout((1420, _HERO[1]), str(len(failed)), self.word("safe"), theme.waste, theme.secondary)
        self.play(self._reach(passed, outcome.positions, theme.lanes), seconds=3, fills=True)
        self.play(Vanish(failed), seconds=0.4)
        self.play(board.warps[-1].turn(by_mask(outcome.wrote[last:], "done")), Appear(count))
        self.play(Pulse([item[0] for item in board.other], stroke=theme.lanes), seconds=1.5, fills=True)

    def _first_line(self, key: str) -> VGroup:
        return Listing(self.code.rows[0], [self.word(key)], self.theme).lines[0]

    def _count(self, number: int, key: str, color: str) -> Motion:
        old, self.headline = self.headline, Readout(_HERO, str(number), self.word(key), color)
        return Swap([old, self.words], self.headline)

    def _clear(self) -> Motion:
        old, self.marks = self.marks, []
        return Vanish(old)

    def _add(self, i: int, *also: Motion) -> Motion:
        lists = self.board.lists
        flights = (Send(row.numbers[i], lists.c.numbers[i], absorb=True) for row in (lists.a, lists.b))
        return InTurn(Together(*flights), *also, Appear(lists.c.items[i]), shares=(3, *[0] * len(also), 1))

    def _reach(
        self, threads: range | list[int], positions: tuple[int, ...], color: str, span: float = 0.4
    ) -> Motion:
        wires = [self.board.wire(k, positions[k], color) for k in threads]
        self.marks += wires
        return Stagger(
            (InTurn(Draw(w), self._add(positions[k])) for k, w in zip(threads, wires, strict=True)), span
        )

    def _skip(self, case: Worked, pace: float = 1) -> None:
        theme, board, old = self.theme, self.board, self.headline
        self.headline = self.sums = sums = self._equation(case.block, case.size, case.thread, case.position)
        number = case.block * case.size + case.thread
        ring = rect(box_of(board.cells[number]).inset(-3), stroke=theme.text, width=5)
        hops = [board.hop(k * case.size, (k + 1) * case.size, theme.control) for k in range(case.block)]
        self.play(self._clear(), Vanish(old), Draw(ring), seconds=pace)
        self.marks += [ring, *hops]
        self.play(Send(self.names[case.block], sums.terms[0]), seconds=1.5 * pace, fills=True)
        self.play(Appear(sums.signs[0], sums.terms[1]), seconds=pace)
        if hops:
            self.play(InTurn(*map(Draw, hops)), seconds=2 * pace, fills=True)

    def _walk(self, case: Worked, pace: float = 1) -> None:
        theme, board, sums = self.theme, self.board, self.sums
        hops = [board.hop(k, k + 1, theme.lanes) for k in range(case.position - case.thread, case.position)]
        column = rect(board.lists.column(case.position).inset(-3), stroke=theme.text, width=4)
        self.marks += [column, *hops]
        thread = Send(board.numbers[case.block * case.size + case.thread], sums.terms[2])
        self.play(
            thread, Appear(sums.signs[1]), Stagger(map(Draw, hops), span=0.3), seconds=2 * pace, fills=True
        )
        self.play(Appear(sums.signs[2], sums.result), Draw(column), seconds=1.2 * pace)
        self.play(self._add(case.position), seconds=2 * pace, fills=True)
