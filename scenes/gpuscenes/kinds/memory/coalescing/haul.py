"""The pipe, always full of sectors, beside a chart of how much of it is useful."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.hierarchy import Lanes, Store
from gpuscenes.kinds.memory.coalescing.data import CoalescingData, Strided
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Grow,
    Morph,
    Motion,
    Point,
    Process,
    Schedule,
    Stage,
    Stagger,
    Things,
    Vanish,
    View,
    above,
    around,
    dashed,
    ease,
    line,
    rect,
)
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line_curves, rects, rects_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in

_LEFT, _RIGHT = CONTENT.columns((1, 1.15), NEAR)
_LANES, _BORE, _MEMORY = Box.around(_LEFT.center, _LEFT.width, 460).columns((1, 6, 1))
_ROOM = _BORE.inset(4, 50)
_PLOT = plot_in(_RIGHT)
_BAR, _MOST_LIT = 150, 0.2
_ROWS, _SECTORS_ACROSS, _SECTOR_GAP = 7, 2, 1


class Haul(View[CoalescingData]):
    def __init__(self, stage: Stage[CoalescingData]) -> None:
        super().__init__(stage)
        theme, text, curve = self.theme, self.text, self.data.curve
        self._each, self._stride = int(self.data.floats_per_sector), 1
        self.lanes, self.memory = Lanes(_LANES, theme, 26), Store(_MEMORY, "memory", theme)
        self.wall = rect(_ROOM.inset(-4, -TIGHT), theme.tint(theme.link, 0.1), theme.link, width=3, radius=0)
        self.useful, self.wasted = rects([], theme.lanes), rects([], theme.tint(theme.waste, 0.55))
        self.names = [
            above(text.name("lanes", theme.lanes), _LANES, align="left"),
            above(text.name("level_memory", theme.off_chip), _MEMORY, align="right"),
        ]
        self.setting = text.figure("stride", stride=1).at(_BORE.at(0.5, 1, dy=NEAR))
        strides = [point.stride for point in curve]
        across = Axis(0.8, 1.25 * strides[-1], self.word("stride_axis"), log=True, ticks=strides)
        self.chart = Chart(
            _PLOT, across, Axis(0, 1.05 * curve[0].bandwidth.to("GB/s"), self.word("rate_axis")), theme
        )
        self.predicted = line(self._points(curve[:1] * 2), theme.link, 7)
        self._show(1, 0)

    def run(self, stride: int | None = None, *, paired: bool = False) -> Motion:
        self._stride = held = stride or self._stride
        return Process(lambda progress: self._show(held, progress, paired=paired))

    def sweep(self) -> Motion:
        """The stride doubles again and again, in the pipe and on the chart."""
        curve, points = self.data.curve, self._points(self.data.curve)
        self._stride = curve[-1].stride

        def show(progress: float) -> None:
            at = min(len(curve) - 1, progress * len(curve))
            whole, tip = math.floor(at), math.floor(at) + ease(max(0, 2 * (at % 1) - 1))
            head = [np.interp(tip, range(len(curve)), axis) for axis in np.transpose(points)]
            self.predicted.set_curves(line_curves([*points[: whole + 1], head]))
            self._show(curve[round(tip)].stride, 2 * progress)

        return Process(show)

    @cached_property
    def mark(self) -> VGroup:
        stride, rate = self.data.parameters.stride, self.data.scattered_bandwidth.to("GB/s")
        x, y = self.chart.point(stride, rate)
        return VGroup(
            dashed([(x, y), (_PLOT.left, y)], self.theme.waste, 3),
            self.chart.marker(stride, rate, self.theme.waste, 17),
        )

    @cached_property
    def dots(self) -> dict[int, Shape]:
        return {
            run.stride: self.chart.marker(run.stride, run.bandwidth.to("GB/s"), radius=11)
            for run in self.data.measured
        }

    def land(self, *, short: bool) -> Motion:
        runs = [run for run in self.data.measured if (run in self.data.shortfalls) == short]
        return Stagger(Grow(self.dots[run.stride]) for run in runs if run.stride in self.dots)

    def close_in(self) -> Motion:
        """The axes stretch until the flat end of the prediction fills the chart."""
        theme, flat = self.theme, [point for point in self.data.curve if point.stride >= self._each]
        strides, rate = [point.stride for point in flat], flat[0].bandwidth.to("GB/s")
        old: list[Things] = [self.chart, self.predicted, list(self.dots.values())]
        part = line(self._points(flat), theme.link, 7)
        across = Axis(strides[0] / 1.4, 1.4 * strides[-1], self.word("stride_axis"), log=True, ticks=strides)
        self.chart = Chart(_PLOT, across, Axis(0, 1.2 * rate, self.word("rate_axis")), theme)
        self.predicted = line(self._points(flat), theme.link, 7)
        self.line_name = above(self.text.name("predicted", theme.link), self.predicted, NEAR)
        self.dots = {
            run.stride: layer(self.chart.marker(run.stride, run.bandwidth.to("GB/s"), radius=15), IN_FLIGHT)
            for run in self.data.measured
            if run.stride in strides
        }
        agreeing = [self.dots[stride] for stride in self.dots if stride <= self.data.agrees_until]
        return Schedule(
            (0, 0.3, Vanish(old)),
            (0, 0.8, Morph(part, self.predicted)),
            (0.5, 1, Appear(self.chart)),
            (0.8, 1, Appear(self.line_name, agreeing)),
        )

    @cached_property
    def gaps(self) -> list[VGroup]:
        """For each stride that falls short: what it got, what it lost, and its share."""
        gaps, theme = [], self.theme
        for run in self.data.shortfalls:
            rate = run.bandwidth.to("GB/s")
            (x, top), (_, y) = (
                self.chart.point(run.stride, each) for each in (rate / run.of_prediction, rate)
            )
            got, lost = (
                Box.spanning([(x - _BAR / 2, y), (x + _BAR / 2, end)]) for end in (_PLOT.bottom, top)
            )
            bars = [
                layer(rect(got, theme.tint(theme.lanes, 0.35), radius=0), BEHIND),
                layer(rect(lost, stroke=theme.waste, width=4, radius=0), BEHIND),
            ]
            gaps.append(
                VGroup(*bars, self.text.heading("of_prediction", share=run.of_prediction).at(got.center))
            )
        return gaps

    def bend(self) -> Motion:
        """The prediction drops to what pairs would give."""
        points = self._points(self.data.paired_curve)
        old, self.predicted = self.predicted, line(points, self.theme.link, 7)
        before = dashed([points[0], (points[-1][0], points[0][1])], self.theme.idle, 4, 10, 10)
        lowest = max(points[-1][1] + 80, around(*self.dots.values()).bottom + 40)
        name = self.text.heading("paired", self.theme.link).at((points[-1][0], lowest), "right")
        return Schedule(
            (0, 0.2, Vanish(self.gaps, self.line_name)),
            (0.2, 0.3, Appear(before)),
            (0.2, 0.8, Morph(old, self.predicted)),
            (0.8, 1, Appear(name)),
        )

    def _points(self, curve: Sequence[Strided]) -> list[Point]:
        return [self.chart.point(point.stride, point.bandwidth.to("GB/s")) for point in curve]

    def _show(self, stride: int, progress: float, *, paired: bool = False) -> None:
        """Sectors slide towards the lanes. Those that nobody wants are not fetched, unless in a pair."""
        period, slots = min(stride, self._each * (1 + paired)), self._each + _SECTOR_GAP
        pitch = _ROOM.width / (slots * _SECTORS_ACROSS)
        row, number = np.mgrid[:_ROWS, : self._each * _SECTORS_ACROSS * 5].reshape(2, -1)
        slot = number // self._each * slots + number % self._each - (progress % 1 * 2 + row % 2) * slots
        left, right = (
            np.clip(_ROOM.left + (slot + edge) * pitch, _ROOM.left, _ROOM.right) for edge in (0.08, 0.92)
        )
        height = _ROOM.height / _ROWS
        cells = np.column_stack(
            [left, _ROOM.top + (row + 0.12) * height, right - left, 0 * left + 0.76 * height]
        )
        for shape, chosen in ((self.useful, number % period == 0), (self.wasted, number % period > 0)):
            shape.set_curves(rects_curves(cells[chosen & (right > left)], 0))
        self.setting.set_text(self.word("stride", stride=stride))
        self.lanes.light(_MOST_LIT / period)
