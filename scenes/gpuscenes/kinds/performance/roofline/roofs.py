"""The roofline's chart, and where each roof lies on it."""

from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from manim import VGroup

from gpumodel.kernels.roofline import Workload
from gpuscenes.diagrams.roofline import RoofChart, roofline_axes
from gpuscenes.geometry import between
from gpuscenes.kinds.performance.roofline.data import RooflineData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Draw,
    InTurn,
    Label,
    Motion,
    Point,
    Process,
    Stage,
    Together,
    Vanish,
    View,
    above,
    around,
    arrow,
    dashed,
    ease,
    line,
    polygon,
)
from gpuscenes.parts.label import BODY
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import arc_points, line_curves
from gpuscenes.widgets.chart import plot_in

_PLOT = plot_in(CONTENT)
MACHINE = Box(_PLOT.left + 2 * NEAR, _PLOT.top, _PLOT.width * 0.36, _PLOT.height * 0.2)


class Roofs(View[RooflineData]):
    """Intensity in FLOP a byte runs across, and TFLOP/s up."""

    def __init__(self, stage: Stage[RooflineData]) -> None:
        super().__init__(stage)
        self._bandwidth = self.gpu.memory.bandwidth.to("TB/s")
        self._lanes, self._peak = self.gpu.peak.fp32.to("TFLOP/s"), self.data.peak.to("TFLOP/s")
        self.color = self.theme.tensor if self.data.uses_tensor_cores else self.theme.lanes
        self._chart = chart = self._clear_of_the_machine()
        self.place, self.on_slope, self.ground = chart.place, chart.on_slope, chart.ground
        self.regions: list[VGroup] = []
        self.ruler, self.side = chart.x_axis, chart.y_axis
        self.slope = line([self._chart.foot, self._chart.corner(chart.y.high)], self.theme.off_chip, 7)
        self.lane_roof = line(self._chart.flat(self._lanes), self.theme.lanes, 6)
        self.tensor_roof = line(self._chart.flat(self._peak), self.theme.tensor, 7)
        self.top_roof = self.tensor_roof if self.data.uses_tensor_cores else self.lane_roof

    def _clear_of_the_machine(self) -> RoofChart:
        top, own = max(self._lanes, self._peak), self.data.own_kernels
        reach = [self.data.batched.intensity.to("FLOP/B"), *(kernel.intensity.to("FLOP/B") for kernel in own)]
        rates = [kernel.rate.to("TFLOP/s") for kernel in own]
        titles = self.word("intensity_axis"), self.word("rate_axis")
        x, y = roofline_axes(self._bandwidth, top, reach, rates, titles)
        # Where the slope would run under the machine, the chart is given more sky.
        under = min(top, self._bandwidth * x.value((MACHINE.right + NEAR - _PLOT.left) / _PLOT.width))
        most = y.low * (under / y.low) ** (_PLOT.height / (_PLOT.bottom - MACHINE.bottom - 3 * NEAR))
        return RoofChart(_PLOT, x, replace(y, high=max(y.high, most)), self._bandwidth, self.theme)

    def along_slope(self, share: float) -> Point:
        return between(self._chart.foot, self._chart.corner(self._peak), share)

    @property
    def outline(self) -> VGroup:
        """The axes and the top roof: what a kernel is read against."""
        return VGroup(self.ruler, self.side, self.slope, self.top_roof)

    @property
    def top_name(self) -> Label:
        return self.tensor_name if self.data.uses_tensor_cores else self.lane_name

    def hops(self) -> list[VGroup]:
        """A hop from each tick of the ruler to the next, marked with its factor."""
        hops = []
        for start, stop in pairwise(self._chart.x.tick_values()):
            (left, y), (right, _) = (self._chart.point(value, self._chart.y.low) for value in (start, stop))
            arc = arrow(arc_points((left, y - TIGHT), (right, y - TIGHT), 0.3), self.theme.secondary)
            hops.append(VGroup(arc, above(self.text.figure("hop", factor=stop / start), arc)))
        return hops

    def name_slope(self) -> Motion:
        name = self.text.heading("bandwidth", self.theme.off_chip)
        self.slope_name = self.tag(name, Box.around(self.along_slope(0.2), 70, 30), "above", "left")
        return Appear(self.slope_name)

    def cap(self) -> Motion:
        """The lanes' ceiling comes across, and the slope above it gives way."""
        lowering = self._end_slope(self._chart.y.high, self._lanes)
        return InTurn(Draw(self.lane_roof), lowering)

    def lift(self) -> Motion:
        """A second ceiling rises out of the first, and the corner slides up the slope with it."""

        def show(amount: float) -> None:
            self.tensor_roof.set_curves(
                line_curves(self._chart.flat(self._lanes * (self._peak / self._lanes) ** amount))
            )

        following = self._end_slope(self._lanes, max(self._lanes, self._peak))
        return Together(Process(show, ease), Appear(self.tensor_roof), following)

    def _end_slope(self, start: float, stop: float) -> Motion:
        def show(amount: float) -> None:
            self.slope.set_curves(
                line_curves([self._chart.foot, self._chart.corner(start * (stop / start) ** amount)])
            )

        return Process(show, ease)

    @cached_property
    def lane_name(self) -> Label:
        return self._roof_name("lane_roof", self.theme.lanes, self._lanes, under=self._lanes <= self._peak)

    @cached_property
    def tensor_name(self) -> Label:
        return self._roof_name("tensor_roof", self.theme.tensor, self._peak, under=self._lanes > self._peak)

    def _roof_name(self, key: str, color: str, rate: float, *, under: bool) -> Label:
        (left, y), (right, _) = self._chart.flat(rate)
        name = Label(self.word(key), color, BODY + 2, "bold", max_width=max(right - left, _PLOT.width / 3))
        return name.at((right - TIGHT, y + (NEAR + TIGHT) * (1 if under else -1)), "right")

    @cached_property
    def lane_ridge(self) -> VGroup:
        return self._ridge(self._lanes, "lane_ridge", self.theme.lanes)

    @cached_property
    def ridge(self) -> VGroup:
        return self._ridge(self._peak, "ridge", self.color)

    def _ridge(self, rate: float, key: str, color: str) -> VGroup:
        """The line from a corner down to the axis, and the mark there."""
        corner = self._chart.corner(rate)
        drop = dashed([corner, self._chart.ground(corner)], color, 3)
        return VGroup(drop, self._chart.x_mark(rate / self._bandwidth, self.word(key), color))

    def drop(self, ridge: VGroup) -> Motion:
        """A corner drops to the axis, where it takes the place of any mark that is in its way."""
        other = vars(self).get("lane_ridge")
        crowded = (
            other is not None and other is not ridge and around(other[1]).inset(-8).overlaps(around(ridge[1]))
        )
        making_way = Vanish(self._chart.ticks_under(ridge[1]), other if other and crowded else ())
        return InTurn(Together(Draw(ridge[0]), making_way), Appear(ridge[1]), shares=(3, 1))

    def way_up(self, work: Workload) -> Box:
        """From a kernel's place on the axis to its place on the roof."""
        roof = self._chart.place(work.intensity, work.attainable)
        return Box.spanning([roof, self._chart.ground(roof)])

    def corner_of(self, ridge: VGroup) -> Box:
        return Box.around(around(ridge[0]).at(0.5, 0), NEAR, NEAR)

    def shade(self, *, memory_bound: bool) -> Motion:
        corner, end = self._chart.flat(self._peak)
        start, stop = (self._chart.foot, corner) if memory_bound else (corner, end)
        color = self.theme.off_chip if memory_bound else self.color
        ground = layer(
            polygon(
                [start, stop, self._chart.ground(stop), self._chart.ground(start)],
                self.theme.tint(color, 0.11),
            ),
            BEHIND,
        )
        name = self.text.heading(
            "memory_bound" if memory_bound else "compute_bound", color, width=stop[0] - start[0] - 2 * NEAR
        )
        spot = Box.around(
            between(self._chart.ground(start), self._chart.ground(stop), 0.68 if memory_bound else 0.5), 1, 1
        ).moved(0, -TIGHT)
        region = VGroup(ground, self.tag(name, spot, "above"))
        self.regions.append(region)
        return Appear(region)
