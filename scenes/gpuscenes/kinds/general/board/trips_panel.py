"""Kernels on the left and main memory on the right, with a numbered trip for each array that crosses."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from gpuscenes.fonts import text_width
from gpuscenes.kinds.general.board.items import Trips, Visit
from gpuscenes.kinds.general.board.panel import BODY_PART, Entrance, Panel, sized
from gpuscenes.kit import (
    Appear,
    Box,
    Draw,
    Flow,
    InTurn,
    Label,
    Morph,
    Motion,
    Point,
    Schedule,
    Send,
    Things,
    arrow,
    box_of,
    panel,
    rect,
)
from gpuscenes.parts.shapes import Shape, rects

_WIDEST = 1500


class _Trip(NamedTuple):
    route: list[Point]
    leaving: Things
    arrived: Things
    arrow: Things
    number: Things


class TripsPanel(Panel[Trips]):
    weight = 2.5
    inherits = True

    def _sizes(self, zoom: float) -> tuple[float, float, float]:
        """The type's size, the pitch of the trips, and the width of a kernel."""
        size = sized(28, 50, zoom)
        names = max(text_width(name, size, "bold") for name in self.item.parts)
        return size, sized(44, 130, zoom), names + 1.6 * size

    @property
    def _shown(self) -> list[Visit]:
        return [each for each in self.item.kernels if self.cue.shows(each.name)]

    def _beside(self, size: float) -> tuple[float, float]:
        """The widths of memory, with the arrays' names, and of the times."""
        names = [
            text_width(name, 0.85 * size + 3, "mono") for each in self.item.kernels for name in each.arrays
        ]
        return max([3.6 * size, *(each + 2.4 * size for each in names)]), 14 * size * any(
            each.time for each in self._shown
        )

    def body_height(self, width: float, zoom: float) -> float:
        size, pitch, kernel = self._sizes(zoom)
        trips = sum(each.reads + each.writes for each in self._shown)
        return (
            trips * pitch + 1.5 * size if kernel + 7 * size + sum(self._beside(size)) <= width else math.inf
        )

    def draw(self, box: Box, zoom: float) -> None:
        (size, pitch, width), theme = self._sizes(zoom), self.theme
        memory, clock = self._beside(size)
        box = Box.around(box.center, min(box.width, _WIDEST + clock), box.height)
        top = box.top + 1.5 * size
        store = Box(box.right - clock - memory, top, memory, box.bottom - top)
        name = Label(self.view.word("level_memory"), theme.off_chip, 0.8 * size + 4, "bold")
        self.pieces[BODY_PART] = [
            panel(store, theme, theme.off_chip),
            name.at(store.at(0.5, 0, dy=-0.8 * size)),
        ]
        self._trips: dict[str, list[_Trip]] = {}
        self._kernels: dict[str, Things] = {}
        side, count = min(0.8 * pitch, 84), 0
        self._times: dict[str, tuple[Shape, Label]] = {}
        longest = max((each.time[0] for each in self._shown if each.time), default=0) or 1
        for kernel in self._shown:
            earlier = sum(
                each.reads + each.writes for each in self.item.kernels[: self.item.kernels.index(kernel)]
            )
            place = Box(box.left, top + count * pitch, width, (kernel.reads + kernel.writes) * pitch)
            shape = panel(place.inset(0, 4), theme, theme.lanes)
            self._kernels[kernel.name] = [shape, Label(kernel.name, theme.lanes, size, "bold").inside(shape)]
            trips = self._trips[kernel.name] = []
            for own, is_read in enumerate([True] * kernel.reads + [False] * kernel.writes, 1):
                count += 1
                y = top + (count - 0.5) * pitch
                reach = side / 2 + 14
                ends = [(place.right + reach, y), (store.left - reach, y)]
                start, stop = ends[::-1] if is_read else ends
                back = reach if is_read else -reach
                route = [(start[0] + back / 2, y), (stop[0] + back, y)]
                color = self.color if is_read or kernel.arrays or self.item.wasted else theme.on_chip
                color = theme.waste if earlier + own in self.item.wasted else color
                x = store.left + 0.9 * size if kernel.arrays else store.center[0]
                number = [
                    Label(str(own if self.item.race else count), theme.text, size, "bold").at((x, y)),
                    *(
                        Label(array, theme.text, 0.85 * size + 3, "mono").at((x + size, y), "left")
                        for array in kernel.arrays[own - 1 : own]
                    ),
                ]
                copies = [
                    rects(Box.around(at, side, side).grid(4, 4, 3), color, radius=2) for at in (start, stop)
                ]
                trips.append(_Trip(route, copies[0], copies[1], arrow(route, color, 5), number))
            drawn = [(each.arrived, each.arrow, each.number) for each in trips]
            if kernel.time:
                length = max(4, (clock - 5.4 * size) * kernel.time[0] / longest)
                bar = Box(store.right + 0.6 * size, place.center[1] - 0.38 * pitch, length, 0.76 * pitch)
                is_slow = any(earlier < each <= earlier + own for each in self.item.wasted) and self.item.race
                color = theme.waste if is_slow else theme.lanes
                words = Label(kernel.time[1], color, size, "bold").at(bar.at(1, 0.5, dx=14), "left")
                self._times[kernel.name] = rect(bar, color), words
            self.pieces[kernel.name] = [self._kernels[kernel.name], drawn, self._times.get(kernel.name, ())]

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
            moving: Motion = InTurn(
                Appear(self._kernels[name]), *crossings, shares=[0.3, *[1] * len(crossings)]
            )
            if name in self._times:
                bar, words = self._times[name]
                growing = Morph(
                    rect(Box.spanning([box_of(bar).at(0, 0), box_of(bar).at(0, 1, dx=2)]), self.theme.lanes),
                    bar,
                )
                moving = Schedule((0, 1, moving), (0.1, 1, growing), (0.9, 1, Appear(words)))
            yield Entrance(moving, 0.2 + 0.8 * len(crossings), fills=True)

    def at_work(self) -> Motion | None:
        return Flow(
            [trip.route for trips in self._trips.values() for trip in trips], self.theme.text, spacing=200
        )
