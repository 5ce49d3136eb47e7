"""From one add's bytes and FLOP to the roofline."""

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.kernels.roofline import Workload
from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams.feed import Feed
from gpuscenes.geometry import Box, Point, between
from gpuscenes.kinds.performance.roofline.data import RooflineData
from gpuscenes.kinds.performance.roofline.roofs import RoofChart
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, ease
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Glide, Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, Label, beside
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, box_of, center_on, layer
from gpuscenes.parts.shapes import Shape, arrow, dashed, dot, line, polygon, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Readout

_MACHINE = Box(160, 250, 1600, 440)
_TALLY_BASELINE = 880
_INSET: Point = (250, 320)
_READING_WIDTH = 135


class Drawing(Stage[RooflineData]):
    def two_limits(self) -> None:
        theme = self.theme
        self.feed = feed = Feed(_MACHINE, theme)
        memory = beside(self.label("memory", theme.off_chip, LARGE, "bold"), feed.memory_box, "above")
        chip = beside(self.label("arithmetic", theme.lanes, LARGE, "bold"), feed.chip_box, "above")
        rate = beside(self.label("bandwidth", theme.link, FIGURE, "bold"), feed.pipe_box, "above", 24)
        self.lane_peak = beside(
            self.label("lane_peak", theme.lanes, FIGURE, "bold"), feed.chip_box, "below", 24
        )
        self.play(Appear(feed.memory, memory, feed.chip, chip), self.note("schematic"), seconds=0.8)
        self.play(Grow(feed.pipe, origin=feed.pipe_box.at(0, 0.5)), Appear(rate), seconds=0.8)
        working = Stagger((Pulse(unit, theme.lanes) for unit in feed.units), span=0.5)
        self.play(feed.flow(), InTurn(Appear(self.lane_peak), working, shares=(1, 4)), seconds=3, fills=True)

    def one_add(self) -> None:
        if self.performed[-2:-1] != ["two_limits"]:
            self.two_limits()
        theme, feed, size = self.theme, self.feed, self.data.element
        self.moved = Readout((160, _TALLY_BASELINE), "0", self.word("moved"), theme.link, theme.secondary)
        self.done = Readout((740, _TALLY_BASELINE), "0", self.word("done"), theme.lanes, theme.secondary)
        stored = [Box.around(box.center, 220, 84) for box in feed.memory_box.inset(40).rows(3)]
        held = [Box.around(box.center, 220, 84) for box in feed.chip_box.inset(40).rows(3)]
        keys = ("first_input", "second_input", "sum")
        inputs = [self._number(key, box, theme.off_chip) for key, box in zip(keys, stored, strict=True)]
        copies = [self._number(key, box, theme.lanes) for key, box in zip(keys, held, strict=True)]

        def trip(count: int, source: VGroup, target: VGroup) -> Motion:
            bend = 0 if count == 2 else -0.135  # The outer two bow into the pipe.
            return InTurn(
                Send(source, target, bend=bend), Do(lambda: self.moved.show(self._bytes(size * count)))
            )

        self.play(
            Vanish(self.lane_peak),
            Dim(feed.store, feed.units),
            Appear(inputs[:2], self.moved, self.done),
            seconds=0.6,
        )
        self.play(
            InTurn(trip(1, inputs[0], copies[0]), trip(2, inputs[1], copies[1])), seconds=2.4, fills=True
        )
        self.play(
            Grow(copies[2]),
            Do(lambda: self.done.show(printed(self.data.vector_add.flops.to("FLOP")))),
            seconds=0.7,
        )
        self.play(trip(3, copies[2], inputs[2]), seconds=1.2, fills=True)

    def intensity(self) -> None:
        if self.performed[-2:-1] != ["one_add"]:
            self.one_add()
        theme, add = self.theme, self.data.vector_add
        top, bottom = (
            Label(self.done.number.text, theme.lanes, FIGURE, "bold"),
            Label(self._bytes(add.bytes), theme.link, FIGURE, "bold"),
        )
        x, y = 1200, _TALLY_BASELINE - 40
        bar = line([(x - 44, y), (x + 44, y)], theme.secondary)
        equals = Label("=", theme.secondary, FIGURE).at((x + 90, y))
        ratio = Label(printed(add.intensity.to("FLOP/B"), digits=2), theme.text, 104, "bold").at(
            (x + 134, y), "left"
        )
        unit = beside(self.label("intensity", theme.secondary), box_of(ratio), "above", 20)
        self.play(Send(self.done.number, top.at((x, y - 38))), Draw(bar), seconds=1.2)
        self.play(Send(self.moved.number, bottom.at((x, y + 38))), seconds=1.2)
        self.play(Appear(equals, ratio, unit, offset=(-16, 0)))
        self.play(self.feed.flow(), seconds=1.5, fills=True)

    def axes(self) -> None:
        titles = self.word("intensity_axis"), self.word("rate_axis")
        top = max(self.data.peak, self.gpu.peak.fp32)
        self.chart = chart = RoofChart(
            self.gpu.memory.bandwidth, top, self.data.batched.intensity, titles, self.theme
        )
        self.play(Vanish(self.picture()), self.note("log_scales"), seconds=0.7)
        self.play(Draw(chart.spines), seconds=0.8)
        self.play(Stagger(map(Appear, [*chart.x_ticks, chart.x_title])), seconds=1.2, fills=True)
        self.play(Stagger(map(Appear, [*chart.y_ticks, chart.y_title])), seconds=1.2, fills=True)

    def memory_roof(self) -> None:
        chart, color = self.chart, self.theme.off_chip
        corner = chart.corner(max(self.data.peak, self.gpu.peak.fp32))
        self.slope = line([chart.foot, corner], color, 7)
        x, y = between(chart.foot, corner, 0.36)
        name = self.label("bandwidth", color, LARGE, "bold").at((x - 20, y - 42), "right")
        self.play(Draw(self.slope), seconds=2.5)
        self.play(Appear(name, offset=(-20, 0)))

    def climb(self) -> None:
        chart, theme, bandwidth = self.chart, self.theme, self.gpu.memory.bandwidth
        low, high = self.data.vector_add.intensity, self.gpu.ridge.fp32
        probe = self._kernel(chart.foot, theme.link)
        sum_text = Label("", theme.secondary, tabular=True).on_baseline((_INSET[0], _INSET[1] - 50))
        rate = Readout((_INSET[0], _INSET[1] + 50), "", "", theme.off_chip)

        def show(progress: float) -> None:
            intensity = low * float(high / low) ** progress
            center_on(probe, chart.on_slope(intensity.to("FLOP/B")))
            sum_text.set_text(self.word("probe", intensity=intensity))
            rate.show(*number_and_unit(intensity * bandwidth, "TFLOP/s", 2))

        show(0)
        self.play(Appear(probe, sum_text, rate), seconds=0.5)
        self.play(Process(show, ease), seconds=4, fills=True)
        self.play(Vanish(probe, sum_text, rate), seconds=0.5)

    def lane_roof(self) -> None:
        color, peak = self.theme.lanes, self.gpu.peak.fp32
        ends = self.chart.flat(peak)
        self.lanes_line = line(ends, color, 5)
        below = not self.data.uses_tensor_cores or self.data.peak >= peak
        name = self.label("lane_roof", color, BODY, "bold").at(
            (ends[1][0] - 12, ends[1][1] + (40 if below else -34)), "right"
        )
        self.play(Draw(self.lanes_line), seconds=2)
        self.play(Appear(name))

    def tensor_roof(self) -> None:
        chart, color = self.chart, self.theme.tensor
        ends = chart.flat(self.data.peak)
        self.tensor_line = line(ends, color, 7)
        above = self.data.peak >= self.gpu.peak.fp32
        name = self.label("tensor_roof", color, LARGE, "bold")
        name.at((ends[1][0], ends[1][1] + (-38 if above else 42)), "right")
        self.play(Send(self.lanes_line, self.tensor_line), seconds=2)
        self.play(Appear(name))

    def ridge(self) -> None:
        chart, theme = self.chart, self.theme
        corner = chart.corner(self.data.peak)
        self.drop = dashed([corner, chart.ground(corner)], theme.text)
        mark = chart.x_mark(self.data.ridge.to("FLOP/B"), self.word("ridge"), theme.text)
        sum_text = self.label("ridge_sum", theme.secondary).on_baseline((_INSET[0], _INSET[1] - 50))
        hero = Readout(
            (_INSET[0], _INSET[1] + 50),
            self.word("ridge"),
            self.word("intensity"),
            theme.text,
            theme.secondary,
        )
        self.inset = VGroup(sum_text, hero)
        self.play(Draw(self.drop), Vanish(chart.ticks_under(mark)), seconds=1.2)
        self.play(Appear(self.inset))
        self.play(Send(hero.number, mark[1], bend=-0.1), Appear(mark[0]), seconds=1.4)

    def regions(self) -> None:
        chart, theme = self.chart, self.theme
        corner, end = chart.flat(self.data.peak)
        color = self._product_color()
        left = polygon(
            [chart.foot, corner, chart.ground(corner), chart.ground(chart.foot)],
            theme.tint(theme.off_chip, 0.1),
        )
        right = polygon([corner, end, chart.ground(end), chart.ground(corner)], theme.tint(color, 0.1))
        x, y = corner[0], chart.box.bottom - 44
        starved = self.label("memory_bound", theme.off_chip, LARGE).at((x - 24, y), "right")
        fed = self.label("compute_bound", color, LARGE, max_width=end[0] - x - 36).at((x + 24, y), "left")
        self.play(Appear(layer(left, BEHIND), starved), Pulse(self.slope, stroke=theme.text), seconds=1.5)
        self.linger(1, fills=True)
        self.play(Appear(layer(right, BEHIND), fed), seconds=1.5)
        self.linger(0.5, fills=True)

    def vector_add(self) -> None:
        theme, (x, y) = self.theme, _INSET
        # A low ridge brings the slope close, so the tracks give way to keep their readings clear of it.
        foot, corner = self.chart.foot, self.chart.corner(self.data.peak)
        slope_x, _ = between(foot, corner, (y + 18 - foot[1]) / (corner[1] - foot[1]))
        width = min(240, max(120, slope_x - _READING_WIDTH - (x + 220)))
        self.memory_meter = Meter(
            Box(x + 220, y - 80, width, 40), self.word("memory_busy"), theme.off_chip, theme
        )
        self.math_meter = Meter(Box(x + 220, y - 22, width, 40), self.word("math_busy"), theme.lanes, theme)
        self.play(Swap(self.inset, [self.memory_meter, self.math_meter]))
        self._raise(self.data.vector_add, "vector_add", theme.lanes)

    def matmul(self) -> None:
        color = self._product_color()
        self.play(
            Process(lambda _: self._show_busy(self.data.single, 0)),
            Recolor([self.math_meter.bar, self.math_meter.value], color),
            seconds=0.2,
        )
        self.product = self._raise(self.data.single, "single", color)

    def batch(self) -> None:
        sweep, (x, y) = self.data.sweep, _INSET
        color = self._product_color()
        runner = self._kernel(box_of(self.product).center, color)
        size = Label(self.word("batch", batch=1), color, FIGURE, "bold", tabular=True).at(
            (x + 4, y + 76), "left"
        )
        places = [self.chart.place(batch.work.intensity, batch.work.attainable) for batch in sweep]

        def slide(progress: float) -> None:
            position = sweep[-1].size ** progress
            index = max(i for i, batch in enumerate(sweep) if batch.size <= position + 1e-6)
            after = min(index + 1, len(sweep) - 1)
            share = (position - sweep[index].size) / max(1, sweep[after].size - sweep[index].size)
            center_on(runner, between(places[index], places[after], share))
            size.set_text(self.word("batch", batch=sweep[index].size))
            self._show_busy(sweep[index].work)

        self.play(Appear(runner, size), seconds=0.5)
        self.play(Process(slide), seconds=6, fills=True)

    def measured(self) -> None:
        chart, theme = self.chart, self.theme
        self.dots = [
            self._kernel(chart.place(k.intensity, k.rate), theme.text, 11) for k in self.data.measured
        ]
        self.play(self.note("measured_note"), Stagger(map(Grow, self.dots), span=0.25), seconds=3, fills=True)

    def verdict(self) -> None:
        chart, theme = self.chart, self.theme
        corner = chart.corner(self.data.peak)
        start, end = ((x - 14, y - 36) for x, y in (between(chart.foot, corner, s) for s in (0.62, 0.96)))
        way = arrow([start, end], theme.text, 5)
        x, y = between(start, end, 0.8)
        words = self.label("verdict", theme.text, BODY, "bold").at((x - 30, y - 30), "right")
        self.play(Draw(way), seconds=2)
        self.play(Appear(words))

    def _product_color(self) -> str:
        return self.theme.tensor if self.data.uses_tensor_cores else self.theme.lanes

    def _bytes(self, size: Figure) -> str:
        return printed(size.to("B"))

    def _number(self, key: str, box: Box, color: str) -> VGroup:
        token = rect(box, color, radius=10)
        return VGroup(
            token, self.label(key, self.theme.background, 44, "bold", max_width=box.width - 20).inside(token)
        )

    def _kernel(self, point: Point, color: str, radius: float = 15) -> Shape:
        return layer(dot(point, radius, color, self.theme.background, width=3), IN_FLIGHT)

    def _show_busy(self, work: Workload, amount: float = 1) -> None:
        for meter, time in ((self.memory_meter, work.memory_time), (self.math_meter, work.compute_time)):
            share = float(time / work.time_floor) * amount
            meter.show(share, printed(share, "%", 2))

    def _raise(self, work: Workload, key: str, color: str) -> Shape:
        """A kernel climbs from its intensity on the axis until it meets the roof."""
        x, y = roof = self.chart.place(work.intensity, work.attainable)
        kernel = self._kernel(self.chart.ground(roof), color)
        name = self.label(key, color).at((x + 34, min(y + 24, self.chart.box.bottom - 22)), "left")
        self.play(Grow(kernel), seconds=0.5)
        self.play(Glide(kernel, roof), Process(lambda amount: self._show_busy(work, amount), ease), seconds=2)
        self.play(Appear(name))
        return kernel
