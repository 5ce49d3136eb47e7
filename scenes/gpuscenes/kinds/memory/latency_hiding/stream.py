"""An SM's warps fill the pipe, and beside them a chart plots the bandwidth that this draws."""

from functools import cached_property

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.hierarchy import Store
from gpuscenes.diagrams.pipe import Pipe
from gpuscenes.kinds.memory.latency_hiding.data import LatencyHidingData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Dim,
    Glide,
    Label,
    Motion,
    Point,
    Process,
    Schedule,
    Stage,
    Things,
    Together,
    View,
    above,
    around,
    below,
    dashed,
    dot,
    ease,
    line,
    paint,
    panel,
    rect,
)
from gpuscenes.parts.label import BODY
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in

_LEFT, _RIGHT = CONTENT.columns((1, 1.15), NEAR)
_SM, _BETWEEN, _MEMORY = Box.around(_LEFT.center, _LEFT.width, 340).columns((3.6, 4, 1.1))
_PLOT = plot_in(_RIGHT)
_PACKETS = 140
_WASTED_FROM = 0.5


class Stream(View[LatencyHidingData]):
    def __init__(self, stage: Stage[LatencyHidingData]) -> None:
        super().__init__(stage)
        theme, sm = self.theme, self.gpu.sm
        self._most, schedulers = int(sm.max_warps), int(sm.partitions)
        quarters = _SM.inset(TIGHT).packed(schedulers, 8)
        places = [quarter.inset(8).packed(-(-self._most // schedulers), 4) for quarter in quarters]
        self.slots = [rect(places[n % schedulers][n // schedulers], radius=4) for n in range(self._most)]
        self.sm = VGroup(
            panel(_SM, theme, theme.lanes),
            *(panel(each, theme, theme.control, radius=8) for each in quarters),
            *self.slots,
        )
        self.pipe, self.memory = (
            Pipe(_BETWEEN.inset(0, 50), _PACKETS, theme),
            Store(_MEMORY, "memory", theme, 18),
        )
        self.count = below(Label("", theme.text, BODY + 6, "bold"), _SM, NEAR)
        self.names = [
            above(self.text.caption("one_sm", theme.text), _SM, align="left"),
            above(self.text.caption("level_memory", theme.off_chip), _MEMORY, align="right"),
        ]
        self._needed = float(self.data.full_pipe / self.gpu.sms / self.data.warp_load)
        self._warps, self._loads = 0.0, 1.0
        self._show(0, 1, 0)

    @property
    def machine(self) -> list[Things]:
        return [self.sm, self.pipe, self.memory, self.names, self.count]

    def run(
        self,
        warps: float | None = None,
        loads: float = 1,
        curve: Shape | None = None,
        *,
        measured: bool = False,
    ) -> Motion:
        """One crossing, during which the SM comes to this many warps with `loads` times as much in flight."""
        (start, first), stop = (self._warps, self._loads), self._warps if warps is None else warps
        self._warps, self._loads = stop, loads
        timed = sorted((run.warps, run.share) for run in self.data.measured) if measured else []
        counts, shares = zip((0, 0.0), *timed, strict=True)

        def show(progress: float) -> None:
            amount = ease(min(1, progress / 0.85))
            now = start + (stop - start) * amount
            self._show(now, first + (loads - first) * amount, progress)
            if measured:
                self.pipe.run(2 + progress, float(np.interp(now, counts, shares)) / max(shares))
            if curve is not None:
                curve.set_curves(line_curves(self._line(now)))

        return Process(show)

    @cached_property
    def chart(self) -> Chart:
        peak = self.gpu.memory.bandwidth.to("TB/s")
        warps = Axis(
            0, self._most, self.word("warp_axis"), ticks=np.linspace(0, self._most, 5).round().tolist()
        )
        return Chart(_PLOT, warps, Axis(0, 1.15 * peak, self.word("rate_axis")), self.theme)

    @cached_property
    def peak(self) -> VGroup:
        y = self.chart.point(0, self.gpu.memory.bandwidth.to("TB/s"))[1]
        roof = dashed([(_PLOT.left, y), (_PLOT.right, y)], self.theme.off_chip)
        return VGroup(roof, above(self.text.name("peak", self.theme.off_chip), roof, TIGHT, "right"))

    @cached_property
    def predicted(self) -> Shape:
        return line(self._line(self._warps), self.theme.link, 7)

    @cached_property
    def knee(self) -> Shape:
        x, y = self._line(self.data.knee)[-1]
        return dashed([(x, y), (x, _PLOT.bottom)], self.theme.link, 3)

    def level_off(self) -> Motion:
        return Process(
            lambda share: self.predicted.set_curves(
                line_curves(self._line(self.data.knee + (self._most - self.data.knee) * share))
            ),
            ease,
        )

    @cached_property
    def dots(self) -> list[Shape]:
        return [self.chart.marker(run.warps, run.bandwidth.to("TB/s")) for run in self.data.measured]

    @cached_property
    def real_knee(self) -> VGroup:
        """The first measured dot that is near the best, picked out."""
        (run,) = (run for run in self.data.measured if run.warps == self.data.measured_knee)
        x, y = self.chart.point(run.warps, run.bandwidth.to("TB/s"))
        ring = dot((x, y), 24, stroke=self.theme.text, width=4)
        return VGroup(ring, dashed([(x, y + 24), (x, _PLOT.bottom)], self.theme.text, 3))

    def ring_the_best(self) -> Motion:
        run = max(self.data.measured, key=lambda run: run.share)
        ring, drop = self.real_knee
        moving = Glide(ring, self.chart.point(run.warps, run.bandwidth.to("TB/s")))
        return Together(moving, Dim(drop), self.run(min(run.warps, self._most), measured=True))

    @cached_property
    def steeper(self) -> VGroup:
        return VGroup(line(self._line(self.halved, 2), self.theme.lanes, 7))

    @property
    def steeper_top(self) -> Box:
        return Box.around(around(self.steeper).at(1, 0, 2 * APART), NEAR, NEAR)

    @property
    def halved(self) -> int:
        return min(self._most, int(self.data.warps_needed_doubled))

    def fill_every_slot(self) -> Motion:
        return self.run(self._most)

    @cached_property
    def flat_part(self) -> VGroup:
        corner = self._line(max(self.data.knee, self.data.measured_knee))[-1]
        ground = Box.spanning([corner, _PLOT.at(1, 1)])
        words = self.text.heading("full", self.theme.link).at(ground.at(0.5, 0.8))
        shade = layer(rect(ground, self.theme.tint(self.theme.link, 0.13), radius=0), BEHIND)
        return VGroup(shade, *[words] * (ground.width > words.advance + APART))

    @cached_property
    def wasted(self) -> Shape:
        return layer(Shape(np.empty((0, 2)), self.theme.waste, width=0), IN_FLIGHT + 0.1)

    def spoil(self) -> Motion:
        """Some of the packets turn out to be unwanted."""
        full = min(1, self._most / self._needed)

        def show(progress: float) -> None:
            self.wasted.set_curves(self.pipe.packet_curves(2 + progress, full * _WASTED_FROM, full))

        return Schedule((0, 0.3, Appear(self.wasted)), (0, 1, self.run()), (0, 1, Process(show)))

    def _line(self, warps: float, loads: float = 1) -> list[Point]:
        peak, corner = self.gpu.memory.bandwidth.to("TB/s"), self._needed / loads
        return [self.chart.point(x, peak * min(1, x / corner)) for x in (0, min(warps, corner), warps)]

    def _show(self, warps: float, loads: float, progress: float) -> None:
        for number, slot in enumerate(self.slots):
            paint(
                slot,
                self.theme.tint(self.theme.waste, 0.7) if number < round(warps) else self.theme.background,
            )
        self.count.set_text(self.word("asked", count=round(warps)))
        self.pipe.run(2 + progress, min(1, warps * loads / self._needed))
