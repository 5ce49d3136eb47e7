"""FlashAttention's blocks on the chip: what they make, and what they all read."""

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.packets import Packets
from gpuscenes.kinds.attention.board import Tiling, stretch
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.flash_result.rig import Rig, Shuttle, deliver, hold, holding
from gpuscenes.kit import (
    NEAR,
    TIGHT,
    Appear,
    Become,
    Box,
    Dim,
    Do,
    InTurn,
    Label,
    Morph,
    Motion,
    Point,
    Process,
    Schedule,
    Send,
    Stage,
    Together,
    Vanish,
    View,
    above,
    below,
    box_of,
    ease,
    panel,
    rect,
)
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, line_curves

_READER_WIDTH, _CACHE_WIDTH, _CACHE_HEIGHT = 260, 150, 300


def _shells(rig: Rig, places: list[Box]) -> VGroup:
    return VGroup(*(rect(each, rig.theme.tint(rig.theme.lanes, 0.2), radius=8) for each in places))


def _column_names(rig: Rig, last: Box, keys: dict[str, str]) -> list[Label]:
    cells = zip(keys.items(), last.columns(len(keys)), strict=True)
    return [rig.name(key, letter).at(cell.at(0.5, 1, dy=32)) for (letter, key), cell in cells]


class Sweeper(View[ResultData]):
    """Each block keeps its queries, and makes and drops one patch of scores after another."""

    def __init__(self, stage: Stage[ResultData], rig: Rig) -> None:
        super().__init__(stage)
        theme, self._rig = self.theme, rig
        self.board = board = rig.board(both=False)
        board.o.show(np.nan)
        places = rig.places(rig.room.width)
        self.name = self.text.heading("flash_name", theme.lanes).at(rig.heading_at, "left")
        self.letters = rig.letters(board)
        self.blocks = _shells(rig, places)
        self.tiling = Tiling(board, self.data.tiled.steps, theme)
        self.absent = below(self.text.name("never_stored", theme.secondary), board.square, TIGHT)
        self._slots = [rig.slots(board, "QSO", place) for place in places]
        self.tiles = VGroup(*(slot for slots in self._slots for slot in slots.values()))
        self.tile_names = _column_names(rig, places[-1], {"Q": "q", "S": "scores_kernel", "O": "o"})

    def replace(self, old: Shuttle) -> Motion:
        """The squares leave memory, the thin matrices close up, and the chip opens into blocks."""
        thin = (Become(old.board.matrix(letter), self.board.matrix(letter)) for letter in "QKVO")
        letters = (Morph(old.letters[letter], self.letters[letter]) for letter in "QKVO")
        return InTurn(
            Vanish(old.squares, old.traffic, old.name),
            Together(Become(old.die, self.blocks), *thin, *letters),
            Appear(self.name, self.tiling, self.absent, self.tiles, self.tile_names),
            shares=(2, 3, 1),
        )

    def _round(self, index: int) -> Motion:
        """A piece of the keys becomes a patch in every block, and the values blend it into the output."""
        columns, trace = self._rig.bands[index], self.data.standard
        steps = [(n, step) for n, step in enumerate(self.data.tiled.steps) if step.columns == columns]
        keys, values = (self._rig.piece(self.board, letter, index) for letter in "KV")
        seen = slice(columns.stop)
        moves: list[tuple[float, float, Motion]] = []
        for slots, (n, step) in zip(self._slots, steps, strict=True):
            so_far = trace.probabilities[step.rows][:, seen] @ self.data.inputs.v[seen]
            moves += [
                (0, 0, hold(slots["S"], np.full_like(step.scores, np.nan))),
                (0, 0.35, Send(keys, slots["S"], absorb=True)),
                (0.35, 0.35, hold(slots["S"], step.scores)),
                (0.5, 0.9, Send(values, slots["O"], absorb=True)),
                (0.65, 0.9, Send(holding(slots["S"], step.scores), slots["O"], absorb=True)),
                (0.9, 0.9, hold(slots["O"], so_far)),
                (0.85, 1, Appear(self.tiling.crosses[n])),
            ]
        return Schedule(*moves)

    def work(self) -> Motion:
        """The whole job: the queries come in, the keys and values go by, and the output goes out."""
        rig, board, output, loads, stores = self._rig, self.board, self.data.tiled.output, [], []
        for index, (rows, slots) in enumerate(zip(rig.bands, self._slots, strict=True)):
            queries, stored = rig.piece(board, "Q", index), rig.piece(board, "O", index).show(output[rows])
            loads.append(deliver(queries, queries.values, [slots["Q"]]))
            stores.append(Send(holding(slots["O"], output[rows]), stored, absorb=True))
        return InTurn(
            Together(*loads),
            InTurn(*map(self._round, range(len(rig.bands)))),
            Together(*stores),
            Do(lambda: board.o.show(output)),
            shares=(1, 8, 1, 0),
        )


class Sharing(View[ResultData]):
    """The same blocks, showing only the keys and values that all of them read."""

    def __init__(self, stage: Stage[ResultData], rig: Rig, sweeper: Sweeper) -> None:
        super().__init__(stage)
        theme, board, self._rig, self._sweeper = self.theme, sweeper.board, rig, sweeper
        self._places, self._pipe = rig.places(_READER_WIDTH), box_of(rig.machine.pipe)
        self.blocks = _shells(rig, self._places)
        self._slots = [rig.slots(board, "KV", place) for place in self._places]
        self.tiles = VGroup(*(slot for slots in self._slots for slot in slots.values()))
        self.tile_names = _column_names(rig, self._places[-1], {"K": "k", "V": "v"})
        middle = rig.room.right - _CACHE_WIDTH / 2, self._pipe.center[1]
        self._cache = Box.around(middle, _CACHE_WIDTH, _CACHE_HEIGHT)
        self._copies = {
            letter: rig.slots(board, letter, half)[letter]
            for letter, half in zip("KV", self._cache.inset(TIGHT, NEAR).rows(2), strict=True)
        }
        self.cache = VGroup(
            panel(self._cache, theme, theme.on_chip),
            *self._copies.values(),
            above(rig.name("l2", "S"), self._cache, TIGHT),
        )
        self.marks = {
            letter: rect(rig.piece(board, letter, 0).box(), stroke=theme.text, width=5, radius=0)
            for letter in "KV"
        }
        self._merged, self._cached = 0.0, False
        self._lines = layer(Shape(np.empty((0, 2)), stroke=theme.tint(theme.link, 0.6), width=6), BEHIND)
        self._packets = layer(Packets(self._routes, theme.link, 9, 5), BEHIND)
        self.reads = VGroup(self._lines, self._packets)
        self.asked = self.data.asked_for * 0
        self._lay()

    def arrive(self) -> Motion:
        sweeper = self._sweeper
        board, letters = sweeper.board, sweeper.letters
        stored = board.rim, sweeper.tiling, letters["K"], letters["V"], letters["Q"], letters["O"]
        return InTurn(
            Appear(self._rig, sweeper.name, stored, self.blocks, self.tiles, self.tile_names),
            Together(
                Dim(board.q, board.o, sweeper.tiling, letters["Q"], letters["O"]),
                Appear(list(self.marks.values())),
            ),
        )

    def _routes(self) -> list[list[Point]]:
        """A line from main memory to each block. Beyond the cache, they close up into one."""
        pipe, routes = self._pipe, []
        for index, (place, lane) in enumerate(zip(self._places, pipe.rows(len(self._places)), strict=True)):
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

        return InTurn(Process(show, ease), Appear(self.cache), shares=(2, 1))

    def _fetch(self, letter: str, index: int) -> Motion:
        """Every block wants this piece of the keys or values."""
        piece = self._rig.piece(self._sweeper.board, letter, index)
        slots, copy = [each[letter] for each in self._slots], self._copies[letter]
        legs = [(piece, [copy]), (copy, slots)] if self._cached else [(piece, slots)]
        return Schedule(
            (0, 0, Do(lambda: stretch(self.marks[letter], piece.box()))),
            (0.05, 0.85, InTurn(*(deliver(source, piece.values, ends) for source, ends in legs))),
        )

    def sweep(self) -> Motion:
        pieces = range(len(self._rig.bands))
        return InTurn(*(Together(self._fetch("K", index), self._fetch("V", index)) for index in pieces))

    def count(self) -> Motion:
        total = self.data.asked_for

        def show(progress: float) -> None:
            self.asked = total * min(1, progress / 0.9)

        return Process(show)

    def flow(self) -> Motion:
        return Together(self._packets.flow(), Schedule((0, 0.05, Appear(self.reads))))
