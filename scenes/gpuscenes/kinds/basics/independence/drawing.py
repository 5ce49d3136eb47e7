"""Two loops that look alike are drawn as graphs, and then scheduled."""

from itertools import pairwise

import numpy as np
from manim import VGroup

from gpumodel.simulators.task_graph import Plan
from gpuscenes.diagrams.vehicles import people_curves
from gpuscenes.geometry import Box
from gpuscenes.kinds.basics.independence.data import IndependenceData, Job
from gpuscenes.kinds.basics.independence.graph import Graph, Timetable, arrow_curves
from gpuscenes.motion.base import Do, InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import FIGURE, LARGE, Label
from gpuscenes.parts.paint import Things, box_of, center_on, paint
from gpuscenes.parts.shapes import Shape
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import NumberRow
from gpuscenes.widgets.readout import Readout

_A, _B = Box(150, 290, 1690, 120), Box(150, 790, 1690, 120)
_DOTS_Y, _LARGE_RADIUS, _SMALL_RADIUS = 600, 60, 29
_BOARDS = Box(130, 280, 780, 542), Box(1060, 280, 780, 542)


class Drawing(Stage[IndependenceData]):
    def flat(self) -> None:
        theme, values = self.theme, self.data.values
        self.a = NumberRow(_A, values.a, "a", theme.off_chip, theme)
        self.b = NumberRow(_B, values.b, "b", theme.off_chip, theme)
        self.row = [(box.center[0], float(_DOTS_Y)) for box in self.a.boxes]
        self.sums = self._graph(self.data.sums)
        self.code = self._code("sums_code", 960, FIGURE)
        self.feeds = [
            [
                Shape(
                    arrow_curves(box.at(0.5, side), center, (8, _LARGE_RADIUS + 9)),
                    stroke=theme.off_chip,
                    width=4,
                )
                for box, center in zip(row.boxes, self.row, strict=True)
            ]
            for row, side in ((self.a, 1), (self.b, 0))
        ]
        self.play(Appear(self.code, self.a, self.b))
        self.play(Stagger(map(Grow, self.sums.dots)), seconds=1.5, fills=True)
        self.play(Stagger(Draw(pair) for pair in zip(*self.feeds, strict=True)), seconds=2.5, fills=True)

    def any_order(self) -> None:
        sums = [
            InTurn(self._feed(task, self.sums, self.a, self.b), self.sums.run(task), shares=(2, 1))
            for task in self.data.shuffled
        ]
        self.play(Stagger(sums, span=0.22), seconds=5, fills=True)

    def chain(self) -> None:
        self.links = self._graph(self.data.recurrence)
        old, self.code = self.code, self._code("recurrence_code", 960, FIGURE)
        self.play(Swap(old, self.code), Vanish(self.b, self.feeds[1], self.sums.results), self.sums.hollow())
        self.take(self.sums)
        self.put(self.links.dots)
        self.working = Label("", self.theme.text, 72, "mono").at(_B.at(0.5, 0.2))
        self.play(self._link(0), seconds=1.5)
        self.play(Draw(self.links.edges), seconds=1.5, fills=True)
        self.play(InTurn(self._link(1), self._link(2)), seconds=3, fills=True)

    def in_order(self) -> None:
        self.play(InTurn(*map(self._link, range(3, len(self.row)))), seconds=5, fills=True)

    def workers(self) -> None:
        theme, count = self.theme, len(self.row)
        self.boards = [Timetable(box, count, count, theme) for box in _BOARDS]
        self.codes = [
            self._code(key, box.center[0], LARGE)
            for key, box in zip(("sums_code", "recurrence_code"), _BOARDS, strict=True)
        ]
        crews = [
            Shape(people_curves([box.at(0.5, 0, dy=-10) for box in board.boxes[0]], 48), theme.secondary)
            for board in self.boards
        ]
        self.clocks = [
            Readout((box.left, 930), "0", self.word("rounds"), color, theme.secondary)
            for box, color in zip(_BOARDS, (theme.lanes, theme.control), strict=True)
        ]
        context: Things = [self.code, self.a, self.feeds[0], self.working, self.links.results]
        tops = [[box.center for box in board.boxes[0]] for board in self.boards]
        self.play(Vanish(context), self.links.hollow(), seconds=0.6)
        self.put(self.sums)
        self.play(
            self.sums.move(tops[0], _SMALL_RADIUS), self.links.move(tops[1], _SMALL_RADIUS), seconds=1.5
        )
        self.play(Appear(self.codes), Appear(crews, offset=(0, -20)), seconds=1, fills=True)
        rows = zip(*(board.cells for board in self.boards), strict=True)
        self.play(Stagger(map(Appear, rows)), seconds=1.5, fills=True)
        self.play(Appear(self.boards, self.clocks), seconds=0.6)

    def run_flat(self) -> None:
        self.play(self._rounds(0, self.sums, self.data.sums.plan), seconds=1.5)

    def run_chain(self) -> None:
        plan = self.data.recurrence.plan
        self.play(self.links.move(self.boards[1].centers(plan), _SMALL_RADIUS), seconds=1.5)
        self.play(self._rounds(1, self.links, plan), seconds=4, fills=True)

    def total(self) -> None:
        board, job = self.boards[0], self.data.running_total
        self.running = Graph(job.plan.needs, job.results, board.centers(job.plan), _SMALL_RADIUS, self.theme)
        code = self._code("total_code", _BOARDS[0].center[0], LARGE)
        self.play(
            Swap([self.codes[0], self.sums, self.sums.results], [code, self.running]),
            board.wipe(),
            Do(lambda: self.clocks[0].show("0", self.word("rounds"))),
        )
        self.play(self._rounds(0, self.running, job.plan), seconds=2.5, fills=True)

    def tree(self) -> None:
        board, job = self.boards[0], self.data.pairwise_total
        start = board.centers(self.data.running_total.plan)
        self.regrouped = Graph(job.plan.needs, job.results, start, _SMALL_RADIUS, self.theme)
        self.play(
            Vanish(self.running.results, self.running.edges),
            self.running.hollow(),
            board.wipe(),
            Do(lambda: self.clocks[0].show("0", self.word("rounds"))),
            seconds=0.5,
        )
        self.take(self.running)
        self.put(self.regrouped.dots)
        self.play(self.regrouped.move(board.centers(job.plan), _SMALL_RADIUS), seconds=1.2)
        self.play(Draw(self.regrouped.edges), seconds=0.6)
        self.play(self._rounds(0, self.regrouped, job.plan), seconds=2.5, fills=True)

    def longest_path(self) -> None:
        theme, routes, rest, self.paths = self.theme, [], [], []
        for graph, job in ((self.regrouped, self.data.pairwise_total), (self.links, self.data.recurrence)):
            stops = graph.centers[list(job.longest)]
            ends = pairwise(stops)
            arrows = [arrow_curves(*pair, (_SMALL_RADIUS + 4, _SMALL_RADIUS + 7)) for pair in ends]
            self.paths.append(Shape(np.concatenate(arrows), stroke=theme.text, width=7))
            routes.append([graph.dots[task] for task in job.longest])
            rest.append(graph.edges)
        self.play(Dim(rest, [board.cells for board in self.boards], level=0.4), seconds=0.6)
        self.play(
            Draw(self.paths),
            *(Stagger(Recolor(shape, theme.text, theme.text) for shape in route) for route in routes),
            seconds=3,
            fills=True,
        )
        self.play(Pulse([clock.number for clock in self.clocks], theme.text), seconds=1.5)

    def _graph(self, job: Job) -> Graph:
        return Graph(job.plan.needs, job.results, self.row, _LARGE_RADIUS, self.theme)

    def _code(self, key: str, x: float, size: float) -> VGroup:
        code = Listing(Box(0, 0, 1700, 60), [self.word(key)], self.theme, "python", size)
        return center_on(code, (x, 180))

    def _feed(self, task: int, graph: Graph, *rows: NumberRow) -> Motion:
        inside = box_of(graph.dots[task])
        return Together(
            *(
                Send(
                    row.numbers[task], center_on(row.numbers[task].copy(), inside.at(0.5, down)), absorb=True
                )
                for row, down in zip(rows, (0.28, 0.72), strict=False)
            )
        )

    def _link(self, task: int) -> Motion:
        """One step of the recurrence, with its arithmetic written out."""
        links, results = self.links, self.data.recurrence.results
        before, number = results[task - 1] if task else 0, self.data.values.a[task]
        text = self.word(
            "trimmed" if before**2 + number > results[task] else "working",
            x=before,
            a=number,
            result=results[task],
        )
        arrivals = [self._feed(task, links, self.a)]
        if task:
            handed = center_on(paint(links.results[task - 1].copy(), self.theme.control), self.row[task - 1])
            arrivals.append(
                Send(handed, center_on(handed.copy(), box_of(links.dots[task]).at(0.4, 0.72)), absorb=True)
            )
        return InTurn(
            Together(*arrivals),
            Do(lambda: self.put(self.working.set_text(text))),
            links.run(task),
            shares=(2, 0, 1),
        )

    def _rounds(self, side: int, graph: Graph, plan: Plan) -> Motion:
        def one(round_: int) -> Motion:
            words = self.word("rounds" if round_ else "round")
            return Together(
                Do(lambda: self.clocks[side].show(str(round_ + 1), words)),
                self.boards[side].mark(plan, round_),
                graph.run(*plan.tasks_in(round_)),
            )

        return InTurn(*map(one, range(plan.rounds)))
