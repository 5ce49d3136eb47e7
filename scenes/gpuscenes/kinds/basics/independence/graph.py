"""Tasks as dots, with an arrow from each result to the task that needs it."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpumodel.simulators.task_graph import Needs, Plan
from gpuscenes.geometry import Array, Box, Point, to_scene
from gpuscenes.motion.base import Motion, Process, Together, ease
from gpuscenes.motion.presence import Appear, Recolor
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, dot_curves, line_curves, rect
from gpuscenes.theme import Theme

_DIGITS_PER_RADIUS = 1.05


def arrow_curves(start: ArrayLike, end: ArrayLike, margins: tuple[float, float]) -> Array:
    """An open-headed arrow that stops short of both points."""
    tail, tip = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
    along = (tip - tail) / max(1e-9, float(np.linalg.norm(tip - tail)))
    tail, tip = tail + along * margins[0], tip - along * margins[1]
    across = np.array([-along[1], along[0]]) * 9
    head = [tip - 13 * along + across, tip, tip - 13 * along - across]
    return np.concatenate([line_curves([tail, tip]), line_curves(head)])


class Graph(VGroup):
    """A dot is hollow until its task has run; then it is solid, and shows its result."""

    def __init__(
        self, needs: Needs, results: Sequence[int], centers: Sequence[Point], radius: float, theme: Theme
    ) -> None:
        self._needs, self._theme = needs, theme
        self.dots = [Shape(np.empty((0, 2)), theme.panel, theme.lanes, 3) for _ in needs]
        self.results = [Label(str(result), theme.background, 1, "mono") for result in results]
        self._digits = [label.points for label in self.results]
        self.edges = Shape(np.empty((0, 2)), stroke=theme.control, width=5)
        super().__init__(*self.dots, self.edges)
        self._place(np.array(centers), radius)

    def run(self, *tasks: int) -> Motion:
        solid = Recolor([self.dots[task] for task in tasks], self._theme.lanes)
        return Together(solid, Appear([self.results[task] for task in tasks]))

    def hollow(self) -> Motion:
        return Recolor(self.dots, self._theme.panel)

    def move(self, centers: Sequence[Point], radius: float) -> Motion:
        start, old = self.centers, self._radius
        change = np.array(centers) - start
        return Process(lambda p: self._place(start + change * p, old + (radius - old) * p), ease)

    def _place(self, centers: Array, radius: float) -> None:
        self.centers, self._radius = centers, radius
        for shape, label, digits, center in zip(self.dots, self.results, self._digits, centers, strict=True):
            shape.set_curves(dot_curves(center, radius))
            label.points = digits * radius * _DIGITS_PER_RADIUS + to_scene(center)
        arrows = [
            arrow_curves(centers[need], centers[task], (radius + 4, radius + 7))
            for task, wanted in enumerate(self._needs)
            for need in wanted
        ]
        self.edges.set_curves(np.concatenate([np.empty((0, 2)), *arrows]))


class Timetable(VGroup):
    """A column for each worker, and a row for each round."""

    def __init__(self, box: Box, workers: int, rounds: int, theme: Theme) -> None:
        self._theme = theme
        self.boxes = [row.columns(workers, 6) for row in box.rows(rounds, 6)]
        self.cells = [[layer(rect(cell, theme.panel), BEHIND) for cell in row] for row in self.boxes]
        super().__init__(*(cell for row in self.cells for cell in row))

    def centers(self, plan: Plan) -> list[Point]:
        return [self.boxes[round_][worker].center for worker, round_ in plan.slots]

    def mark(self, plan: Plan, round_: int) -> Motion:
        """Colour one round by who works and who waits."""
        theme, row = self._theme, self.cells[round_]
        busy = {plan.slots[task][0] for task in plan.tasks_in(round_)}
        return Together(
            Recolor([row[worker] for worker in busy], theme.tint(theme.lanes, 0.25)),
            Recolor([c for worker, c in enumerate(row) if worker not in busy], theme.tint(theme.waste, 0.18)),
        )

    def wipe(self) -> Motion:
        return Recolor(self.cells, self._theme.panel)
