"""A model's weights in main memory. What does not fit lies beyond its edge, in the colour of waste."""

from typing import Any

import numpy as np

from gpumodel.figure import Figure
from gpuscenes.kinds.language_model import WeightsData
from gpuscenes.kit import Box, Label, Motion, Process, Stage, Things, View, below, rect
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.theme import rgb

_CELL, _TRAIL = 18, 5


class Store(View[WeightsData[Any]]):
    """`box` stands for all the weights."""

    def __init__(self, stage: Stage[Any], box: Box) -> None:
        super().__init__(stage)
        self._box = box
        rows, self._columns = max(1, round(box.height / _CELL)), 2 * round(box.width / _CELL / 2)
        self._shades = np.random.default_rng(1).uniform(0.35, 0.95, (rows, self._columns, 1))
        self._room = min(1, float(self.data.capacity / self.data.size))
        self.cells = Field(subdivide(box, rows, self._columns, 2), self.theme.off_chip)
        held = Box(box.left, box.top, box.width * self._room, box.height)
        self.edge = rect(held.inset(-3), stroke=self.theme.text if self._room < 1 else self.theme.off_chip)
        self.show(1)

    def warning(self, size: Figure) -> list[Label]:
        """Words for what is left over of this many bytes, if any is."""
        if size <= self.data.capacity:
            return []
        excess = (size - self.data.capacity).written("decimal")
        return [below(self.text.name("overflow", self.theme.waste, excess=excess), self._box, align="right")]

    def show(self, share: float, read: float = 0) -> None:
        """Hold this share of the bytes, with a bright band where `read` of those have gone by."""
        theme, places = self.theme, (np.arange(self._columns)[:, None] + 0.5) / self._columns
        fitting = places < min(self._room, 1 - (self._room < 1) / self._columns)
        inks = np.where(fitting, rgb(theme.off_chip), rgb(theme.waste))
        colors = rgb(theme.background) + (inks - rgb(theme.background)) * self._shades
        behind = (read * share - places) * self._columns / _TRAIL
        glow = np.where((behind > 0) & (0 < read < 1), np.clip(1 - behind, 0, 1), 0)
        colors += (rgb(theme.text) - colors) * glow
        self.cells.paint(np.where(places < share, colors, rgb(theme.panel)).reshape(-1, 3))

    def sweep(self, passes: int, share: float = 1) -> Motion:
        return Process(lambda progress: self.show(share, progress * passes % 1))


def overflow(stage: Stage[Any], box: Box) -> Things:
    """A small store with its warning, or nothing if the weights fit."""
    if stage.data.fits:
        return []
    store = Store(stage, box)
    return [store, store.warning(stage.data.size)]
