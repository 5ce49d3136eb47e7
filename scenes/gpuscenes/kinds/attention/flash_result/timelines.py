"""What each way's time is made of: squares in the pipe, or patches on the chip."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.kinds.attention.board import color_of, shaded
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kinds.attention.race import TRIP_NAMES, milliseconds
from gpuscenes.kinds.attention.runner import TRIPS
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Become,
    Box,
    Do,
    Grow,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Schedule,
    Stage,
    Stagger,
    Together,
    View,
    above,
    below,
    box_of,
    rect,
)
from gpuscenes.parts.paint import BEHIND, Things, layer
from gpuscenes.widgets.matrix import Matrix

_LONGEST, _HEIGHT, _TOPS, _SIDE = 1200, 250, (80, 470), 640


class Timelines(View[ResultData]):
    """Length is time."""

    def __init__(self, stage: Stage[ResultData]) -> None:
        super().__init__(stage)
        data, theme, fair = self.data, self.theme, self.data.fair
        self._times, colors = (fair.standard_time, fair.flash_time), (theme.waste, theme.lanes)
        self._bars = bars = [
            Box(CONTENT.left + 4, CONTENT.top + top, self._length(time), _HEIGHT)
            for top, time in zip(_TOPS, self._times, strict=True)
        ]
        self.frames, self.names, self.readings, self.remarks, self.captions = [], [], [], [], []
        keys = (
            ("standard_name", "hauling", "perfect"),
            ("flash_name", "computing", "took" if fair.timed else "perfect"),
        )
        for bar, time, color, (name, caption, remark) in zip(bars, self._times, colors, keys, strict=True):
            self.frames.append(rect(bar.inset(-4), stroke=color, width=4, radius=2))
            self.names.append(self.text.heading(name, color).at(bar.at(0, 0, -4, -40), "left"))
            beside = box_of(self.names[-1]).at(1, 0.5, NEAR)
            self.captions.append(self.text.name(caption, theme.secondary).at(beside, "left"))
            reading = Label(milliseconds(time), color, 96, "bold", tabular=True)
            self.readings.append(reading.at(bar.at(1, 0.4, 1.5 * NEAR), "left"))
            self.remarks.append(self.text.name(remark).at(bar.at(1, 0.72, 1.5 * NEAR), "left"))
        hauled, thin = (
            Box(bar.left, bar.top, min(bar.width, self._length(size / self.gpu.memory.bandwidth)), bar.height)
            for bar, size in zip(bars, (data.full.standard.traffic, fair.flash_traffic), strict=True)
        )
        self._build_squares(hauled)
        self._build_patches(thin)
        self.assembled: list[Matrix] = []

    def _length(self, time: Figure) -> float:
        return _LONGEST * float(time / max(self._times))

    def _build_squares(self, hauled: Box) -> None:
        trace, theme, places = self.data.standard, self.theme, hauled.columns(TRIPS)
        self._values = [trace.scores] * 2 + [trace.probabilities] * 2
        self.squares = [
            shaded(place.inset(min(8, place.width / 8), 4), values, "S", theme)
            for place, values in zip(places, self._values, strict=True)
        ]
        names = [
            self.text.caption(key, theme.on_chip).at(place.at(0.5, 1, dy=32))
            for key, place in zip(TRIP_NAMES, places, strict=True)
        ]
        fit = all(box_of(name).width + TIGHT < places[0].width for name in names)
        self.trip_names = [VGroup(name) if fit else VGroup() for name in names]

    def _build_patches(self, thin: Box) -> None:
        theme, steps = self.theme, self.data.tiled.steps
        self.sliver = [
            rect(place, color_of(letter, theme), radius=0)
            for letter, place in zip("QKVO", thin.columns(4), strict=True)
        ]
        self.sliver_name = below(self.text.caption("thin", theme.link), thin, 16, "left")
        bands = [step.rows for step in steps if step.finishes_rows]
        rest = Box(thin.right + 4, thin.top, max(1, self._bars[1].width - thin.width - 4), thin.height)
        rows = rest.rows(len(bands), 4)
        self.blocks = layer(
            VGroup(*(rect(row, theme.tint(theme.lanes, 0.4), radius=3) for row in rows)), BEHIND
        )
        self.patches = []
        for step in steps:
            cell = rows[bands.index(step.rows)].columns(len(bands))[bands.index(step.columns)]
            place = Box.around(cell.center, *[0.88 * min(cell.width, cell.height)] * 2)
            self.patches.append(self.squares[0].part(step.rows, step.columns, box=place).show(step.scores))

    def grow_from(self, bars: Sequence[Things]) -> Motion:
        opening = Together(Become(bars[0], self.frames[0]), Become(bars[1], [self.frames[1], self.blocks]))
        return InTurn(opening, Appear(self.names, self.readings, self.remarks), shares=(3, 1))

    def fill_with_squares(self) -> Motion:
        """Each square comes from the side that its trip starts on."""
        trips = (
            Together(Grow(square, origin=square.box().at(number % 2, 0.5)), Appear(name))
            for number, (square, name) in enumerate(zip(self.squares, self.trip_names, strict=True))
        )
        return Schedule((0, 0.15, Appear(self.captions[0])), (0, 1, InTurn(*trips)))

    def fill_with_patches(self) -> Motion:
        patches = sorted(self.patches, key=lambda patch: patch.box().center[0])
        return InTurn(
            Appear(self.sliver, self.sliver_name),
            Appear(self.captions[1]),
            Stagger(map(Appear, patches)),
            shares=(2, 1, 3),
        )

    def reassemble(self) -> Motion:
        """Each patch finds its place in a square, beside the one that standard attention stored."""
        theme, steps = self.theme, self.data.tiled.steps
        left, right = (Box.around(CONTENT.at(x, 0.56), _SIDE, _SIDE) for x in (0.24, 0.76))
        stored, ours = self.squares[0].part(box=left), self.squares[0].part(box=right)
        self.assembled = [ours.part(step.rows, step.columns).show(step.scores) for step in steps]
        self.assembled.append(stored)
        arrivals = (
            InTurn(
                Morph(patch, end),
                Appear(rect(end.box(), stroke=theme.lanes, width=5, radius=2)),
                shares=(5, 1),
            )
            for patch, end in zip(self.patches, self.assembled[:-1], strict=True)
        )
        names = (
            above(self.text.heading("whole_square", theme.waste), left, NEAR),
            above(self.text.heading("all_patches", theme.lanes), right, NEAR),
        )
        equals = Label("=", theme.text, 140, "bold").at((CONTENT.center[0], left.center[1]))
        return Schedule(
            (0, 0.7, Stagger(arrivals, span=0.4)),
            (0.5, 0.8, Morph(self.squares[0], stored)),
            (0.8, 0.92, Appear(names, equals)),
        )

    def show(self, clock: float) -> None:
        """Both ways, this far through the longer one's time."""
        now = self._bars[0].left + clock * _LONGEST
        for reading, time, bar in zip(self.readings, self._times, self._bars, strict=True):
            reading.set_text(milliseconds(min(time, max(self._times) * clock))).at(
                bar.at(1, 0.4, 1.5 * NEAR), "left"
            )
        scores = [step.scores for step in self.data.tiled.steps]
        for matrix, values in zip((*self.squares, *self.patches), (*self._values, *scores), strict=True):
            box = matrix.box()
            lefts = np.linspace(box.left, box.right, values.shape[1], endpoint=False)
            matrix.show(np.where(lefts < now, values, np.nan))

    def ready(self) -> Motion:
        """Both come back at the start. What their times mean waits for the finish."""
        words = self.names, self.captions, self.readings, self.sliver_name
        shapes = self.squares, self.sliver, self.blocks, self.patches
        returning = map(Morph, self.assembled, (*self.patches, self.squares[0]))
        return Schedule(
            (0, 0.7, Together(*returning)),
            (0.5, 0.7, Appear(self.frames)),
            (0.7, 0.7, Do(lambda: self.show(0))),
            (0.7, 1, Appear(shapes, words)),
        )

    def run(self) -> Motion:
        return Process(self.show)
