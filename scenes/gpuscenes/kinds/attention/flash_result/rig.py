"""The machine that both ways run on, and standard attention's trips across it."""

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Array
from gpuscenes.kinds.attention.board import Board, color_of, stretch
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.flash_result.trips import trip_loads
from gpuscenes.kinds.attention.machine import Machine
from gpuscenes.kinds.attention.runner import TRIPS
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    below,
    box_of,
    paint,
)
from gpuscenes.widgets.matrix import Matrix

_HEADING, _NAMES = 80, 56


class Rig(View[ResultData]):
    """The chip, the pipe and main memory. `room` is inside the chip, and `bands` are the blocks' rows."""

    def __init__(self, stage: Stage[ResultData]) -> None:
        super().__init__(stage)
        self._stage = stage
        self.machine = Machine(CONTENT.inset(0, NEAR), (6.2, 2.1, 9.3), self.theme, ("", self.word("memory")))
        chip = box_of(self.machine.chip)
        self.bands = [step.rows for step in self.data.tiled.steps if step.finishes_rows]
        self.room = Box(chip.left, chip.top + _HEADING, chip.width, chip.height - _HEADING).inset(28, NEAR)
        self.heading_at = chip.at(0, 0, 28, _HEADING / 2)

    def board(self, *, both: bool) -> Board:
        data, room = self.data, self.machine.memory_room.inset(0, _NAMES + TIGHT)
        return Board(self._stage, data.inputs, data.standard, room, both=both, named=False)

    def name(self, key: str, letter: str) -> Label:
        return Label(self.word(key), color_of(letter, self.theme), 36, "bold")

    def letters(self, board: Board) -> dict[str, Label]:
        """The thin matrices' names."""
        return {
            letter: (above if letter == "K" else below)(
                self.name(letter.lower(), letter), board.matrix(letter), TIGHT
            )
            for letter in "QKVO"
        }

    def places(self, width: float) -> list[Box]:
        """A block for each band of rows, with room under them all for the names of what they hold."""
        room, count = self.room, len(self.bands)
        return Box(room.left, room.top, width, room.height - _NAMES + TIGHT).rows(count, 64 / count)

    def piece(self, board: Board, letter: str, index: int, box: Box | None = None) -> Matrix:
        band = self.bands[index]
        return board.matrix(letter).part(
            None if letter == "K" else band, band if letter in "KS" else None, box=box
        )

    def slots(self, board: Board, letters: str, place: Box) -> dict[str, Matrix]:
        """An empty tile for each letter, side by side in a block."""
        side = 0.84 * min(place.height, place.width / len(letters))
        return {
            letter: self.piece(board, letter, 0, Box.around(cell.center, side, side)).show(np.nan)
            for letter, cell in zip(letters, place.columns(len(letters)), strict=True)
        }


def holding(slot: Matrix, values: Array) -> Matrix:
    """A copy of a slot with these values. A ragged tile leaves part of it empty."""
    return slot.part().show(np.nan).show(values, range(values.shape[0]), range(values.shape[1]))


def hold(slot: Matrix, values: Array) -> Motion:
    return Do(lambda: slot.show(holding(slot, values).values))


def deliver(source: Matrix, values: Array, slots: list[Matrix]) -> Motion:
    flights = (Send(holding(source, values), slot, absorb=True) for slot in slots)
    return Schedule((0, 1, Together(*flights)), *((1, 1, hold(slot, values)) for slot in slots))


class Shuttle(View[ResultData]):
    """Standard attention: the squares cross the pipe, a band of rows at a time."""

    def __init__(self, stage: Stage[ResultData], rig: Rig) -> None:
        super().__init__(stage)
        theme, trace, self._rig = self.theme, self.data.standard, rig
        self.board = board = rig.board(both=True)
        self.name = self.text.heading("standard_name", theme.waste).at(rig.heading_at, "left")
        width = rig.room.width
        self.die = Die(Box.around(rig.room.center, width, 0.7 * width), self.gpu, theme, memory=False)
        paint(self.die.sms, theme.tint(theme.lanes, 0.3))
        self.letters = rig.letters(board)
        self.squares = VGroup(
            board.square,
            board.weights,
            below(rig.name("scores_kernel", "S"), board.square, TIGHT),
            below(rig.name("proportions", "P"), board.weights, TIGHT),
        )
        self._values = {"S": trace.scores, "P": trace.probabilities, "O": trace.output}
        self._stream = rig.machine.stream(1, theme.tint(theme.on_chip, 0.3))
        self._packets = rig.machine.packets(theme.on_chip, 8, 3.4, lambda: box_of(self._stream))
        self.traffic = VGroup(self._stream, self._packets)
        self.moved = self.data.contest.standard_traffic * 0
        self.empty()

    def empty(self) -> None:
        for letter in self._values:
            self.board.matrix(letter).show(np.nan)

    def carry(self, share: float) -> None:
        """The pipe carries this share of main memory's bandwidth."""
        pipe = box_of(self._rig.machine.pipe)
        stretch(self._stream, Box.around(pipe.center, pipe.width - 4, (pipe.height - 4) * min(1, share)))
        self._packets.lay()

    def band(self, letter: str, index: int, box: Box | None = None) -> Matrix:
        rows = self._rig.bands[index]
        return self.board.matrix(letter).part(rows, box=box).show(self._values[letter][rows])

    def _on_chip(self, letter: str, index: int) -> Matrix:
        stored, room = self.board.matrix(letter).box(self._rig.bands[index]), self._rig.room
        down = (index + 1) / (len(self._rig.bands) + 1)
        return self.band(
            letter, index, Box.around(room.at(0.5, down), 1.5 * stored.width, 1.5 * stored.height)
        )

    def _write(self, letter: str, index: int) -> Motion:
        made, rows = self._on_chip(letter, index), self._rig.bands[index]
        return Schedule(
            (0, 0.25, Appear(made)),
            (0.25, 1, Send(made, self.band(letter, index), absorb=True)),
            (0.3, 0.4, Vanish(made)),
            (1, 1, Do(lambda: self.board.matrix(letter).show(self._values[letter][rows], rows))),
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

    def arrive(self) -> Motion:
        return Appear(
            self._rig, self.die, self.name, self.board.rim, list(self.letters.values()), self.squares
        )

    def work(self) -> Motion:
        """The whole job. Each trip is named, and its bytes are counted."""
        total, loads = self.data.contest.standard_traffic, trip_loads(self.data, self.gpu, 0)

        def show(progress: float) -> None:
            self.moved = total * progress
            self.carry(loads[min(TRIPS - 1, int(progress * TRIPS))])

        over_pipe = box_of(self._rig.machine.pipe).at(0.5, 0, dy=-40)
        names = [
            Label(self.word(key), self.theme.on_chip, 56, "bold").at(over_pipe) for key in ("out", "back") * 2
        ]
        return Together(
            InTurn(*map(self.trip, range(TRIPS))),
            InTurn(*(InTurn(Appear(name), Motion(), Vanish(name), shares=(1, 6, 1)) for name in names)),
            Process(show),
            self._packets.flow(),
            Schedule((0, 0.05, Appear(self.traffic))),
        )
