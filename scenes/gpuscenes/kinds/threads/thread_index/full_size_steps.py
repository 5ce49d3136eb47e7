"""The steps that work the same sum for a list of real length."""

import math

import numpy as np

from gpuscenes.diagrams.block import Block
from gpuscenes.diagrams.warp import by_mask
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.thread_index.board import Equation
from gpuscenes.kinds.threads.thread_index.data import ThreadIndexData
from gpuscenes.motion.base import Process
from gpuscenes.motion.presence import Appear, Draw, Grow, Recolor, Swap
from gpuscenes.motion.travel import Send
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import LARGE
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer
from gpuscenes.parts.shapes import line, rect
from gpuscenes.stage import Stage
from gpuscenes.theme import rgb
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.readout import Readout

GUARD, ADD = 2, 3
_GRID, _LAST_BLOCK = Box(80, 440, 1760, 170), Box(640, 690, 1184, 222)


class FullSizeSteps(Stage[ThreadIndexData]):
    code: Listing

    def full_size(self) -> None:
        theme, data = self.theme, self.data
        blocks, size, thread, width = (
            data.full_blocks,
            data.parameters.full_threads,
            data.last_thread,
            int(self.gpu.warp_size),
        )
        rows = max(1, round(math.sqrt(blocks * _GRID.height / _GRID.width)))
        cells = subdivide(_GRID, rows, math.ceil(blocks / rows), 0.2 * _GRID.height / rows)[:blocks]
        self.grid = Field(cells, theme.tint(theme.lanes, 0.36))
        self.last = last = Block(_LAST_BLOCK, size, width, theme, gap=5)
        for warp, first in zip(last.warps, range(0, size, width), strict=True):
            warp.show(by_mask([*data.full_mask[first : first + width], *[False] * width][:width], "done"))
        spot, frame = Box(*cells[-1]).inset(-2), box_of(last.frame)
        lens = [
            rect(spot, stroke=theme.text, radius=2),
            *(line([spot.at(s, 1), frame.at(s, 0)], theme.secondary, 2) for s in (0, 1)),
        ]
        name = self.label("full_grid", theme.secondary).at(_GRID.at(0, 0, dy=-28), "left")
        which = self.label("last_block", theme.control, LARGE, "bold").at(
            (frame.left - 24, frame.top + 28), "right"
        )
        owner = last.warps[thread // width].cells[thread % width]
        sums = self._equation(blocks - 1, size, thread, (blocks - 1) * size + thread)
        self.play(
            Swap(self.picture(but=[self.code, self.code.cursor]), [self.grid, name]),
            self.note("one_cell"),
            self.code.point_at(0),
            seconds=1.4,
        )
        self.play(
            Draw(layer(lens, IN_FLIGHT)),
            Grow(last, origin=spot.center),
            Appear(which),
            seconds=1.5,
            fills=True,
        )
        self.play(
            Appear(sums.names, sums.signs),
            Send(which, sums.terms[0]),
            Appear(sums.terms[1]),
            seconds=1.5,
            fills=True,
        )
        self.play(Recolor(owner, theme.lanes, theme.text), Appear(sums.terms[2]), seconds=1, fills=True)
        self.play(Appear(sums.result))

    def spare_share(self) -> None:
        theme, count = self.theme, self.grid.count
        spare = Readout((80, 850), str(self.data.full_spare), self.word("spare"), theme.waste)
        share = self.label("spare_of", theme.secondary).on_baseline((80, 910))
        tones = np.array([rgb(theme.tint(theme.lanes, 0.36)), rgb(theme.lanes)])
        turns = np.random.RandomState(0).permutation(count) / count
        self.play(Appear(spare, share), self.code.point_at(GUARD))
        self.play(Process(lambda p: self.grid.paint(tones[(turns < p).astype(int)])), seconds=5, fills=True)

    def _term_names(self) -> list[str]:
        return [self.word(key) for key in ("block_name", "size_name", "thread_name")]

    def _equation(self, block: int, size: int, thread: int, position: int) -> Equation:
        return Equation([f"{n:,}" for n in (block, size, thread, position)], self._term_names(), self.theme)
