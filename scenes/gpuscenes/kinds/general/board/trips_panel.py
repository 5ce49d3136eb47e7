"""Kernels on the left and main memory on the right, with a numbered trip for each array that crosses."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from gpuscenes.fonts import text_width
from gpuscenes.kinds.general.board.items import Trips
from gpuscenes.kinds.general.board.panel import BODY_PART, Entrance, Panel, sized
from gpuscenes.kit import (
    Appear,
    Box,
    Draw,
    Flow,
    InTurn,
    Label,
    Motion,
    Point,
    Schedule,
    Send,
    Things,
    arrow,
    panel,
)
from gpuscenes.parts.shapes import rects

_WIDEST = 1500


class _Trip(NamedTuple):
    route: list[Point]
    leaving: Things
    arrived: Things
    arrow: Things
    number: Label


class TripsPanel(Panel[Trips]):
    weight = 2.5

    def _sizes(self, zoom: float) -> tuple[float, float, float]:
        """The type's size, the pitch of the trips, and the width of a kernel."""
        size = sized(28, 50, zoom)
        names = max(text_width(name, size, "bold") for name in self.item.parts)
        return size, sized(44, 130, zoom), names + 1.6 * size

    def body_height(self, width: float, zoom: float) -> float:
        size, pitch, kernel = self._sizes(zoom)
        trips = sum(each.reads + each.writes for each in self.item.kernels)
        return trips * pitch + 1.5 * size if kernel + 13 * size <= width else math.inf

    def draw(self, box: Box, zoom: float) -> None:
        (size, pitch, width), theme = self._sizes(zoom), self.theme
        box = Box.around(box.center, min(box.width, _WIDEST), box.height)
        top = box.top + 1.5 * size
        store = Box(box.right - 3.6 * size, top, 3.6 * size, box.bottom - top)
        name = Label(self.view.word("level_memory"), theme.off_chip, 0.8 * size + 4, "bold")
        self.pieces[BODY_PART] = [
            panel(store, theme, theme.off_chip),
            name.at(store.at(0.5, 0, dy=-0.8 * size)),
        ]
        self._trips: dict[str, list[_Trip]] = {}
        self._kernels: dict[str, Things] = {}
        side, count = min(0.8 * pitch, 84), 0
        for kernel in (each for each in self.item.kernels if self.cue.shows(each.name)):
            place = Box(box.left, top + count * pitch, width, (kernel.reads + kernel.writes) * pitch)
            shape = panel(place.inset(0, 4), theme, theme.lanes)
            self._kernels[kernel.name] = [shape, Label(kernel.name, theme.lanes, size, "bold").inside(shape)]
            trips = self._trips[kernel.name] = []
            for is_read in [True] * kernel.reads + [False] * kernel.writes:
                count += 1
                y = top + (count - 0.5) * pitch
                reach = side / 2 + 14
                ends = [(place.right + reach, y), (store.left - reach, y)]
                start, stop = ends[::-1] if is_read else ends
                back = reach if is_read else -reach
                route = [(start[0] + back / 2, y), (stop[0] + back, y)]
                number = Label(str(count), theme.text, size, "bold").at((store.center[0], y))
                color = self.color if is_read else theme.on_chip
                copies = [
                    rects(Box.around(at, side, side).grid(4, 4, 3), color, radius=2) for at in (start, stop)
                ]
                trips.append(_Trip(route, copies[0], copies[1], arrow(route, color, 5), number))
            drawn = [(each.arrived, each.arrow, each.number) for each in trips]
            self.pieces[kernel.name] = [self._kernels[kernel.name], drawn]

    def enter(self, new: Collection[str]) -> Iterator[Entrance]:
        if BODY_PART in new:
            yield Entrance(Appear(self.pieces[BODY_PART]), 0.4)
        for name in (each for each in new if each != BODY_PART):
            crossings = [
                Schedule(
                    (0, 0.9, Send(trip.leaving, trip.arrived)),
                    (0, 0.9, Draw(trip.arrow)),
                    (0.8, 1, Appear(trip.number)),
                )
                for trip in self._trips[name]
            ]
            moving = InTurn(Appear(self._kernels[name]), *crossings, shares=[0.3, *[1] * len(crossings)])
            yield Entrance(moving, 0.2 + 0.8 * len(crossings), fills=True)

    def at_work(self) -> Motion | None:
        return Flow(
            [trip.route for trips in self._trips.values() for trip in trips], self.theme.text, spacing=200
        )
