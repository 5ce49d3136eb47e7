"""The three rules for keeping a chip busy, each with a small picture of it at work."""

from manim import VGroup

from gpuscenes.kinds.software.next.data import NextData
from gpuscenes.kit import Appear, Box, Draw, InTurn, Motion, Send, Stage, Stagger, Together, View, line, rect

_ACROSS, _WAITING = 8, 4


class Cures(View[NextData]):
    def __init__(self, stage: Stage[NextData], room: Box) -> None:
        super().__init__(stage)
        keys = ("threads", "neighbours", "reuse")
        heads, self._rooms = zip(*(third.rows((1, 2.6), 4) for third in room.rows(3, 34)), strict=True)
        self.names = [
            self.text.heading(key, width=room.width).at(head.at(0, 0.5), "left")
            for key, head in zip(keys, heads, strict=True)
        ]
        self.drawn = VGroup(*self.names)

    def _cells(self, box: Box, color: str) -> list[VGroup]:
        cells = [VGroup(rect(cell, color, radius=4)) for cell in box.columns(_ACROSS, 6)]
        self.drawn.add(*cells)
        return cells

    def threads(self) -> Motion:
        """Rows of threads queue over one row of lanes."""
        *queue, lanes = self._rooms[0].rows((*[1] * _WAITING, 2), 8)
        rows = (Appear(self._cells(row, self.theme.control), offset=(0, 8)) for row in queue[::-1])
        first = Appear(self.names[0], self._cells(lanes, self.theme.tint(self.theme.lanes, 0.35)))
        return InTurn(first, Stagger(rows), shares=(1, 3))

    def neighbours(self) -> Motion:
        return self._feed(1, list(range(_ACROSS)), self.theme.tint(self.theme.lanes, 0.35))

    def reuse(self) -> Motion:
        return self._feed(2, [_ACROSS // 2] * _ACROSS, self.theme.lanes)

    def _feed(self, rule: int, sources: list[int], color: str) -> Motion:
        """Each lane takes the number at its source."""
        theme, (top, _, bottom) = self.theme, self._rooms[rule].rows((1, 2, 1))
        places, ends = top.columns(_ACROSS, 6), bottom.columns(_ACROSS, 6)
        numbers = {n: rect(places[n], theme.off_chip, radius=4) for n in sources}
        wires = [
            line([places[n].at(0.5, 1), end.at(0.5, 0)], theme.link, 3)
            for n, end in zip(sources, ends, strict=True)
        ]
        self.drawn.add(*numbers.values(), *wires)
        trips = [
            Together(Draw(wire), Send(numbers[n], lane))
            for n, wire, lane in zip(sources, wires, self._cells(bottom, color), strict=True)
        ]
        first = Appear(self.names[rule], list(numbers.values()))
        return InTurn(first, Together(*trips) if len(numbers) > 1 else Stagger(trips), shares=(1, 3))
