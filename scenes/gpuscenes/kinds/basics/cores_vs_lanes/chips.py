"""The two chips with a close-up in each, and one task timed on both."""

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.chips import cpu_chip, gpu_chip
from gpuscenes.diagrams.vehicles import bus, people_curves
from gpuscenes.kinds.basics.cores_vs_lanes.data import CoresVsLanesData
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
    Stage,
    Together,
    View,
    above,
    below,
    ease,
    fine,
    fit,
    line,
    panel,
    rect,
    right_of,
)
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import TERM
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, bars_curves, rect_curves

KEYS = ("cpu", "gpu")
_BUS_SIZE = 3


class Unit(VGroup):
    """One core of the CPU or one group of the GPU's lanes, in `box`, laid out large and then scaled."""

    def __init__(self, view: View[CoresVsLanesData], box: Box, lanes: Figure, *, is_core: bool) -> None:
        theme, whole = view.theme, Box(0, 0, 500, 500 * box.height / box.width)
        if is_core:
            top, bed = whole.inset(14).rows((2.6, 1), 10)
            places = top.columns(2, 10)
        else:
            strip, bed, store = whole.inset(14).rows((1, 2.8, 1.8), 8)
            places = [strip, store]
        roles = ("control", theme.control), ("cache", theme.on_chip)
        blocks = [panel(place, theme, color) for place, (_, color) in zip(places, roles, strict=True)]
        names = [
            view.text.caption(key, color, width=220).inside(block)
            for (key, color), block in zip(roles, blocks, strict=True)
        ]
        self.lanes = Field(bed.packed(int(lanes), 5), theme.lanes)
        super().__init__(
            rect(whole, theme.background, theme.secondary, radius=14), *blocks, *fine(names), self.lanes
        )
        fit(self, box, grow=True)


class Chips(View[CoresVsLanesData]):
    def __init__(self, stage: Stage[CoresVsLanesData]) -> None:
        super().__init__(stage)
        theme, cpu = self.theme, stage.model.cpu
        boxes = CONTENT.inset(0, 115).moved(0, -30).columns(2, APART)
        self.pair = [cpu_chip(boxes[0], cpu, theme), gpu_chip(boxes[1], self.gpu, theme)]
        colors = theme.control, theme.lanes
        self.names = [
            above(self.text.heading(f"{key}_short", color), box)
            for key, color, box in zip(KEYS, colors, boxes, strict=True)
        ]
        self.sums = [
            below(self.text.heading(f"{key}_sum"), box, NEAR) for key, box in zip(KEYS, boxes, strict=True)
        ]
        self.units = [
            layer(
                Unit(
                    self,
                    min(
                        chip.units, key=lambda unit: abs(complex(*unit.center) - complex(*box.at(0.45, 0.3)))
                    ),
                    lanes,
                    is_core=is_core,
                ),
                2.5,
            )
            for chip, box, lanes, is_core in zip(
                self.pair, boxes, (cpu.lanes_per_core, self.gpu.sm.fp32_lanes), (True, False), strict=True
            )
        ]
        for chip in self.pair:
            chip.fill(0)


class Trips(View[CoresVsLanesData]):
    """One job boards both chips. A chip that is full empties, and its trip is tallied under it."""

    def __init__(self, stage: Stage[CoresVsLanesData]) -> None:
        super().__init__(stage)
        theme, self._most = self.theme, int(self.gpu.fp32_lanes)
        boxes = CONTENT.inset(0, 115).moved(0, -40).columns(2, APART)
        self.pair = [cpu_chip(boxes[0], stage.model.cpu, theme), gpu_chip(boxes[1], self.gpu, theme)]
        colors = theme.control, theme.lanes
        self.names = [
            above(self.text.heading(f"{key}_short", color), box, align="left")
            for key, color, box in zip(KEYS, colors, boxes, strict=True)
        ]
        self.counts = [above(Label("0", theme.text, TERM, tabular=True), box, align="right") for box in boxes]
        self._tracks = [Box(box.left, box.bottom + NEAR, box.width, 100) for box in boxes]
        self.loads = [Shape(np.empty((0, 2)), theme.link, width=0) for _ in boxes]
        self._show(0)

    def board(self) -> Motion:
        return Process(lambda progress: self._show(round(progress * self._most)))

    def _show(self, tasks: int) -> None:
        self.tasks, most = tasks, self._most
        for chip, count, track, loads in zip(self.pair, self.counts, self._tracks, self.loads, strict=True):
            seats, scale = chip.lanes.count, track.width / most
            chip.fill((tasks - 1) % seats + 1 if tasks else 0)
            count.set_text(self.word("trips", trips=-(-tasks // seats)))
            gap = min(8, seats * scale / 4)
            loads.set_curves(
                bars_curves(
                    [
                        (
                            track.left + first * scale,
                            track.top,
                            max(0, min(seats, tasks - first) * scale - gap),
                            track.height,
                        )
                        for first in range(0, max(1, tasks), seats)
                    ]
                )
            )


class BusStop(View[CoresVsLanesData]):
    """A busload waits, and then all take their seats at once."""

    def __init__(self, stage: Stage[CoresVsLanesData]) -> None:
        super().__init__(stage)
        theme, seats = self.theme, self.data.parameters.bus_seats
        queue, stand = CONTENT.inset(0, 90).columns((1, 2), APART)
        self.road = line([queue.at(0, 1, dy=9), stand.at(1, 1, dy=9)], theme.edge, 18)
        self.bus = bus(seats, theme).place(stand.at(0.5, 1), _BUS_SIZE, seats)
        self._seated = self.bus.passengers.points
        self.bus.place(stand.at(0.5, 1), _BUS_SIZE)
        places = queue.rows((1, 4))[1].packed(seats, 6, 0.7)
        self.crowd = layer(
            Shape(
                people_curves([place.at(0.5, 1) for place in places], places[0].height), theme.link, width=0
            ),
            IN_FLIGHT,
        )

    def board(self) -> Motion:
        waiting = self.crowd.points
        return Process(
            lambda amount: self.crowd.set_points(waiting + (self._seated - waiting) * amount), ease
        )


class OneTask(View[CoresVsLanesData]):
    """A row for each chip: its one busy lane, and a bar on a scale that both share."""

    def __init__(self, stage: Stage[CoresVsLanesData]) -> None:
        super().__init__(stage)
        theme, data = self.theme, self.data
        self._times, self._waits = (
            (data.cpu_single, data.gpu_single),
            (Figure.of(0, "s"), self.gpu.launch_overhead),
        )
        self._colors = theme.control, theme.lanes
        lanes = stage.model.cpu.lanes_per_core, self.gpu.sm.fp32_lanes
        self.units, self.rows, self._tracks, self.seated = [], [], [], []
        for index, band in enumerate(CONTENT.inset(0, TIGHT).rows(2, NEAR)):
            place, side = band.columns((500, 1220), 40)
            unit = Unit(self, place, lanes[index], is_core=not index)
            unit.lanes.paint(theme.tint(theme.lanes, 0.2))
            self.seated.append(rect(Box(*unit.lanes.cells[0]), theme.lanes, theme.text, width=3, radius=2))
            track = Box(side.left, side.center[1] - 55, side.width - 290, 110)
            name = above(
                self.text.figure(f"{KEYS[index]}_short", self._colors[index]),
                track.moved(TIGHT),
                TIGHT,
                "left",
            )
            self.units.append(unit)
            self.rows.append(VGroup(layer(rect(track, theme.panel), BEHIND), name))
            self._tracks.append(track)
        self.start = line([self._tracks[0].at(0, -0.2), self._tracks[1].at(0, 1.2)], theme.secondary)

    def board(self, index: int) -> Motion:
        """The task, as a passenger, takes one lane."""
        theme = self.theme
        waiting = Shape(people_curves([self._tracks[index].at(0.07, 1.4)], 220), theme.link, width=0)
        return InTurn(Appear(waiting), Become(waiting, self.seated[index]), shares=(1, 2))

    def time(self, index: int) -> Motion:
        theme, track, time, wait = self.theme, self._tracks[index], self._times[index], self._waits[index]
        scale = track.width / max(self._times).to("s")
        whole, waiting = (
            Box(track.left, track.top, each.to("s") * scale, track.height) for each in (time, wait)
        )
        work, idle = rect(whole, theme.lanes), rect(waiting, theme.tint(theme.waste, 0.3), theme.waste)

        def show(progress: float) -> None:
            reach = whole.width * progress
            idle.set_curves(rect_curves(Box(whole.left, whole.top, min(reach, waiting.width), whole.height)))
            work.set_curves(
                rect_curves(
                    Box(
                        min(whole.left + reach, waiting.right),
                        whole.top,
                        max(0, reach - waiting.width),
                        whole.height,
                    ),
                    2,
                )
            )

        took = right_of(self.text.number(time, self._colors[index], "µs").resize(54), track)
        clock = below(
            self.text.name(f"{KEYS[index]}_clock", theme.secondary),
            track.inset(TIGHT, 0),
            TIGHT,
            "right" if wait else "left",
        )
        launch = self.text.heading("launch")
        words = [took, launch.at(waiting.center)] if launch.advance + NEAR < waiting.width else [took]
        growing = Together(
            InTurn(Appear(work, [idle] if wait else [], clock), Motion(), shares=(1, 9)), Process(show)
        )
        return InTurn(growing, Appear(words), shares=(5, 1))
