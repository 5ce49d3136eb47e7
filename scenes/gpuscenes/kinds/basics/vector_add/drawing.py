"""One adder walks along two lists, which then grow beyond it."""

from gpuscenes.kinds.basics.vector_add.data import VectorAddData
from gpuscenes.kinds.basics.vector_add.kernel import Kernel
from gpuscenes.kinds.basics.vector_add.views import LongLists, ShortLists
from gpuscenes.kit import Appear, Become, Draw, Grow, InTurn, Stage, Stagger, Vanish, view

_SLOW_PAIRS = 2


class Drawing(Stage[VectorAddData]):
    @view
    def short(self) -> ShortLists:
        return ShortLists(self)

    @view
    def long(self) -> LongLists:
        return LongLists(self, self.short.lists)

    @view
    def program(self) -> Kernel:
        return Kernel(self)

    def lists(self) -> None:
        short, lists = self.short, self.short.lists
        self.play(InTurn(short.deal(lists.a), short.deal(lists.b)), seconds=2.4, fills=True)
        self.play(Appear(lists.c.caption), Stagger(map(Appear, lists.c.slots)), seconds=1.5, fills=True)

    def first_sums(self) -> None:
        short = self.short
        self.play(self.spotlight(short.first(_SLOW_PAIRS)), Grow(short.adder), seconds=0.5)
        self.play(InTurn(*map(short.add, range(_SLOW_PAIRS))), seconds=3.5, fills=True)

    def all_sums(self) -> None:
        short, rest = self.short, range(_SLOW_PAIRS, self.data.parameters.length)
        self.play(self.pull_back(), InTurn(*map(short.add, rest)), seconds=3.5, fills=True)
        self.play(Appear(self.passing(short.name())))

    def grow(self) -> None:
        lists = self.short.lists
        self.play(Vanish(lists.a.numbers, lists.b.numbers, lists.c.items, self.short.adder), seconds=0.5)
        count = self.hero.follow(lambda: self.long.length, self.word("pairs"))
        self.play(self.long.grow(), count, self.note("folded"), seconds=3.5, fills=True)

    def one_adder(self) -> None:
        long = self.long
        self.play(Appear(long.adder), self.hero.follow(lambda: long.left, self.word("to_do")), seconds=0.4)
        self.play(long.walk(), seconds=3, fills=True)

    def many_adders(self) -> None:
        self.hero.keep()
        self.play(self.long.multiply())
        self.play(self.long.sweep(), seconds=2.5, fills=True)
        self.play(self.hero.show(self.data.adders, self.word("at_a_time"), self.theme.lanes), seconds=0.6)

    def kernel(self) -> None:
        program, code = self.program, self.program.code
        one, fields = program.one, self.long.fields
        self.switch_to(program, keep=fields)
        self.play(Become(fields, one.lists), self.note(None))
        self.play(Stagger(map(Appear, code.lines)), seconds=1.5, fills=True)
        self.play(Appear(program.name, code.cursor), fills=True)
        self.play(code.point_at(program.sum_line), Draw(one.outlines[0]), Appear(one.indices[0]), seconds=1.2)
        lit = (
            code.lines[program.sum_line],
            code.cursor,
            program.name,
            one.lists,
            one.outlines[0],
            one.indices[0],
        )
        self.play(self.spotlight(lit), one.add(0), seconds=1.8, fills=True)
        self.play(InTurn(Appear(program.loop), Draw(program.struck)), seconds=1.5, fills=True)

    def threads(self) -> None:
        program, every = self.program, self.program.every
        self.play(program.lift_sum(), self.pull_back())
        self.play(Become(program.one.lists, every.lists))
        self.play(program.hand_out(), seconds=2, fills=True)
        self.play(*map(every.add, range(len(every.outlines))), seconds=2, fills=True)
        lit = program.code.lines[program.sum_line], every.run(0), every.outlines, every.indices, program.fan
        self.play(self.spotlight(lit), Appear(program.thread_name))
