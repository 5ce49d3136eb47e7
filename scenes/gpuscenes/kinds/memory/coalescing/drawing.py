"""A warp's addresses land on sectors at growing strides, and a chart shows what that costs."""

from functools import partial

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.kernels.loads import WarpLoad
from gpumodel.printing import printed
from gpuscenes.diagrams.warp import Warp
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.coalescing.data import FLOAT_BYTES, ROWS, CoalescingData
from gpuscenes.kinds.memory.coalescing.sectors import SectorGrid, numbered
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import BODY, LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer
from gpuscenes.parts.shapes import Shape, bracket, dashed, line_curves, rect, rect_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Readout

_GRID = Box(80, 345, 1760, 440)
_WARP_TOP, _WARP_HEIGHT = 215, 50
_BASELINE = 912
_PLOT = Box(220, 235, 1560, 590)


class Drawing(Stage[CoalescingData]):
    def addresses(self) -> None:
        theme, threads = self.theme, int(self.gpu.warp_size)
        self.grid = grid = SectorGrid(_GRID, ROWS, threads, int(self.data.floats_per_sector), theme)
        warp = Warp(Box(_GRID.left, _WARP_TOP, _GRID.width, _WARP_HEIGHT), threads, theme, "working")
        self.threads = [numbered(cell, thread, theme) for thread, cell in enumerate(warp.cells)]
        self.names = [
            self.label("warp", theme.lanes, BODY, "bold").at((_GRID.left, _WARP_TOP - 32), "left"),
            self.label("array", theme.off_chip, BODY, "bold").at(_GRID.at(1, 0, dy=-32), "right"),
        ]
        self.code = self._code(1)
        self.wanted: list[VGroup] = []
        self.fetched: list[VGroup] = []
        self.play(Appear(self.names[0]), locate(self, "memory"), self.note("one_load"), seconds=0.5)
        self.play(Stagger(map(Grow, self.threads)), Appear(grid.cells, self.names[1]), seconds=1.5)
        self.play(Appear(self.code))
        self.play(Stagger(Pulse(cell, theme.text) for cell, _ in self.threads), seconds=2, fills=True)

    def one_sector(self) -> None:
        theme, grid, load = self.theme, self.grid, self.data.adjacent
        self.wanted = grid.wanted(load)[:1]
        self.fetched = [self._fetch(0, load.addresses[:1])]
        sector = grid.sectors[0]
        span = bracket(sector.at(0, 0, dy=-18), sector.at(1, 0, dy=-18), theme.link, 10)
        name = beside(self.label("sector", theme.link, SMALL, "bold"), box_of(span), "above", 14)
        self.definition = VGroup(span, name)
        self.used = Readout((80, _BASELINE), "", self.word("used"), theme.lanes, theme.secondary, 64)
        self.moved = Readout((480, _BASELINE), "", "", theme.link, theme.secondary, 64)
        self.useful = Readout((1290, _BASELINE), "", self.word("useful"), theme.text, theme.secondary)
        self._tally(Figure.of(FLOAT_BYTES, "B"), 1)
        self.play(Stagger(map(Draw, grid.frames), 0.3), Appear(self.definition), seconds=3, fills=True)
        self.play(Send(self.threads[0], self.wanted[0]), seconds=1)
        self.play(Appear(self.fetched, self.used, self.moved, self.useful), seconds=0.8)
        self.linger(0.5, fills=True)

    def adjacent(self) -> None:
        self.play(Vanish(self.definition), seconds=0.4)
        self._land(self.data.adjacent, 1, travel=False)

    def merge(self) -> None:
        theme, load, size = self.theme, self.data.adjacent, int(self.data.floats_per_sector)
        trips = []
        for sector in load.touched:
            span = slice(sector * size, (sector + 1) * size)
            home = rect(box_of(self.threads[span]).inset(-5), stroke=theme.link, width=4, radius=8)
            carried = [self.fetched[sector][0], *self.wanted[span]]
            trip = Send(carried, [home, self.threads[span]], absorb=True)
            trips.append(InTurn(trip, Pulse([cell for cell, _ in self.threads[span]], theme.text)))
        self.play(Stagger(trips, 0.5), seconds=4, fills=True)
        self.play(Pulse(self.useful.number, theme.lanes), seconds=1.5, fills=True)

    def every_other(self) -> None:
        self._land(self.data.every_other, 2)

    def spread(self) -> None:
        for stride, load in self.data.spreading:
            self._land(load, stride, seconds=1.2)

    def prediction(self) -> None:
        theme, curve = self.theme, self.data.curve
        strides, rates = [point.stride for point in curve], [p.bandwidth.to("GB/s") for p in curve]
        x = Axis(strides[0] / 1.15, strides[-1] * 1.5, self.word("stride_axis"), True, strides)
        ticks = [rates[0] / 2**halving for halving in range(8) if rates[0] / 2**halving > rates[-1] / 3]
        y = Axis(rates[-1] / 3.4, rates[0] * 1.5, self.word("rate_axis"), True, ticks)
        self.chart = chart = Chart(_PLOT, x, y, theme)
        self.predicted = chart.curve(strides, rates, theme.link, 7)
        self.gaps = VGroup()
        self.glyphs = [self._glyph(chart.point(*at), at[0]) for at in zip(strides, rates, strict=True)]
        self.sectors_view = self.picture()
        self.play(Vanish(self.sectors_view), self.note("log_scales"), seconds=0.6)
        self.play(Appear(chart), seconds=0.7)
        self.play(Draw(self.predicted), Stagger(map(Appear, self.glyphs), 0.3), seconds=4, fills=True)

    def cost(self) -> None:
        theme, worst = self.theme, self.data.scattered_bandwidth
        place = self.chart.point(self.data.parameters.stride, worst.to("GB/s"))
        drop = dashed([(_PLOT.left, place[1]), place], theme.text)
        hero = Readout((1150, 380), "", "", theme.link).show_figure(worst)
        working = self.label("cost_sum", theme.secondary).on_baseline((1150, 276))
        self.play(
            Grow(self.chart.marker(self.data.parameters.stride, worst.to("GB/s"), theme.link)), Draw(drop)
        )
        self.play(Appear(working), seconds=1.5, fills=True)
        self.play(Appear(hero))
        self.linger(2, fills=True)

    def measured(self) -> None:
        chart, points = self.chart, self.data.measured
        self.dots = [layer(chart.marker(p.stride, p.bandwidth.to("GB/s")), IN_FLIGHT) for p in points]
        close = [
            dot for dot, point in zip(self.dots, points, strict=True) if point not in self.data.shortfalls
        ]
        self.play(self.note("measured_note"), Stagger(map(Grow, close), 0.3), seconds=3, fills=True)

    def shortfall(self) -> None:
        chart, theme, points = self.chart, self.theme, self.data.shortfalls
        floor = self.data.curve[-1].bandwidth.to("GB/s")
        for point in points:
            rate = point.bandwidth.to("GB/s")
            gap = chart.curve([point.stride] * 2, [floor, rate], theme.waste, 5)
            share = self.label("of_prediction", theme.waste, BODY, "bold", share=point.of_prediction)
            self.gaps.add(gap, share)
            x, y = chart.point(point.stride, rate)
            self.play(Draw(gap), seconds=0.8)
            self.play(
                Grow(layer(chart.marker(point.stride, rate), IN_FLIGHT)),
                Appear(share.at((x - 28, y), "right")),
            )
        self.linger(2, fills=True)
        self.play(Pulse(self.predicted, stroke=theme.text), seconds=2, fills=True)

    def pairs(self) -> None:
        chart, theme, curve = self.chart, self.theme, self.data.paired_curve
        places = [chart.point(p.stride, self.data.curve[-1].bandwidth.to("GB/s")) for p in curve[1:]]
        partners = [self._glyph((x, y - 44), None) for x, y in places]
        caption = beside(self.label("paired", theme.waste, BODY, "bold"), box_of(partners), "above", 16)
        mended = chart.curve(
            [p.stride for p in curve], [p.bandwidth.to("GB/s") for p in curve], theme.waste, 5
        )
        self.play(
            Vanish(self.gaps), Stagger(map(Appear, partners), 0.4), Appear(caption), seconds=2, fills=True
        )
        self.play(Draw(mended), seconds=2, fills=True)

    def regroup(self) -> None:
        self.play(Vanish(self.picture()), self.note("one_load"), seconds=0.6)
        self.play(Appear(self.sectors_view), seconds=0.7)
        self.linger(1, fills=True)
        self._land(self.data.adjacent, 1)
        self.linger(1, fills=True)

    def _code(self, stride: int) -> Label:
        code = self.label("load" if stride == 1 else "strided_load", None, LARGE + 6, "mono", stride=stride)
        return code.at((_GRID.center[0], _WARP_TOP - 36))

    def _tally(self, used: Figure, sectors: int) -> None:
        moved = sectors * self.gpu.sector
        self.used.show(printed(used, "B"))
        self.moved.show(printed(moved, "B"), self.word("fetched", sectors=sectors))
        self.useful.show(printed(used / moved, "%"))

    def _fetch(self, sector: int, addresses: tuple[int, ...]) -> VGroup:
        """The sector's bright edge, and its unwanted floats, which are tinted and struck."""
        theme, boxes = self.theme, self.grid.unwanted(sector, addresses)
        fills = [rect_curves(box, 0) for box in boxes]
        strikes = [line_curves([box.at(0.3, 0.5), box.at(0.7, 0.5)]) for box in boxes]
        tinted, struck = (np.concatenate([np.empty((0, 2)), *curves]) for curves in (fills, strikes))
        waste = (
            Shape(tinted, theme.tint(theme.waste, 0.3), width=0),
            Shape(struck, stroke=theme.waste, width=4),
        )
        return VGroup(self.grid.fetched(sector), *(waste if boxes else ()))

    def _land(self, load: WarpLoad, stride: int, *, travel: bool = True, seconds: float = 2) -> None:
        """The threads' numbers come to their floats, from the warp or from where they lay."""
        earlier, self.wanted = self.wanted, self.grid.wanted(load)
        stale, self.fetched = self.fetched, [self._fetch(sector, load.addresses) for sector in load.touched]
        reworded: Motion = Motion()
        if (code := self._code(stride)).text != self.code.text:
            reworded, self.code = Swap(self.code, code), code
        self.play(Vanish(stale, () if travel else earlier), reworded, seconds=0.5)
        pairs = zip(earlier if travel else self.threads, self.wanted, strict=True)
        flights = [
            Together(Send(source, target), Do(partial(self.take, source if travel else ())))
            for source, target in pairs
        ]
        if travel and stride > 1:
            flights.reverse()  # The last thread leaves first, and so clears the way.
        self.play(Stagger(flights, 0.6), seconds=seconds, fills=True)
        useful, sectors = load.useful_bytes, len(self.fetched)

        def count(progress: float) -> None:
            lit = max(1, round(progress * sectors))
            self._tally(useful * lit / sectors, lit)

        self.play(Stagger(map(Appear, self.fetched), 0.3), Process(count), seconds=seconds * 0.7, fills=True)

    def _glyph(self, point: tuple[float, float], stride: int | None) -> VGroup:
        """One sector, showing which of its floats this stride uses. Without one, all are wasted."""
        theme, size = self.theme, int(self.data.floats_per_sector)
        box = Box(point[0] - 12, point[1] - 66, 184, 36)
        colors = (theme.waste if stride is None or index % stride else theme.lanes for index in range(size))
        cells = zip(box.inset(4).columns(size, 3), colors, strict=True)
        floats = (rect(cell, c if c == theme.lanes else theme.tint(c, 0.4), radius=2) for cell, c in cells)
        return VGroup(rect(box, stroke=theme.link), *floats)
