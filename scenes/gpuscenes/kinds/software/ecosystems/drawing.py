"""A column for each kind of work and a shelf for each platform; then one program's port."""

import math

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.die import resting
from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.geometry import Box
from gpuscenes.kinds.software.ecosystems.data import EcosystemsData
from gpuscenes.kinds.software.ecosystems.jobs import AllReduce, Convolution, Elementwise, Product
from gpuscenes.motion.base import InTurn, Motion, Process, Stagger
from gpuscenes.motion.presence import Appear, Draw, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send
from gpuscenes.parts.label import LARGE, SMALL, Label, beside, phrase
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import Shape, panel, rect, rects
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.readout import Readout

_WORK = Box(300, 165, 1540, 410)
_SHELVES = Box(300, 605, 1540, 325)
_CHIP = Box(300, 760, 1540, 170)
_CODE = Box(80, 225, 1760, 375)
_GROUP_TOP, _GROUP_HEIGHT, _LANES_IN_A_ROW = 680, 160, 16
_KEYS = ("kernel", "matmul", "convolution", "all_reduce")


class Drawing(Stage[EcosystemsData]):
    def language(self) -> None:
        theme = self.theme
        self.columns = _WORK.columns(len(_KEYS), 20)
        self.shelves = _SHELVES.rows(len(self.data.platforms), 16)
        self.jobs = [
            kind(Box(column.left + 14, column.top + 80, column.width - 28, column.height - 100), theme)
            for kind, column in zip((Elementwise, Product, Convolution, AllReduce), self.columns, strict=True)
        ]
        calls = [
            self.label(key, theme.text, LARGE, "mono", max_width=column.width - 24).at(
                column.at(0.5, 0, dy=40)
            )
            for key, column in zip(_KEYS, self.columns, strict=True)
        ]
        self.parts = [self._parts(row) for row in range(len(self.shelves))]
        self.names = [self._name(row) for row in range(len(self.shelves))]
        self.sms = rects(_CHIP.packed(int(self.gpu.sms), 6, 1.4), resting(theme), radius=4)
        self.chip = VGroup(
            self.sms, beside(self.label("chip", theme.lanes, LARGE, max_width=190), _CHIP, "left", 24)
        )
        frames = [rect(column, stroke=theme.edge, radius=12) for column in self.columns]
        self.play(Appear(frames, calls, self.jobs, self.chip, self.names[0]), self.note("schematic"))
        self._run(0)

    def libraries(self) -> None:
        for column in range(1, len(_KEYS)):
            self._run(column)

    def rivals(self) -> None:
        self.play(Vanish(self.chip), seconds=0.5)
        for name, parts in zip(self.names[1:], self.parts[1:], strict=True):
            arriving = Stagger(Appear(part, offset=(0, 14)) for part in parts)
            self.play(
                Appear(name), arriving, *(Process(job.run_to) for job in self.jobs), seconds=2, fills=True
            )

    def ports(self) -> None:
        theme, data = self.theme, self.data
        self.sides = _CODE.columns(2, 80)
        pages = [panel(side, theme, self._color(n)) for n, side in enumerate(self.sides)]
        titles = [
            Label(platform.parts[0], self._color(n), 44, "bold").at(side.at(0, 0, dy=-36), "left")
            for n, (platform, side) in enumerate(zip(data.platforms, self.sides, strict=False))
        ]
        self.source, self.copied = (
            Listing(side.inset(0, 16), data.program, theme, size=40) for side in self.sides
        )
        self.ported = Listing(self.sides[1].inset(0, 16), (*data.ported, data.program[-1]), theme, size=40)
        self.groups = [
            self._group(self.sides[0], int(self.gpu.warp_size)),
            self._group(self.sides[1], int(data.rival_lanes)),
        ]
        vendors = (data.platforms[0].vendor, self.gpu.warp_size), (self.word("rival_card"), data.rival_warp)
        captions = [
            Label(self.word("group", vendor=vendor, threads=threads), theme.secondary).at(
                group.box.at(0, 0, dy=-32), "left"
            )
            for (vendor, threads), group in zip(vendors, self.groups, strict=True)
        ]
        cells = [parts[0][0] for parts in self.parts[:2]]
        self.play(Vanish(self.picture(but=cells)), self.note("excerpts"), seconds=0.5)
        self.play(Morph(cells, pages), seconds=0.9)
        self.play(Appear(titles, self.source, self.groups, captions), seconds=0.5)
        self.play(self.groups[0].turn("working"), seconds=0.4)
        rows = range(len(data.ported))
        copies = [
            InTurn(Send(*self._marks(row), absorb=True), Appear(self.copied.lines[row]), shares=(3, 1))
            for row in rows
        ]
        self.play(Stagger(copies), seconds=2.5, fills=True)
        for row in rows:
            if data.ported[row] != data.program[row]:
                renamed = self.ported.lines[row]
                change = InTurn(Swap(self.copied.lines[row], renamed), Recolor(renamed, theme.lanes))
                self.play(change, seconds=0.8)

    def assembly(self) -> None:
        theme, line = self.theme, self.source.lines[-1]
        here, there = (listing.rows[-1].inset(16, 2) for listing in (self.source, self.copied))
        gap = rect(there, theme.tint(theme.waste, 0.15), theme.waste)
        self.gap = self.label("rewrite", theme.waste, LARGE, "bold").inside(gap)
        x = _CODE.center[0]
        wall = rect(Box.around((x, here.center[1]), 10, here.height + 20), theme.waste, radius=3)
        reach = here.right - box_of(line).right
        self.play(Recolor(line, theme.waste), seconds=0.6)
        self.play(Glide(line, by=(reach, 0)), Appear(wall), seconds=1.4, fills=True)
        self.play(Glide(line, by=(-reach, 0)), Draw(gap), seconds=1.2, fills=True)
        self.play(Appear(self.gap), seconds=0.6)

    def retune(self) -> None:
        theme, (ours, theirs) = self.theme, self.groups
        threads = len(ours.cells)
        marks = self._marks(1)
        self.shares = [
            Readout((side.left, 928), printed(share, "%", 2), self.word("used"), color, theme.secondary, 84)
            for side, share, color in zip(
                self.sides, (1, float(self.data.used)), (theme.lanes, theme.waste), strict=True
            )
        ]
        filled = [lane < threads for lane in range(len(theirs.cells))]
        self.play(
            Draw(marks[0]), Pulse(ours.cells, theme.text), Appear(self.shares[0]), seconds=1.5, fills=True
        )
        crossing = Stagger(
            Send(cell, lane, absorb=True) for cell, lane in zip(ours.cells, theirs.cells, strict=False)
        )
        arriving = InTurn(Motion(), theirs.turn(by_mask(filled, off="waiting")))
        self.play(Draw(marks[1]), crossing, arriving, seconds=2.5, fills=True)
        self.play(theirs.turn(by_mask(filled)), Appear(self.shares[1]), seconds=1)

    def _marks(self, row: int) -> tuple[Shape, Shape]:
        """An outline round one line, on each side."""
        left, right = (listing.rows[row].inset(16, 2) for listing in (self.source, self.copied))
        return rect(left, stroke=self.theme.lanes), rect(right, stroke=self.theme.lanes)

    def _group(self, side: Box, lanes: int) -> Warp:
        rows = math.ceil(lanes / _LANES_IN_A_ROW)
        pitch = _GROUP_HEIGHT / math.ceil(int(self.data.rival_lanes) / _LANES_IN_A_ROW)
        return Warp(Box(side.left, _GROUP_TOP, side.width, rows * pitch), lanes, self.theme, rows=rows)

    def _color(self, row: int) -> str:
        return self.theme.secondary if row else self.theme.lanes

    def _parts(self, row: int) -> list[VGroup]:
        cells = [
            panel(box, self.theme, self._color(row)) for box in self.shelves[row].columns(len(_KEYS), 20)
        ]
        names = zip(self.data.platforms[row].parts, cells, strict=True)
        return [VGroup(cell, Label(name, self.theme.text, 36, "bold").inside(cell)) for name, cell in names]

    def _name(self, row: int) -> VGroup:
        platform, (x, y) = self.data.platforms[row], self.shelves[row].at(0, 0.5, dx=-24)
        return phrase(
            Label(platform.name, self.theme.text, 44, "bold").at((x, y - 18), "right"),
            Label(platform.vendor, self.theme.secondary, SMALL).at((x, y + 26), "right"),
        )

    def _run(self, column: int) -> None:
        part = box_of(self.parts[0][column])
        ways = [[strip.at(0.5, 1), (strip.center[0], _CHIP.top)] for strip in part.columns(6)]
        self.play(Appear(self.parts[0][column], offset=(0, -14)), seconds=0.5)
        running = Flow(ways, self.theme.lanes, speed=110, spacing=26, radius=6)
        self.play(Process(self.jobs[column].run_to), running, seconds=2.2, fills=True)
