"""One adder walks along two lists, which then grow beyond it."""

from gpuscenes.kinds.basics.vector_add.data import VectorAddData
from gpuscenes.kinds.basics.vector_add.views import Kernel, LongLists, ShortLists
from gpuscenes.kit import Appear, Grow, InTurn, Stage, Stagger, Vanish, view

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
        self.switch_to(program)
        self.play(Stagger(map(Appear, code.lines)), self.note("cuda"), seconds=1.5)
        self.play(self.hero.show(self.word("kernel"), color=self.theme.control), fills=True)
        self.play(Appear(code.cursor), seconds=0.4)
        self.play(code.point_at(program.sum_line), seconds=1.5, fills=True)
        self.play(self.spotlight(code.lines[program.sum_line], code.cursor, code.lines[0]))

    def threads(self) -> None:
        program = self.program
        self.play(program.lift_sum(), self.pull_back(), seconds=1.2)
        self.play(program.hand_out(), seconds=3, fills=True)
        self.play(self.term("thread", program.threads[0], self.theme.lanes, "below"))
