"""Two schedulers on one clock: one serves a thread at a time, and the other the whole warp."""

import numpy as np

from gpuscenes.kinds.threads.warp.data import WarpData
from gpuscenes.kit import APART, CONTENT, NEAR, TIGHT, Box, Motion, Replay, Stage, View, box_of, panel
from gpuscenes.parts.shapes import Shape, line_curves, rect_curves, rects


class Rival(View[WarpData]):
    """A column for each thread, which fills a cell for each instruction that it has been given."""

    def __init__(self, stage: Stage[WarpData], *, shared: bool) -> None:
        super().__init__(stage)
        theme, self._shared, self._each = self.theme, shared, int(self.data.instructions)
        left, right = CONTENT.rows(2, APART)[shared].columns((1, 3.9), APART)
        head, _, body = right.rows((1, 1.2, 3))
        self._columns = [each.rows(self._each, 5) for each in body.columns(int(self.gpu.warp_size), 8)]
        self.scheduler = panel(Box.around(head.center, 280, head.height), theme, theme.control)
        self.name = self.text.name("scheduler").inside(self.scheduler)
        self.slots = rects([cell for cells in self._columns for cell in cells], theme.edge)
        self.done = Shape(np.empty((0, 2)), theme.lanes, width=0)
        self.wires = Shape(np.empty((0, 2)), stroke=theme.control, width=3 if shared else 5)
        self.title = self.text.heading("together" if shared else "separately", width=left.width)
        self.title.at(left.at(0, 0.5, dy=-TIGHT), "left")
        self.count = self.text.figure("finished", theme.lanes if shared else theme.waste, count=0)
        self.count.at(left.at(0, 0.5, dy=APART + NEAR), "left")

    def run(self) -> Motion:
        """An instruction a tick, until a whole warp would be done."""
        return Replay(self._each, lambda tick: self._show(tick + 1))

    def _show(self, issued: int) -> None:
        served = self._columns if self._shared else self._columns[:1]
        mouth = box_of(self.scheduler).at(0.5, 1)
        self.wires.set_curves(np.concatenate([line_curves([mouth, cells[0].at(0.5, 0)]) for cells in served]))
        self.done.set_curves(
            np.concatenate([rect_curves(cell, 4) for cells in served for cell in cells[:issued]])
        )
        self.count.set_text(self.word("finished", count=len(served) * (issued == self._each)))
