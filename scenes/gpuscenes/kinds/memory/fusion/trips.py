"""Whole lists stream down the pipe, through an L2 that holds one piece of them, and back."""

from functools import cached_property

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.hierarchy import Lanes
from gpuscenes.diagrams.pipe import Pipe
from gpuscenes.geometry import Array, Route
from gpuscenes.kinds.memory.fusion.cells import cells, digits
from gpuscenes.kinds.memory.fusion.data import OPERATIONS, FusionData
from gpuscenes.kinds.memory.fusion.strip import Strip
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Dim,
    InTurn,
    Label,
    Morph,
    Motion,
    Point,
    Process,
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
    arrow,
    line,
    panel,
    rect,
    right_of,
)
from gpuscenes.parts.field import subdivide
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, rects, rects_curves

_CHIP, _BETWEEN, _FAN, _MEMORY = CONTENT.inset(0, 82).moved(0, -22).columns((5.4, 4.2, 1.4, 6.6))
_KERNELS, _REGISTERS, _LANES = _CHIP.inset(NEAR).rows((1.5, 1, 3.2), NEAR)
_BORE = Box(_BETWEEN.left, _LANES.top + TIGHT, _BETWEEN.width, 210)
_DIE = Box.spanning([_CHIP.at(0, 0), _BETWEEN.at(0.92, 1)])
_FEWEST_PIECES, _MOST_PIECES = 4, 120
_WAY, _LIT = 0.26, 0.1
"""The share of a kernel's run that a piece takes each way, and the share of the lanes that it lights."""


class Trips(View[FusionData]):
    """`slabs` are the lists, cut into pieces of L2's size, and `lists` their first numbers.

    `trips` counts the journeys of a whole list so far, in fractions too, and `begun` those that have started.
    """

    def __init__(self, stage: Stage[FusionData], strip: Strip) -> None:
        super().__init__(stage)
        theme, text, self._strip, self._stages = self.theme, self.text, strip, self.data.stages
        self.frames = layer(VGroup(panel(_DIE, theme), panel(_MEMORY, theme, theme.off_chip)), BEHIND - 1)
        self.titles = [
            above(text.name("chip", theme.on_chip), _CHIP, 6),
            above(text.name("lists", theme.off_chip), _MEMORY, 6),
        ]
        self.lanes, self.pipe = Lanes(_LANES, theme), Pipe(_BORE, 1, theme)
        self.lanes.light(0)
        heads, self._rooms = zip(
            *(each.rows((1, 1.3), 6) for each in _MEMORY.inset(NEAR, TIGHT).rows(len(self._stages), 18)),
            strict=True,
        )
        self.lists = [
            cells(values, head.columns((2, 1))[0], theme.off_chip, theme)
            for values, head in zip(self._stages, heads, strict=True)
        ]
        self.list_names = [
            right_of(text.heading(f"list_{n}", theme.off_chip), each) for n, each in enumerate(self.lists)
        ]
        share = round(float(self.data.list_bytes / self.gpu.l2))
        count = min(_MOST_PIECES, max(_FEWEST_PIECES, share))
        self._pieces = [room.packed(count, 5, 1.6) for room in self._rooms]
        piece = self._pieces[0][0]
        self._grain = subdivide(
            Box.around((0, 0), piece.width, piece.height), 3, 6, min(2, piece.height / 12)
        )
        self.slabs = [
            Shape(self._drawn([each.center for each in pieces]), theme.off_chip, width=0)
            for pieces in self._pieces
        ]
        self.cache = self._cache(piece, count) if share == count else VGroup()
        self._cards = _KERNELS.columns(len(OPERATIONS), TIGHT)
        self.kernels = [layer(panel(card, theme, theme.lanes), BEHIND) for card in self._cards]
        self.operations = [
            text.figure(f"operation_{n}", theme.lanes).at(card.at(0.5, 0.68))
            for n, card in enumerate(self._cards)
        ]
        self.kernel_names = [
            text.caption("kernel", number=n + 1).at(card.at(0.5, 0.24)) for n, card in enumerate(self._cards)
        ]
        self.registers = rects(
            _REGISTERS.columns(len(self._stages[0]), 6), theme.background, theme.tint(theme.on_chip, 0.5)
        )
        self.reads = [arrow(self._fan(n, 0), theme.link, 5) for n in range(len(OPERATIONS))]
        self.writes = [arrow(self._fan(n + 1, 1)[::-1], theme.link, 5) for n in range(len(OPERATIONS))]
        self.traffic = [layer(Shape(np.empty((0, 2)), theme.link, width=0), IN_FLIGHT) for _ in range(2)]
        self.kept = VGroup()
        self.trips, self.begun = 0.0, 0

    @property
    def machine(self) -> list[Things]:
        return [self.frames, self.titles, self.lanes, self.pipe, self.cache, self.registers]

    def stored(self, n: int) -> list[Things]:
        return [self.lists[n], self.list_names[n], self.slabs[n]]

    def line_up(self) -> Motion:
        return Stagger(map(Appear, zip(self.kernels, self.operations, self.kernel_names, strict=True)), 0.5)

    def stage_of(self, n: int) -> list[Things]:
        """One kernel, with the lists that it reads and writes."""
        kernel = [self.kernels[n], self.operations[n], self.kernel_names[n]]
        return [kernel, self.reads[n], self.writes[n], self.stored(n), self.stored(n + 1)]

    def run_kernel(self, n: int) -> Motion:
        before, after = self._held(n), self._held(n + 1)
        working = Together(Swap(before, after), Pulse(self.operations[n], self.theme.text))
        return Schedule(
            (0, 1, self._stream(n, n + 1, 2 * n)),
            (0, 0.25, Send(self.lists[n], before)),
            (0.3, 0.45, working),
            (0.5, 0.75, Send(after, self.lists[n + 1])),
            (0.9, 1, Vanish(after)),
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
        return Dim([digits(each) for each in self.lists[:-1]])

    @property
    def waste(self) -> list[Things]:
        return [self.lists[1:-1], self.list_names[1:-1], self.slabs[1:-1], self.reads[1:], self.writes[:-1]]

    def condemn(self) -> Motion:
        red = self.theme.waste
        cards = [card for each in self.lists[1:-1] for card in each if not isinstance(card, Label)]
        arrows = [*self.reads[1:], *self.writes[:-1]]
        return Together(
            Dim([digits(each) for each in self.lists], level=1),
            Recolor(cards, self.theme.tint(red, 0.3), red),
            Recolor([self.list_names[1:-1], self.slabs[1:-1], [each[1] for each in arrows]], red),
            Recolor([each[0] for each in arrows], stroke=red),
        )

    @cached_property
    def fused(self) -> VGroup:
        return VGroup(
            layer(panel(_KERNELS, self.theme, self.theme.lanes), BEHIND),
            self.text.caption("fused").at(_KERNELS.at(0.5, 0.24)),
        )

    def merge(self) -> Motion:
        joining = Together(Morph(self.kernels, self.fused[0]), Swap(self.kernel_names, self.fused[1]))
        return InTurn(joining, Vanish(self.waste, self.stored(len(OPERATIONS))))

    def keep(self) -> Motion:
        """One row of registers goes through every step."""
        held = self._held(0)
        return InTurn(Appear(held), self._work_in_place(held), shares=(1, 5))

    def run_fused(self) -> Motion:
        last, held = self.kept, self._held(0)
        self.trips, self.begun, working = 0, 0, self._work_in_place(held)
        return Schedule(
            (0, 1, self._stream(0, len(OPERATIONS), 0)),
            (0, 0.05, Vanish(last)),
            (0.05, 0.25, Send(self.lists[0], held)),
            (0.25, 0.65, working),
            (0.65, 0.85, Send(self.kept, self.lists[-1])),
        )

    @cached_property
    def new_name(self) -> Label:
        return self.text.figure("fusion", width=_MEMORY.width - APART).at(_MEMORY.center)

    def _stream(self, source: int, target: int, made: int) -> Motion:
        """Piece by piece, one list goes to the lanes, and another comes back and is laid down."""
        inward, outward = (
            [
                Route(
                    [
                        piece.center,
                        *self._fan(n, side),
                        self._lane(side, 0),
                        (_LANES.center[0], self._lane(side, 0)[1]),
                    ]
                )
                for piece in self._pieces[n]
            ]
            for side, n in enumerate((source, target))
        )
        starts = np.linspace(0, 0.99 - 2 * _WAY, len(inward))

        def show(progress: float) -> None:
            going, coming = (progress - starts) / _WAY, (progress - starts) / _WAY - 1
            for shape, routes, shares in zip(
                self.traffic, (inward, outward), (going, 1 - coming), strict=True
            ):
                flying = [
                    way.at(at * way.length) for way, at in zip(routes, shares, strict=True) if 0 < at < 1
                ]
                shape.set_curves(self._drawn(flying))
            laid = [piece.center for piece, at in zip(self._pieces[target], coming, strict=True) if at >= 1]
            self.slabs[target].set_curves(self._drawn(laid))
            self.begun = made + 1 + (progress > _WAY)
            self.lanes.light(_LIT * (_WAY < progress < 1 - _WAY))
            self.trips = made + float(np.clip([going, coming], 0, 1).mean(axis=1).sum())

        read, write = self._strip.blocks[made : made + 2]
        return Schedule(
            (0, 0.08, Appear(self.reads[source], self.traffic, self.slabs[target], read)),
            (0, 1, Process(show)),
            (_WAY, _WAY + 0.08, Appear(self.writes[target - 1], self.list_names[target], write)),
        )

    def _work_in_place(self, held: VGroup) -> Motion:
        moves = []
        for n, operation in enumerate(self.operations):
            self.kept = self._held(n + 1)
            cards = [[leaf for leaf in each if not isinstance(leaf, Label)] for each in (held, self.kept)]
            change = Together(Morph(*cards), Swap(digits(held), digits(self.kept)))
            moves.append(Together(Schedule((0.2, 0.7, change)), Pulse(operation, self.theme.text)))
            held = self.kept
        return InTurn(*moves)

    def _cache(self, piece: Box, count: int) -> VGroup:
        ink, place = self.theme.on_chip, Box.around(self._lane(0, 0.45), piece.width, piece.height).inset(-6)
        name = above(
            self.text.name("cache", ink, count=count), Box.around((place.center[0], _BORE.top), 1, 1), APART
        )
        leader = line([place.at(0.5, 0), (place.center[0], _BORE.top - APART + TIGHT)], ink, 3)
        return VGroup(rect(place, self.theme.tint(ink, 0.35), ink, width=4), leader, name)

    def _lane(self, side: int, along: float) -> Point:
        """A point in the pipe, on the way in or on the way out."""
        return _BORE.at(along, (0.28, 0.72)[side])

    def _fan(self, n: int, side: int) -> list[Point]:
        """From a list to the pipe's mouth."""
        x, y = self._lane(side, 1)
        return [(_MEMORY.left - 4, self._rooms[n].at(0, (0.75, 0.25)[side])[1]), (x + 6, y)]

    def _drawn(self, centers: list[Point] | list[Array]) -> Array:
        shifts = np.pad(np.reshape(centers, (-1, 1, 2)), ((0, 0), (0, 0), (0, 2)))
        return rects_curves((self._grain.reshape(1, -1, 4) + shifts).reshape(-1, 4), 0)

    def _held(self, stage: int) -> VGroup:
        return cells(self._stages[stage], _REGISTERS, self.theme.on_chip, self.theme)
