"""The memory inside the SM: how soon it answers, and its two jobs."""

import numpy as np

from gpumodel.figure import Figure
from gpuscenes.kinds.machine.shared_memory.data import SharedMemoryData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Glide,
    InTurn,
    Motion,
    Process,
    Pulse,
    Recolor,
    Schedule,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    View,
    above,
    arrow,
    below,
    box_of,
    center_on,
    dot,
    ease,
    line,
    panel,
    rect,
)
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import rect_curves, rects, rects_curves

_LANES, _MEMORY = 190, 330
_READ = 9
"""The cell that keeps the number which is read twice."""


class Errand(View[SharedMemoryData]):
    """Lanes fetch one number after another from a memory that stands as far away as its wait is long."""

    def __init__(self, stage: Stage[SharedMemoryData], *, far: bool) -> None:
        super().__init__(stage)
        theme, latency, row = self.theme, self.gpu.latency, CONTENT.rows(2, 30)[not far]
        self._wait: Figure = latency.memory if far else latency.shared
        self._longest = max(latency.memory, latency.shared)
        color, y = (theme.off_chip if far else theme.on_chip), row.at(0, 0.46)[1]
        lanes = Box(row.left, y - _LANES / 2, _LANES, _LANES)
        length = (row.width - _LANES - _MEMORY) * float(self._wait / self._longest)
        self._ends = lanes.right, lanes.right + length, y
        self.lanes = rects(lanes.grid(4, 4, 8), theme.lanes)
        self.road = layer(line([(lanes.right, y), (lanes.right + length, y)], theme.link, 6), BEHIND)
        self.memory = panel(Box(lanes.right + length, lanes.top, _MEMORY, _LANES), theme, color)
        self.name = self.text.name("far" if far else "near", color, width=_MEMORY - 50).inside(self.memory)
        self.wait = above(
            self.text.figure("wait", color, wait=self._wait), self.memory, align="right" if far else "left"
        )
        self.count = below(self.text.heading("arrived", theme.lanes, count=0), lanes, align="left")
        tally = Box(lanes.right + 130, lanes.bottom + 28, row.width - _LANES - 130, 44)
        self._places = tally.columns(max(32, int(float(self._longest / self._wait))), 6)
        self.tally = rects([], color)
        self.request = layer(dot((lanes.right, y), 14, theme.text), IN_FLIGHT)

    def run(self) -> Motion:
        """For as long as the longer wait."""
        (start, stop, y), trips = self._ends, float(self._longest / self._wait)

        def show(progress: float) -> None:
            done, part = divmod(progress * trips, 1)
            center_on(self.request, (start + (stop - start) * (1 - abs(1 - 2 * part)), y))
            self.tally.set_curves(rects_curves(self._places[: int(done)]))
            self.count.set_text(self.word("arrived", count=int(done)))

        return Process(show)


class Sram(View[SharedMemoryData]):
    """The array, between the lanes and main memory."""

    def __init__(self, stage: Stage[SharedMemoryData]) -> None:
        super().__init__(stage)
        theme = self.theme
        _, room, _ = CONTENT.rows((1, 6, 1))
        near, self._inner, self._box, self._outer, far = room.columns((1.1, 1.1, 5.4, 1.1, 1.5))
        self.lanes = rects(Box.around(near.center, near.width, near.width).grid(4, 4, 8), theme.lanes)
        self.frame = panel(self._box.inset(-12), theme, theme.on_chip)
        self.cells = [rect(place, theme.tint(theme.on_chip, 0.25)) for place in self._box.grid(5, 8, 12)]
        self.memory = panel(far.inset(0, -12), theme, theme.off_chip)
        self.memory_name = self.text.name("main_memory", theme.off_chip, width=far.width - 90).inside(
            self.memory
        )
        self.cache_name = below(self.text.figure("cache_name", theme.on_chip), self.frame, align="right")
        self.shared_name = below(self.text.figure("shared_name", theme.on_chip), self.frame, align="left")
        self.claimed = rect(
            Box(self._box.left, self._box.top, 0, self._box.height), theme.tint(theme.on_chip, 0.2)
        )
        self.kept = [rect(place, theme.on_chip) for place in self._box.grid(5, 8, 12)]
        self.boundary = line([self._box.at(0, 0, dy=-30), self._box.at(0, 1, dy=14)], theme.text, 8)

    def read_twice(self) -> tuple[Things, Motion]:
        """One number is read from main memory, and then from the copy that it left in the cache."""
        theme, cell = self.theme, self.cells[_READ]
        home, lanes = box_of(cell), box_of(self.lanes)
        source = Box.around((box_of(self.memory).center[0], home.center[1]), home.width, home.height)
        upper, lower = (self._inner.at(0.5, down)[1] for down in (0.42, 0.58))
        far = arrow([(self._outer.right - 8, upper), (self._outer.left + 20, upper)], theme.off_chip, 7)
        near = arrow([(self._inner.right - 20, lower), (self._inner.left + 12, lower)], theme.on_chip, 7)
        miss = [far, above(self.text.name("miss", theme.off_chip, width=self._outer.width - 40), far)]
        hit = [near, above(self.text.name("hit", theme.on_chip, width=self._inner.width - 40), near)]

        def to_lanes(color: str) -> Motion:
            return Send(rect(home, color), rect(lanes.inset(40), color), absorb=True)

        return [miss, hit], InTurn(
            Together(
                Send(rect(source, theme.off_chip), rect(home, theme.off_chip), absorb=True), Appear(miss)
            ),
            Together(Recolor(cell, theme.on_chip), to_lanes(theme.off_chip)),
            Together(Appear(hit), InTurn(*(to_lanes(theme.on_chip) for _ in range(3)))),
            shares=(3, 1, 3),
        )

    def fill(self) -> Motion:
        """Other reads take every cell that is left."""
        source = Box.around(box_of(self.memory).at(0.5, 0.2), 60, 60)
        color = self.theme.tint(self.theme.on_chip, 0.6)
        return Stagger(
            (
                InTurn(
                    Send(rect(source, self.theme.off_chip), cell, absorb=True),
                    Recolor(cell, color),
                    shares=(4, 1),
                )
                for index, cell in enumerate(self.cells)
                if index != _READ
            ),
            span=0.25,
        )

    def churn(self, count: int, *, beyond: float = 0) -> Motion:
        """New numbers arrive in cells that the hardware picks, and what was there is thrown out."""
        theme, edge = self.theme, self._box.at(beyond, 0)[0]
        free = [cell for cell in self.cells if box_of(cell).center[0] > edge]
        turns = []
        chosen = [free[index] for index in np.random.RandomState(2).permutation(len(free))[:count]]
        for number, cell in enumerate(chosen if beyond else [*chosen[:-1], self.cells[_READ]]):
            fresh = rect(Box.around(box_of(self.memory).at(0.5, 0.2), 100, 100), theme.off_chip)
            color = theme.tint(theme.on_chip, 0.75 + 0.05 * (number % 4))
            arrival = Together(Send(fresh, cell, absorb=True), Pulse(cell, theme.waste))
            turns.append(InTurn(arrival, Recolor(cell, color), shares=(4, 1)))
        return InTurn(*turns) if turns else Motion()

    def split(self, share: float) -> Motion:
        """The boundary slides over, and behind it stays what the program put there."""
        box = self._box

        def claim(amount: float) -> None:
            edge = box.at(share * amount, 0)[0]
            self.claimed.set_curves(rect_curves(Box(box.left, box.top, edge - box.left, box.height)))
            for kept, place in zip(self.kept, map(box_of, self.cells), strict=True):
                width = max(0, min(place.width, edge - place.left))
                kept.set_curves(rect_curves(Box(place.left, place.top, width, place.height)))

        claim(0)
        return Schedule(
            (0, 0.1, Appear(self.claimed, self.kept, self.boundary)),
            (0.1, 1, Together(Process(claim, ease), Glide(self.boundary, by=(box.width * share, 0)))),
            (0.4, 0.7, Appear(self.shared_name)),
        )
