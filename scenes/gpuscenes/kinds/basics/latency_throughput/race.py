"""Two roads on one clock, and the staircases of what each vehicle has delivered."""

import numpy as np
from manim import VGroup

from gpumodel.simulators.shuttle import Shuttle
from gpuscenes.diagrams.vehicles import bus, car
from gpuscenes.kinds.basics.latency_throughput.data import LatencyThroughputData
from gpuscenes.kinds.basics.latency_throughput.road import Road
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Label,
    Motion,
    Process,
    Stage,
    View,
    around,
    below,
    bracket,
    column,
    dashed,
    ease,
    right_of,
    row,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.widgets.chart import Axis, Chart

NAMES = ("car", "bus")
_WIDE, _CLOSE = (400, 790), (275, 465)
"""The roads' heights in the frame: alone, and above the chart."""
_WIDE_SIZE, _CLOSE_SIZE = 1.34, 0.98
UNDER_ROADS, ALONE = Box(190, 570, 1290, 274), Box(190, 230, 1100, 610)


class Race(View[LatencyThroughputData]):
    """With `crowd`, only that many people travel."""

    def __init__(self, stage: Stage[LatencyThroughputData], crowd: int | None = None) -> None:
        super().__init__(stage)
        theme = self.theme
        self.colors = theme.control, theme.lanes
        self.roads = [
            Road(
                Shuttle(trips.latency, trips.seats, crowd or trips.crowd),
                make(trips.seats, theme),
                level,
                _WIDE_SIZE,
                theme,
                trips.crowd,
            )
            for trips, make, level in zip((self.data.car, self.data.bus), (car, bus), _WIDE, strict=True)
        ]
        self.first, self.last = sorted(road.shuttle.latency for road in self.roads)
        self._verges = [Box(CONTENT.left, level, CONTENT.width, NEAR) for level in _WIDE]

    def distance(self) -> VGroup:
        span = bracket(self._verges[1].at(0.855, 2), self._verges[1].at(0.145, 2), self.theme.secondary)
        return VGroup(span, below(self.text.figure("distance"), span))

    def spec(self, index: int) -> Label:
        return below(self.text.heading(NAMES[index], self.colors[index]), self._verges[index], NEAR, "left")

    def took(self, index: int) -> VGroup:
        color, minutes = self.colors[index], self.roads[index].shuttle.latency
        words = row(
            self.text.number(minutes, color, digits=2).resize(80),
            self.text.heading("minutes", color),
            gap=TIGHT,
        )
        return below(words, self._verges[index], TIGHT, "right")

    def drive(self, start: float, stop: float) -> Motion:
        """Each vehicle waits at its first arrival."""

        def show(progress: float) -> None:
            for road in self.roads:
                road.show(min(start + (stop - start) * progress, road.shuttle.latency))

        return Process(show)

    def rewind(self) -> Motion:
        """The vehicles back up to the start, while the roads make room for the chart."""

        def show(progress: float) -> None:
            for road, wide, close in zip(self.roads, _WIDE, _CLOSE, strict=True):
                road.level = wide + (close - wide) * progress
                road.size = _WIDE_SIZE + (_CLOSE_SIZE - _WIDE_SIZE) * progress
                road.show(road.shuttle.latency * (1 - progress))

        return Process(show, ease)

    def shuttle(self, tally: "Staircases", start: float, stop: float) -> Motion:
        def show(progress: float) -> None:
            minute = start + (stop - start) * progress
            tally.show(minute)
            for road in self.roads:
                road.show(minute)

        return Process(show)


class Staircases(View[LatencyThroughputData]):
    def __init__(self, stage: Stage[LatencyThroughputData], box: Box, minute: float) -> None:
        super().__init__(stage)
        theme, crowd = self.theme, self.data.parameters.crowd
        self._shuttles, self._colors = (self.data.car, self.data.bus), (theme.control, theme.lanes)
        across = Axis(0, self.data.race_time * 1.04, self.word("time_axis"))
        self.plot = Chart(
            box, across, Axis(0, crowd, self.word("people_axis"), ticks=(0, crowd // 2, crowd)), theme
        )
        self.stairs = [Shape(np.empty((0, 2)), stroke=color, width=7) for color in self._colors]
        # The winner's words go on top, beside its line.
        self._places = box.rows(2)[:: 1 if self.data.car.finish < self.data.bus.finish else -1]
        self._by = [self.word(f"by_{name}") for name in NAMES]
        self.scores = [
            right_of(Label("", color, FIGURE, "bold", tabular=True), place)
            for color, place in zip(self._colors, self._places, strict=True)
        ]
        self.show(minute)

    def show(self, minute: float) -> None:
        for shuttle, stairs, score, by in zip(
            self._shuttles, self.stairs, self.scores, self._by, strict=True
        ):
            times = [0, *shuttle.arrivals(minute)]
            counts = np.repeat([shuttle.delivered(time) for time in times], 2)
            stairs.set_curves(line_curves(self.plot.pixels(np.repeat([*times, minute], 2)[1:-1], counts)))
            score.set_text(f"{shuttle.delivered(minute)} {by}")

    def slope(self, index: int) -> Shape:
        """Through the top of each stair, so that it rises by one load in one round trip."""
        shuttle = self._shuttles[index]
        stop = max(shuttle.latency * 1.001, min(self.data.race_time, shuttle.finish))
        top = min(shuttle.crowd, shuttle.seats + (stop - shuttle.latency) * shuttle.throughput / 60)
        return dashed(
            self.plot.pixels([shuttle.latency, stop], [shuttle.seats, top]), self.theme.text, 4, 12, 12
        )

    def rate(self, index: int) -> VGroup:
        shuttle, color, place = self._shuttles[index], self._colors[index], self._places[index]
        number = self.text.number(shuttle.throughput, color).resize(96)
        width = CONTENT.right - around(place).right - 2 * NEAR
        how = self.text.caption("rate_sum", width=width, seats=shuttle.seats, minutes=2 * shuttle.latency)
        return right_of(
            column(number, self.text.heading("an_hour", color), how, gap=4, align="left"), place, 2 * NEAR
        )
