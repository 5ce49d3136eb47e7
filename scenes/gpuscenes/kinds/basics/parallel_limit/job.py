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
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Process,
    Stage,
    Together,
    View,
    above,
    ease,
)
from gpuscenes.parts.label import TERM
from gpuscenes.parts.paint import shift
from gpuscenes.parts.shapes import Shape, rect_curves, rects_curves

FLOOR = Box(CONTENT.left + 1.5 * APART, CONTENT.top + 100, CONTENT.width - 1.5 * APART, CONTENT.height - 100)
"""As long as one worker takes."""
_TALLEST_ROW = 210


def times(factor: float) -> str:
    return f"{number_text(factor, 2)}×"


class Job(View[ParallelLimitData]):
    """The first `chained` tasks are in the colour of control, and a worker's idle time is red."""

    def __init__(
        self, stage: Stage[ParallelLimitData], plans: tuple[Plan, ...], chained: int, name: Label
    ) -> None:
        super().__init__(stage)
        theme, self._plans, self._chained = self.theme, plans, chained
        self.floor, self.idle, self.chain, self.rest, self.crew, self.ruler = (
            Shape(np.empty((0, 2)), color)
            for color in (
                theme.panel,
                theme.tint(theme.waste, 0.22),
                theme.control,
                theme.lanes,
                theme.secondary,
                theme.secondary,
            )
        )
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
            return Do(lambda: (self.tally.set_text(words), setattr(self, "gain", times(plan.speed_up))))

        moves = (
            InTurn(self._move(self._laid_out(plan), plan.workers), note(plan), Motion(), shares=(3, 0, 1))
            for plan in self._plans[1:]
        )
        return InTurn(*moves)

    def squeeze(self, serial: float) -> Motion:
        """With workers beyond counting, the chain is one hairline, and the rest takes no time."""
        stop, chained = (
            np.tile([FLOOR.at(serial, 0)[0], FLOOR.top, 5, FLOOR.height], (len(self._cells), 1)),
            self._chained,
        )
        stop[:chained, 0] = FLOOR.left + np.arange(chained) * serial * FLOOR.width / chained
        stop[:chained, 2:] = serial * FLOOR.width / chained, 10
        marks = np.arange(0, 1 + 1e-6, serial) * FLOOR.width + FLOOR.left
        ticks = rects_curves(
            [Box(x - 1, FLOOR.top - 18, 3, 14) for x in marks]
            + [Box(FLOOR.left, FLOOR.top - 6, FLOOR.width, 2)],
            0,
        )
        return Together(self._move(stop, 0), Do(lambda: self.ruler.set_curves(ticks)))

    def _move(self, stop: Array, workers: int) -> Motion:
        start, self._cells = self._cells, stop
        return Process(lambda progress: self._show(start + (stop - start) * progress, workers), ease)

    def _tally(self, plan: Plan) -> str:
        return self.word("tally", workers=plan.workers, rounds=plan.rounds)

    def _laid_out(self, plan: Plan) -> Array:
        width, height = FLOOR.width / len(plan.slots), min(_TALLEST_ROW, FLOOR.height / plan.workers)
        return np.array(
            [
                (FLOOR.left + round_ * width, FLOOR.top + worker * height, width - 3, height - 3)
                for worker, round_ in plan.slots
            ]
        )

    def _show(self, cells: Array, workers: int, count: int | None = None) -> None:
        self.chain.set_curves(rects_curves(cells[:count][: self._chained], 0))
        self.rest.set_curves(rects_curves(cells[:count][self._chained :], 0))
        top, end = cells[:, 1].min(), (cells[:, 0] + cells[:, 2]).max()
        floor = Box(
            FLOOR.left, top, FLOOR.width, min(FLOOR.height, _TALLEST_ROW * workers or FLOOR.height) - 3
        )
        self.floor.set_curves(rect_curves(floor, 0) if workers else np.empty((0, 2)))
        self.idle.set_curves(
            rect_curves(Box(floor.left, top, (end - floor.left) * (workers != 1), floor.height), 0)
        )
        rows = floor.rows(workers) if workers else []
        height = min(110, floor.height / max(1, workers) * 0.9)
        self.crew.set_curves(people_curves([row.at(0, 0.5, -48, height / 2) for row in rows], height))
