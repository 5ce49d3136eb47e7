"""The kernel's time against the work on each byte: the longer of the time to move and the time to compute."""

from functools import cached_property

import numpy as np
from manim import VGroup

from gpumodel.printing import number_and_unit
from gpuscenes.kinds.performance.math_per_byte.data import REACH, MathPerByteData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Draw,
    Motion,
    Stage,
    Swap,
    Together,
    View,
    around,
    below,
    center_on,
    dashed,
    line,
)
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in

ROOM = CONTENT.columns((1.28, 1), NEAR)[1]


class Plot(View[MathPerByteData]):
    def __init__(self, stage: Stage[MathPerByteData]) -> None:
        super().__init__(stage)
        theme, self._level = self.theme, float(self.data.balance)
        self._unit = number_and_unit(self.data.move_time)[1]
        self._floor = floor = self.data.move_time.to(self._unit)
        x = Axis(0, REACH * self._level, self.word("per_byte"))
        y = Axis(0, 1.1 * REACH * floor, self.word("time_axis", unit=self._unit))
        self.chart = chart = Chart(plot_in(ROOM), x, y, theme)
        flat = chart.curve([0, x.high], [floor, floor], theme.off_chip, 5)
        self.moving = VGroup(flat, below(self.text.name("move", theme.off_chip), flat, TIGHT, "right"))
        self.computing = line([chart.point(0, 0)] * 2, theme.lanes, 5)
        self.kernel = layer(line([chart.point(0, floor)] * 2, theme.link, 10), IN_FLIGHT)
        self.tips = [layer(chart.marker(0, 0, color, 12), IN_FLIGHT) for color in (theme.lanes, theme.link)]
        self.kernel_name = self.text.name("kernel", theme.link).at(
            chart.point(0.15 * self._level, 1.45 * floor), "left"
        )
        self.show(1)

    def show(self, count: float) -> None:
        chart, share = self.chart, count / self._level
        self.computing.set_curves(line_curves(chart.pixels([0, count], [0, self._floor * share])))
        counts = np.array([0, min(count, self._level), count])
        self.kernel.set_curves(
            line_curves(chart.pixels(counts, self._floor * np.maximum(1, counts / self._level)))
        )
        for tip, height in zip(self.tips, (share, max(1, share)), strict=True):
            center_on(tip, chart.point(count, self._floor * height))

    @property
    def bend(self) -> Box:
        """The lower part of the chart, where the kernel's time turns upwards."""
        return around(self.chart).rows((1, 1.7))[1]

    def mark_balance(self) -> Motion:
        chart, color = self.chart, self.theme.text
        mark = chart.x_mark(self._level, self.word("balance"), color)
        self.drop = dashed([chart.point(self._level, self._floor), chart.point(self._level, 0)], color)
        return Together(Draw(self.drop), Swap(chart.ticks_under(mark), mark))

    def name_slope(self) -> Motion:
        x, y = self.chart.point(2.2 * self._level, 2.2 * self._floor)
        self.slope_name = self.text.name("compute", self.theme.lanes).at((x + TIGHT, y + 2.5 * NEAR), "left")
        return Appear(self.slope_name)

    @cached_property
    def measured(self) -> list[Shape]:
        dots = (self.chart.marker(p.intensity, p.time.to(self._unit), radius=10) for p in self.data.measured)
        return layer(list(dots), IN_FLIGHT)
