"""A job's tasks laid out in time, with a row for each worker."""

import numpy as np
from manim import VGroup

from gpumodel.simulators.task_graph import Plan
from gpuscenes.diagrams.vehicles import people_curves
from gpuscenes.geometry import Array, Box
from gpuscenes.motion.base import Motion, Process, ease
from gpuscenes.parts.shapes import Shape, line_curves, rect
from gpuscenes.theme import Theme

_CORNERS = line_curves([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])


class Timeline(VGroup):
    """The box is as long as one worker takes. The first `chained` tasks are in the colour of control."""

    def __init__(self, box: Box, plan: Plan, chained: int, theme: Theme) -> None:
        self.box, self._chained = box, chained
        self.chain = Shape(np.empty((0, 2)), theme.control)
        self.rest = Shape(np.empty((0, 2)), theme.lanes)
        self.crew = Shape(np.empty((0, 2)), theme.secondary)
        self._cells = self._laid_out(plan)
        super().__init__(rect(box.inset(-8), theme.panel, radius=8), self.chain, self.rest, self.crew)
        self._show(self._cells, plan.workers)

    def reveal(self) -> Motion:
        """The tasks run, from the first to the last."""
        cells = self._cells
        return Process(lambda progress: self._show(cells[: round(progress * len(cells))], 1))

    def rearrange(self, plan: Plan) -> Motion:
        start, self._cells = self._cells, self._laid_out(plan)
        change = self._cells - start
        return Process(lambda progress: self._show(start + change * progress, plan.workers), ease)

    def squeeze(self, serial: float, parallel: float) -> Motion:
        """With workers beyond counting, each part becomes one bar with this share of the box's length."""
        start, box, chained = self._cells, self.box, self._chained
        self._cells = stop = np.tile(
            [box.left + serial * box.width, box.top, 0.0, box.height], (len(start), 1)
        )
        stop[:, 2] = max(3, parallel * box.width)
        stop[:chained, 0] = box.left + np.arange(chained) * serial * box.width / chained
        stop[:chained, 2] = serial * box.width / chained
        return Process(lambda progress: self._show(start + (stop - start) * progress, 0), ease)

    def _laid_out(self, plan: Plan) -> Array:
        box = self.box
        width, height = box.width / len(plan.slots), box.height / plan.workers
        gap = min(3, width / 4)
        return np.array(
            [
                (box.left + round_ * width, box.top + worker * height, width - gap, height - 3)
                for worker, round_ in plan.slots
            ]
        )

    def _show(self, cells: Array, workers: int) -> None:
        curves = cells[:, None, :2] + cells[:, None, 2:] * _CORNERS
        self.chain.set_curves(curves[: self._chained])
        self.rest.set_curves(curves[self._chained :])
        if workers:
            height = min(64, self.box.height / workers * 0.9)
            feet = [row.at(0, 0.5, -36, height / 2) for row in self.box.rows(workers)]
            self.crew.set_curves(people_curves(feet, height))
