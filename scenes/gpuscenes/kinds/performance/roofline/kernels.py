"""Kernels as dots under the roofs. The one that moves drives the machine beside the chart."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from manim import VGroup, VMobject

from gpumodel.kernels.roofline import Workload
from gpuscenes.geometry import between
from gpuscenes.kinds.performance.roofline.data import PlacedKernel, RooflineData
from gpuscenes.kinds.performance.roofline.machine import Machine
from gpuscenes.kinds.performance.roofline.roofs import Roofs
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
    arrow,
    center_on,
    dashed,
    dot,
    ease,
    line,
)
from gpuscenes.parts.label import LARGE
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape

_DOUBLINGS = 4


class Kernels(View[RooflineData]):
    def __init__(self, stage: Stage[RooflineData], roofs: Roofs, machine: Machine) -> None:
        super().__init__(stage)
        self._roofs, self._machine = roofs, machine
        self.batch_size = 1
        self.predicted: list[VMobject] = []

    def _dot(self, point: Point, color: str, radius: float = 16) -> Shape:
        return layer(dot(point, radius, color, self.theme.background, width=3), IN_FLIGHT)

    def _named(self, point: Point, name: Label, color: str, radius: float = 16) -> VGroup:
        marker = self._dot(point, color, radius)
        return VGroup(marker, self.tag(name, marker, "below", "right", avoid=self._machine))

    def stairs(self) -> tuple[VGroup, Motion]:
        """Steps up the slope, each twice the work for twice the speed, and a probe that climbs them."""
        theme, ridge = self.theme, self.gpu.ridge.fp32.to("FLOP/B")
        intensities = (2.0 ** np.floor(np.log2(ridge)) / 2 ** np.arange(_DOUBLINGS, -1, -1)).tolist()
        landings = [self._roofs.on_slope(intensity) for intensity in intensities]
        steps = [
            line([start, (stop[0], start[1]), stop], theme.text, 3) for start, stop in pairwise(landings)
        ]
        probe = self._dot(landings[0], theme.link)
        work = self.tag(self.text.name("twice_the_work"), steps[0], "below", avoid=steps)
        speed = self.tag(self.text.name("twice_the_speed"), steps[0], "right", avoid=steps)

        def climb(number: int) -> Motion:
            def show(amount: float) -> None:
                center_on(probe, between(landings[number], landings[number + 1], amount))
                self._machine.show(1, intensities[number] * 2**amount / ridge, theme.lanes)

            return Together(
                Draw(steps[number]), Process(show, ease), Appear([work, speed] if number == 0 else ())
            )

        return VGroup(probe, *steps, work, speed), Together(
            Appear(probe), InTurn(*map(climb, range(_DOUBLINGS)))
        )

    def _rise(self, work: Workload, key: str, color: str) -> tuple[VGroup, Motion]:
        """A kernel climbs from its intensity on the axis until it meets the roof."""
        roof = self._roofs.place(work.intensity, work.attainable)
        kernel = self._named(roof, self.text.name(key, color), color)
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
        self.cache, rising = self._rise(self.data.cache_reading, "cache", self.theme.control)
        return rising

    def grow_batch(self, *, drives_machine: bool = True) -> Motion:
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
            if drives_machine:
                self._machine.run(batch.work, color)

        return Together(Appear(self.batched), Process(slide, ease))

    def run_along_the_roof(self) -> Motion:
        """Past the ridge, a larger batch is no faster."""
        work, color = self.data.batched, self._roofs.color
        if work.memory_bound:
            return Motion()
        end = self._roofs.place(work.intensity, work.attainable)
        self.largest = self._named(
            end, self.text.caption("batch", color, batch=self.data.parameters.batch), color, 10
        )
        center_on(self.largest[0], self._roofs.along_slope(1))
        self.predicted.append(self.largest)
        return InTurn(Together(Appear(self.largest[0]), Glide(self.largest[0], end)), Appear(self.largest[1]))

    def land_measured(self) -> Motion:
        self.measured = [
            self._dot(self._roofs.place(each.intensity, each.rate), self.theme.text, 11)
            for each in self.data.measured
        ]
        return Stagger(map(Grow, self.measured), span=0.25)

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

    def point_the_way(self) -> Motion:
        start, end = ((x - NEAR / 2, y - 1.6 * NEAR) for x, y in map(self._roofs.along_slope, (0.62, 0.92)))
        way = arrow([start, end], self.theme.text, 6)
        middle = Box.around(between(start, end, 0.7), NEAR, NEAR)
        self.verdict = VGroup(way, self.tag(self.text.heading("verdict"), middle, "above", "left", avoid=way))
        return InTurn(Draw(way), Appear(self.verdict[1]), shares=(2, 1))
