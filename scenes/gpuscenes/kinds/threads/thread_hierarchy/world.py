"""One picture at every scale: pairs in threads, in a warp, in a block, in a grid beside the chip."""

from functools import cached_property, partial

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.block import Block
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.sm import Sm
from gpuscenes.kinds.threads.thread_hierarchy.data import HierarchyData
from gpuscenes.kinds.threads.wires import wire
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Do,
    Draw,
    Grow,
    InTurn,
    Label,
    Motion,
    Recolor,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    box_of,
    column,
    fine,
    fit,
    left_of,
    paint,
    panel,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, faint, layer, refit
from gpuscenes.parts.shapes import Shape
from gpuscenes.theme import rgb

FEW = 8
_, _WARP, _, _SCHEDULER = CONTENT.inset(NEAR, 0).rows((1, 1.25, 2.6, 1.6))
_GAP = 30
_DIGITS = 22
"""Too small for the frame that holds the whole warp, so they leave as the camera pulls back."""


class World(View[HierarchyData]):
    def __init__(self, stage: Stage[HierarchyData]) -> None:
        super().__init__(stage)
        theme, data = self.theme, self.data
        place = Box(_WARP.left, _WARP.top, _WARP.width, int(data.warps) * (_WARP.height + _GAP) - _GAP)
        self.team = Block(
            place, data.parameters.block_size, int(self.gpu.warp_size), theme, gap=_GAP, padding=_GAP
        )
        layer(self.team.frame, BEHIND)
        self.first = self.team.warps[0].show("waiting")
        places = zip(*(cell.inset(4, 6).rows(3, 5) for cell in self.first.boxes), strict=True)
        lists = (data.lists.a, theme.off_chip), (data.lists.b, theme.off_chip), (data.lists.c, theme.lanes)
        self.a, self.b, self.c = (
            [self._tile(box, value, color, _DIGITS) for box, value in zip(boxes, values, strict=True)]
            for boxes, (values, color) in zip(places, lists, strict=True)
        )
        rows = ("a", self.a, theme.off_chip), ("b", self.b, theme.off_chip), ("c", self.c, theme.lanes)
        self.captions = [
            fine(left_of(Label(name, color, _DIGITS - 4, "bold"), each[0], TIGHT))
            for name, each, color in rows
        ]
        self.own = self.first.cells[data.parameters.thread]

    def _tile(self, box: Box, value: int, color: str, size: float) -> VGroup:
        cell = rect(box, self.theme.tint(color, 0.3), color, radius=size / 8)
        return VGroup(cell, fine(Label(str(value), self.theme.text, size).inside(cell)))

    def add_own(self) -> Motion:
        own = self.data.parameters.thread
        operands = (Send(each[own][1], self.c[own][1], absorb=True) for each in (self.a, self.b))
        return InTurn(
            Recolor(self.own, self.theme.lanes, self.theme.lanes), Together(*operands), Grow(self.c[own])
        )

    @cached_property
    def scheduler(self) -> VGroup:
        box = _SCHEDULER.inset(_SCHEDULER.width * 0.3, 0)
        order = Label(self.word("instruction"), self.theme.text, FIGURE, "mono")
        words = fit(column(self.text.name("scheduler", self.theme.control), order, gap=0), box.inset(TIGHT))
        return VGroup(panel(box, self.theme, self.theme.control), words)

    @cached_property
    def wires(self) -> list[Shape]:
        source, cells = box_of(self.scheduler[0]), self.first.boxes
        roots = (source.at(0.1 + 0.8 * (n + 0.5) / len(cells), 0) for n in range(len(cells)))
        return [
            wire(root, cell.at(0.5, 1), self.theme.tint(self.theme.control, 0.6), 3)
            for root, cell in zip(roots, cells, strict=True)
        ]

    def issue(self) -> Motion:
        pulses = [paint(each.copy(), stroke=self.theme.text, width=5) for each in self.wires]
        return InTurn(
            Draw(pulses), Together(Vanish(pulses), self.first.turn("working"), Appear(self.c)), shares=(2, 1)
        )

    @cached_property
    def sm(self) -> Sm:
        frame = box_of(self.team.frame)
        place = Box.around(frame.center, frame.width, frame.width * 0.7).moved(frame.width * 1.15)
        return refit(Sm(FULL_SIZE, self.gpu, self.theme, named=False), FULL_SIZE, place)

    def move_in(self) -> Motion:
        outline = rect(box_of(self.team.frame), faint(self.theme.lanes, 0.3), self.theme.text, radius=_GAP)
        return Send(outline, rect(box_of(self.sm), stroke=self.theme.text), absorb=True)

    def relay(self) -> list[VGroup]:
        """One number in a thread, in shared memory, and in a thread of another warp."""
        size = box_of(self.team.frame).union(box_of(self.sm)).height / 14 + 30
        stops = (
            (self.own, self.theme.lanes),
            (self.sm.shared, self.theme.on_chip),
            (self.team.warps[-1].cells[-5], self.theme.lanes),
        )
        tiles = [
            self._tile(
                Box.around(box_of(stop).center, size * 1.8, size * 1.4),
                self.data.a + self.data.b,
                color,
                size,
            )
            for stop, color in stops
        ]
        layer([tile[0] for tile in tiles], IN_FLIGHT)
        return tiles

    @cached_property
    def frames(self) -> list[Shape]:
        """Every block of the grid. The first lies where the team does."""
        first = box_of(self.team.frame)
        sample = Box(0, 0, 4, 3).packed(self.data.parameters.blocks, aspect=first.width / first.height)
        across, gap = sum(cell.top == 0 for cell in sample), first.width / 10
        steps = (divmod(block, across) for block in range(len(sample)))
        places = (
            first.moved(right * (first.width + gap), down * (first.height + gap)) for down, right in steps
        )
        return [
            layer(rect(place, self.theme.panel, self.theme.idle, width=5, radius=_GAP), BEHIND)
            for place in places
        ]

    @cached_property
    def field(self) -> Field:
        rooms = [box_of(frame).inset(_GAP) for frame in self.frames]
        rows = subdivide(rooms, int(self.data.warps), 1, _GAP)
        return Field(subdivide(rows, 1, len(self.first.cells), 8), self.theme.tint(self.theme.lanes, 0.42))

    @cached_property
    def chip(self) -> Die:
        grid = box_of(self.frames)
        place = Box.around(grid.center, grid.width * 0.85, grid.height).moved(grid.width)
        die = refit(Die(FULL_SIZE, self.gpu, self.theme, memory=False), FULL_SIZE, place)
        paint(die.sms, self.theme.tint(self.theme.lanes, 0.2))
        return paint(die, width=6)

    def deal(self) -> Motion:
        """Each block leaves the grid for an SM."""
        theme = self.theme
        colors = self.field.colors[:, :3].copy().reshape(len(self.frames), -1, 3)

        def leave(block: int) -> None:
            colors[block] = np.array(rgb(theme.tint(theme.lanes, 0.14)))
            self.field.paint(colors.reshape(-1, 3))

        trips = (
            InTurn(
                Do(partial(leave, block)),
                Send(
                    rect(box_of(self.frames[block]), theme.lanes), rect(box_of(sm), theme.lanes), absorb=True
                ),
                Do(partial(paint, sm, theme.lanes)),
            )
            for block, sm in zip(self.data.order, (self.chip.sms[n] for n in self.data.homes), strict=True)
        )
        return Stagger(trips, span=0.16)
