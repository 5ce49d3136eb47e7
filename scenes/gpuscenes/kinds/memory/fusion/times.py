"""The trips on a clock, and the kernel that saves them."""

from functools import cached_property

from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.hierarchy import Lanes, Store
from gpuscenes.kinds.memory.fusion.data import OPERATIONS, FusionData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    InTurn,
    Label,
    Motion,
    Process,
    Stage,
    Together,
    View,
    above,
    below,
    box_of,
    center_on,
    line,
)
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import rects
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.timeline import Span, Timeline

_MACHINES, _ROOM = CONTENT.columns((1, 2.7), APART)
_TALLEST = 170
_OVERRUN_ROOM = 1.22
_THINNEST, _LOAD = 1 / 400, 60


class Times(View[FusionData]):
    """The separate kernels' trips, over the fused kernel's or over the arithmetic. Time runs in trips."""

    def __init__(self, stage: Stage[FusionData], *, fused: bool) -> None:
        super().__init__(stage)
        theme, cost, self._trips = self.theme, self.data.cost, 2 * len(OPERATIONS)
        self._trip = cost.separate.time_floor / self._trips
        spans = self._spans(0, self._trips, 1)
        if fused:
            spans += self._spans(1, 2, float(cost.fused.time_floor / self._trip) / 2)
        else:
            spans.append(
                Span(
                    1,
                    0,
                    max(_THINNEST * self._trips, float(cost.separate.compute_time / self._trip)),
                    theme.lanes,
                )
            )
        self.timeline = Timeline(_ROOM, ["", ""], spans, theme, self._trips * _OVERRUN_ROOM, tallest=_TALLEST)
        keys = ("separate", "fused") if fused else ("moving", "computing")
        self.names = [
            above(self.text.heading(key), track, TIGHT, "left")
            for key, track in zip(keys, self.timeline.tracks, strict=True)
        ]
        self._times = cost.separate.time_floor, cost.fused.time_floor
        self._counts = (self._trips, 2 if fused else 0)
        self._ways: list[Box] = []
        self.machines: list[VGroup] = []
        for track, count in zip(self.timeline.tracks, self._counts, strict=True):
            room = Box.around(
                (_MACHINES.center[0], box_of(track).center[1]), _MACHINES.width, _TALLEST + APART
            )
            lanes, way, memory = room.columns((1, 2.6, 1))
            self._ways.append(way.inset(_LOAD / 2, 0))
            road = line([way.at(0, 0.5), way.at(1, 0.5)], theme.tint(theme.link, 0.25), _LOAD + NEAR)
            load = rects(
                Box.around(self._ways[-1].at(1, 0.5), _LOAD, _LOAD).grid(3, 3, 4), theme.link, radius=3
            )
            rest = [layer(road, BEHIND), Store(memory, "memory", theme), load] if count else []
            self.machines.append(VGroup(Lanes(lanes, theme), *rest))

    def run(self) -> Motion:
        """On one clock, each machine's list goes to and fro until its trips are made."""
        ends = [float(time / self._trip) for time in self._times]

        def show(progress: float) -> None:
            for machine, way, count, end in zip(self.machines, self._ways, self._counts, ends, strict=True):
                if count:
                    made = count * min(1, progress * self.timeline.length / end)
                    center_on(machine[-1], way.at(abs(made % 2 - 1), 0.5))

        return Together(self.timeline.run_to(), Process(show))

    def reading(self, track: int) -> Label:
        """The predicted time of a track, under its end."""
        end = self._at(track, self._times[track])
        return below(self.text.name("time", self.theme.link, time=self._times[track]), end, TIGHT, "right")

    @cached_property
    def marks(self) -> list[VGroup]:
        marks = []
        for track, time in enumerate(self.data.measured):
            end = self._at(track, time)
            mark = line([end.at(0, 0), end.at(0, 1)], self.theme.text, 8)
            marks.append(
                VGroup(
                    mark,
                    above(self.text.heading("time", time=time), mark, TIGHT, "left" if track else "center"),
                )
            )
        return marks

    def _at(self, track: int, time: Figure) -> Box:
        trips = float(time / self._trip)
        return self.timeline.place(track, trips, trips)

    def _spans(self, track: int, count: int, length: float) -> list[Span]:
        inks, words = (self.theme.link, self.theme.off_chip), (self.word("read"), self.word("write"))
        return [Span(track, n * length, (n + 1) * length, inks[n % 2], words[n % 2]) for n in range(count)]


class Source(View[FusionData]):
    def __init__(self, stage: Stage[FusionData]) -> None:
        super().__init__(stage)
        self.listing = Listing(
            CONTENT.inset(0, 140).moved(0, 40), self.word("listing").split("\n"), self.theme, size=54
        )
        self.name = above(self.text.heading("yours", self.theme.control), self.listing, APART, "left")

    def read_through(self) -> Motion:
        last = len(self.listing.lines) - 1
        lines = (InTurn(self.listing.point_at(min(n, last)), Motion(), shares=(1, 3)) for n in (3, 1, 2))
        return InTurn(Appear(self.listing.cursor), *lines, shares=(1, 4, 4, 4))
