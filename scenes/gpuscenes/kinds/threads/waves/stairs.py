"""The staircase of time against blocks, and the times measured on it."""

import math
from functools import cached_property

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array
from gpuscenes.kinds.threads.waves.data import MANY_WAVES, WavesData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Label,
    Point,
    Stage,
    View,
    above,
    below,
    center_on,
    dot,
    fit,
    line,
    polygon,
    rect,
    row,
)
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line_curves, polygon_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in

_PLOT = plot_in(CONTENT)
SKY = _PLOT.inset(APART, 0).grid(3, 3)[0]
_KEY = _PLOT.grid(3, 3)[-1].rows(3)


class Stairs(View[WavesData]):
    """`steps` rises once a wave. `waste` lies between it and the time of a chip that is always full."""

    def __init__(self, stage: Stage[WavesData]) -> None:
        super().__init__(stage)
        self._sms = int(self.gpu.sms)
        self.axes = self._chart(self.data.stairs, 1)
        self.steps = line([(0, 0)] * 2, self.theme.lanes, 7)
        self.waste = layer(polygon([(0, 0)] * 3, self.theme.tint(self.theme.waste, 0.25)), BEHIND)
        self.squeeze(self.data.stairs)

    def _chart(self, count: int, every: int) -> Chart:
        marks = range(0, count + 1, every)
        x = Axis(0, count * self._sms, self.word("blocks_axis"), ticks=[self._sms * mark for mark in marks])
        return Chart(_PLOT, x, Axis(0, count, self.word("time_axis"), ticks=marks), self.theme)

    @cached_property
    def far_axes(self) -> Chart:
        return self._chart(MANY_WAVES, 10)

    def squeeze(self, count: float) -> None:
        """Fit this many waves into the plot. `busy` is then the worst share in the last of them."""
        wave = np.repeat(np.arange(math.ceil(count - 1e-9)), 2)
        across, up = (np.minimum(1, each / count) for each in (wave + np.arange(len(wave)) % 2, wave + 1))
        corners: Array = np.column_stack(
            [_PLOT.left + across * _PLOT.width, _PLOT.bottom - up * _PLOT.height]
        )
        self.steps.set_curves(line_curves(corners))
        self.waste.set_curves(polygon_curves([*corners, _PLOT.at(1, 0), _PLOT.at(0, 1)]))
        self._weigh((int(count + 1e-6) - 1) * self._sms + 1)

    def _weigh(self, blocks: int) -> int:
        count = math.ceil(blocks / self._sms)
        self.busy = blocks / count / self._sms
        return count

    @cached_property
    def probe(self) -> VGroup:
        words = self.text.name("probe", blocks=1, count=1).at(_KEY[1].at(0, 0.5), "left")
        return VGroup(layer(self.axes.marker(0, 0, self.theme.link, 16), IN_FLIGHT), words)

    def stand_at(self, blocks: int) -> None:
        count = self._weigh(blocks)
        center_on(self.probe[0], self.axes.point(blocks, count))
        self.probe[1].set_text(self.word("probe", blocks=blocks, count=count))

    def key(self, key: str, place: int, mark: Shape) -> VGroup:
        return fit(row(mark, self.text.name(key)), _KEY[place], "left")

    def waste_key(self) -> VGroup:
        return self.key("lost", 2, rect(Box(0, 0, 30, 30), self.theme.tint(self.theme.waste, 0.25), radius=3))

    @cached_property
    def dots(self) -> list[Shape]:
        return [layer(self.axes.marker(each.blocks, each.alone), IN_FLIGHT) for each in self.data.measured]

    @cached_property
    def rings(self) -> list[Shape]:
        return [self.ring(self.axes.point(each.blocks, each.together)) for each in self.data.measured]

    def ring(self, center: Point = (0, 0)) -> Shape:
        return dot(center, 20, stroke=self.theme.text, width=3)

    @property
    def first_step(self) -> Box:
        return Box.spanning([self.axes.point(0, 0.3), self.axes.point(2 * self._sms, 2.7)])

    def timings(self) -> list[Label]:
        """A full wave, named under its dot, and one block more, named over its own."""
        ends = (self.data.one_wave, below), (self.data.one_more, above)
        return [
            place(
                self.text.caption("timing", self.theme.text, timing=timing),
                Box.around(self.axes.point(timing.blocks, timing.alone), NEAR, NEAR),
                TIGHT,
                "left",
            )
            for timing, place in ends
        ]
