"""Both chips fill as the job grows, beside a chart of their times."""

from collections.abc import Callable
from dataclasses import astuple

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.diagrams.chips import cpu_chip, gpu_chip
from gpuscenes.geometry import Array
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
    ease,
    left_of,
    rect,
    right_of,
)
from gpuscenes.parts.label import BODY
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, line_curves, rect_curves
from gpuscenes.widgets.chart import Axis, Chart, round_up

_CHIPS, _ROOM = CONTENT.columns((1, 2.4), APART)
_PLOT = Box(_ROOM.left + 110, _ROOM.top + 80, _ROOM.width - 230, _ROOM.height - 180)
_HEADROOM = 1.05


class Curves(View[CoresVsLanesData]):
    """Time against tasks, on linear axes."""

    def __init__(self, stage: Stage[CoresVsLanesData], sweep: Sweep) -> None:
        super().__init__(stage)
        theme, self._sweep = self.theme, sweep
        most, longest = float(sweep.tasks[-1]), float(max(sweep.cpu[-1], sweep.gpu[-1])) * _HEADROOM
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
        self._launch = self.gpu.launch_overhead.to("s")
        self.launch = layer(Shape(np.empty((0, 2)), theme.tint(theme.waste, 0.16), width=0), BEHIND)
        name = self.text.name("launch_band", theme.waste).at(_PLOT.at(1, 0, dy=-38), "right")
        swatch = rect(Box(0, 0, 54, 34), theme.tint(theme.waste, 0.16), theme.waste)
        self.key = [left_of(swatch, name, TIGHT), name]
        self.show(1)

    def run_on(self, start: int) -> Motion:
        return Process(lambda progress: self.show(start + (self.plot.x.high - start) * progress))

    def show(self, tasks: float) -> None:
        sweep, self.reached = self._sweep, tasks
        count = max(2, int(np.searchsorted(sweep.tasks, tasks, "right")))
        self.draw(
            sweep.tasks[:count], sweep.cpu[:count], sweep.gpu[:count], self.plot.x.high, self.plot.y.high
        )

    def draw(self, tasks: Array, cpu: Array, gpu: Array, most: float, longest: float) -> None:
        """On axes that end at `most` tasks and `longest` seconds."""
        xs = _PLOT.left + _PLOT.width * tasks / most
        paths = [np.column_stack([xs, _PLOT.bottom - _PLOT.height * times / longest]) for times in (cpu, gpu)]
        ends = np.array([path[-1] for path in paths])
        # The names follow the lines' tips, and give each other room where those meet.
        middle = min(ends[:, 1].mean(), _PLOT.bottom - 60)
        spread = np.sign(ends[0, 1] - ends[1, 1] or 1) * max(26, abs(ends[0, 1] - ends[1, 1]) / 2)
        for shape, name, path, side in zip(self.lines, self.names, paths, (1, -1), strict=True):
            shape.set_curves(line_curves(path))
            name.at((path[-1, 0] + 1.2 * NEAR, min(middle + side * spread, _PLOT.bottom - 26)), "left")
        wait = _PLOT.height * self._launch / longest
        self.launch.set_curves(
            rect_curves(Box(_PLOT.left, _PLOT.bottom - wait, xs[-1] - _PLOT.left, wait), 0)
        )

    def pull_away(self, far: Sweep, plot: Chart, follow: Callable[[int], None]) -> Motion:
        """The axes stretch to those of `plot`, and the job grows to fill them."""
        near, own = self._sweep, self.plot
        later = far.tasks > near.tasks[-1]
        tasks, cpu, gpu = (np.append(a, b[later]) for a, b in zip(astuple(near), astuple(far), strict=True))

        def show(amount: float) -> None:
            most = own.x.high * (plot.x.high / own.x.high) ** amount
            seen = np.append(tasks[tasks < most], most)
            times = [np.interp(seen, tasks, each) for each in (cpu, gpu)]
            self.draw(seen, times[0], times[1], most, _HEADROOM * max(times[0][-1], times[1][-1]))
            follow(round(most))

        return Process(show, ease)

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
        self.clocks = [
            right_of(self.text.caption(f"{key}_busy", theme.text), name, TIGHT)
            for key, name in zip(KEYS, self.names, strict=True)
        ]
        self.trips = [above(Label("1", theme.text, BODY, tabular=True), box, 8, "right") for box in boxes]
        self.show(1)

    def grow(self, curves: Curves, stop: int) -> Motion:
        start, drawn = self.tasks, curves.reached

        def show(progress: float) -> None:
            self.show(round(start + (stop - start) * progress))
            curves.show(max(drawn, self.tasks))

        return Process(show)

    def show(self, tasks: int) -> None:
        self.tasks = tasks
        for chip, trips in zip(self.chips, self.trips, strict=True):
            chip.fill(tasks)
            trips.set_text(self.word("trips", trips=-(-tasks // chip.lanes.count)))
