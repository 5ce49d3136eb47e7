"""Three kernels on the chip, four lists in memory, and the trips between them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from manim import VGroup

from gpuscenes.kinds.memory.fusion.data import FusionData
from gpuscenes.kinds.memory.fusion.strip import Strip
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    Dim,
    Do,
    InTurn,
    Label,
    Morph,
    Motion,
    Point,
    Pulse,
    Recolor,
    Schedule,
    Send,
    Stage,
    Stagger,
    Swap,
    Things,
    Together,
    Vanish,
    View,
    above,
    around,
    arrow,
    box_of,
    dot,
    left_of,
    panel,
    rect,
    right_of,
)
from gpuscenes.parts.label import FIGURE, LARGE
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import rects

_CHIP, _, _MEMORY = CONTENT.inset(0, 100).moved(0, -22).columns((7.6, 3.3, 6.9))
_CELL = 94


def _cells(values: Sequence[int], right: Point, color: str, view: View[FusionData]) -> VGroup:
    """A row of numbers that ends at `right`."""
    width, theme = _CELL * len(values), view.theme
    boxes = Box(right[0] - width, right[1] - _CELL * 0.45, width, _CELL * 0.9).columns(len(values), 6)
    cards = [rect(box, theme.tint(color, 0.3), color) for box in boxes]
    digits = (
        Label(str(value).replace("-", "\N{MINUS SIGN}"), theme.text, LARGE, "bold").inside(card)
        for value, card in zip(values, cards, strict=True)
    )
    return VGroup(*cards, *digits)


def _digits(cells: VGroup) -> list[Label]:
    return [leaf for leaf in cells if isinstance(leaf, Label)]


class Line(View[FusionData]):
    """The line of code, with the list that it takes and the list that it gives."""

    def __init__(self, stage: Stage[FusionData]) -> None:
        super().__init__(stage)
        self.code = Label(self.word("code"), self.theme.text, FIGURE, "mono", max_width=1000).at(
            CONTENT.center
        )
        right = CONTENT.center[0] + _CELL * len(self.data.stages[0]) / 2
        upper, lower = (CONTENT.center[1] + down * 1.3 * _CELL for down in (-1, 1))
        self.given = _cells(self.data.stages[0], (right, upper), self.theme.off_chip, self)
        self.steps = [
            _cells(values, (right, lower), self.theme.off_chip, self) for values in self.data.stages
        ]
        self.names = [left_of(self.text.heading(f"list_{n}"), cells) for n, cells in enumerate(self.steps)]
        self.given_name = left_of(self.text.heading("list_0"), self.given)

    def work(self) -> Motion:
        states = list(zip(self.steps, self.names, strict=True))
        changes = (InTurn(Motion(), Swap(old, new)) for old, new in pairwise(states))
        return InTurn(InTurn(Send(self.given, self.steps[0]), Appear(self.names[0])), *changes)


class Trips(View[FusionData]):
    """`trips` counts the journeys of the whole list so far."""

    def __init__(self, stage: Stage[FusionData], strip: Strip) -> None:
        super().__init__(stage)
        theme, text, self._strip = self.theme, self.text, strip
        self._stages = self.data.stages
        rows = _MEMORY.inset(NEAR, 0).rows(len(self._stages))
        self._rooms = _CHIP.inset(NEAR, rows[0].height / 2 + 10).rows(len(rows) - 1, 20)
        self.frames = layer(VGroup(panel(_CHIP, theme), panel(_MEMORY, theme, theme.off_chip)), BEHIND - 1)
        self.titles = [
            above(text.name("chip", theme.on_chip), _CHIP, 6),
            above(text.name("lists", theme.off_chip), _MEMORY, 6),
        ]
        starts = [row.at(0, 0.5, _CELL * len(self._stages[0])) for row in rows]
        self.lists = [
            _cells(values, end, theme.off_chip, self)
            for values, end in zip(self._stages, starts, strict=True)
        ]
        self.list_names = [
            right_of(text.heading(f"list_{n}", theme.off_chip), cells) for n, cells in enumerate(self.lists)
        ]
        self.kernels = [layer(panel(room, theme, theme.lanes), BEHIND) for room in self._rooms]
        self.operations = [
            text.figure(f"operation_{n}", theme.lanes).at(room.at(0, 0.68, NEAR), "left")
            for n, room in enumerate(self._rooms)
        ]
        self.kernel_names = [
            text.caption("kernel", number=n + 1).at(room.at(0, 0.22, NEAR), "left")
            for n, room in enumerate(self._rooms)
        ]
        ends = [(_MEMORY.left - 6, row.center[1]) for row in rows]
        self.reads = [
            arrow([(x, y + 14), room.at(1, 0.3, 6)], theme.link, 8)
            for (x, y), room in zip(ends, self._rooms, strict=False)
        ]
        self.writes = [
            arrow([room.at(1, 0.7, 6), (x, y - 14)], theme.link, 8)
            for (x, y), room in zip(ends[1:], self._rooms, strict=True)
        ]
        self.registers = [self._slots(n) for n in range(len(self._rooms))]
        self.counts: list[VGroup] = []
        self.trips = 0

    def line_up(self) -> Motion:
        return Stagger(
            map(Appear, zip(self.kernels, self.operations, self.kernel_names, self.registers, strict=True)),
            0.5,
        )

    def stage_of(self, n: int) -> list[Things]:
        """One kernel, with the lists that it reads and writes."""
        return [
            self.kernels[n],
            self.operations[n],
            self.kernel_names[n],
            self.registers[n],
            self.reads[n],
            self.writes[n],
            self.lists[n : n + 2],
            self.list_names[n : n + 2],
        ]

    def run_kernel(self, n: int) -> Motion:
        before, after = self._held(n, n), self._held(n + 1, n)
        return InTurn(
            self._fetch(n, before),
            Together(Swap(before, after), Pulse(self.operations[n], self.theme.text)),
            self._store(n, after),
            shares=(3, 2, 3),
        )

    def replay(self) -> Motion:
        """The trips again at their true pace, between which each kernel works for an instant."""
        theme, moves = self.theme, []
        for n, ways in enumerate(zip(self.reads, self.writes, strict=True)):
            read, write = (
                Together(
                    Pulse(way[0], stroke=theme.text), Pulse(block[0], theme.tint(theme.link, 0.5), theme.text)
                )
                for way, block in zip(ways, self._strip.blocks[2 * n :], strict=False)
            )
            work = Together(
                Appear(self._strip.slivers[n]), Pulse(self.kernels[n], theme.tint(theme.lanes, 0.35))
            )
            moves.append(Schedule((0, 0.5, read), (0.44, 0.56, work), (0.5, 1, write)))
        return InTurn(*moves)

    def recede(self) -> Motion:
        """Only the answer's numbers stay fully lit."""
        return Dim([_digits(cells) for cells in self.lists[:-1]])

    @property
    def waste(self) -> list[Things]:
        return [self.lists[1:-1], self.list_names[1:-1], self.reads[1:], self.writes[:-1], self.counts[1:-1]]

    def condemn(self) -> Motion:
        red, lists = self.theme.waste, self.lists[1:-1]
        cards = [card for cells in lists for card in cells if not isinstance(card, Label)]
        arrows = [*self.reads[1:], *self.writes[:-1]]
        return Together(
            Dim([_digits(cells) for cells in self.lists], level=1),
            Recolor(cards, self.theme.tint(red, 0.3), red),
            Recolor(
                [
                    self.list_names[1:-1],
                    [each[1] for each in arrows],
                    [each[0] for each in self.counts[1:-1]],
                ],
                red,
            ),
            Recolor([each[0] for each in arrows], stroke=red),
        )

    @cached_property
    def fused(self) -> VGroup:
        room = around(*self._rooms)
        return VGroup(
            layer(panel(room, self.theme, self.theme.lanes), BEHIND),
            self.text.caption("fused").at(self._rooms[0].at(0, 0.22, NEAR), "left"),
        )

    def merge(self) -> Motion:
        joining = Together(Morph(self.kernels, self.fused[0]), Swap(self.kernel_names, self.fused[1]))
        spare = Vanish(self.waste, self.counts, self.lists[-1], self.list_names[-1], self.registers[::2])
        return InTurn(joining, spare)

    def keep(self) -> Motion:
        """One row of registers goes through every step."""
        held = self._held(0, 1)
        return InTurn(Appear(held), self._work_in_place(held), shares=(1, 5))

    def run_fused(self) -> Motion:
        last, held = self.kept, self._held(0, 1)
        self.trips, self.counts = 0, []
        fetching, working = self._fetch(0, held), self._work_in_place(held)
        storing = self._store(len(self.kernels) - 1, self.kept, Send)
        return InTurn(Vanish(last), fetching, working, storing, shares=(1, 5, 8, 5))

    def _work_in_place(self, held: VGroup) -> Motion:
        moves = []
        for n, operation in enumerate(self.operations):
            self.kept = self._held(n + 1, 1)
            cards = [[leaf for leaf in row if not isinstance(leaf, Label)] for row in (held, self.kept)]
            change = Together(Morph(*cards), Swap(_digits(held), _digits(self.kept)))
            moves.append(Together(Schedule((0.2, 0.7, change)), Pulse(operation, self.theme.text)))
            held = self.kept
        return InTurn(*moves)

    @cached_property
    def new_name(self) -> Label:
        return self.text.figure("fusion", width=_CELL * len(self._stages[0])).at(
            box_of(self.registers[0]).center
        )

    def _slots(self, kernel: int) -> VGroup:
        places = (box_of(card) for card in self._held(0, kernel) if not isinstance(card, Label))
        return VGroup(rects(places, self.theme.background, self.theme.tint(self.theme.on_chip, 0.5)))

    def _held(self, stage: int, kernel: int) -> VGroup:
        return _cells(self._stages[stage], self._rooms[kernel].at(1, 0.5, -NEAR), self.theme.on_chip, self)

    def _fetch(self, n: int, held: VGroup) -> Motion:
        reading = Together(Appear(self.reads[n]), Send(self.lists[n], held))
        return InTurn(reading, Do(self._count), self._clock(self.reads[n]), shares=(5, 0, 2))

    def _store(self, n: int, held: VGroup, carry: type[Morph] = Morph) -> Motion:
        writing = Together(Appear(self.writes[n]), carry(held, self.lists[n + 1]))
        done = Together(Appear(self.list_names[n + 1]), self._clock(self.writes[n]))
        return InTurn(writing, Do(self._count), done, shares=(5, 0, 2))

    def _clock(self, way: VGroup) -> Motion:
        """A trip is numbered, and its time drops on to the clock."""
        badge, block = self._badge(way), self._strip.blocks[len(self.counts) - 1]
        dropping = Send(badge[0], block[0], absorb=True)
        return Together(Appear(badge), dropping, Schedule((0.7, 1, Appear(block))))

    def _badge(self, way: VGroup) -> VGroup:
        """The next trip's number, on its arrow."""
        disc = layer(dot(box_of(way).center, 27, self.theme.link), IN_FLIGHT)
        self.counts.append(
            VGroup(disc, Label(str(len(self.counts) + 1), self.theme.background, LARGE, "bold").inside(disc))
        )
        return self.counts[-1]

    def _count(self) -> None:
        self.trips += 1
