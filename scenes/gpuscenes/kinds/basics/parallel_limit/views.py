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
    Appear,
    Box,
    Draw,
    Flow,
    InTurn,
    Label,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    Together,
    Vanish,
    View,
    above,
    box_of,
    dashed,
    ease,
    line,
    rect,
    right_of,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import BEHIND, faint, layer, shift
from gpuscenes.parts.shapes import Shape, line_curves, rects, rects_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in, round_up

_SHRINKING_STAGES = 20
_STRIP, _ROOM = FLOOR.rows((1, 5), NEAR)


class Copies(View[ParallelLimitData]):
    """The time that one worker took, measured in copies of the chain."""

    def __init__(self, stage: Stage[ParallelLimitData], name: Label) -> None:
        super().__init__(stage)
        theme, share, self._name = self.theme, self.data.share, name
        self.whole = [
            rect(_STRIP.inset(-6), stroke=theme.secondary),
            above(self.text.heading("old_time"), FLOOR, 26, "right"),
        ]
        first, *others = self._places(share)
        self.chain = rect(first, theme.control, radius=0)
        self.copies = [rect(box, theme.tint(theme.control, 0.4), radius=0) for box in others]
        self.counts = [
            Label(str(count), theme.text if count > 1 else theme.background, FIGURE, "bold").at(box.center)
            for count, box in enumerate([first, *others][: int(1 / share + 1e-6)], 1)
        ]
        self.many = rects([], theme.tint(theme.control, 0.4))

    def lay(self) -> Motion:
        laying = (
            InTurn(Send(self.chain, copy), Appear(self.counts[count : count + 1]), shares=(3, 1))
            for count, copy in enumerate(self.copies, 1)
        )
        return InTurn(Appear(self.counts[0]), *laying)

    def shrink(self, stop: float) -> Motion:
        shares = np.linspace(self.data.share, stop, _SHRINKING_STAGES)
        words = [self.word("mixed", serial=float(share)) for share in shares]

        def show(amount: float) -> None:
            first, *others = self._places(shares[0] + (stop - shares[0]) * amount)
            self.chain.set_curves(rects_curves([first], 0))
            self.many.set_curves(rects_curves(others, 0))
            self._name.set_text(words[round(amount * (len(words) - 1))])

        return Together(Schedule((0, 0, Vanish(self.copies)), (0, 0, Appear(self.many))), Process(show, ease))

    def _places(self, share: float) -> list[Box]:
        pitch = share * _STRIP.width
        return [
            Box(_STRIP.left + x, _STRIP.top, min(pitch - min(6, pitch / 4), _STRIP.width - x), _STRIP.height)
            for x in np.arange(0, _STRIP.width - 0.5, pitch)
        ]


class Ceiling(View[ParallelLimitData]):
    """Speed-up against workers on linear axes, under the job."""

    def __init__(self, stage: Stage[ParallelLimitData], serial: float) -> None:
        super().__init__(stage)
        theme, share = self.theme, self.data.share
        most = round_up(15 / serial)
        across = Axis(0, most, self.word("workers_axis"), ticks=(0, most / 2, most))
        self.plot = Chart(
            plot_in(_ROOM).inset(NEAR, 0),
            across,
            Axis(0, 1.2 / serial, self.word("speed_axis"), ticks=(0, 1 / serial), text=times),
            theme,
        )
        self._workers = np.geomspace(1, most, 80)
        self.curve = self._curve(serial, theme.text, 7)
        self.before = self._curve(share, theme.idle, 5)
        self.before_name = above(
            self.text.name("mixed", theme.secondary, serial=share), self.before, align="right"
        )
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
        left, right = floor.columns(2, 3 * APART)
        self.cpu, self.chip = cpu_chip(left, cpu, theme), gpu_chip(right, self.gpu, theme)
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
