"""One SM beside memory, and two as a cluster, with the tiles that travel between them."""

from collections.abc import Sequence

from manim import VGroup

from gpuscenes.diagrams.sm import Sm, Unit, names
from gpuscenes.kinds.machine.hopper.data import HopperData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Dim,
    Draw,
    Glide,
    InTurn,
    Label,
    Morph,
    Motion,
    Point,
    Recolor,
    Schedule,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    around,
    arrow,
    box_of,
    bracket,
    dot,
    line,
    panel,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import TERM
from gpuscenes.parts.paint import BEHIND, layer, shift
from gpuscenes.theme import Theme

_PIECES = 4


def _tile(center: Point, side: float, color: str) -> Field:
    return Field(subdivide(Box.around(center, side, side), _PIECES, _PIECES, side / 24), color)


def _memory(
    box: Box, tile: Point, side: float, name: Label, color: str, theme: Theme
) -> tuple[VGroup, Field]:
    """A matrix in memory, and the tile of it that is wanted."""
    wanted, pitch = _tile(tile, side, color), side + TIGHT
    spots = [(tile[0] + x * pitch, tile[1] + y * pitch) for x in (-1, 0, 1) for y in range(-6, 7) if x or y]
    others = [
        _tile(spot, side, theme.tint(color, 0.3))
        for spot in spots
        if box.inset(TIGHT).holds(Box.around(spot, side, side))
    ]
    return VGroup(panel(box, theme, color), *others, wanted, above(name, box)), wanted


class OneSm(View[HopperData]):
    def __init__(self, stage: Stage[HopperData]) -> None:
        super().__init__(stage)
        theme, room = self.theme, Box.spanning([CONTENT.at(0, 0, dy=70), CONTENT.at(1, 1)])
        left, self._gap, right = room.columns((3.4, 0.8, 1))
        self.sm = sm = Sm(left, self.gpu, theme)
        units = {
            "warp": sm.schedulers,
            "registers": sm.registers,
            "lanes": sm.lane_units,
            "tensor": sm.tensors,
            "shared": [sm.shared],
        }
        self.names = [label for key, each in units.items() for label in names(each, self.word(key))]
        shared = box_of(sm.shared)
        self._side = shared.height - NEAR
        self._home = shared.at(1, 0.5, dx=-shared.height)
        name = self.text.name("memory", theme.off_chip)
        self.memory, self._wanted = _memory(right, right.center, 96, name, theme.off_chip, theme)
        self.held = rect(Box.around(self._home, self._side, self._side), theme.link, theme.text)
        self._engine = Box.around(
            (self._gap.center[0], shared.center[1]), self._gap.width - APART - NEAR, shared.height
        ).moved(-APART * 0.6)
        self._aside = CONTENT.center[0] - left.center[0]
        self._in_tensor_cores = self._copies(sm.tensors)
        self._in_registers = self._copies(sm.registers)
        span = around(*sm.partitions)
        mark = bracket(span.at(0, 0, dy=-30), span.at(1, 0, dy=-30), theme.control)
        self._group = [mark, above(Label(self.word("group"), theme.control, TERM, "bold"), mark, 4)]
        self._pieces = [
            rect(box, theme.link, radius=2) for box in box_of(self.held).grid(_PIECES, _PIECES, 3)
        ]

    def enter(self) -> Motion:
        """The SM stands in the middle until memory is needed."""
        shift(
            [self.sm, self.names, self.held, self._group, self._in_registers, self._in_tensor_cores],
            self._aside,
        )
        return Appear(self.sm, self.names, self.held)

    def _copies(self, units: Sequence[Unit]) -> list[VGroup]:
        side = min(self._side, *(box_of(unit.cells).height - 6 for unit in units))
        return [
            VGroup(rect(Box.around(box_of(unit.cells).center, side, side), self.theme.link, self.theme.text))
            for unit in units
        ]

    def _only(self, *units: Unit) -> Motion:
        """The cells of these units are lit, and the others' recede."""
        every = [unit for partition in self.sm.partitions for unit in partition.units]
        return Together(*(Dim(unit.cells, level=1 if unit in units else 0.2) for unit in every))

    def each_warp_feeds(self) -> Motion:
        held, used = self._in_registers, self._copies(self.sm.tensors)
        turns = [
            InTurn(Send(self.held, copy, bend=0.1), Send(copy, target, absorb=True))
            for copy, target in zip(held, used, strict=True)
        ]
        lighting = self._only(*self.sm.tensors)
        return InTurn(lighting, Stagger(turns, span=0.45), shares=(1, 8))

    def form_group(self) -> Motion:
        lit = self._only(*self.sm.schedulers, *self.sm.tensors)
        return Together(Vanish(self._in_registers), Appear(self._group), lit)

    def group_reads(self) -> Motion:
        """One tile reaches every tensor core at once, and the lanes are free meanwhile."""
        together = Together(*(Send(self.held, each) for each in self._in_tensor_cores))
        return InTurn(together, self._only(*self.sm.tensors, *self.sm.lane_units), shares=(2, 1))

    def clear(self) -> Motion:
        gone = Vanish(self._group, self.held, self._in_tensor_cores)
        moving = Glide([self.sm, self.names], by=(-self._aside, 0))
        return InTurn(gone, moving, Together(self._only(*self.sm.lane_units), Appear(self.memory)))

    def lanes_fetch(self) -> Motion:
        """Each piece of the tile takes its own request."""
        theme, lanes = self.theme, self.sm.lanes
        sources = box_of(self._wanted).grid(_PIECES, _PIECES, 3)
        share, trips = len(lanes) // len(sources), []
        for number, (source, piece) in enumerate(zip(sources, self._pieces, strict=True)):
            own, there = lanes[number * share : (number + 1) * share], rect(source, theme.link, radius=2)
            asking = Send(
                dot(box_of(own).center, 10, theme.waste), dot(source.center, 6, theme.waste), absorb=True
            )
            trips.append(InTurn(Recolor(own, theme.waste), asking, Send(there, piece), shares=(1, 3, 3)))
        return Stagger(trips, span=0.3)

    def add_engine(self) -> Motion:
        theme = self.theme
        box = panel(self._engine, theme, theme.link)
        name = Label(self.word("engine"), theme.link, TERM, "bold").inside(box)
        wire = line([self._engine.at(0, 0.5), box_of(self.sm.shared).at(1, 0.5)], theme.link)
        freed = Recolor(self.sm.lanes, theme.lanes)
        wider = rect(
            around(self.sm.frame, self._engine.inset(-TIGHT, 0)), theme.panel, theme.lanes, width=3, radius=18
        )
        widening = Morph(layer(self.sm.frame, BEHIND), layer(wider, BEHIND))
        return InTurn(Together(Vanish(self._pieces), widening, freed), Appear(box, name, wire))

    def engine_fetches(self) -> Motion:
        theme, thread = self.theme, self.sm.lanes[-1]
        order = Send(thread, dot(self._engine.at(0.5, 0), 10, theme.control), absorb=True, bend=0.2)
        wanted = box_of(self._wanted)
        route = [self._engine.at(0.5, 0), (self._engine.center[0], wanted.center[1]), wanted.at(0, 0.5)]
        whole = Send(rect(wanted, theme.link), rect(box_of(self._pieces), theme.link, theme.text), bend=0.1)
        steps = Recolor(thread, theme.control), order, Draw(arrow(route, theme.link)), whole
        return InTurn(*steps, shares=(1, 3, 2, 4))


class Neighbours(View[HopperData]):
    def __init__(self, stage: Stage[HopperData]) -> None:
        super().__init__(stage)
        theme, room = (
            self.theme,
            Box.spanning([CONTENT.at(0, 0, dx=2 * APART, dy=70), CONTENT.at(1, 1, dy=-NEAR)]),
        )
        left, self._gap, right = room.columns((1.7, 2, 1))
        self.sms = [Sm(box, self.gpu, theme, named=False) for box in left.rows(2, NEAR)]
        name = self.text.name("l2", theme.on_chip)
        self.memory, self._wanted = _memory(right, right.center, 96, name, theme.on_chip, theme)
        self._held = [rect(box_of(sm.shared).inset(4), theme.link, theme.text) for sm in self.sms]
        self._ends = [box_of(sm.shared).at(1, 0.5, dx=TIGHT) for sm in self.sms]
        self._start = right.at(0, 0.5)
        self._apart = [line([self._start, end], theme.link) for end in self._ends]
        self._counts = [
            above(
                self.text.figure("reads", theme.link, count=count), Box.around(self._gap.at(0.7, 0.3), 1, 1)
            )
            for count in (len(self.sms), 1)
        ]

    def _tile_at(self, point: Point) -> VGroup:
        return VGroup(rect(Box.around(point, 96, 96), self.theme.link, self.theme.text))

    def fetch_apart(self) -> Motion:
        trips = [
            Together(Schedule((0, 0.5, Draw(route))), Send(self._tile_at(self._start), held))
            for route, held in zip(self._apart, self._held, strict=True)
        ]
        return InTurn(*trips, Appear(self._counts[0]), shares=(3, 3, 1))

    def join(self) -> Motion:
        color, box = self.theme.control, around(*self.sms, margin=TIGHT)
        name = above(Label(self.word("cluster"), color, TERM, "bold"), box, 4)
        joined = Together(Draw(rect(box, stroke=color, width=4, radius=14)), Appear(name))
        return InTurn(Vanish(self._held, self._apart, self._counts[0]), joined)

    def fetch_once(self) -> Motion:
        fork, link = self._gap.at(0.25, 0.5), self.theme.link
        shared = self._tile_at(fork)
        trunk = Together(Draw(line([self._start, fork], link)), Send(self._tile_at(self._start), shared))
        branches = Together(
            *(Draw(line([fork, end], link)) for end in self._ends),
            *(Send(shared, each) for each in self._held),
        )
        return InTurn(trunk, branches, Appear(self._counts[1]), shares=(3, 3, 1))
