"""Amdahl's curve, and a program shared out between the two chips."""

import numpy as np
from manim import VGroup

from gpumodel.simulators.task_graph import amdahl
from gpuscenes.diagrams.chips import cpu_chip, gpu_chip
from gpuscenes.kinds.basics.parallel_limit.data import ParallelLimitData
from gpuscenes.kinds.basics.parallel_limit.job import FLOOR, times
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Draw,
    Flow,
    InTurn,
    Motion,
    Process,
    Send,
    Stage,
    Together,
    View,
    above,
    box_of,
    dashed,
    ease,
    line,
    rect,
    right_of,
)
from gpuscenes.parts.paint import BEHIND, faint, layer, shift
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in, round_up


class Ceiling(View[ParallelLimitData]):
    """Speed-up against workers on linear axes, in the room that the job no longer needs."""

    def __init__(self, stage: Stage[ParallelLimitData], serial: float) -> None:
        super().__init__(stage)
        theme, share = self.theme, self.data.share
        room = FLOOR.inset(0, NEAR / 2).moved(0, NEAR / 2).columns((share, 1 - share), APART)[1]
        most = round_up(15 / serial)
        across = Axis(0, most, self.word("workers_axis"), ticks=(0, most / 2, most))
        self.plot = Chart(
            plot_in(room).inset(NEAR, 0),
            across,
            Axis(0, 1.2 / serial, self.word("speed_axis"), ticks=(0, 1 / serial), text=times),
            theme,
        )
        self._workers = np.geomspace(1, most, 80)
        self.curve = self._curve(serial, theme.text, 7)
        self.before = self._curve(share, theme.idle, 5)
        roof = dashed(self.plot.pixels([0, most], [1 / serial] * 2), theme.control, 5, 14, 14)
        self.roof = VGroup(roof, above(self.text.heading("law", theme.control), roof, align="right"))
        self.serial = serial

    def crew(self) -> VGroup:
        """The crew that was tried, as a point on the curve."""
        point = self.plot.marker(self.data.workers, self.data.mixed_gain, self.theme.lanes)
        words = self.text.name("tried", self.theme.lanes)
        return VGroup(point, right_of(words, box_of(point).moved(0, 44), 0))

    def lift(self, start: float, stop: float) -> Motion:
        """The chain's share shrinks, and the curve rises with its ceiling."""
        return Process(lambda amount: self.show(start + (stop - start) * amount), ease)

    def show(self, serial: float) -> None:
        self.curve.set_curves(
            line_curves(self.plot.pixels(self._workers, [amdahl(serial, crew) for crew in self._workers]))
        )
        shift(self.roof, dy=self.plot.point(0, 1 / serial)[1] - box_of(self.roof[0]).center[1])
        self.serial = serial

    def _curve(self, serial: float, color: str, width: float) -> Shape:
        return self.plot.curve(self._workers, [amdahl(serial, crew) for crew in self._workers], color, width)


class Split(View[ParallelLimitData]):
    def __init__(self, stage: Stage[ParallelLimitData]) -> None:
        super().__init__(stage)
        theme, cpu = self.theme, stage.model.cpu
        _, floor, strip = CONTENT.rows((0.5, 5.4, 0.9), NEAR)
        left, right = floor.columns((3, 4), 3 * APART)
        self.cpu, self.chip = cpu_chip(left.inset(0, APART), cpu, theme), gpu_chip(right, self.gpu, theme)
        self.cpu.fill(0)
        self.chip.fill(0)
        colors = theme.control, theme.lanes
        self.names = [
            above(self.text.figure(key, color), chip)
            for key, color, chip in zip(("cpu", "gpu"), colors, (self.cpu, self.chip), strict=True)
        ]
        self.pieces = [
            rect(box, color)
            for box, color in zip(
                strip.columns((self.data.share, 1 - self.data.share), 8), colors, strict=True
            )
        ]
        self.words = [
            self.text.heading(key, theme.background).inside(piece)
            for key, piece in zip(("chain", "independent"), self.pieces, strict=True)
        ]
        self._link = [left.at(1, 0.5), right.at(0, 0.5)]

    def send_chain(self) -> Motion:
        """One core takes it."""
        return Send(
            self.pieces[0], rect(self.cpu.units[0].inset(-3), self.theme.control, self.theme.text, width=4)
        )

    def send_rest(self) -> Motion:
        chip = self.chip
        arrival = Send(self.pieces[1], rect(box_of(chip).inset(16), faint(self.theme.lanes, 0)), absorb=True)
        return Together(arrival, Process(lambda progress: chip.fill(progress**3 * chip.lanes.count)))

    def talk(self) -> Motion:
        wire = layer(line(self._link, self.theme.tint(self.theme.link, 0.3), 30), BEHIND)
        return InTurn(Draw(wire), Flow([self._link], self.theme.link, spacing=44), shares=(1, 5))
