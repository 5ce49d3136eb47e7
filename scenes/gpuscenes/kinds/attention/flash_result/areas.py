"""Traffic as area: each row is as tall as the text is long, so a square of scores is drawn square."""

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.kernels.attention import AttentionCost
from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme, rgb

_LEFT, _WIDTH, _TALLEST = 440, 1400, 310
_MIDDLES = 375, 770
_THIN_MATRICES, _CROSSINGS = 4, 4


class Areas:
    """Both rows start with Q, K, V and O, once each. `most` is the traffic that must fit across."""

    def __init__(self, cost: AttentionCost, most: Figure, theme: Theme) -> None:
        self._theme, self._square = theme, cost.standard.scores
        self._side = min(_TALLEST, _WIDTH / float(most / self._square))
        self._thin = cost.tiled.least_traffic
        self.needed = [
            Field(subdivide(self._span(row, self._thin * 0, self._thin), 1, _THIN_MATRICES), theme.off_chip)
            for row in (0, 1)
        ]
        places = self._span(0, self._thin, self._square * _CROSSINGS).columns(_CROSSINGS)
        self.squares = VGroup(
            *(rect(box, theme.tint(theme.waste, 0.4), theme.waste, radius=0) for box in places)
        )

    def rereads(self, cost: AttentionCost) -> Field:
        """A strip for K and one for V, for each tile of queries after the first. They start unseen."""
        strips = 2 * (int(cost.tiled.query_tiles) - 1)
        return Field(subdivide(self._span(1, self._thin, cost.tiled.rereads), 1, strips), (0, 0, 0, 0))

    def show(self, strips: Field, read: float, cached: float = 0) -> None:
        """The first `read` share of the strips, of which the first `cached` share is in L2's colour."""
        theme, index = self._theme, np.arange(strips.count)[:, None]
        link, held = (
            np.where(index % 2, rgb(theme.tint(color, 0.45)), rgb(color))
            for color in (theme.link, theme.on_chip)
        )
        colors = np.where(index < cached * strips.count, held, link)
        strips.paint(np.hstack([colors, index < read * strips.count]))

    def _span(self, row: int, start: Figure, size: Figure) -> Box:
        left, width = (self._side * float(each / self._square) for each in (start, size))
        return Box(_LEFT + left, _MIDDLES[row] - self._side / 2, width, self._side)
