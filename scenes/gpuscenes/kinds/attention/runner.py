"""One way of doing attention, at work on a machine of its own."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.attention.board import Board, Tiling, color_of, stretch
from gpuscenes.kinds.attention.machine import Machine
from gpuscenes.kinds.attention.sizes import TiledData
from gpuscenes.kit import (
    Appear,
    Box,
    Do,
    InTurn,
    Morph,
    Motion,
    Replay,
    Schedule,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    box_of,
    paint,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.widgets.matrix import Matrix

TRIPS = 4
"""The scores go out and come back, and so do the proportions."""
_LANES, _CLOSEST_PACKETS, _FARTHEST_PACKETS = 8, 3.4, 12


class Runner(View[TiledData]):
    """The machine fills `box`, and its names stand above it."""

    def __init__(self, stage: Stage[Any], box: Box, *, tiled: bool) -> None:
        super().__init__(stage)
        data, theme = self.data, self.theme
        self.color = theme.lanes if tiled else theme.waste
        self.machine = machine = Machine(box, (3.4, 1.9, 5.6), theme)
        room = machine.chip_room
        self.chip = Die(
            Box.around(room.center, room.width, min(room.height, room.width)), self.gpu, theme, memory=False
        )
        self.board = Board(
            stage, data.inputs, data.standard, machine.memory_room, both=not tiled, named=False
        )
        self.tiling = Tiling(self.board, data.tiled.steps, theme) if tiled else None
        name = self.text.heading("flash_name" if tiled else "standard_name", self.color)
        self.names = VGroup(
            above(name, machine.chip, 8, "left"),
            above(self.text.caption("memory", theme.off_chip), machine.memory, 8, "right"),
        )
        self.stored: VGroup = self.tiling or VGroup(self.board.square, self.board.weights)
        self.cast = VGroup(self.names, machine, self.chip, self.board.rim, self.stored)
        contest = data.contest
        rate = (
            contest.flash_traffic / contest.flash_time
            if tiled
            else contest.standard_traffic / contest.standard_time
        )
        self.share = min(1, float(rate / self.gpu.memory.bandwidth))
        color = theme.link if tiled else color_of("S", theme)
        self.stream = machine.stream(self.share, theme.tint(color, 0.5 if tiled else 0.3))
        self.packets = machine.packets(
            color,
            1 if tiled else _LANES,
            _FARTHEST_PACKETS if tiled else _CLOSEST_PACKETS,
            lambda: box_of(self.stream),
        )
        self.traffic = VGroup(self.stream, self.packets)
        self.patches = self._patches()
        self._bands = [step.rows for step in data.tiled.steps if step.finishes_rows]
        self._results = {
            "S": data.standard.scores,
            "P": data.standard.probabilities,
            "O": data.standard.output,
        }

    def _patches(self) -> Field:
        """A patch of scores within every SM."""
        side = 0.8 * min(min(box.width, box.height) for box in self.chip.sm_boxes)
        places = [Box.around(box.center, side, side) for box in self.chip.sm_boxes]
        paint(self.chip.sms, self.theme.tint(self.theme.lanes, 0.3))
        return Field(subdivide(places, 2, 2, side / 10), color_of("S", self.theme))

    def grow_from(self, other: "Runner") -> Motion:
        """The same machine, in another place and size."""
        parts = map(Morph, other.cast.submobjects[1:], self.cast.submobjects[1:])
        return Together(*parts, Schedule((0, 0.2, Vanish(other.names)), (0.85, 1, Appear(self.names))))

    def carry(self, share: float) -> None:
        """The pipe carries this share of main memory's bandwidth."""
        pipe = box_of(self.machine.pipe)
        height = max(3, (pipe.height - 4) * min(1, share))
        stretch(self.stream, Box.around(pipe.center, pipe.width - 4, height))
        self.packets.lay()

    def empty(self) -> None:
        """Back to the start of the job."""
        for letter in self._results:
            self.board.matrix(letter).show(np.nan)

    @property
    def signs_of_work(self) -> VGroup:
        return VGroup(self.traffic, *([self.patches, *self.tiling.crosses] if self.tiling else []))

    def _on_chip(self, part: Matrix) -> Matrix:
        box = part.box()
        return part.part(box=Box.around(box_of(self.chip).center, 0.6 * box.width, 0.6 * box.height))

    def _read(self, part: Matrix) -> Motion:
        return Send(part, self._on_chip(part), absorb=True)

    def _band(self, letter: str, rows: range) -> Matrix:
        return self.board.matrix(letter).part(rows).show(self._results[letter][rows])

    def _write(self, letter: str, rows: range) -> Motion:
        band, values = self._band(letter, rows), self._results[letter][rows]
        landed = Do(lambda: self.board.matrix(letter).show(values, rows))
        return InTurn(Send(self._on_chip(band), band, absorb=True), landed, shares=(1, 0))

    def trip(self, number: int) -> Motion:
        """A square crosses the pipe, a band of rows at a time. The last trip leaves the output."""
        letter, back = "SP"[number // 2], number % 2
        bands = [
            self._read(self._band(letter, rows)) if back else self._write(letter, rows)
            for rows in self._bands
        ]
        if number == TRIPS - 1:
            bands = [
                InTurn(band, self._write("O", rows), shares=(3, 2))
                for band, rows in zip(bands, self._bands, strict=True)
            ]
        return Stagger(bands, span=0.5)

    def softmax(self) -> Motion:
        return InTurn(self.trip(1), self.trip(2))

    def _sweep(self, tiling: Tiling) -> Motion:
        """Each piece of a thin matrix crosses once, and the patches come and go inside the SMs."""
        board = self.board
        pieces = (
            piece
            for rows in self._bands
            for piece in (board.q.part(rows), board.k.part(None, rows), board.v.part(rows))
        )
        return Schedule(
            (0, 0.5, Stagger(map(self._read, pieces), span=0.35)),
            (0.1, 0.2, Appear(self.patches)),
            (0.1, 1, self.compute()),
            (0.15, 0.9, InTurn(*map(Appear, tiling.crosses))),
            (0.3, 1, InTurn(*(self._write("O", rows) for rows in self._bands))),
        )

    def compute(self) -> Motion:
        """Patch follows patch in every SM."""
        square = self.board.square
        colors = [
            square.part(step.rows, step.columns).show(step.scores).field.colors
            for step in self.data.tiled.steps
        ]
        return Replay(
            len(colors), lambda n: self.patches.paint(np.resize(colors[n], (self.patches.count, 4)))
        )

    def work(self, trips: Sequence[float] = (1,) * TRIPS) -> Motion:
        """The whole job. `trips` are the shares of the time that standard attention's trips take."""
        job = self._sweep(self.tiling) if self.tiling else InTurn(*map(self.trip, range(TRIPS)), shares=trips)
        return Together(job, self.packets.flow(), Schedule((0, 0.05, Appear(self.traffic))))

    def keep_working(self) -> Motion:
        again = self.compute() if self.tiling else self.softmax()
        return Together(again, self.packets.flow(), Schedule((0, 0.1, Appear(self.signs_of_work))))

    def stop(self) -> Motion:
        return Vanish(self.traffic, self.patches)
