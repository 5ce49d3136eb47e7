"""One layer of a model: each weight is fetched once, and used for every request of a batch."""

import math

from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.why_hbm.data import Layer
from gpuscenes.motion.base import Do, InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Pulse, Recolor
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import LARGE, SMALLEST, Label
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import line, panel, rect
from gpuscenes.theme import Theme


class Job(VGroup):
    """The weights are a corner of their matrix. Each request has a lane, which shows its running total."""

    def __init__(self, values: Layer, theme: Theme) -> None:
        self._values, self._theme = values, theme
        self.requests_box, self.weights_box = Box(100, 240, 720, 550), Box(1250, 240, 570, 550)
        across = math.isqrt(len(values.weights))
        cells = self.weights_box.inset(20).grid(across, across, 10)
        self.weights = [
            self._tile(cell, weight, theme.off_chip)
            for cell, weight in zip(cells, values.weights, strict=True)
        ]
        places = self.requests_box.inset(20).packed(len(values.totals[0]), 10, 0.8)
        self.lanes = [self._tile(place, 0, theme.lanes) for place in places]
        y = self.weights_box.center[1]
        self._arrival = Box.around((self.requests_box.right + 56, y), 80, 80)
        self._drops = [rect(Box.around(place.center, 22, 22), theme.link) for place in places]
        way = line(
            [(self.requests_box.right, y), (self.weights_box.left, y)], theme.tint(theme.link, 0.3), 14
        )
        frames = panel(self.requests_box, theme, theme.lanes), panel(self.weights_box, theme, theme.off_chip)
        super().__init__(layer(way, BEHIND), *frames, *self.weights, *self.lanes)

    def fetch(self, number: int) -> Motion:
        """A weight crosses once, and a copy of it goes to every lane."""
        theme, weight = self._theme, self.weights[number]
        arrived = self._tile(self._arrival, self._values.weights[number], theme.link)
        crossing = Send(weight, arrived, absorb=True), Recolor(weight[0], theme.panel, theme.off_chip)
        copies = Stagger((Send(arrived[0], drop, absorb=True) for drop in self._drops), 0.8)
        totals = zip(self.lanes, self._values.totals[number], strict=True)
        added = Do(lambda: [lane[1].set_text(str(total)) for lane, total in totals])
        lit = Pulse([lane[0] for lane in self.lanes], theme.tint(theme.lanes, 0.5))
        return InTurn(Together(*crossing), copies, added, lit, shares=(3, 2, 0, 2))

    def _tile(self, box: Box, value: int, color: str) -> VGroup:
        tile = rect(box, self._theme.tint(color, 0.36), radius=8)
        return VGroup(
            tile,
            Label(str(value), self._theme.text, max(SMALLEST, min(LARGE, 0.44 * box.width))).inside(tile),
        )
