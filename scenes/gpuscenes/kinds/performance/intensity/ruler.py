"""The running fraction of work over bytes, and the logarithmic ruler that it is marked on."""

from functools import cached_property

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.kernels.roofline import Workload
from gpumodel.printing import printed
from gpuscenes.kinds.performance.intensity.data import IntensityData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Label,
    Stage,
    View,
    above,
    box_of,
    center_on,
    dot,
    fit,
    line,
    rect,
)
from gpuscenes.parts.label import FIGURE, LARGE
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.widgets.chart import Axis, Chart, plot_in, round_up

_PLOT = plot_in(CONTENT)
PICTURE, _TALLY = Box(CONTENT.left, CONTENT.top, CONTENT.width, CONTENT.height * 0.68).columns(
    (2.3, 1), APART
)
_NAME_REACH = 90
"""A long name hangs to the left of its dot, clear of the next."""
_LEAST, _BEYOND_BALANCE, _BAND = 0.04, 14, 74


class Tally(View[IntensityData]):
    def __init__(self, stage: Stage[IntensityData]) -> None:
        super().__init__(stage)
        theme = self.theme
        top, bottom, self._result = _TALLY.inset(0, NEAR).rows((1, 1, 1.3), NEAR)
        self.flops = self._count(top, "flop", theme.lanes, FIGURE + 10)
        self.moved = self._count(bottom, "bytes", theme.link, FIGURE + 10)
        y = top.bottom + NEAR / 2
        self.bar = line([(_TALLY.left + NEAR, y), (_TALLY.right - NEAR, y)], theme.secondary, 4)
        self._ratio = self._count(self._result, "intensity", theme.text, FIGURE + 34)

    def _count(self, room: Box, key: str, color: str, size: float) -> VGroup:
        upper, lower = room.rows((size, LARGE + 8))
        return VGroup(
            Label("", color, size, "bold", tabular=True).at(upper.center),
            fit(self.text.name(key, color), lower),
        )

    @cached_property
    def ratio(self) -> VGroup:
        return self._ratio

    def show(self, work: Workload, done: float = 1) -> None:
        """All of the bytes, and this share of the arithmetic."""
        self.flops[0].set_text(printed(round(work.flops.to("FLOP") * done)))
        self.moved[0].set_text(printed(work.bytes.to("B")))
        self._ratio[0].set_text("= " + printed(work.intensity.to("FLOP/B") * done, digits=2))


class Scale(View[IntensityData]):
    """The same axis as the roofline's, with the ground shaded on each side of the lanes' balance point."""

    def __init__(self, stage: Stage[IntensityData]) -> None:
        super().__init__(stage)
        theme, self._balance = self.theme, self.gpu.ridge.fp32.to("FLOP/B")
        reach = max(self._balance, self.data.tensor_balance.to("FLOP/B")) * _BEYOND_BALANCE
        self._chart = Chart(
            _PLOT, Axis(_LEAST, round_up(reach), self.word("intensity"), log=True), Axis(0, 1), theme
        )
        self.ruler = self._chart.x_axis

    def place(self, intensity: float) -> float:
        return self._chart.point(intensity, 0)[0]

    def _split(self, band: Box, balance: Figure, color: str, names: list[Label]) -> VGroup:
        """Two grounds, the post between them, and their names, which leave the lower edge to the dots."""
        share = min(0.98, max(0.02, float(self._chart.x.share(balance.to("FLOP/B")))))
        sides, theme = band.columns((share, 1 - share)), self.theme
        grounds = [
            layer(rect(side, theme.tint(ink, 0.18), radius=0), BEHIND)
            for side, ink in zip(sides, (theme.off_chip, color), strict=True)
        ]
        post = line([sides[1].at(0, 0), sides[1].at(0, 1)], color, 6)
        return VGroup(
            *grounds,
            post,
            *(
                fit(name, side.inset(TIGHT, 0).rows((3, 1))[0])
                for name, side in zip(names, sides, strict=True)
            ),
        )

    @cached_property
    def ground(self) -> VGroup:
        theme, band = self.theme, Box(_PLOT.left, _PLOT.bottom - _BAND, _PLOT.width, _BAND)
        names = [
            self.text.caption("memory_bound", theme.off_chip),
            self.text.caption("on_lanes", theme.lanes),
        ]
        return self._split(band, self.gpu.ridge.fp32, theme.lanes, names)

    @cached_property
    def balance(self) -> Label:
        return self.text.name("balance", self.theme.lanes).at((self.place(self._balance), _PLOT.bottom + 84))

    def ceilings(self) -> list[VGroup]:
        """The ground for the lanes and for the tensor cores, and one intensity that runs through both."""
        theme, text = self.theme, self.text
        rooms = Box(_PLOT.left, CONTENT.top, _PLOT.width, PICTURE.height).rows(2, NEAR)
        kinds = (
            ("lane_balance", self.gpu.ridge.fp32, theme.lanes),
            ("tensor_balance", self.data.tensor_balance, theme.tensor),
        )
        low, high = sorted(balance.to("FLOP/B") for _, balance, _ in kinds)
        own = self.data.product(self.data.sides[-1]).intensity.to("FLOP/B")
        x = self.place(own if low < own < high else (low * high) ** 0.5)
        bands, dots = [], []
        for room, (key, balance, color) in zip(rooms, kinds, strict=True):
            head, band = room.rows((1, 2), 4)
            memory, compute = text.name("memory_bound", theme.off_chip), text.name("compute_bound", color)
            split = self._split(band, balance, color, [memory, compute])
            # The names keep to the band's two ends, clear of the line.
            memory.at(band.at(0, 0.5, dx=NEAR), "left")
            compute.at(band.at(1, 0.5, dx=-NEAR), "right")
            dots.append(dot((x, band.center[1]), 18, theme.text))
            bands.append(VGroup(split, fit(text.heading(key, color), head, "left")))
        top = rooms[0].top + rooms[0].height / 3
        through = line([(x, top), (x, rooms[1].bottom)], theme.text, 5)
        name = above(text.name("same"), Box(x, top, 1, 1), TIGHT, "left")
        return [*bands, VGroup(through, *dots, name)]

    def pointer(self, key: str, color: str, work: Workload) -> VGroup:
        spot = self._chart.marker(1, 0, color, 15)
        pointer = VGroup(spot, above(self.text.heading(key, color), spot, _BAND - TIGHT))
        self.point(pointer, work)
        return pointer

    def point(self, pointer: VGroup, work: Workload) -> None:
        x = self.place(work.intensity.to("FLOP/B"))
        center_on(pointer[0], (x, _PLOT.bottom))
        name = box_of(pointer[1])
        center_on(pointer[1], (x + min(0, _NAME_REACH - name.width / 2), name.center[1]))
