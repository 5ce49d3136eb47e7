"""Both chips fill as the job grows, beside a chart of their times."""

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.diagrams.chips import cpu_chip, gpu_chip
from gpuscenes.kinds.basics.cores_vs_lanes.chips import KEYS
from gpuscenes.kinds.basics.cores_vs_lanes.data import CoresVsLanesData, Sweep
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Label,
    Motion,
    Process,
    Stage,
    View,
    above,
    dashed,
    dot,
)
from gpuscenes.parts.label import LARGE
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.widgets.chart import Axis, Chart, round_up

_CHIPS, _ROOM = CONTENT.columns((1, 2.4), APART)
_PLOT = Box(_ROOM.left + 110, _ROOM.top + 80, _ROOM.width - 230, _ROOM.height - 180)


class Curves(View[CoresVsLanesData]):
    """Time against tasks, on linear axes."""

    def __init__(self, stage: Stage[CoresVsLanesData], sweep: Sweep) -> None:
        super().__init__(stage)
        theme, self._sweep = self.theme, sweep
        most, longest = float(sweep.tasks[-1]), float(max(sweep.cpu[-1], sweep.gpu[-1])) * 1.05
        across = Axis(
            0,
            most,
            self.word("tasks_axis"),
            ticks=np.arange(0, most, round_up(most / 4)).tolist(),
            text=printed,
        )
        up = Axis(
            0,
            longest,
            self.word("time_axis"),
            text=lambda seconds: printed(Figure.of(seconds, "s")) if seconds else "0",
        )
        self.plot = Chart(_PLOT, across, up, theme)
        self._colors = theme.control, theme.lanes
        self.lines = [Shape(np.empty((0, 2)), stroke=color, width=7) for color in self._colors]
        self.names = [
            self.text.name(f"{key}_short", color) for key, color in zip(KEYS, self._colors, strict=True)
        ]
        self.show(1)

    def show(self, tasks: float) -> None:
        sweep = self._sweep
        count = max(2, int(np.searchsorted(sweep.tasks, tasks, "right")))
        paths = [self.plot.pixels(sweep.tasks[:count], times[:count]) for times in (sweep.cpu, sweep.gpu)]
        ends = np.array([path[-1] for path in paths])
        # The names follow the lines' tips, and give each other room where those meet.
        middle = min(ends[:, 1].mean(), _PLOT.bottom - 60)
        spread = np.sign(ends[0, 1] - ends[1, 1] or 1) * max(26, abs(ends[0, 1] - ends[1, 1]) / 2)
        for shape, name, path, side in zip(self.lines, self.names, paths, (1, -1), strict=True):
            shape.set_curves(line_curves(path))
            name.at((path[-1, 0] + 1.2 * NEAR, min(middle + side * spread, _PLOT.bottom - 26)), "left")

    def crossing(self) -> VGroup:
        sweep, tasks = self._sweep, self.data.crossover
        x, y = self.plot.point(tasks, sweep.gpu[np.searchsorted(sweep.tasks, tasks)])
        return VGroup(
            dashed([(x, y), (x, _PLOT.bottom)], self.theme.text, 3),
            dot((x, y), 14, self.theme.background, self.theme.text, width=5),
        )


class Contest(View[CoresVsLanesData]):
    """`tasks` is the job's size now."""

    def __init__(self, stage: Stage[CoresVsLanesData]) -> None:
        super().__init__(stage)
        theme = self.theme
        boxes = [band.rows((1, 5.2), TIGHT)[1] for band in _CHIPS.rows(2, TIGHT)]
        self.chips = [cpu_chip(boxes[0], stage.model.cpu, theme), gpu_chip(boxes[1], self.gpu, theme)]
        self.names = [
            above(self.text.heading(f"{key}_short", color), box, 4, "left")
            for key, color, box in zip(KEYS, (theme.control, theme.lanes), boxes, strict=True)
        ]
        self.trips = [above(Label("1", theme.text, LARGE, tabular=True), box, 8, "right") for box in boxes]
        self._show(1)

    def grow(self, curves: Curves, stop: int) -> Motion:
        start = self.tasks

        def show(progress: float) -> None:
            self._show(round(start + (stop - start) * progress))
            curves.show(self.tasks)

        return Process(show)

    def _show(self, tasks: int) -> None:
        self.tasks = tasks
        for chip, trips in zip(self.chips, self.trips, strict=True):
            chip.fill(tasks)
            trips.set_text(self.word("trips", trips=-(-tasks // chip.lanes.count)))
