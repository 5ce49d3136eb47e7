"""The trips on a clock, and the kernel that saves them."""

from functools import cached_property

from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.hierarchy import Lanes, Store
from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.kinds.memory.fusion.data import OPERATIONS, FusionData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Become,
    Box,
    InTurn,
    Label,
    Motion,
    Process,
    Send,
    Stage,
    Together,
    Vanish,
    View,
    above,
    below,
    box_of,
    center_on,
    line,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import rects
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import NumberRow
from gpuscenes.widgets.timeline import Span, Timeline

_MACHINES, _ROOM = CONTENT.columns((1, 2.7), APART)
_TALLEST = 170
_OVERRUN_ROOM = 1.22
_LOAD, _THREADS = 60, 8


class Times(View[FusionData]):
    """The separate kernels' trips, over the fused kernel's. Time runs in trips."""

    def __init__(self, stage: Stage[FusionData]) -> None:
        super().__init__(stage)
        theme, cost, self._trips = self.theme, self.data.cost, 2 * len(OPERATIONS)
        self._trip = cost.separate.time_floor / self._trips
        spans = self._spans(0, self._trips, 1)
        spans += self._spans(1, 2, float(cost.fused.time_floor / self._trip) / 2)
        self.timeline = Timeline(_ROOM, ["", ""], spans, theme, self._trips * _OVERRUN_ROOM, tallest=_TALLEST)
        keys = "separate", "fused"
        self.names = [
            above(self.text.heading(key), track, TIGHT, "left")
            for key, track in zip(keys, self.timeline.tracks, strict=True)
        ]
        self._times = cost.separate.time_floor, cost.fused.time_floor
        self._counts = (self._trips, 2)
        self._ways: list[Box] = []
        self.machines: list[VGroup] = []
        for track in self.timeline.tracks:
            room = Box.around(
                (_MACHINES.center[0], box_of(track).center[1]), _MACHINES.width, _TALLEST + APART
            )
            lanes, way, memory = room.columns((1, 2.6, 1))
            self._ways.append(way.inset(_LOAD / 2 + TIGHT, 0))
            road = line([way.at(0, 0.5), way.at(1, 0.5)], theme.tint(theme.link, 0.25), _LOAD + NEAR)
            load = rects(
                Box.around(self._ways[-1].at(1, 0.5), _LOAD, _LOAD).grid(3, 3, 4), theme.link, radius=3
            )
            rest = [layer(road, BEHIND), Store(memory, "memory", theme), load]
            self.machines.append(VGroup(Lanes(lanes, theme), *rest))

    def run(self) -> Motion:
        """On one clock, each machine's list goes to and fro until its trips are made."""
        ends = [float(time / self._trip) for time in self._times]

        def show(progress: float) -> None:
            for machine, way, count, end in zip(self.machines, self._ways, self._counts, ends, strict=True):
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
        words = self.word("read"), self.word("write")
        return [
            Span(track, n * length, (n + 1) * length, self.theme.link, words[n % 2]) for n in range(count)
        ]


class Source(View[FusionData]):
    """The chores grow round the one line that matters, and a few threads run them."""

    def __init__(self, stage: Stage[FusionData]) -> None:
        super().__init__(stage)
        theme, (given, *_, answers) = self.theme, self.data.stages
        page, table = CONTENT.rows((1, 1.1), 1.5 * NEAR)
        self.listing = Listing(page, self.word("listing").split("\n"), theme, size=48)
        x, threads, y = table.inset(APART, 0).rows(3, NEAR)
        self._count, spare = len(given), (0,) * (_THREADS - len(given))
        rows = [
            NumberRow(room, values + spare, self.word(name), theme.off_chip, theme)
            for room, values, name in ((x, given, "list_0"), (y, answers, "list_3"))
        ]
        self.inputs, self.outputs = ([*row.items[: self._count], row.caption] for row in rows)
        self.threads = Warp(threads, _THREADS, theme, "done")
        self.indices = self.threads.write((self.word("index", i=i) for i in range(_THREADS)), theme.text, 44)
        code = self.listing
        self.python = Label(self.word("code"), theme.text, 1.5 * FIGURE, "mono", max_width=page.width).at(
            page.center
        )
        self.chores = [
            self.text.heading(key, theme.control).at(code.rows[n].at(1, 0.5, -NEAR), "right")
            for n, key in ((1, "its_index"), (2, "its_guard"))
        ]
        center_on(code.cursor, code.cursor_place(1))

    def read_through(self) -> Motion:
        code, count = self.listing, self._count
        guard = self.threads.turn(by_mask((i < count for i in range(_THREADS)), "done"))
        stores = Send(self.threads.cells[:count], [item[0] for item in self.outputs[:count]])
        return InTurn(
            Become(self.python, code.lines[-2:-1]),
            Appear(code.lines[:1], code.lines[-1:], self.threads),
            Appear(code.lines[1:2], code.cursor, self.chores[0], self.indices),
            InTurn(
                Together(Appear(code.lines, self.chores), code.point_at(2), Vanish(self.indices[count:])),
                guard,
            ),
            InTurn(stores, Appear(self.outputs)),
            shares=(2, 2, 2, 2, 2),
        )
