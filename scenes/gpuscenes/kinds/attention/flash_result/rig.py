"""The machine with its blocks drawn large, doing the example one way or the other."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.die import Die
from gpuscenes.diagrams.packets import Packets
from gpuscenes.geometry import Array
from gpuscenes.kinds.attention.board import Board, Tiling, hollow, stretch
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.machine import Machine
from gpuscenes.kinds.attention.runner import TRIPS
from gpuscenes.kit import (
    NEAR,
    Appear,
    Box,
    Do,
    InTurn,
    Motion,
    Point,
    Process,
    Schedule,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    box_of,
    ease,
    paint,
    panel,
    rect,
)
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.widgets.matrix import Matrix

_HEADING, _BLOCKS_WIDTH, _CACHE_WIDTH = 58, 490, 116


class Rig(VGroup):
    """What both ways share: a block on the chip for each band of rows, the pipe, and the matrices."""

    def __init__(self, stage: Stage[ResultData], box: Box) -> None:
        data, theme = stage.data, stage.theme
        self.machine = Machine(box, (7, 1.9, 8.7), theme)
        chip, memory = box_of(self.machine.chip), box_of(self.machine.memory)
        self.bands = [step.rows for step in data.tiled.steps if step.finishes_rows]
        self.room = Box(chip.left + 18, chip.top + _HEADING, chip.width - 36, chip.height - _HEADING - 12)
        self.places = Box(self.room.left, self.room.top, _BLOCKS_WIDTH, self.room.height).rows(
            len(self.bands), 5
        )
        self.board = Board(
            stage, data.inputs, data.standard, self.machine.memory_room, both=True, named=False
        )
        self.heading_at = chip.at(0, 0, 20, _HEADING / 2 + 2)
        self.memory_name = stage.text.name("memory", theme.off_chip).at(
            memory.at(1, 0, -20, _HEADING / 2 + 2), "right"
        )
        super().__init__(self.machine, self.board.rim, self.memory_name)


class Shuttle(View[ResultData]):
    """Standard attention: the squares cross the pipe, a band of rows at a time."""

    def __init__(self, stage: Stage[ResultData], rig: Rig) -> None:
        super().__init__(stage)
        theme, trace, self._rig = self.theme, self.data.standard, rig
        self.name = self.text.heading("standard_name", theme.waste).at(rig.heading_at, "left")
        self.die = Die(rig.room.inset(0, 6), self.gpu, theme, memory=False)
        paint(self.die.sms, theme.tint(theme.lanes, 0.3))
        self.squares = VGroup(rig.board.square, rig.board.weights)
        self._values = {"S": trace.scores, "P": trace.probabilities, "O": trace.output}
        self._stream = rig.machine.stream(1, theme.tint(theme.on_chip, 0.3))
        self._packets = rig.machine.packets(theme.on_chip, 8, 3.4, lambda: box_of(self._stream))
        self.traffic = VGroup(self._stream, self._packets)
        self.empty()

    def empty(self) -> None:
        for letter in self._values:
            self._rig.board.matrix(letter).show(np.nan)

    def carry(self, share: float) -> None:
        """The pipe carries this share of main memory's bandwidth."""
        pipe = box_of(self._rig.machine.pipe)
        stretch(self._stream, Box.around(pipe.center, pipe.width - 4, (pipe.height - 4) * min(1, share)))
        self._packets.lay()

    def band(self, letter: str, index: int, box: Box | None = None) -> Matrix:
        rows = self._rig.bands[index]
        return self._rig.board.matrix(letter).part(rows, box=box).show(self._values[letter][rows])

    def _on_chip(self, letter: str, index: int) -> Matrix:
        stored, room = self._rig.board.matrix(letter).box(self._rig.bands[index]), self._rig.room
        down = (index + 1) / (len(self._rig.bands) + 1)
        return self.band(
            letter, index, Box.around(room.at(0.5, down), 1.3 * stored.width, 1.3 * stored.height)
        )

    def _write(self, letter: str, index: int) -> Motion:
        made, rows = self._on_chip(letter, index), self._rig.bands[index]
        return Schedule(
            (0, 0.25, Appear(made)),
            (0.25, 1, Send(made, self.band(letter, index), absorb=True)),
            (0.3, 0.4, Vanish(made)),
            (1, 1, Do(lambda: self._rig.board.matrix(letter).show(self._values[letter][rows], rows))),
        )

    def _read(self, letter: str, index: int) -> Motion:
        held = self._on_chip(letter, index)
        return InTurn(Send(self.band(letter, index), held), Vanish(held), shares=(3, 1))

    def trip(self, number: int) -> Motion:
        """A square goes out or comes back. The last trip leaves the output."""
        letter, cross = "SP"[number // 2], self._read if number % 2 else self._write
        bands = [cross(letter, index) for index in range(len(self._rig.bands))]
        if number == TRIPS - 1:
            bands = [InTurn(band, self._write("O", index)) for index, band in enumerate(bands)]
        return Stagger(bands, span=0.5)

    def flow(self) -> Motion:
        return Together(self._packets.flow(), Schedule((0, 0.05, Appear(self.traffic))))

    def softmax(self) -> Motion:
        return Together(InTurn(self.trip(1), self.trip(2)), self.flow())

    def work(self, shares: Sequence[float], loads: Sequence[float]) -> Motion:
        """The whole job. Each trip has its share of the time, and its load on the pipe."""
        trips = (
            Together(self.trip(number), Process(lambda _, load=load: self.carry(load)))  # type: ignore[misc]
            for number, load in enumerate(loads)
        )
        return Together(InTurn(*trips, shares=shares), self.flow())


class Sweeper(View[ResultData]):
    """FlashAttention: each block keeps its queries, and makes and drops one patch of scores after another."""

    def __init__(self, stage: Stage[ResultData], rig: Rig, *, cached: bool) -> None:
        super().__init__(stage)
        theme, board, self._rig, self._cached = self.theme, rig.board, rig, cached
        self.name = self.text.heading("flash_name", theme.lanes).at(rig.heading_at, "left")
        self.blocks = VGroup(*(rect(each, theme.tint(theme.lanes, 0.2), radius=5) for each in rig.places))
        self.tiling = Tiling(board, self.data.tiled.steps, theme)
        self.gap = hollow(board.weights.box(), theme.idle)
        side = min(0.88 * rig.places[0].height, 80)
        self._slots = [
            {
                letter: self._piece(letter, 0, Box.around(cell.center, side, side)).show(np.nan)
                for letter, cell in zip("QKSVO", place.inset(6, 0).columns(5), strict=True)
            }
            for place in rig.places
        ]
        self.tiles = VGroup(*(slot for slots in self._slots for slot in slots.values()))
        self._cache = Box(rig.room.right - _CACHE_WIDTH, rig.room.top, _CACHE_WIDTH, rig.room.height)
        self._copies = {
            letter: self._piece(letter, 0, Box.around(half.center, side, side)).show(np.nan)
            for letter, half in zip("KV", self._cache.inset(0, NEAR).rows(2), strict=True)
        }
        self.cache = VGroup(panel(self._cache, theme, theme.on_chip), *self._copies.values())
        self.cache_name = self.text.heading("l2_short", theme.on_chip).at(
            (self._cache.center[0], rig.heading_at[1])
        )
        self._merged = float(cached)
        self._lines = layer(Shape(np.empty((0, 2)), stroke=theme.tint(theme.link, 0.6), width=6), BEHIND)
        self._packets = layer(Packets(self._routes, theme.link, 9, 5), BEHIND)
        self.reads = VGroup(self._lines, self._packets)
        self._lay()

    def _routes(self) -> list[list[Point]]:
        """A line from main memory to each block. Beyond the cache, they close up into one."""
        pipe, places = box_of(self._rig.machine.pipe), self._rig.places
        routes = []
        for index, (place, lane) in enumerate(zip(places, pipe.rows(len(places)), strict=True)):
            y = lane.center[1] + (pipe.center[1] - lane.center[1]) * self._merged
            far = [] if index and self._merged == 1 else [(pipe.right, y)]
            routes.append([*far, (self._cache.left, y), place.at(1, 0.5)])
        return routes

    def _lay(self) -> None:
        self._lines.set_curves(np.concatenate([line_curves(route) for route in self._routes()]))
        self._packets.lay()

    def merge(self) -> Motion:
        self._cached = True

        def show(amount: float) -> None:
            self._merged = amount
            self._lay()

        return Process(show, ease)

    def _piece(self, letter: str, index: int, box: Box | None = None) -> Matrix:
        band, matrix = self._rig.bands[index], self._rig.board.matrix(letter)
        return matrix.part(None if letter == "K" else band, band if letter in "KS" else None, box=box)

    @staticmethod
    def _hold(slot: Matrix, values: Array) -> Motion:
        return Do(lambda: slot.show(_padded(slot, values)))

    def _deliver(self, source: Matrix, values: Array, slots: Sequence[Matrix]) -> Motion:
        flights = (Send(source.part().show(_padded(source, values)), slot, absorb=True) for slot in slots)
        return Schedule((0, 1, Together(*flights)), *((1, 1, self._hold(slot, values)) for slot in slots))

    def _fetch(self, letter: str, index: int) -> Motion:
        """Every block wants this piece of the keys or values."""
        piece, slots = self._piece(letter, index), [each[letter] for each in self._slots]
        if not self._cached:
            return self._deliver(piece, piece.values, slots)
        copy = self._copies[letter]
        return InTurn(self._deliver(piece, piece.values, [copy]), self._deliver(copy, piece.values, slots))

    def _round(self, index: int) -> Motion:
        columns, trace = self._rig.bands[index], self.data.standard
        steps = [(n, step) for n, step in enumerate(self.data.tiled.steps) if step.columns == columns]
        seen = slice(columns.stop)
        made, used = [], []
        for slots, (_, step) in zip(self._slots, steps, strict=True):
            so_far = trace.probabilities[step.rows][:, seen] @ self.data.inputs.v[seen]
            patch = slots["S"].part().show(_padded(slots["S"], step.scores))
            keys = slots["K"].part().show(_padded(slots["K"], self.data.inputs.k[columns].T))
            made.append(
                InTurn(Send(keys, patch, absorb=True), self._hold(slots["S"], step.scores), shares=(1, 0))
            )
            used.append(
                InTurn(Send(patch, slots["O"], absorb=True), self._hold(slots["O"], so_far), shares=(1, 0))
            )
        return Schedule(
            (0, 0.4, Together(self._fetch("K", index), self._fetch("V", index))),
            (0, 0, Do(lambda: [slots["S"].show(np.nan) for slots in self._slots])),
            (0.4, 0.55, Together(*made)),
            (0.8, 1, Together(*used, Appear([self.tiling.crosses[n] for n, _ in steps]))),
        )

    def sweep(self) -> Motion:
        return InTurn(*map(self._round, range(len(self._rig.bands))))

    def flow(self) -> Motion:
        return Together(self._packets.flow(), Schedule((0, 0.05, Appear(self.reads))))

    def empty(self) -> None:
        for matrix in (self._rig.board.o, *self.tiles, *self._copies.values()):
            matrix.show(np.nan)

    def work(self) -> Motion:
        """The whole job: the queries come in, the keys and values go by, and the output goes out."""
        board, output, loads, stores = self._rig.board, self.data.tiled.output, [], []
        for index, (rows, slots) in enumerate(zip(self._rig.bands, self._slots, strict=True)):
            queries = self._piece("Q", index)
            loads.append(self._deliver(queries, queries.values, [slots["Q"]]))
            done = slots["O"].part().show(_padded(slots["O"], output[rows]))
            stores.append(Send(done, self._piece("O", index).show(output[rows]), absorb=True))
        return InTurn(
            Together(*loads),
            self.sweep(),
            Together(*stores),
            Do(lambda: board.o.show(output)),
            shares=(1, 8, 1, 0),
        )


def _padded(slot: Matrix, values: Array) -> Array:
    """A ragged tile leaves part of its slot empty."""
    padded = np.full(slot.values.shape, np.nan)
    padded[: values.shape[0], : values.shape[1]] = values
    return padded
