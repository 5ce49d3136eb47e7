"""Memory feeding arithmetic through a pipe: the two things that any kernel can run short of."""

import math

from manim import VGroup

from gpuscenes.diagrams.packets import Packets
from gpuscenes.geometry import Box, Point
from gpuscenes.motion.base import Motion
from gpuscenes.parts.paint import BEHIND, box_of, layer, paint
from gpuscenes.parts.shapes import panel, rect, rect_curves
from gpuscenes.theme import Theme

_BORE = 0.36


class Feed(VGroup):
    """Schematic, at any size: the `chip` on the left, `memory` on the right and the `pipe` between."""

    def __init__(self, box: Box, theme: Theme, rows: int = 8) -> None:
        self._theme, self._width = theme, 1.0
        chip, middle, memory = box.columns((3, 4.4, 3))
        bore = Box.around(middle.center, middle.width + 8, box.height * _BORE)
        margin, gap = box.height / 20 + 3, box.height / 55
        columns = max(1, round(rows * chip.width / chip.height))
        self.units = [rect(cell, radius=gap * 0.6) for cell in chip.inset(margin).grid(rows, columns, gap)]
        self.store = [
            rect(cell, theme.tint(theme.off_chip, 0.45), radius=gap / 2)
            for cell in memory.inset(margin).grid(rows, max(1, columns // 2), gap)
        ]
        self.chip = VGroup(panel(chip, theme, theme.lanes), *self.units)
        self.memory = VGroup(panel(memory, theme, theme.off_chip), *self.store)
        self._wall = layer(rect(bore, theme.panel, theme.link), BEHIND)
        self._stream = layer(rect(bore, theme.tint(theme.link, 0.25)), BEHIND)
        self._radius = min(7, bore.height / 11)
        self._packets = Packets(self._routes, theme.link, self._radius, 6.5)
        self.pipe = VGroup(self._wall, self._stream, self._packets)
        super().__init__(self.pipe, self.chip, self.memory)
        self.show(1, 0)

    def show(self, carried: float, working: float, color: str | None = None) -> None:  # type: ignore[override]
        """Fill this share of the pipe, and light this share of the units. One of them may be partly lit."""
        theme, bore = self._theme, box_of(self._wall).inset(2)
        self._stream.set_curves(rect_curves(Box.around(bore.center, bore.width, bore.height * carried), 0))
        self._packets.lay()
        for number, unit in enumerate(self.units):
            lit = min(1, max(0, working * len(self.units) - number))
            paint(unit, theme.tint(color or theme.lanes, round(0.24 + 0.76 * math.sqrt(lit), 2)))

    def widen(self, factor: float) -> None:
        """Make the pipe this many times as wide as it was built, and as full as it is now."""
        wall, height = box_of(self._wall), box_of(self.chip).height * _BORE * factor
        carried = box_of(self._stream).height / wall.inset(2).height
        self._width, wall = factor, Box.around(wall.center, wall.width, height)
        self._wall.set_curves(rect_curves(wall))
        self._stream.set_curves(
            rect_curves(Box.around(wall.center, wall.width - 4, (height - 4) * carried), 0)
        )
        self._packets.lay()

    def flow(self) -> Motion:
        """Packets stream from memory to the chip, in the part of the pipe that is filled."""
        return self._packets.flow()

    def _routes(self) -> list[list[Point]]:
        stream = box_of(self._stream)
        lanes = stream.rows(max(1, min(round(4 * self._width), int(stream.height / self._radius / 3.2))))
        return [[lane.at(1, 0.5), lane.at(0, 0.5)] for lane in lanes] if stream.height else []
