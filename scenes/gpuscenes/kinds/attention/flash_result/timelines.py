"""What each way's time is made of: squares in the pipe, or patches on the chip."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.kinds.attention.board import color_of
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.flash_result.rig import Rig
from gpuscenes.kinds.attention.race import milliseconds
from gpuscenes.kinds.attention.runner import TRIPS
from gpuscenes.kit import (
    NEAR,
    Appear,
    Box,
    InTurn,
    Label,
    Motion,
    Process,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    box_of,
    rect,
)

_LONGEST, _HEIGHT = 1240, 296


class Timelines(View[ResultData]):
    """Each lies where its machine stood, under its name. Length is time."""

    def __init__(self, stage: Stage[ResultData], rigs: Sequence[Rig], names: Sequence[Label]) -> None:
        super().__init__(stage)
        data, theme, fair = self.data, self.theme, self.data.fair
        self._times = fair.standard_time, fair.flash_time
        bars = [
            Box(rig.room.left, rig.room.top + 8, self._length(time), _HEIGHT)
            for rig, time in zip(rigs, self._times, strict=True)
        ]
        colors = theme.waste, theme.lanes
        self.frames = [
            rect(bar.inset(-4), stroke=color, width=4, radius=2)
            for bar, color in zip(bars, colors, strict=True)
        ]
        self.readings = [
            Label(milliseconds(time), color, 96, "bold", tabular=True).at(bar.at(1, 0.45, 1.5 * NEAR), "left")
            for bar, time, color in zip(bars, self._times, colors, strict=True)
        ]
        self.remarks = [
            self.text.name(key).at(bar.at(1, 0.72, 1.5 * NEAR), "left")
            for bar, key in zip(bars, ("perfect", "took" if fair.timed else "perfect"), strict=True)
        ]
        self.captions = [
            self.text.name(key, theme.secondary).at(box_of(name).at(1, 0.5, NEAR), "left")
            for name, key in zip(names, ("hauling", "computing"), strict=True)
        ]
        hauled, thin = (
            Box(bar.left, bar.top, min(bar.width, self._length(size / self.gpu.memory.bandwidth)), bar.height)
            for bar, size in zip(bars, (data.full.standard.traffic, fair.flash_traffic), strict=True)
        )
        self._values = [data.standard.scores] * 2 + [data.standard.probabilities] * 2
        self.squares = [
            rigs[0].board.matrix(letter).part(box=place.inset(4, 3)).show(values)
            for letter, place, values in zip("SSPP", hauled.columns(TRIPS), self._values, strict=True)
        ]
        self.sliver = [
            rect(place, color_of(letter, theme), radius=0)
            for letter, place in zip("QKVO", thin.columns(4), strict=True)
        ]
        bands = rigs[1].bands
        rows = Box(thin.right + 4, thin.top, bars[1].width - thin.width - 4, thin.height).rows(len(bands), 4)
        self.blocks = VGroup(*(rect(row, theme.tint(theme.lanes, 0.4), radius=3) for row in rows))
        self.patches = []
        for step in data.tiled.steps:
            cell = rows[bands.index(step.rows)].columns(len(bands))[bands.index(step.columns)]
            place = Box.around(cell.center, *[0.88 * min(cell.width, cell.height)] * 2)
            self.patches.append(
                rigs[1].board.square.part(step.rows, step.columns, box=place).show(step.scores)
            )
        self._places = [self.squares[0].box(step.rows, step.columns) for step in data.tiled.steps]
        self.outlines = [rect(place, stroke=theme.lanes, width=5, radius=2) for place in self._places]
        self._left, self._reading_at = bars[0].left, [bar.at(1, 0.45, 1.5 * NEAR) for bar in bars]

    def _length(self, time: Figure) -> float:
        return _LONGEST * float(time / max(self._times))

    def show(self, clock: float) -> None:
        """Both ways, this far through the longer one's time."""
        now = self._left + clock * _LONGEST
        for reading, time, start in zip(self.readings, self._times, self._reading_at, strict=True):
            reading.set_text(milliseconds(min(time, max(self._times) * clock))).at(start, "left")
        scores = [step.scores for step in self.data.tiled.steps]
        for matrix, values in zip((*self.squares, *self.patches), (*self._values, *scores), strict=True):
            box = matrix.box()
            lefts = np.linspace(box.left, box.right, values.shape[1], endpoint=False)
            matrix.show(np.where(lefts < now, values, np.nan))

    def reassemble(self) -> Motion:
        """Each patch finds its place in the square of scores."""
        return Stagger(
            (
                InTurn(Send(patch, patch.part(box=place), absorb=True), Appear(outline), shares=(5, 1))
                for patch, place, outline in zip(self.patches, self._places, self.outlines, strict=True)
            ),
            span=0.4,
        )

    def rewind(self) -> Motion:
        return Together(Vanish(self.outlines), Process(lambda amount: self.show(1 - amount)))

    def run(self) -> Motion:
        return Process(self.show)
