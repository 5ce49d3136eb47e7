"""A loop drawn as a graph under its list, and a graph scheduled on a timetable."""

from itertools import pairwise

import numpy as np
from manim import VGroup

from gpumodel.simulators.task_graph import Plan
from gpuscenes.diagrams.vehicles import people_curves
from gpuscenes.kinds.basics.independence.data import IndependenceData, Job
from gpuscenes.kinds.basics.independence.graph import Graph, Timetable, arrow_curves
from gpuscenes.kit import (
    APART,
    CONTENT,
    TIGHT,
    Appear,
    Box,
    Do,
    Draw,
    InTurn,
    Label,
    Motion,
    Point,
    Recolor,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    View,
    around,
    arrow,
    box_of,
    center_on,
    fit,
    paint,
)
from gpuscenes.parts.label import TERM
from gpuscenes.parts.shapes import Shape
from gpuscenes.theme import Theme
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import NumberRow

_HEAD, _, _A, _DOTS, _B = CONTENT.inset(35, 0).moved(35).rows((0.8, 0.3, 1.15, 4, 1.15))
LARGE_RADIUS, SMALL_RADIUS = 64, 31
SIDES = CONTENT.columns(2, 2 * APART)


def code_line(text: str, room: Box, theme: Theme, size: float) -> Listing:
    return fit(Listing(CONTENT, [text], theme, "python", size), room)


class Loops(View[IndependenceData]):
    def __init__(self, stage: Stage[IndependenceData]) -> None:
        super().__init__(stage)
        theme, data = self.theme, self.data
        self.a = NumberRow(_A, data.values.a, "a", theme.off_chip, theme)
        self.b = NumberRow(_B, data.values.b, "b", theme.off_chip, theme)
        self._row = [(box.center[0], _DOTS.center[1]) for box in self.a.boxes]
        self.sums, self.links = (
            Graph(job.plan.needs, job.results, self._row, LARGE_RADIUS, theme)
            for job in (data.sums, data.recurrence)
        )
        self.codes = [code_line(self.word(key), _HEAD, theme, 60) for key in ("sums_code", "recurrence_code")]
        self.feeds = [
            [
                Shape(
                    arrow_curves(box.at(0.5, side), center, (8, LARGE_RADIUS + 9)),
                    stroke=theme.off_chip,
                    width=4,
                )
                for box, center in zip(row.boxes, self._row, strict=True)
            ]
            for row, side in ((self.a, 1), (self.b, 0))
        ]
        self.working = Label("", theme.text, 72, "mono").at(_B.at(0.5, 0.1))

    def add(self, task: int) -> Motion:
        return InTurn(self._feed(task, self.a, self.b), self.sums.run(task), shares=(2, 1))

    def link(self, task: int) -> Motion:
        """One step of the recurrence, with its arithmetic written out."""
        links, results = self.links, self.data.recurrence.results
        before, number = results[task - 1] if task else 0, self.data.values.a[task]
        key = "trimmed" if before**2 + number > results[task] else "working"
        text = self.word(key, x=before, a=number, result=results[task])
        arrivals = [self._feed(task, self.a)]
        if task:
            handed = paint(links.results[task - 1].copy(), self.theme.control)
            arrivals.append(
                Send(handed, center_on(handed.copy(), box_of(links.dots[task]).at(0.4, 0.72)), absorb=True)
            )
        written = Together(Do(lambda: self.working.set_text(text)), Appear(self.working))
        return InTurn(Together(*arrivals), written, links.run(task), shares=(2, 0, 1))

    def _feed(self, task: int, *rows: NumberRow) -> Motion:
        inside = Box.around(self._row[task], LARGE_RADIUS, LARGE_RADIUS)
        numbers = (row.numbers[task] for row in rows)
        return Together(
            *(
                Send(each, center_on(each.copy(), inside.at(0.5, down)), absorb=True)
                for down, each in enumerate(numbers)
            )
        )


class Board(View[IndependenceData]):
    """A worker for each column and a round for each row, under the job's code and its count of rounds."""

    def __init__(self, stage: Stage[IndependenceData], room: Box, key: str, color: str) -> None:
        super().__init__(stage)
        theme, count = self.theme, self.data.parameters.length
        self._head, self._porch, floor = room.rows((1, 1.15, 10), 8)
        self.table = Timetable(floor, count, count, theme)
        self.code = self.code_for(key)
        feet = [box.at(0.5, 0, dy=-8) for box in self.table.boxes[0]]
        self.crew = Shape(people_curves(feet, self._porch.height - 8), theme.secondary)
        self.clock = Label("", color, TERM, "bold", tabular=True).at(self._head.at(1, 0.5), "right")

    def code_for(self, key: str) -> Listing:
        return fit(
            code_line(self.word(key), self._head.columns((5, 2))[0], self.theme, 42), self._head, "left"
        )

    def numbers(self) -> list[VGroup]:
        return NumberRow(self._porch, self.data.values.a, "a", self.theme.off_chip, self.theme).items

    def top(self, rounds: int) -> Box:
        """The board down to this round."""
        return around(self._head, *self.table.boxes[rounds - 1], margin=TIGHT)

    @property
    def first_row(self) -> list[Point]:
        return [box.center for box in self.table.boxes[0]]

    def graph(self, job: Job, standing_as: Plan) -> Graph:
        return Graph(job.plan.needs, job.results, self.table.centers(standing_as), SMALL_RADIUS, self.theme)

    def run(self, graph: Graph, plan: Plan) -> Motion:
        def one(round_: int) -> Motion:
            words = f"{round_ + 1} {self.word('rounds' if round_ else 'round')}"
            return Together(
                Do(lambda: self.clock.set_text(words)),
                self.table.mark(plan, round_),
                graph.run(*plan.tasks_in(round_)),
            )

        return InTurn(*map(one, range(plan.rounds)))

    def wipe(self) -> Motion:
        return Together(self.table.wipe(), Do(lambda: self.clock.set_text("")))

    def trace(self, graph: Graph, job: Job) -> Motion:
        """Light the longest path."""
        ends, white = pairwise(graph.centers[list(job.longest)]), self.theme.text
        arrows = np.concatenate([arrow_curves(*pair, (SMALL_RADIUS + 4, SMALL_RADIUS + 7)) for pair in ends])
        dots = Stagger(Recolor(graph.dots[task], white, white) for task in job.longest)
        return Together(Draw(Shape(arrows, stroke=white, width=7)), dots)


def time_arrow(name: Label, theme: Theme) -> Things:
    """Down the gap between the two boards."""
    x, top = CONTENT.center[0], CONTENT.at(0, 0.2)[1]
    return [name.at((x, top)), arrow([(x, top + APART / 2), (x, CONTENT.bottom)], theme.secondary, 5)]
