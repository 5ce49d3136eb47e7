"""A block's warps on the partitions of an SM, and one warp whose threads part ways."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from gpuscenes.diagrams.block import Block
from gpuscenes.diagrams.sm import Sm, names
from gpuscenes.diagrams.warp import State, Warp
from gpuscenes.kinds.threads.warp.data import WarpData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Glide,
    InTurn,
    Label,
    Motion,
    Recolor,
    Replay,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    box_of,
    left_of,
    paint,
    rect,
)
from gpuscenes.parts.paint import set_veil
from gpuscenes.parts.shapes import Shape, rect_curves
from gpuscenes.theme import rgb

_, _BLOCK, _SM = CONTENT.inset(0, APART).columns((1, 4.4, 10), gap=APART * 0.8)
_LOOKS: dict[str, State] = {"issued": "working", "ready": "done", "stalled": "stalled"}


class Seating(View[WarpData]):
    def __init__(self, stage: Stage[WarpData]) -> None:
        super().__init__(stage)
        theme, homes = self.theme, self.data.homes
        self.sm = sm = Sm(_SM, self.gpu, theme)
        self.team = Block(
            _BLOCK.inset(0, NEAR), self.data.parameters.block_size, int(self.gpu.warp_size), theme, gap=NEAR
        )
        self.names = [
            left_of(self.text.caption("warp", number=n), warp.box, NEAR + 4)
            for n, warp in enumerate(self.team.warps)
        ]
        parts = (sm.schedulers, "scheduler"), (sm.registers, "registers"), (sm.lane_units, "lanes")
        self.words = [names(units, self.word(key)) for units, key in parts]
        self._seats = [(sm.partitions[home], homes[:n].count(home)) for n, home in enumerate(homes)]
        self.fill(0)
        paint(sm.lanes, theme.edge)
        set_veil([sm.tensors, sm.shared], 0.3)

    @cached_property
    def slots(self) -> list[Shape]:
        return [
            rect(Box(*home.warps.cells[seat]), self.theme.control, radius=2) for home, seat in self._seats
        ]

    def seat(self, warp: int) -> Motion:
        trip = Send(rect(self.team.warps[warp].box, self.theme.lanes), self.slots[warp])
        return InTurn(trip, Recolor(self._seats[warp][0].lanes, self.theme.lanes), shares=(4, 1))

    def claim_registers(self) -> Motion:
        places = (home.registers.room.columns(home.warps.count, 3)[seat] for home, seat in self._seats)
        return Stagger(
            map(Send, self.slots, (rect(place, self.theme.on_chip, radius=2) for place in places)), span=0.3
        )

    @cached_property
    def progress(self) -> list[Shape]:
        return [rect(replace(warp.box, width=0), self.theme.control) for warp in self.team.warps]

    def run(self, cycles: range) -> Motion:
        return Replay(len(cycles), lambda step: self._show(cycles[step]))

    def _show(self, cycle: int) -> None:
        theme, cycles = self.theme, self.data.cycles
        most = max(history.count("issued") for history in zip(*cycles, strict=True))
        colors = {"issued": theme.lanes, "ready": theme.control, "stalled": theme.waste}
        paint(self.sm.lanes, theme.edge)
        for number, (state, warp) in enumerate(zip(cycles[cycle], self.team.warps, strict=True)):
            warp.show(_LOOKS[state])
            paint(self.slots[number], colors[state])
            if state == "issued":
                paint(self._seats[number][0].lanes, theme.lanes)
            done = sum(states[number] == "issued" for states in cycles[: cycle + 1])
            self.progress[number].set_curves(
                rect_curves(Box(warp.box.left, warp.box.bottom + 4, warp.box.width * done / most, 7), 3)
            )

    def fill(self, share: float) -> None:
        """Other blocks hold this share of the slots and the registers."""
        for partition in self.sm.partitions:
            for field, color in (
                (partition.warps, self.theme.control),
                (partition.register_cells, self.theme.on_chip),
            ):
                taken = field.cells[:, :1] + 1 < box_of(field).at(share, 0)[0]
                field.paint(
                    np.where(taken, rgb(self.theme.tint(color, 0.6)), rgb(self.theme.tint(color, 0.22)))
                )


class Fork(View[WarpData]):
    def __init__(self, stage: Stage[WarpData]) -> None:
        super().__init__(stage)
        self._ways = CONTENT.columns((1, 4))[1].inset(0, NEAR).rows(3, NEAR)
        self.threads = Warp(self._ways[1], len(self.data.lists.a), self.theme, "working")
        self.digits = self.threads.write(self.data.lists.a, self.theme.background, 32)

    def split(self) -> Motion:
        upper, middle, lower = self._ways
        ways = [
            left_of(Label(self.word(key), self.theme.text, 32, "mono", max_width=320), way)
            for key, way in (("one_way", upper), ("other_way", lower))
        ]
        rise, threads = (
            middle.top - upper.top,
            zip(self.threads.cells, self.digits, self.data.lists.a, strict=True),
        )
        moves = (
            Glide([cell, digit], by=(0, -rise if value > self.data.threshold else rise))
            for cell, digit, value in threads
        )
        return Together(*moves, Appear(ways))
