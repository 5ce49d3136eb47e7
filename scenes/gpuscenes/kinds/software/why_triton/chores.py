"""Three chores as running miniatures. Each can be drawn in any box, at any phase from 0 to 1."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box, between
from gpuscenes.motion.base import ease
from gpuscenes.parts.label import Label
from gpuscenes.parts.shapes import Shape, dot_curves, line_curves, panel, rect_curves, rects, rects_curves
from gpuscenes.theme import Theme

_WARP_ARRIVALS = (0.3, 0.62, 0.2, 0.45)
_RELEASE = 0.72
_BARRIER_AT = 0.62


def _during(phase: float, start: float, end: float) -> float:
    return min(1, max(0, (phase - start) / (end - start)))


class Chore(VGroup):
    def __init__(self, caption: Label, theme: Theme, *shapes: Shape | Label) -> None:
        self.frame, self.caption = panel(Box(0, 0, 1, 1), theme), caption
        self.phase, self._room = 0.0, Box(0, 0, 1, 1)
        super().__init__(self.frame, caption, *shapes)

    def place(self, box: Box) -> None:
        self.frame.set_curves(rect_curves(box, 12))
        self.caption.at(box.at(0, 0, 24, 34), "left")
        self._room = Box(box.left + 24, box.top + 70, box.width - 48, box.height - 90)
        self._lay_out(self._room)
        self.run_to(self.phase)

    def run_to(self, phase: float) -> None:
        self.phase = phase
        self._draw(self._room, phase)

    def _lay_out(self, room: Box) -> None:
        raise NotImplementedError

    def _draw(self, room: Box, phase: float) -> None:
        raise NotImplementedError


class Addresses(Chore):
    """A warp's reads close up, and the bytes that were fetched for nothing go."""

    def __init__(self, caption: Label, scattered: Sequence[int], per_sector: int, theme: Theme) -> None:
        self._scattered, self._per_sector = np.array(scattered), per_sector
        self.memory, self.read = rects([], theme.tint(theme.off_chip, 0.25)), rects([], theme.off_chip)
        self.wasted, self.threads = rects([], theme.waste), rects([], theme.lanes)
        self.reads = Shape(np.empty((0, 2)), stroke=theme.tint(theme.link, 0.7), width=1.5)
        super().__init__(caption, theme, self.memory, self.read, self.wasted, self.reads, self.threads)

    def _lay_out(self, room: Box) -> None:
        upper, _, lower = room.rows((1, 2, 1))
        sectors = upper.columns(int(self._scattered.max()) // self._per_sector + 1, 9)
        self._cells = [cell for sector in sectors for cell in sector.columns(self._per_sector, 2)]
        self._threads = (
            lower.inset(room.width * 0.17, 0).moved(-room.width * 0.13).columns(len(self._scattered), 4)
        )
        self.memory.set_curves(rects_curves(self._cells, 0))
        self.threads.set_curves(rects_curves(self._threads, 3))

    def _draw(self, room: Box, phase: float) -> None:
        amount = ease(_during(phase, 0.25, 0.9))
        places = self._scattered * (1 - amount) + np.arange(len(self._scattered)) * amount
        wanted = set(places.round().astype(int).tolist())
        sectors = {place // self._per_sector for place in wanted}
        fetched = {place for place in range(len(self._cells)) if place // self._per_sector in sectors}
        self.read.set_curves(rects_curves([self._cells[place] for place in sorted(wanted)], 0))
        self.wasted.set_curves(rects_curves([self._cells[place] for place in sorted(fetched - wanted)], 0))
        xs = np.interp(places, range(len(self._cells)), [cell.center[0] for cell in self._cells])
        ends = zip(self._threads, xs, strict=True)
        self.reads.set_curves(
            np.concatenate([line_curves([t.at(0.5, 0), (x, self._cells[0].bottom)]) for t, x in ends])
        )


class Staging(Chore):
    """A tile is copied on chip once, and the threads read it from there."""

    def __init__(self, caption: Label, names: Sequence[Label], threads: int, theme: Theme) -> None:
        self._names, self._count = names, threads
        self.memory, self.slots = (
            rects([], theme.tint(theme.off_chip, 0.6)),
            rects([], theme.tint(theme.on_chip, 0.2)),
        )
        self.tile, self.threads = rects([], theme.on_chip), rects([], theme.lanes)
        self.packets = rects([], theme.text)
        super().__init__(
            caption, theme, self.memory, self.slots, self.threads, self.tile, self.packets, *names
        )

    def _lay_out(self, room: Box) -> None:
        places = Box(room.left, room.top - 4, room.width, room.height - 22).columns(3, room.width * 0.1)
        grids = [box.grid(4, self._count // 4, 5) for box in places]
        for name, box in zip(self._names, places, strict=True):
            name.at(box.at(0.5, 1, dy=22))
        self._source, self._shared, self._threads = grids
        for shape, cells in zip((self.memory, self.slots, self.threads), grids, strict=True):
            shape.set_curves(rects_curves(cells, 3))

    def _draw(self, room: Box, phase: float) -> None:
        cells, centers, radii = [], [], []
        for number, (source, shared, thread) in enumerate(
            zip(self._source, self._shared, self._threads, strict=True)
        ):
            lag = 0.25 * number / self._count
            if copied := ease(_during(phase, lag, lag + 0.3)):
                cells.append(
                    Box.around(between(source.center, shared.center, copied), shared.width, shared.height)
                )
            reading = _during(phase, 0.56, 1) * 2 % 1
            centers.append(between(shared.center, thread.center, reading))
            radii.append(min(6, 60 * reading, 60 * (1 - reading)))
        self.tile.set_curves(rects_curves(cells, 3))
        self.packets.set_curves(dot_curves(centers, radii))


class Barrier(Chore):
    """Warps reach the line at their own pace, and leave together."""

    def __init__(self, caption: Label, threads: int, theme: Theme) -> None:
        self._count = threads
        self.tracks, self.warps = rects([], theme.background), rects([], theme.lanes)
        self.gate = rects([], theme.control)
        super().__init__(caption, theme, self.tracks, self.warps, self.gate)

    def _lay_out(self, room: Box) -> None:
        self._tracks = room.rows(len(_WARP_ARRIVALS), 10)
        self.tracks.set_curves(rects_curves(self._tracks, 4))
        self.gate.set_curves(rect_curves(Box.around(room.at(_BARRIER_AT, 0.5), 8, room.height + 16), 4))

    def _draw(self, room: Box, phase: float) -> None:
        length, cells = room.width * 0.3, []
        waiting = room.width * _BARRIER_AT - length - 8
        for track, arrival in zip(self._tracks, _WARP_ARRIVALS, strict=True):
            onward = (room.width - length - waiting) * ease(_during(phase, _RELEASE, 1))
            left = track.left + waiting * _during(phase, 0, arrival) + onward
            cells += Box(left, track.top + 3, length, track.height - 6).columns(self._count, 2)
        self.warps.set_curves(rects_curves(cells, 0))
