"""Kernels as dots under the roofs. The one that moves drives the machine beside the chart."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup, VMobject

from gpumodel.kernels.roofline import Workload
from gpuscenes.geometry import between
from gpuscenes.kinds.performance.roofline.data import PlacedKernel, RooflineData
from gpuscenes.kinds.performance.roofline.machine import Machine
from gpuscenes.kinds.performance.roofline.requests import Requests
from gpuscenes.kinds.performance.roofline.roofs import INDOORS, Roofs
from gpuscenes.kit import (
    NEAR,
    Appear,
    Box,
    Draw,
    Glide,
    Grow,
    InTurn,
    Label,
    Motion,
    Point,
    Process,
    Stage,
    Stagger,
    Together,
    View,
    around,
    arrow,
    center_on,
    column,
    dashed,
    dot,
    ease,
    rect,
    right_of,
)
from gpuscenes.parts.label import LARGE
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape

_CAUSES = ("too_small", "scattered", "divergent")


class Kernels(View[RooflineData]):
    def __init__(self, stage: Stage[RooflineData], roofs: Roofs, machine: Machine) -> None:
        super().__init__(stage)
        self._roofs, self._machine = roofs, machine
        self.batch_size = 1
        self.predicted: list[VMobject] = []

    def _dot(self, point: Point, color: str, radius: float = 19) -> Shape:
        return layer(dot(point, radius, color, self.theme.background, width=3), IN_FLIGHT)

    def _named(self, point: Point, name: Label, color: str) -> VGroup:
        marker = self._dot(point, color)
        return VGroup(
            marker, self.tag(name, marker, "below", "right", avoid=[self._machine, rect(INDOORS, color)])
        )

    def choices(self) -> list[VGroup]:
        """Three places where a viewer might look for the vector add."""
        peak, ridge = self.gpu.peak.fp32.to("TFLOP/s"), self.gpu.ridge.fp32.to("FLOP/B")
        add = self.data.vector_add.intensity.to("FLOP/B")
        places = (self._roofs.on_roof(each, peak) for each in (add, (add * ridge) ** 0.5, ridge))
        rings = [
            layer(dot(place, 36, self.theme.panel, self.theme.text, width=4), IN_FLIGHT) for place in places
        ]
        return [VGroup(ring, self.text.heading("choice").at(around(ring).center)) for ring in rings]

    def _rise(self, work: Workload, key: str, color: str) -> tuple[VGroup, Motion]:
        """A kernel climbs from its intensity on the axis until it meets the roof."""
        roof = self._roofs.place(work.intensity, work.attainable)
        kernel = self._named(roof, self.text.heading(key, color), color)
        center_on(kernel[0], self._roofs.ground(roof))
        self.predicted.append(kernel)
        running = Process(lambda amount: self._machine.run(work, color, amount), ease)
        return kernel, InTurn(
            Grow(kernel[0]), Together(Glide(kernel[0], roof), running), Appear(kernel[1]), shares=(1, 3, 1)
        )

    def raise_add(self) -> Motion:
        self.vector_add, rising = self._rise(self.data.vector_add, "vector_add", self.theme.lanes)
        return rising

    def raise_product(self) -> Motion:
        self.matmul, rising = self._rise(self.data.single, "single", self._roofs.color)
        self.batched = self._dot(
            self._roofs.place(self.data.single.intensity, self.data.single.attainable), self._roofs.color
        )
        self.predicted.append(self.batched)
        return rising

    def raise_cache(self) -> Motion:
        self.cache, rising = self._rise(self.data.cache_reading, "cache", self.theme.link)
        return rising

    def grow_batch(self, requests: Requests) -> Motion:
        """The product slides up the slope, and stops at the ridge or at the batch that was asked for."""
        sweep, color = self.data.sweep_to_ridge, self._roofs.color
        places = [self._roofs.place(batch.work.intensity, batch.work.attainable) for batch in sweep]
        sizes = [batch.size for batch in sweep]

        def slide(amount: float) -> None:
            size = sizes[-1] ** amount
            batch = sweep[int(np.searchsorted(sizes, size + 1e-6)) - 1]
            x, y = (float(np.interp(size, sizes, axis)) for axis in zip(*places, strict=True))
            center_on(self.batched, (x, y))
            self.batch_size = batch.size
            self._machine.run(batch.work, color)
            requests.show(batch.size)

        return Together(Appear(self.batched), Process(slide, ease))

    def run_along_the_roof(self) -> Motion:
        """Past the ridge, a larger batch is no faster."""
        work, color = self.data.batched, self._roofs.color
        if work.memory_bound:
            return Motion()
        end = self._roofs.place(work.intensity, work.attainable)
        marker, name = (
            self._dot(end, color, 12),
            self.text.caption("batch", color, batch=self.data.parameters.batch),
        )
        self.largest = VGroup(marker, self.tag(name, marker, "below", "right"))
        center_on(marker, self._roofs.along_slope(1))
        self.predicted.append(self.largest)
        return InTurn(Together(Appear(marker), Glide(marker, end)), Appear(self.largest[1]))

    def grow_caches(self, requests: Requests) -> Motion:
        """The same batch gathers again, and the cache's dot does not move."""
        largest = self.data.sweep_to_ridge[-1].size
        return Process(lambda amount: requests.show(round(largest**amount)), ease)

    def land_measured(self) -> Motion:
        self.measured = [
            self._dot(self._roofs.place(each.intensity, each.rate), self.theme.text, 14)
            for each in self.data.measured
        ]
        return Stagger(map(Grow, self.measured), span=0.25)

    def measured_names(self) -> list[VMobject]:
        """Beside the two ends of the measured dots."""
        ends = zip(self.data.measured, self.measured, strict=True)
        named = {each.name: marker for each, marker in ends}
        return [
            self.tag(self.text.name(key), marker, "below", "right", avoid=self.measured)
            for key, marker in named.items()
        ]

    def fall_short(self, kernels: Sequence[PlacedKernel], color: str) -> tuple[list[VGroup], Motion]:
        """Each sinks from its roof to the speed that it really has."""
        ends = [
            (
                self._roofs.place(each.intensity, each.rate / each.share_of_roof),
                self._roofs.place(each.intensity, each.rate),
            )
            for each in kernels
        ]
        gaps = [dashed([roof, real], self.theme.waste, 3) for roof, real in ends]
        dots = [self._dot(real, color, 13) for _, real in ends]
        names = [
            self.tag(Label(each.name, color, LARGE), marker, "below", "right", avoid=[gaps, dots])
            for each, marker in zip(kernels, dots, strict=True)
        ]
        sinking = (
            InTurn(
                Grow(center_on(marker, roof)),
                Together(Glide(marker, real), Appear(gap)),
                Appear(name),
                shares=(1, 3, 1),
            )
            for marker, gap, name, (roof, real) in zip(dots, gaps, names, ends, strict=True)
        )
        return [VGroup(*parts) for parts in zip(gaps, dots, names, strict=True)], Stagger(sinking, span=0.6)

    def sink_small(self) -> Motion:
        self.small, sinking = self.fall_short(self.data.small_kernels, self.theme.text)
        return sinking

    def sink_own(self) -> Motion:
        self.points, sinking = self.fall_short(self.data.own_kernels, self.theme.on_chip)
        return sinking

    def stall(self) -> tuple[VGroup, Motion]:
        """A kernel far under its roof, and the usual reasons."""
        color, spot = self.theme.waste, INDOORS.at(0.04, 0.6)
        roof = self._roofs.above(spot)
        marker = self._dot(spot, color, 19)
        gap = arrow([spot, (roof[0], roof[1] + NEAR)], color, 5)
        names = column(*(self.text.heading(key) for key in _CAUSES), gap=NEAR, align="left")
        causes = right_of(names, marker, 2 * NEAR)
        coming = InTurn(Grow(marker), Draw(gap), *map(Appear, causes))
        return VGroup(marker, gap, causes), coming

    def point_the_way(self) -> Motion:
        start, end = ((x + NEAR, y + 2.4 * NEAR) for x, y in map(self._roofs.along_slope, (0.6, 0.95)))
        way = arrow([start, end], self.theme.text, 8)
        middle = Box.around(between(start, end, 0.3), NEAR, 2 * NEAR)
        self.verdict = VGroup(way, self.tag(self.text.figure("verdict"), middle, "right", "below", avoid=way))
        return InTurn(Draw(way), Appear(self.verdict[1]), shares=(2, 1))
