"""Blocks of threads over the lists, and the wires between them."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from manim import VGroup

from gpumodel.kernels.lists import list_sum
from gpuscenes.diagrams.warp import Warp
from gpuscenes.kinds.threads.thread_index.data import ThreadIndexData, Worked
from gpuscenes.kinds.threads.thread_index.formula import BELOW
from gpuscenes.kinds.threads.wires import wire
from gpuscenes.kit import (
    TIGHT,
    Appear,
    Box,
    Dim,
    Draw,
    Glide,
    InTurn,
    Label,
    Motion,
    Point,
    Recolor,
    Send,
    Stage,
    Things,
    Together,
    Vanish,
    View,
    around,
    arrow,
    box_of,
    dashed,
    dot,
    fine,
    left_of,
    line,
    rect,
)
from gpuscenes.parts.label import LARGE, TERM
from gpuscenes.parts.paint import leaves
from gpuscenes.parts.shapes import Shape, arc_points

_BLOCKS, _WIRES, _RULER, _A, _B, _C = BELOW.columns((1, 28), gap=TIGHT)[1].rows(
    (3, 2.1, 1, 1.15, 1.15, 1.5), gap=8
)
_NEXT_DOOR = 70
"""What the other array holds, counting up from here: more than any sum."""


class Board(View[ThreadIndexData]):
    """Thread `k` of the grid stands over position `k`. Columns from `length` on lie past the lists' end."""

    def __init__(self, stage: Stage[ThreadIndexData]) -> None:
        super().__init__(stage)
        theme, total, size = self.theme, int(self.data.launched), self.data.parameters.threads
        length = self._length = self.data.parameters.length
        self._places = [place.columns(total, 8) for place in (_A, _B, _C)]
        self._size = min(TERM, self._places[0][0].width * 0.62)
        self.inputs = [
            [rect(cell, theme.tint(theme.off_chip, 0.3), theme.off_chip) for cell in each[:length]]
            for each in self._places[:2]
        ]
        self.slots = [rect(cell, stroke=theme.idle) for cell in self._places[2]]
        self._ticks, values = _RULER.columns(total, 8), list_sum(total)
        self.positions = [
            Label(str(i), theme.text, min(self._size, 38), "bold").at(tick.at(0.5, 0.45))
            for i, tick in enumerate(self._ticks)
        ]
        self.ruler = [
            line([tick.at(0, 0.6), tick.at(0, 1), tick.at(1, 1)], theme.secondary, 2) for tick in self._ticks
        ]
        self.digits = [
            [self._digit(value, cell, 34) for value, cell in zip(each, places, strict=True)]
            for each, places in zip((values.a, values.b), self._places, strict=False)
        ]
        self.sums = [
            self._digit(value, cell, TERM) for value, cell in zip(values.c, self._places[2], strict=True)
        ]
        self.next_door = {
            i: self._digit(_NEXT_DOOR + i, self._places[2][i], TERM) for i in range(length, total)
        }
        named = (
            ("i", theme.text, _RULER),
            ("a", theme.off_chip, _A),
            ("b", theme.off_chip, _B),
            ("c", theme.lanes, _C),
        )
        self.captions = [left_of(Label(name, color, LARGE, "bold"), place) for name, color, place in named]
        self.frames, self.warps, self.names = [], [], []
        for number, place in enumerate(_BLOCKS.inset(-4, 0).columns(total // size, 8)):
            head, cells = place.inset(10).rows((1, 1.4), 6)
            self.frames.append(rect(place, theme.panel, theme.secondary, radius=12))
            self.warps.append(Warp(cells, size, theme, "done"))
            self.names.append(self.text.name("block", block=number).at(head.center))
        self.cells = [cell for warp in self.warps for cell in warp.cells]
        self.numbers = [
            Label(str(k % size), theme.text, self._size).inside(cell) for k, cell in enumerate(self.cells)
        ]
        self.wires: dict[int, Shape] = {}

    def _digit(self, value: int, cell: Box, size: float) -> Label:
        return fine(Label(str(value), self.theme.text, min(size, cell.width * 0.55), "mono").at(cell.center))

    @property
    def lists(self) -> Things:
        end = self._length
        digits = [each[:end] for each in self.digits]
        return [self.inputs, self.slots[:end], self.ruler[:end], digits, self.captions]

    def failed_tests(self) -> list[Label]:
        """Under each spare thread, its bounds check."""
        places = _WIRES.columns(len(self.slots), 8)
        return [
            fine(
                Label(self.word("fails", position=i), self.theme.waste, places[i].width / 4.3, "bold").at(
                    places[i].center
                )
            )
            for i in range(self._length, len(places))
        ]

    @property
    def start(self) -> Box:
        """The first two blocks, and all that is under them."""
        return around(self.frames[:2], self.slots[0])

    @property
    def end(self) -> Box:
        """The last block, and all that is under it."""
        return around(self.frames[-1], self.slots[-1], self.slots[self._length - 1])

    def tint(self, positions: Iterable[int], color: str | None) -> Motion:
        fill = self.theme.tint(color, 0.35) if color else self.theme.background
        return Recolor([self.slots[i] for i in positions], fill, color or self.theme.idle)

    def connect(self, thread: int, position: int, color: str) -> Motion:
        self.wires[thread] = wire(
            (self._places[0][thread].center[0], box_of(self.cells[thread]).bottom),
            self._ticks[position].at(0.5, 0),
            color,
        )
        return Draw(self.wires[thread])

    def work(self, threads: Iterable[int], positions: Sequence[int]) -> Motion:
        """These threads add their pairs, in step."""
        color = self.theme.lanes
        return Together(
            *(InTurn(self.connect(k, positions[k], color), self.add(positions[k], color)) for k in threads)
        )

    def add(self, position: int, color: str) -> Motion:
        """The pair shows its numbers, and their sum arrives under them."""
        cells, operands = (
            [places[position] for places in self._places],
            [each[position] for each in self.digits],
        )
        drop = (dot(cell.at(0.8, 0.5), 9, self.theme.link) for cell in cells[::2])
        return InTurn(
            Together(
                Appear(operands),
                Send(*drop, absorb=True),
                self.tint([position], color),
            ),
            Vanish(self.next_door.get(position, [])),
            Together(Appear(self.sums[position]), Dim(operands)),
            shares=(6, 1, 1),
        )

    def clear(self, first: int = 0) -> Motion:
        """Undo the work of the threads from `first` on."""
        wires = [self.wires.pop(thread) for thread in list(self.wires) if thread >= first]
        operands = [each[first:] for each in self.digits]
        return Together(
            Vanish(wires, operands, self.sums[first:]), self.tint(range(first, self._length), None)
        )

    def hops(self, start: int, stop: int, stride: int, color: str) -> list[VGroup]:
        ends = (
            (self._ticks[at].at(0.5, 0, dy=-4), self._ticks[at + stride].at(0.5, 0, dy=-4))
            for at in range(start, stop, stride)
        )
        rise = self._rise(stride)
        return [arrow(arc_points(near, far, rise / (far[0] - near[0])), color, 5) for near, far in ends]

    def mark(self, case: Worked) -> None:
        """A ring round this thread, and then a hop over each block that is ahead of its own."""
        ring = rect(
            box_of(self.cells[case.block * case.size + case.thread]).inset(-3),
            stroke=self.theme.text,
            width=5,
        )
        self.marks: list[Things] = [
            ring,
            *self.hops(0, case.block * case.size, case.size, self.theme.control),
        ]
        self.legs: list[Label] = []
        self.runner = VGroup(dot(self._perch(0), 20 + 7 * len(str(case.thread)), self.theme.lanes))
        self.runner.add(Label(str(case.thread), self.theme.background, LARGE, "bold").at(self._perch(0)))

    def _perch(self, position: int) -> Point:
        return self._ticks[position].at(0.5, 0, dy=-64)

    def jump(self, start: int, stop: int, stride: int) -> list[Motion]:
        """The marked thread makes each hop."""
        return [
            Glide(
                self.runner,
                far,
                via=[(x, y) for x, y in arc_points(near, far, self._rise(stride) / (far[0] - near[0]))],
            )
            for near, far in (
                (self._perch(at), self._perch(at + stride)) for at in range(start, stop, stride)
            )
        ]

    def _rise(self, stride: int) -> float:
        return _WIRES.height * (0.25 if stride == 1 else 0.5)

    def leg(self, start: int, stop: int, key: str, color: str) -> Label:
        """How far the thread has gone, written under those places of c."""
        place = around(*self._places[2][start : max(stop, start + 1)])
        self.legs.append(
            Label(self.word(key, count=stop - start), color, TERM, "bold").at(place.at(0.5, 1, dy=40))
        )
        return self.legs[-1]

    def upto(self, case: Worked) -> Box:
        """From the first block to this thread's, and all that is under them."""
        return around(self.frames[: case.block + 1], self.captions, around(self.slots[0]).moved(0, 70))

    def taken(self, case: Worked) -> Motion:
        """The blocks ahead of this thread's, and the positions that are theirs, take one colour."""
        color, count = self.theme.control, case.block * case.size
        theirs: Things = [self.cells[:count], [each[:count] for each in self.inputs]]
        self.claims = [rect(box_of(cell), self.theme.tint(color, 0.35), color) for cell in leaves(theirs)]
        return Appear(self.claims)

    @cached_property
    def edge(self) -> Shape:
        x = self._places[0][self._length].left - 4
        return dashed([(x, _A.top), (x, _C.bottom + TIGHT)], self.theme.text, 3, 8)

    @cached_property
    def beyond(self) -> list[Shape]:
        """What lies after a and b."""
        return [
            rect(cell, self.theme.tint(self.theme.idle, 0.35), self.theme.idle)
            for each in self._places[:2]
            for cell in each[self._length :]
        ]
