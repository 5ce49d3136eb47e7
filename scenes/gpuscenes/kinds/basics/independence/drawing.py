"""Two loops that look alike are drawn as graphs, and then scheduled."""

from gpuscenes.kinds.basics.independence.data import IndependenceData
from gpuscenes.kinds.basics.independence.graph import Graph
from gpuscenes.kinds.basics.independence.views import SIDES, SMALL_RADIUS, Board, Loops, time_arrow
from gpuscenes.kit import Appear, Dim, Draw, Grow, InTurn, Motion, Stage, Stagger, Swap, Things, Vanish, view


class Drawing(Stage[IndependenceData]):
    @view
    def loops(self) -> Loops:
        return Loops(self)

    @view
    def left(self) -> Board:
        return Board(self, SIDES[0], "sums_code", self.theme.lanes)

    @view
    def right(self) -> Board:
        return Board(self, SIDES[1], "recurrence_code", self.theme.control)

    @view
    def running(self) -> Graph:
        return self.left.graph(self.data.running_total, self.data.running_total.plan)

    @view
    def regrouped(self) -> Graph:
        return self.left.graph(self.data.pairwise_total, self.data.running_total.plan)

    def flat(self) -> None:
        loops = self.loops
        self.play(Appear(loops.codes[0], loops.a, loops.b), seconds=0.6)
        self.play(Stagger(map(Grow, loops.sums.dots)), seconds=1.5, fills=True)
        self.play(Stagger(map(Draw, zip(*loops.feeds, strict=True))), seconds=2.5, fills=True)

    def any_order(self) -> None:
        self.play(Stagger(map(self.loops.add, self.data.shuffled), span=0.22), seconds=4, fills=True)
        self.play(self._name("independent", self.theme.lanes))

    def chain(self) -> None:
        loops = self.loops
        self.play(
            Swap(*loops.codes), Vanish(loops.b, loops.feeds[1], loops.sums.results), loops.sums.hollow()
        )
        self.play(Appear(loops.links.dots), Vanish(loops.sums), loops.link(0), seconds=1.5)
        self.play(Draw(loops.links.edges), seconds=1.5, fills=True)
        self.play(InTurn(loops.link(1), loops.link(2)), seconds=3, fills=True)

    def in_order(self) -> None:
        self.play(InTurn(*map(self.loops.link, range(3, self.data.parameters.length))), seconds=4, fills=True)
        self.play(self._name("chain", self.theme.control))

    def workers(self) -> None:
        loops, boards = self.loops, (self.left, self.right)
        self.play(Vanish(self.picture(but=loops.links)), loops.links.hollow(), seconds=0.6)
        moves = (
            graph.move(board.first_row, SMALL_RADIUS)
            for graph, board in zip((loops.sums, loops.links), boards, strict=True)
        )
        self.play(Appear(loops.sums), *moves, seconds=1.3)
        self.play(Appear([(board.code, board.crew, board.clock) for board in boards]), fills=True)
        rows = zip(*(board.table.cells for board in boards), strict=True)
        time = self.passing(time_arrow(self.text.name("time", self.theme.secondary), self.theme))
        self.play(Stagger(map(Appear, rows)), Draw(time), seconds=1.5, fills=True)

    def run_flat(self) -> None:
        self.play(self.focus(self.left.top(1), keep=self.left.clock, fill=0.97))
        self.play(self.left.run(self.loops.sums, self.data.sums.plan), seconds=1, fills=True)

    def run_chain(self) -> None:
        right, links, plan = self.right, self.loops.links, self.data.recurrence.plan
        self.play(self.pull_back(), links.move(right.table.centers(plan), SMALL_RADIUS), seconds=1.4)
        self.play(right.run(links, plan), seconds=4, fills=True)

    def total(self) -> None:
        left, sums = self.left, self.loops.sums
        old: Things = [left.code, left.crew, sums, sums.results]
        new: Things = [left.code_for("total_code"), left.numbers(), self.running]
        self.play(self.spotlight(left), Swap(old, new), left.wipe())
        self.play(left.run(self.running, self.data.running_total.plan), seconds=2.5, fills=True)

    def tree(self) -> None:
        left, running, regrouped, plan = (
            self.left,
            self.running,
            self.regrouped,
            self.data.pairwise_total.plan,
        )
        self.play(Vanish(running, running.results), Appear(regrouped.dots), left.wipe(), seconds=0.5)
        push = self.focus(left.top(plan.rounds), keep=[left.clock, regrouped], fill=0.97)
        self.play(push, regrouped.move(left.table.centers(plan), SMALL_RADIUS), seconds=1.4)
        self.play(Draw(regrouped.edges), seconds=0.6)
        self.play(left.run(regrouped, plan), seconds=2.5, fills=True)

    def longest_path(self) -> None:
        tree, links, data = self.regrouped, self.loops.links, self.data
        quiet = Dim(tree.edges, links.edges, self.left.table, self.right.table, level=0.4)
        self.play(self.pull_back(), Vanish(tree.results, links.results), quiet)
        self.play(
            self.left.trace(tree, data.pairwise_total),
            self.right.trace(links, data.recurrence),
            seconds=3,
            fills=True,
        )

    def _name(self, key: str, color: str) -> Motion:
        return self.hero.show(self.word(key), color=color)
