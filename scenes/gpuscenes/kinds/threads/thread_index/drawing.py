"""A wrong index, the right one, a write past the end, and the guard."""

from functools import partial

from gpuscenes.diagrams.warp import by_mask
from gpuscenes.kinds.threads.nesting import Nesting
from gpuscenes.kinds.threads.thread_index.board import Board
from gpuscenes.kinds.threads.thread_index.data import ThreadIndexData, Worked
from gpuscenes.kinds.threads.thread_index.formula import Formula, FullSize
from gpuscenes.kit import (
    APART,
    NEAR,
    Appear,
    Dim,
    Do,
    Draw,
    Grow,
    InTurn,
    Label,
    Motion,
    Recolor,
    Send,
    Stage,
    Stagger,
    Swap,
    Things,
    Together,
    Vanish,
    around,
    box_of,
    dot,
    paint,
    view,
)

_BLOCKS_IN_RECAP = 48


class Drawing(Stage[ThreadIndexData]):
    @view
    def board(self) -> Board:
        return Board(self)

    @view
    def code(self) -> Formula:
        return Formula(self)

    @view
    def guess(self) -> Label:
        return self.code.statement(self.word("guess"))

    @view
    def guarded_sum(self) -> Things:
        return self.code.guarded_sum()

    @view
    def worked(self) -> list[Label]:
        case = self.data.first_case
        return [*self.code.values(case.block, case.size, case.thread, case.position), *self.code.signs()]

    @view
    def large(self) -> FullSize:
        return FullSize(self)

    @view
    def levels(self) -> Nesting:
        keys = "grid", "block", "warp", "thread"
        words = [
            (self.text.figure(f"{key}_level", self.theme.lanes), self.text.name(f"{key}_rule"))
            for key in keys
        ]
        return Nesting(
            _BLOCKS_IN_RECAP, self.data.parameters.full_threads, int(self.gpu.warp_size), words, self.theme
        )

    @property
    def _spare(self) -> range:
        return range(self.data.parameters.length, int(self.data.launched))

    def lists(self) -> None:
        board, length = self.board, self.data.parameters.length
        self.cut_to(board.lists, fill=1)
        self.play(Appear(board.lists), Dim(board.digits), self.note("toy"))
        self.play(
            Stagger(map(Appear, board.positions[:length])),
            self.hero.count(0, length, self.word("numbers"), self.theme.off_chip),
            seconds=2.5,
            fills=True,
        )

    def blocks(self) -> None:
        board = self.board
        self.play(self.pull_back(), Vanish(board.digits))
        self.play(Stagger(map(Grow, board.frames, board.warps, board.names)), seconds=2, fills=True)
        self.play(Appear(self.passing(self.code.statement(self.word("unknown")))))

    def thread_number(self) -> None:
        self.play(
            Stagger(map(Appear, self.board.numbers), span=0.2), Dim(self.board.names), seconds=3, fills=True
        )
        self.play(Appear(self.guess))

    def first_block(self) -> None:
        self.play(self.look_at(self.board.start), seconds=1.2)
        self.play(
            self.board.work(range(self.data.parameters.threads), self.data.naive.positions),
            seconds=4,
            fills=True,
        )

    def collide(self) -> None:
        board, positions, waste = self.board, self.data.naive.positions, self.theme.waste
        untouched = [i for i in range(self.data.parameters.length) if i not in positions]
        self.play(self.pull_back(), seconds=1.2)
        self.play(
            Stagger(
                board.connect(k, positions[k], waste)
                for k in range(self.data.parameters.threads, len(positions))
            ),
            seconds=3,
            fills=True,
        )
        self.play(
            board.tint(untouched, waste),
            Dim(board.numbers[: self.data.parameters.threads]),
            self.hero.show(len(untouched), self.word("never"), waste),
            seconds=1.5,
        )

    def block_number(self) -> None:
        board, names, size = self.board, self.code.names, self.data.parameters.threads
        ranges = self.passing(self.code.values(f"0–{len(board.frames) - 1}", size, f"0–{size - 1}"))
        self.play(board.clear(), Swap(self.guess, [names[2], ranges[2]]), Dim(board.numbers), seconds=1)
        self.play(
            Appear(names[0], ranges[0]),
            Recolor(board.names, self.theme.control),
            Dim(board.names, level=1),
            seconds=2,
            fills=True,
        )
        self.play(
            Appear(names[1], ranges[1]), Recolor(board.frames, stroke=self.theme.link), seconds=2, fills=True
        )

    def skip(self) -> None:
        self._skip(self.data.first_case)

    def walk(self) -> None:
        self._walk(self.data.first_case)

    def second_case(self) -> None:
        self._work_through(self.data.second_case)

    def third_case(self) -> None:
        self._work_through(self.data.third_case)

    def formula(self) -> None:
        board, code, case = self.board, self.code, self.data.first_case
        block, size, thread, position, times, plus, equals = self.worked
        self.play(self.pull_back(), board.clear(), seconds=0.8)
        self.play(Send(board.names[case.block], block), fills=True)
        self.play(Appear(times, size, code.joints[1]), fills=True)
        own = board.numbers[case.block * case.size + case.thread]
        self.play(Send(own, thread), Appear(plus, code.joints[2]), fills=True)
        self.play(Appear(equals, position, code.joints[0], code.joints[-1]), fills=True)
        self.play(
            self.spotlight(
                code.line,
                self.worked,
                board.frames[case.block],
                board.warps[case.block],
                board.names[case.block],
                own,
            )
        )

    def everyone(self) -> None:
        self.play(self.pull_back(), Dim(self.board.positions[: self.data.parameters.length]), seconds=0.6)
        self.play(InTurn(*map(self._work_out, range(self.data.parameters.length))), seconds=6, fills=True)

    def past_end(self) -> None:
        board, waste, positions = self.board, self.theme.waste, self.data.unguarded.positions
        ruler = board.positions[self._spare.start :], board.ruler[self._spare.start :]
        self.play(self.look_at(board.end), Draw(board.edge), Appear(ruler), Vanish(self.worked), seconds=1.5)
        spare = Recolor([board.cells[k] for k in self._spare], self.theme.tint(waste, 0.4), waste)
        self.play(spare, self.hero.show(self.data.spare, self.word("past"), waste))
        self.play(Stagger(board.connect(k, positions[k], waste) for k in self._spare), seconds=2, fills=True)

    def neighbours(self) -> None:
        board, slots = self.board, self.board.slots[self._spare.start :]
        inputs = [each[self._spare.start :] for each in board.digits]
        arrivals: list[Things] = [[board.beyond, inputs], [slots, *board.next_door.values()]]
        paint(slots, self.theme.tint(self.theme.idle, 0.35))
        self.play(
            Stagger(Appear(each, offset=(APART, 0)) for each in arrivals),
            seconds=2.5,
            fills=True,
        )
        self.play(Dim(inputs), self.term("next_door", around(slots, margin=NEAR), None, "right", stays=False))

    def overwrite(self) -> None:
        board, waste = self.board, self.theme.waste
        self.play(*(board.add(i, waste) for i in self._spare), seconds=3, fills=True)
        self.play(
            self.term(
                "overwritten",
                around(board.slots[self._spare.start :], margin=NEAR),
                waste,
                "right",
                stays=False,
            )
        )

    def guard(self) -> None:
        board, (test, work) = self.board, self.guarded_sum
        undone = (
            board.clear(len(board.cells) - self.data.parameters.threads),
            board.tint(self._spare, self.theme.idle),
            Vanish(self.worked),
        )
        self.play(
            self.pull_back(), *undone, board.warps[-1].turn("done"), Swap(self.code.line, work), seconds=1.5
        )
        self.play(Appear(test, offset=(0, -NEAR)), Appear(*board.next_door.values()), seconds=1.5, fills=True)
        self.play(self.term("bounds_check", test, self.theme.control, "above", "left", stays=False))

    def masked(self) -> None:
        board, outcome = self.board, self.data.guarded
        last = len(board.cells) - self.data.parameters.threads
        self.play(self.look_at(board.end))
        self.play(
            board.work(range(last, self._spare.start), outcome.positions),
            Vanish(board.numbers[self._spare.start :]),
            seconds=2.5,
            fills=True,
        )
        self.play(Appear(board.failed_tests()), seconds=0.6)
        count = self.hero.show(self.data.spare, self.word("safe"), self.theme.waste)
        self.play(board.warps[-1].turn(by_mask(outcome.wrote[last:], "done")), count, seconds=1.5, fills=True)

    def full_size(self) -> None:
        large, data = self.large, self.data
        block, size = int(data.full_blocks) - 1, data.parameters.full_threads
        values = self.code.values(
            *(f"{n:,}" for n in (block, size, data.last_thread, block * size + data.last_thread))
        )
        self.switch_to(large)
        self.play(Appear(self.code.line), Stagger(map(Appear, large.grid)), self.note(None))
        self.play(Grow(large.last, origin=around(large.last).at(1, 0)), Appear(large.beam), seconds=1.5)
        self.play(
            Recolor(large.owner, self.theme.lanes, self.theme.text),
            Appear(self.code.signs()),
            InTurn(*map(Appear, values)),
            seconds=3,
            fills=True,
        )

    def spare_share(self) -> None:
        self.play(self.focus(self.large.last, fill=0.95), seconds=1.2)
        self.play(
            self.large.mask_spare(),
            self.hero.count(0, self.data.full_spare, self.word("spare_of"), self.theme.waste),
            seconds=3,
            fills=True,
        )

    def recap(self) -> None:
        self.switch_to(self.levels)
        self.play(self.levels.open_out(), seconds=8, fills=True)

    def _work_out(self, thread: int) -> Motion:
        """The thread's own values go into the sum, and it adds its pair."""
        size, positions = self.data.parameters.threads, self.data.guarded.positions
        values = thread // size, size, thread % size, positions[thread]
        writing = (Do(partial(label.set_text, str(n))) for label, n in zip(self.worked, values, strict=False))
        return Together(*writing, self.board.work([thread], positions))

    def _work_through(self, case: Worked) -> None:
        figures = [*self.code.values(case.block, case.size, case.thread, case.position), *self.code.signs()]
        self.play(self.board.clear(), Vanish(self.worked), seconds=0.3)
        self._skip(case, 0.5)
        self._walk(case, 0.5)
        self.play(Vanish(self.board.legs), seconds=0.3)
        self.play(self.pull_back(), Appear(self.passing(figures)))

    def _skip(self, case: Worked, pace: float = 1) -> None:
        board, ahead = self.board, case.block * case.size
        board.mark(case)
        self.play(self.look_at(board.upto(case), fill=1), Draw(board.marks[0]), seconds=1.2 * pace)
        start = dot(box_of(board.marks[0]).center, 27, self.theme.lanes)
        self.play(Send(start, board.runner[0]), seconds=pace)
        self.play(Appear(board.runner), board.taken(case), seconds=pace, fills=True)
        jumps = map(Together, map(Draw, board.marks[1:]), board.jump(0, ahead, case.size))
        self.play(InTurn(*jumps), seconds=2 * pace, fills=True)
        if ahead:
            self.play(Appear(board.leg(0, ahead, "skipped", self.theme.control)), seconds=0.4)

    def _walk(self, case: Worked, pace: float = 1) -> None:
        board, way = self.board, (case.position - case.thread, case.position)
        steps, words = board.hops(*way, 1, self.theme.lanes), board.leg(*way, "walked", self.theme.lanes)
        self.passing([steps, board.legs, board.marks, board.runner, board.claims])
        self.play(
            InTurn(*map(Together, map(Draw, steps), board.jump(*way, 1))), seconds=2.5 * pace, fills=True
        )
        self.play(Appear(words), seconds=0.4)
        self.play(board.add(case.position, self.theme.lanes), seconds=1.5 * pace, fills=True)
