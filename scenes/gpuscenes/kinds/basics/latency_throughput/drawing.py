"""The race, with its stopwatches, its counters and its staircases."""

import numpy as np

from gpumodel.printing import number_text
from gpumodel.simulators.shuttle import Shuttle
from gpuscenes.diagrams.vehicles import bus, car
from gpuscenes.geometry import Box, Point
from gpuscenes.kinds.basics.latency_throughput.data import LatencyThroughputData
from gpuscenes.kinds.basics.latency_throughput.road import Road
from gpuscenes.motion.base import Motion, Process, ease
from gpuscenes.motion.presence import Appear, Draw, Pulse, Swap, Vanish
from gpuscenes.parts.label import LARGE
from gpuscenes.parts.shapes import Shape, bracket, dashed, line_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Readout

_NAMES = ("car", "bus")
_WIDE, _CLOSE = (385, 790), (290, 490)
"""The roads' heights in the frame: alone, and above the chart."""
_WIDE_SIZE, _CLOSE_SIZE = 1.34, 0.98
_CHART = Box(170, 600, 1000, 244)
_SCORES = (1300, 858), (1300, 686)


class Drawing(Stage[LatencyThroughputData]):
    def roads(self) -> None:
        theme, data = self.theme, self.data
        self.colors = theme.control, theme.lanes
        self.tracks = [
            Road(shuttle, make(shuttle.seats, theme), level, _WIDE_SIZE, theme)
            for shuttle, make, level in zip((data.car, data.bus), (car, bus), _WIDE, strict=True)
        ]
        y = _WIDE[1] + 70
        self.distance = [
            bracket((1584, y), (336, y), theme.secondary),
            self.label("distance", size=LARGE).at((960, y + 40)),
        ]
        self.play(Appear([road.ground for road in self.tracks]), seconds=1.5)
        self.play(Draw(self.distance), seconds=2, fills=True)
        for road in self.tracks:
            self.play(Appear(road.vehicle, offset=(-140, 0)))

    def board(self) -> None:
        self.specs = [
            self.label(name, color, 44, "bold").on_baseline((80, level + 110))
            for name, color, level in zip(_NAMES, self.colors, _WIDE, strict=True)
        ]
        self.play(Vanish(self.distance), seconds=0.4)
        for road, spec in zip(self.tracks, self.specs, strict=True):
            self.play(Appear(spec))
            self.play(Process(road.board), seconds=2, fills=True)

    def first_arrival(self) -> None:
        self.watches = self._watches()
        self.play(Appear(self.watches), seconds=0.5)
        self.play(self._timed(0, min(road.shuttle.latency for road in self.tracks)), seconds=3.5, fills=True)

    def latency(self) -> None:
        first, self.minute = sorted(road.shuttle.latency for road in self.tracks)
        self.play(self._timed(first, self.minute), seconds=2.5)
        self.linger(0.8, fills=True)
        names = [
            self.label("latency", color, LARGE).on_baseline((watch_x - 24, y), "right")
            for color, (watch_x, y) in zip(self.colors, self._watch_places(), strict=True)
        ]
        self.specs += names
        self.play(Appear(names, offset=(-20, 0)))
        self.linger(1, fills=True)
        winner = min(range(2), key=lambda index: self.tracks[index].shuttle.latency)
        self.play(Pulse(self.watches[winner].number, self.theme.text))

    def chart(self) -> None:
        theme, crowd = self.theme, self.data.parameters.crowd
        across = Axis(0, self.data.race_time * 1.04, self.word("time_axis"))
        up = Axis(0, crowd, self.word("people_axis"), ticks=(0, crowd // 2, crowd))
        self.plot = Chart(_CHART, across, up, theme)
        self.stairs = [Shape(np.empty((0, 2)), stroke=color, width=6) for color in self.colors]
        self.scores = [
            Readout(point, "0", self.word(f"by_{name}"), color, theme.secondary)
            for point, name, color in zip(_SCORES, _NAMES, self.colors, strict=True)
        ]
        self.play(Vanish(self.specs, self.watches), seconds=0.5)
        self.play(Process(self._rewind, ease), seconds=1.2)
        self.play(Appear(self.plot, self.stairs, self.scores), seconds=0.8)
        self.play(Process(lambda progress: self._show_race(progress * self.minute)), seconds=2.5, fills=True)

    def race(self) -> None:
        start, end = self.minute, self.data.race_time
        self.play(
            Process(lambda progress: self._show_race(start + (end - start) * progress)), seconds=8, fills=True
        )

    def throughput(self) -> None:
        theme, end = self.theme, self.data.race_time
        self.play(Appear(self.label("throughput", size=LARGE, face="bold").at((_SCORES[0][0], 562), "left")))
        for road, score, (x, y), color in zip(self.tracks, self.scores, _SCORES, self.colors, strict=True):
            shuttle = road.shuttle
            rate = shuttle.throughput
            stop = min(end, shuttle.crowd * 60 / rate)
            slope = dashed([self.plot.point(0, 0), self.plot.point(stop, rate * stop / 60)], theme.text, 3)
            readout = Readout((x, y), number_text(rate, 3), self.word("an_hour"), color)
            how = self.label("rate_sum", theme.secondary, seats=shuttle.seats, minutes=2 * shuttle.latency)
            self.play(Draw(slope), seconds=1.5, fills=True)
            self.play(Swap(score, [readout, how.on_baseline((x, y + 48))]))

    def small_group(self) -> None:
        self.play(Vanish(self.picture()), seconds=0.6)
        for road, level in zip(self.tracks, _WIDE, strict=True):
            road.shuttle = Shuttle(road.shuttle.latency, road.shuttle.seats, self.data.car.seats)
            road.level, road.size = level, _WIDE_SIZE
            road.show(0)
        self.watches = self._watches()
        self.play(Appear(self.tracks, self.watches), seconds=0.6)
        self.play(self._timed(0, max(road.shuttle.finish for road in self.tracks)), seconds=4, fills=True)

    def chips(self) -> None:
        self.play(Vanish(self.watches), seconds=0.5)
        for name, color, level in zip(("cpu", "gpu"), self.colors, _WIDE, strict=True):
            chip = Readout(
                (80, level + 122), self.word(name), self.word(f"{name}_aim"), color, self.theme.text
            )
            self.play(Appear(chip, offset=(-24, 0)))
            self.linger(1, fills=True)
        self.play(Process(self.tracks[1].fill_seats), seconds=2)

    def _watch_places(self) -> list[Point]:
        return [(1450, level + 122) for level in _WIDE]

    def _watches(self) -> list[Readout]:
        return [
            Readout(point, "0", self.word("minutes"), color, self.theme.secondary)
            for point, color in zip(self._watch_places(), self.colors, strict=True)
        ]

    def _timed(self, start: float, stop: float) -> Motion:
        """Each vehicle waits at its first arrival, and so does its stopwatch."""

        def show(progress: float) -> None:
            minute = start + (stop - start) * progress
            for road, watch in zip(self.tracks, self.watches, strict=True):
                latency = road.shuttle.latency
                road.show(min(minute, latency))
                watch.show(number_text(latency, 2) if minute >= latency - 1e-9 else str(int(minute)))

        return Process(show)

    def _rewind(self, progress: float) -> None:
        """The vehicles back up to the start, while the roads make room for the chart."""
        for road, wide, close in zip(self.tracks, _WIDE, _CLOSE, strict=True):
            road.level = wide + (close - wide) * progress
            road.size = _WIDE_SIZE + (_CLOSE_SIZE - _WIDE_SIZE) * progress
            road.show(road.shuttle.latency * (1 - progress))

    def _show_race(self, minute: float) -> None:
        for road, stairs, score in zip(self.tracks, self.stairs, self.scores, strict=True):
            shuttle = road.shuttle
            road.show(minute)
            times = [0, *shuttle.arrivals(minute)]
            counts = np.repeat([shuttle.delivered(time) for time in times], 2)
            stairs.set_curves(line_curves(self.plot.pixels(np.repeat([*times, minute], 2)[1:-1], counts)))
            score.show(str(shuttle.delivered(minute)))
