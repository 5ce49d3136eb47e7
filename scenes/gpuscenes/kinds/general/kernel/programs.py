"""The small launch's programs, all together."""

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from manim import VGroup

from gpumodel.traces.events import Access
from gpuscenes.fonts import text_width
from gpuscenes.kinds.general.kernel.cells import struck
from gpuscenes.kinds.general.kernel.data import KernelData, Visits
from gpuscenes.kinds.general.kernel.memory import Memory
from gpuscenes.kinds.general.kernel.moments import Contents, written
from gpuscenes.kinds.general.kernel.scenery import Piece, Scenery
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Dim,
    InTurn,
    Label,
    Motion,
    Recolor,
    Schedule,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    View,
    above,
    around,
    left_of,
    rect,
)
from gpuscenes.parts.label import FIGURE, SMALLEST
from gpuscenes.theme import Theme

GRID_ROOM, ARRAYS_ROOM = CONTENT.inset(0, 10).columns((1, 2.8), APART)
_MOST_ROUNDS, _MOST_FLIGHTS, _MOST_ROWS, _MOST_PATCHES, _MOST_DEALS, _MOST_IDS = 8, 64, 32, 256, 64, 24


def token(box: Box, program: tuple[int, ...], theme: Theme, strength: float) -> VGroup:
    """A program's square, with its id where that fits."""
    text = ",".join(map(str, program))
    square = rect(
        box,
        theme.tint(theme.lanes, strength),
        theme.tint(theme.lanes, 2.5 * strength),
        radius=min(10, box.height / 5),
    )
    margin = min(14, box.width / 6)
    size = min(
        FIGURE, box.height * 0.62, (box.width - margin) / text_width("0" * max(2, len(text)), 1, "bold")
    )
    return VGroup(
        square, *([Label(text, theme.text, size, "bold").inside(square)] if size >= SMALLEST else [])
    )


def _places(grid: tuple[int, ...], visits: Sequence[Visits]) -> list[Box]:
    """Axis 0 runs down a grid of several axes. A single axis wraps."""
    count, room = len(visits), GRID_ROOM.inset(0, APART).moved(0, NEAR)
    rows = min(count, grid[0])
    if rows in (1, count) or max(rows, count / rows) > _MOST_ROWS:
        columns = 1 if count <= 4 else math.ceil(math.sqrt(count))
        spots = [divmod(number, columns) for number in range(count)]
    else:
        spots = [divmod(number, rows)[::-1] for number in range(count)]
    down, across = (max(spot[axis] for spot in spots) + 1 for axis in (0, 1))
    if len(grid) == 3 and across > 4 and count <= _MOST_ROWS:  # Planes stack, so that three ids have room.
        spots = [(each.id[2] * grid[0] + each.id[0], each.id[1]) for each in visits]
        down, across = grid[0] * grid[2], grid[1]
    side = min(160, room.width / across, room.height / down)
    cells = Box.around(room.center, side * across, side * down).grid(down, across, side / 9)
    return [cells[row * across + column] for row, column in spots]


def shares_of(memory: Memory, programs: Sequence[Visits]) -> list[list[Box]]:
    """Each program's part of the array that they divide most cleanly, an output if possible."""

    def divided(array: str) -> list[list[Box]]:
        taken: list[Box] = []
        shares = []
        for visits in programs:
            start = len(taken)
            for access in visits.accesses:
                box = memory.region(access) if access.array == array else None
                if box is not None and len(taken) < _MOST_PATCHES and not any(map(box.overlaps, taken)):
                    taken.append(box)
            shares.append(taken[start:])
        return shares

    accesses = sorted((a for each in programs for a in each.accesses), key=lambda a: a.kind == "load")
    choices = map(divided, dict.fromkeys(each.array for each in accesses))
    # A program that writes nothing has no share of any output, and that is no reason to prefer an input.
    enough = sum(any(a.kind != "load" and a.box for a in each.accesses) for each in programs) or len(programs)
    return max(
        choices, key=lambda shares: min(enough, sum(map(bool, shares))), default=[[] for _ in programs]
    )


class Programs(View[KernelData]):
    def __init__(self, stage: Stage[KernelData], scenery: Scenery, data: KernelData, memory: Memory) -> None:
        super().__init__(stage)
        self._visits, self._memory = data.visits(), memory
        self._boxes = boxes = _places(data.shown_grid(), self._visits)
        self._in_flight, self._ids = data.parameters.in_flight, list[Things]()
        look = boxes, [each.id for each in self._visits]
        self._tokens: list[VGroup] = scenery.standing(":programs", look) or [
            token(box, each.id, self.theme, 0.12) for box, each in zip(boxes, self._visits, strict=True)
        ]
        name = above(self.text.name("programs", self.theme.lanes), around(*boxes), NEAR)
        self.pieces = {
            ":programs": Piece(self._tokens, look, group="programs"),
            ":heading": Piece(name, name.anchor, group="programs"),
            **memory.pieces,
        }

    def number_of(self, program: tuple[int, ...]) -> int:
        return [each.id for each in self._visits].index(program)

    def light(self, numbers: Sequence[int], contents: Contents | None = None) -> Motion:
        """Only these programs, and what they read and write."""
        theme, accesses = self.theme, [a for number in numbers for a in self._visits[number].accesses]
        reads = [each for each in accesses if each.kind == "load"]
        writes = [each for each in accesses if each.kind != "load"]
        cells = self._memory.light(contents, (reads, theme.off_chip), (writes, theme.lanes))
        return Together(self._light_tokens(numbers), cells)

    def _light_tokens(self, numbers: Sequence[int]) -> Motion:
        theme = self.theme
        strengths = [0.4 if number in numbers else 0.12 for number in range(len(self._tokens))]
        return Together(
            *(Dim(each[1:], level=1 if number in numbers else 0) for number, each in enumerate(self._tokens)),
            *(
                Recolor(each[0], theme.tint(theme.lanes, strength), theme.tint(theme.lanes, 2.5 * strength))
                for each, strength in zip(self._tokens, strengths, strict=True)
            ),
        )

    def _claim(self, number: int, boxes: Sequence[Box]) -> Motion:
        patches = [token(box, self._visits[number].id, self.theme, 0.3) for box in boxes]
        self._ids += [each[1:] for each in patches] if number >= self._in_flight else []
        square = self._tokens[number][0]
        return Together(*(InTurn(Send(square, each[0]), Appear(each), shares=(4, 1)) for each in patches))

    def deal(self) -> Motion:
        """Each takes its share in turn, the first ones slowly."""
        shares = shares_of(self._memory, self._visits)
        size = math.ceil(len(shares) / _MOST_DEALS)
        turns = []
        for start in range(0, len(shares), size):
            numbers = range(start, min(start + size, len(shares)))
            claims = [self._claim(number, shares[number]) for number in numbers]
            turns.append(Schedule((0, 0.4, self.light(numbers)), (0.1, 1, Together(*claims))))
        return InTurn(*turns, shares=[max(0.25, 0.7**turn) for turn in range(len(turns))])

    def quieten(self) -> Motion:
        """Of many ids that were dealt, only those of the programs in flight stay lit."""
        return Dim(self._ids if len(self._visits) > _MOST_IDS else (), level=0.55)

    def _flights(self, trips: Sequence[tuple[int, Access]]) -> Motion:
        flights = []
        for number, access in trips[:_MOST_FLIGHTS]:
            if (region := self._memory.region(access)) is not None:
                loads = access.kind == "load"
                color, box = self.theme.off_chip if loads else self.theme.lanes, self._boxes[number]
                ends = [
                    rect(each, self.theme.tint(color, 0.6), color)
                    for each in (region, box.inset(box.height / 3))
                ]
                flights.append(Send(*(ends if loads else ends[::-1]), absorb=True, bend=0.06))
        return Stagger(flights, span=0.75)

    def follow(self, number: int) -> Motion:
        """One program's loads come in, and its stores go out."""
        trips = [(number, access) for access in self._visits[number].accesses]
        return InTurn(
            *(self._flights([t for t in trips if (t[1].kind == "load") == loads]) for loads in (True, False))
        )

    def marks(self, numbers: Sequence[int]) -> list[Things]:
        return self._memory.marks((a for n in numbers for a in self._visits[n].accesses), self.theme.off_chip)

    def _rounds(self) -> Iterator[list[tuple[int, Access]]]:
        """Every program's first access, then every second one, and so on."""
        rounds = list(zip_longest(*(each.accesses for each in self._visits)))
        size = max(1, math.ceil(len(rounds) / _MOST_ROUNDS))
        for start in range(0, len(rounds), size):
            yield [
                (n, access)
                for each in rounds[start : start + size]
                for n, access in enumerate(each)
                if access
            ]

    def run(self, contents: Contents) -> Motion:
        theme, moves, stored = self.theme, [], list[Access]()
        for trips in self._rounds():
            reads = ([access for _, access in trips if access.kind == "load"], theme.off_chip)
            before = self._memory.light(contents, reads, (stored, theme.lanes))
            writes = [access for _, access in trips if access.kind != "load"]
            contents, stored = written(contents, writes), [*stored, *writes]
            after = self._memory.light(contents, reads, (stored, theme.lanes))
            moves.append(Schedule((0, 0.25, before), (0.1, 0.9, self._flights(trips)), (0.75, 1, after)))
        working = [number for number, each in enumerate(self._visits) if each.accesses]
        ending = Together(
            self._memory.light(contents, (stored, theme.lanes)),
            Appear(self._memory.marks(stored, theme.lanes)),
            self._memory.spoil(stored),
        )
        return InTurn(self._light_tokens(working), *moves, ending, shares=[0.3, *[1] * len(moves), 0.3])


class Turns(View[KernelData]):
    """A row for each program, and a square for each turn of its loop."""

    def __init__(self, stage: Stage[KernelData], data: KernelData) -> None:
        super().__init__(stage)
        theme, counts = self.theme, data.turns
        every = math.ceil(len(counts) / _MOST_ROWS)
        self.stride = stride = math.ceil(max(counts) / _MOST_ROWS)
        rows = [(each.id, math.ceil(n / stride)) for each, n in zip(data.visits(), counts, strict=True)][
            ::every
        ]
        longest, room = math.ceil(max(counts) / stride), CONTENT.inset(300, 40).moved(0, 36)
        side = min(room.width / longest, room.height / len(rows))
        table = Box.around(room.center, side * longest, side * len(rows))
        cells = [row.columns(longest, side / 10) for row in table.rows(len(rows), side / 10)]
        self.names = [
            left_of(self.text.name("program", theme.lanes, id=", ".join(map(str, program))), row[0])
            for (program, _), row in list(zip(rows, cells, strict=True))[:: math.ceil(50 / side)]
        ]
        self.heading = above(self.text.name("turns"), table)
        self.run = [
            [
                rect(row[turn], theme.tint(theme.lanes, 0.6), theme.lanes)
                for row, (_, n) in zip(cells, rows, strict=True)
                if turn < n
            ]
            for turn in range(longest)
        ]
        self.skipped = [
            struck(box, theme.idle, theme) for row, (_, n) in zip(cells, rows, strict=True) for box in row[n:]
        ]
