"""A job's tasks laid out in time, with a row for each worker."""

import numpy as np

from gpumodel.printing import number_text
from gpumodel.simulators.task_graph import Plan
from gpuscenes.diagrams.vehicles import people_curves
from gpuscenes.geometry import Array
from gpuscenes.kinds.basics.parallel_limit.data import ParallelLimitData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    Things,
    Together,
    View,
    above,
    around,
    arrow,
    box_of,
    ease,
    rect,
)
from gpuscenes.parts.label import TERM
from gpuscenes.parts.paint import shift
from gpuscenes.parts.shapes import Shape, polygon_curves, rect_curves, rects_curves

FLOOR = Box(CONTENT.left + 1.5 * APART, CONTENT.top + 100, CONTENT.width - 1.5 * APART, CONTENT.height - 100)
"""As long as one worker takes."""
_TALLEST_ROW = 210
_ARROW = polygon_curves([(-0.3, -0.4), (0.38, 0), (-0.3, 0.4)])


def times(factor: float) -> str:
    return f"{number_text(factor, 2)}×"


class Job(View[ParallelLimitData]):
    """The first `chained` tasks are a chain, each with an arrow to the next. Idle time is red."""

    def __init__(
        self, stage: Stage[ParallelLimitData], plans: tuple[Plan, ...], chained: int, name: Label
    ) -> None:
        super().__init__(stage)
        theme, self._plans, self._chained = self.theme, plans, chained
        self.floor, self.idle, self.chain, self.rest, self.crew = (
            Shape(np.empty((0, 2)), color)
            for color in (
                theme.panel,
                theme.tint(theme.waste, 0.22),
                theme.control,
                theme.lanes,
                theme.secondary,
            )
        )
        self.links = Shape(np.empty((0, 2)), theme.background, width=0)
        self.name = above(name, FLOOR, 26, "left")
        self.tally = above(Label(self._tally(plans[0]), theme.text, TERM, tabular=True), FLOOR, 26, "right")
        self.gain = times(1)
        self._cells = self._laid_out(plans[0])
        self._show(self._cells, 1)

    def reveal(self, drop: float = 0) -> Motion:
        """The tasks run from the first to the last, this much lower than their place."""
        cells = self._cells + np.array([0, drop, 0, 0])
        shift([self.name, self.tally], dy=drop)
        return Process(lambda progress: self._show(cells, 1, round(progress * len(cells))))

    def hire(self) -> Motion:
        """Double the workers again and again."""

        def note(plan: Plan) -> Motion:
            words = self._tally(plan)
            return Together(
                Do(lambda: self.tally.set_text(words)),
                Do(lambda: setattr(self, "gain", times(plan.speed_up))),
            )

        moves = (
            Schedule((0, 0.65, self._move(self._laid_out(plan), plan.workers)), (0, 0, note(plan)))
            for plan in self._plans[1:]
        )
        return InTurn(*moves)

    def waiting(self) -> Things:
        name = self.text.figure("waiting", self.theme.waste).at(FLOOR.center)
        return [rect(around(name, margin=NEAR), self.theme.background, radius=12), name]

    def saving(self) -> Things:
        """The time that the last crew does not need."""
        end = float((self._cells[:, 0] + self._cells[:, 2]).max())
        way = arrow([FLOOR.at(1, 0.5, dx=-NEAR), (end + NEAR, FLOOR.center[1])], self.theme.secondary, 6)
        return [way, above(self.text.figure("saved"), way)]

    def squeeze(self) -> Motion:
        """With workers beyond counting, the rest takes no time."""
        stop, chained = self._cells.copy(), self._chained
        stop[chained:, 0], stop[chained:, 2] = FLOOR.at(chained / len(stop), 0)[0], 1
        return self._move(stop, self._plans[-1].workers)

    def time_arrow(self) -> Things:
        name = self.text.heading("time", self.theme.secondary).at(FLOOR.at(0, 1, dy=-NEAR), "left")
        ends = [box_of(name).at(1, 0.5, dx=NEAR), (FLOOR.right, box_of(name).center[1])]
        return [name, arrow(ends, self.theme.secondary, 5)]

    def applicants(self) -> list[Shape]:
        """The largest crew, waiting under the job."""
        places = FLOOR.rows(4)[2].columns(self._plans[-1].workers)
        return [
            Shape(people_curves([place.at(0.5, 1)], 150), self.theme.secondary, width=0) for place in places
        ]

    def _move(self, stop: Array, workers: int) -> Motion:
        start, self._cells = self._cells, stop
        return Process(lambda progress: self._show(start + (stop - start) * progress, workers), ease)

    def _tally(self, plan: Plan) -> str:
        return self.word("tally", workers=plan.workers, rounds=plan.rounds)

    def _laid_out(self, plan: Plan) -> Array:
        width, height = FLOOR.width / len(plan.slots), min(_TALLEST_ROW, FLOOR.height / plan.workers)
        # Independent tasks may go in any order. Keeping each worker's together cuts the bar in long pieces.
        slots = [*plan.slots[: self._chained], *sorted(plan.slots[self._chained :])]
        return np.array(
            [
                (FLOOR.left + round_ * width, FLOOR.top + worker * height, width - 3, height - 3)
                for worker, round_ in slots
            ]
        )

    def _show(self, cells: Array, workers: int, count: int | None = None) -> None:
        self.chain.set_curves(rects_curves(cells[:count][: self._chained], 0))
        links = cells[:count][: self._chained * bool(workers)]
        middles = links[:, None, :2] + links[:, None, 2:] / 2
        self.links.set_curves(middles + np.minimum(links[:, 2], links[:, 3])[:, None, None] * _ARROW)
        self.rest.set_curves(rects_curves(cells[:count][self._chained :], 0))
        top, end = cells[:, 1].min(), (cells[:, 0] + cells[:, 2]).max()
        floor = Box(
            FLOOR.left, top, FLOOR.width, min(FLOOR.height, _TALLEST_ROW * workers or FLOOR.height) - 3
        )
        self.floor.set_curves(rect_curves(floor, 0) if workers else np.empty((0, 2)))
        idle = Box(floor.left, top, (end - floor.left) * (workers != 1 and self._chained > 0), floor.height)
        self.idle.set_curves(rects_curves(idle.rows(max(1, workers), 3), 0))
        rows = floor.rows(workers) if workers else []
        height = min(110, floor.height / max(1, workers) * 0.9)
        self.crew.set_curves(people_curves([row.at(0, 0.5, -48, height / 2) for row in rows], height))
