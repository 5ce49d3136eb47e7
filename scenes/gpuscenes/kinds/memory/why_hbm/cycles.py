"""One lane's cycles in reading order, lit where it has something to work on."""

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.shapes import panel
from gpuscenes.theme import Theme, rgb

_ROWS, _COLUMNS = 11, 22


class Cycles(VGroup):
    """The lane works in `share` of its cycles, evenly spread, beginning with the first."""

    def __init__(self, box: Box, share: float, theme: Theme) -> None:
        self.cells = Field(subdivide(box.inset(16), _ROWS, _COLUMNS, 6), theme.background)
        self._fed = np.diff(np.ceil(np.arange(self.cells.count + 1) * share)).astype(int)
        self._inks = np.array([rgb(theme.tint(theme.waste, 0.26)), rgb(theme.lanes), rgb(theme.background)])
        super().__init__(panel(box, theme), self.cells)

    def show(self, progress: float) -> None:  # type: ignore[override]
        passed = np.arange(self.cells.count) < progress * self.cells.count
        self.cells.paint(self._inks[np.where(passed, self._fed, 2)])
