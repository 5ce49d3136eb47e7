"""The job on the tensor cores' roofline."""

from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.roofline import RoofChart
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.runner import Runner
from gpuscenes.kinds.attention.sizes import DTYPE
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    Draw,
    Glide,
    Grow,
    InTurn,
    Motion,
    Process,
    Schedule,
    Stage,
    Together,
    View,
    above,
    box_of,
    center_on,
    dashed,
    dot,
    ease,
    line,
    polygon,
)
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.widgets.chart import Axis, plot_in

_MACHINES, _CHART = CONTENT.columns((2, 3), 30)


class Roof(View[ResultData]):
    def __init__(self, stage: Stage[ResultData]) -> None:
        super().__init__(stage)
        full, theme = self.data.full, self.theme
        self._peak, self._ridge = self.gpu.peak.of(DTYPE).to("TFLOP/s"), float(self.gpu.ridge.of(DTYPE))
        self._ends = float(full.standard.intensity), float(full.flops / self.data.contest.flash_traffic)
        low, high = min(self._ends[0], self._ridge) / 3, max(self._ends[1], self._ridge) * 9
        x = Axis(low, high, self.word("intensity_axis"), log=True)
        y = Axis(self._speed(low), self._peak * 2, self.word("rate_axis"), log=True)
        self.chart = chart = RoofChart(plot_in(_CHART), x, y, self._peak / self._ridge, theme)
        corner, end = chart.flat(self._peak)
        self.roofs = [line([chart.foot, corner], theme.off_chip, 9), line([corner, end], theme.tensor, 9)]
        self.ground = layer(
            polygon([chart.foot, corner, end, chart.ground(end)], theme.tint(theme.off_chip, 0.13)), BEHIND
        )
        self.start, self.job = (
            layer(chart.marker(self._ends[0], self._speed(self._ends[0]), color, 24), IN_FLIGHT)
            for color in (theme.waste, theme.lanes)
        )
        places = (Box(row.left, row.top + 75, row.width, row.height - 85) for row in _MACHINES.rows(2))
        self.machines = [Runner(stage, place, tiled=bool(n)) for n, place in enumerate(places)]
        self.timed: list[VGroup] = []
        self._end = chart.point(self._ends[1], self._speed(self._ends[1]))
        beside = box_of(self.start).at(1, 1, dy=NEAR)
        self.start_name = self.text.name("standard_limit", theme.waste).at(beside, "left")
        self.end_name = above(
            self.text.name("tiled_limit", theme.lanes), Box.around(self._end, 48, 48), 8, "right"
        )

    def _speed(self, intensity: float) -> float:
        return self._peak * min(1, intensity / self._ridge)

    def flow(self) -> Motion:
        return Together(*(machine.keep_working() for machine in self.machines))

    def slide(self) -> Motion:
        def show(amount: float) -> None:
            intensity = self._ends[0] * (self._ends[1] / self._ends[0]) ** amount
            center_on(self.job, self.chart.point(intensity, self._speed(intensity)))

        return Schedule(
            (0, 0.1, Appear(self.job)), (0, 1, Process(show, ease)), (0.8, 1, Appear(self.end_name))
        )

    def sink(self, time: Figure, traffic: Figure, key: str) -> Motion:
        """A timed kernel falls from the roof to the speed that it really has."""
        rate = max(self.chart.y.low, (self.data.full.flops / time).to("TFLOP/s"))
        intensity = min(self.chart.x.high, float(self.data.full.flops / traffic))
        roof, real = (self.chart.point(intensity, each) for each in (self._speed(intensity), rate))
        marker = layer(dot(real, 16, self.theme.text), IN_FLIGHT)
        gap = dashed([roof, real], self.theme.secondary, 3)
        name = self.tag(
            self.text.name(key),
            Box.around(real, 2 * NEAR, NEAR),
            "right" if self.timed else "left",
            avoid=gap,
        )
        self.timed.append(VGroup(marker, gap, name))
        falling = Together(Glide(marker, real), Draw(gap))
        return InTurn(Grow(center_on(marker, roof)), falling, Appear(name), shares=(1, 3, 1))
