"""One partition at work, on numbers and instructions that are large enough to read."""

from collections.abc import Sequence

from manim import VGroup

from gpumodel.kernels.lists import list_sum
from gpuscenes.kinds.machine.journey.chip import Journey
from gpuscenes.kinds.machine.journey.moves import centers, glow
from gpuscenes.kinds.machine.sm.data import SmData
from gpuscenes.kit import (
    Appear,
    Box,
    InTurn,
    Label,
    Motion,
    Point,
    Pulse,
    Schedule,
    Send,
    Stage,
    Stagger,
    Swap,
    Things,
    Together,
    View,
    around,
    box_of,
    fine,
    line,
    rect,
)
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape

_TAUGHT = 6
_PLUS, _TIMES = (
    [((-1, 0), (1, 0)), ((0, -1), (0, 1))],
    [((-0.8, -0.8), (0.8, 0.8)), ((-0.8, 0.8), (0.8, -0.8))],
)


class Operands(View[SmData]):
    """Over each of the first lanes, three registers: its pair, and its sum."""

    def __init__(self, stage: Stage[SmData], journey: Journey) -> None:
        super().__init__(stage)
        theme, part = self.theme, journey.entered
        self._lanes = [lane for lane in part.lanes[:_TAUGHT] if box_of(lane).top == box_of(part.lanes[0]).top]
        room, lists = box_of(part.register_cells).moved(0, 2 * journey.pixel), list_sum(len(self._lanes))
        covered = Box.spanning(
            [
                room.at(0, 0, dx=-journey.pixel, dy=-3 * journey.pixel),
                (box_of(self._lanes).right + 2 * journey.pixel, room.bottom),
            ]
        )
        self.backing = rect(covered, theme.tint(theme.on_chip, 0.12), radius=0)
        rows = zip(room.rows(3, journey.pixel), (lists.a, lists.b, lists.c), strict=True)
        self.a, self.b, self.c = (
            [self._register(row, lane, value) for lane, value in zip(self._lanes, values, strict=True)]
            for row, values in rows
        )
        for cell, _ in self.c:
            cell.set_fill(theme.tint(theme.lanes, 0.35))
        self.place = around(part.registers.frame, self._lanes, margin=4 * journey.pixel)

    def _register(self, row: Box, lane: Shape, value: int) -> VGroup:
        theme, column = self.theme, box_of(lane)
        place = Box(column.left, row.top, column.width, row.height)
        cell = rect(place, theme.tint(theme.on_chip, 0.35), theme.on_chip, radius=row.height / 8)
        size = min(0.72 * place.height, 0.55 * place.width)
        return VGroup(cell, fine(Label(str(value), theme.text, size, "bold").inside(cell)))

    def add(self) -> Motion:
        """The pairs go down to the lanes, and the sums come back."""
        lanes = self._lanes
        down = (
            Stagger((Send(cell, lane, absorb=True) for cell, lane in zip(row, lanes, strict=True)), 0.9)
            for row in (self.b, self.a)
        )
        back = Together(*(Send(lane, cell[0]) for lane, cell in zip(lanes, self.c, strict=True)))
        working = Pulse(lanes, glow(self.theme.lanes, self.theme))
        return InTurn(*down, working, back, Appear(self.c), shares=(3, 3, 2, 3, 1))


class Orders(View[SmData]):
    """Two instructions in turn, each of which puts its sign on every lane."""

    def __init__(self, stage: Stage[SmData], journey: Journey) -> None:
        super().__init__(stage)
        self._journey = journey
        self.cards = [journey.card(key) for key in ("multiply_order", "add_order")]
        self.signs = [self._on_every_lane(strokes) for strokes in (_TIMES, _PLUS)]

    def _on_every_lane(self, strokes: Sequence[tuple[Point, Point]]) -> Things:
        lanes, ink = self._journey.entered.lanes, self.theme.background
        reach = 0.24 * min(box_of(lanes[0]).width, box_of(lanes[0]).height)
        return [
            layer(
                line([(x + reach * across, y + reach * down) for across, down in stroke], ink, 5), IN_FLIGHT
            )
            for x, y in centers(lanes)
            for stroke in strokes
        ]

    def send(self, number: int) -> Motion:
        arriving = Schedule((0.2, 0.55, Swap(self.signs[:number], self.signs[number])))
        return InTurn(
            Swap(self.cards[:number], self.cards[number]),
            Together(self._journey.issue(1), arriving),
            shares=(1, 3),
        )
