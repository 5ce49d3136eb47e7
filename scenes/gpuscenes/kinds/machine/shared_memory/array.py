"""The SRAM array, with the boundary between shared memory and the L1 cache."""

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit
from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import LARGE, Label
from gpuscenes.parts.paint import center_on, rgba
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme
from gpuscenes.widgets.readout import Readout

FRAME = Box(80, 240, 1760, 440)
_CELLS = FRAME.inset(24)
_ROWS, _COLUMNS = 16, 64


class SplitArray(VGroup):
    """Shared memory lies left of the boundary and the cache right of it, in true proportion."""

    def __init__(self, capacity: Figure, names: tuple[str, str], theme: Theme) -> None:
        self._capacity, self._theme = capacity, theme
        self.frame = rect(FRAME, theme.tint(theme.on_chip, 0.12), theme.on_chip)
        self.field = Field(subdivide(_CELLS, _ROWS, _COLUMNS, 5), theme.tint(theme.on_chip, 0.6))
        self.boundary = rect(Box(0, 0, 10, FRAME.height + 36), theme.text, radius=5)
        self.sizes = [
            Readout((x, 880), "", "", c) for x, c in ((100, theme.on_chip), (1480, theme.secondary))
        ]
        self.names = [
            Label(name, color, LARGE + 6, "bold").on_baseline((x, 770))
            for name, color, x in zip(names, (theme.on_chip, theme.secondary), (100, 1480), strict=True)
        ]
        self._across = (self.field.cells[:, 0] + self.field.cells[:, 2] / 2 - _CELLS.left) / _CELLS.width
        self._turns = np.random.RandomState(3).rand(self.field.count)
        super().__init__(self.frame, self.field)

    def show(self, shared: Figure, churn: float) -> None:  # type: ignore[override]
        """As `churn` counts up, the cache replaces its lines; shared memory stays as it was written."""
        theme, share = self._theme, float(shared / self._capacity)
        dark, bright = (np.array(rgba(theme.tint(theme.on_chip, s))) for s in (0.25, 1))
        age = (churn + self._turns) % 1
        fresh = np.where(self._across < share, 0.85, np.maximum(0, 1 - 7 * age) * 0.6)[:, None]
        self.field.paint(dark + (bright - dark) * fresh)
        center_on(self.boundary, _CELLS.at(share, 0.5))
        for readout, size in zip(self.sizes, (shared, self._capacity - shared), strict=True):
            readout.show(*number_and_unit(size.written("binary"), "KiB"))
