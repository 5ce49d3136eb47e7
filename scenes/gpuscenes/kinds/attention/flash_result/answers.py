"""The two outputs side by side, with one row of each read out between them."""

import numpy as np

from gpuscenes.kinds.attention.board import shaded, stretch
from gpuscenes.kinds.attention.flash_result.data import ResultData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Become,
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Schedule,
    Send,
    Stage,
    Together,
    Vanish,
    View,
    above,
    rect,
)
from gpuscenes.widgets.matrix import Matrix, PrintedMatrix

_BEFORE, _MIDDLE, _NOW = Box(CONTENT.left + 120, CONTENT.top + 90, CONTENT.width - 240, 670).columns(
    (3, 8, 3), 90
)
_ROWS_READ = 2


class Answers(View[ResultData]):
    def __init__(self, stage: Stage[ResultData]) -> None:
        super().__init__(stage)
        theme, outputs = self.theme, (self.data.standard.output, self.data.tiled.output)
        colors = theme.waste, theme.lanes
        self.outputs = [
            shaded(box, each, "O", theme) for box, each in zip((_BEFORE, _NOW), outputs, strict=True)
        ]
        self.names = [
            above(self.text.heading(key, color), output, NEAR)
            for key, color, output in zip(("old", "new"), colors, self.outputs, strict=True)
        ]
        places = [Box.around(_MIDDLE.at(0.5, down), _MIDDLE.width, 150) for down in (0.25, 0.75)]
        size = min(50, 216 / outputs[0].shape[1])
        self.rows = [
            PrintedMatrix(place, each.values[0], each.shading, theme, 2, size).show(np.nan)
            for place, each in zip(places, self.outputs, strict=True)
        ]
        self.frames = [
            rect(place.inset(-8), stroke=color, width=5) for place, color in zip(places, colors, strict=True)
        ]
        self.marks = [rect(each.box(0), stroke=theme.text, width=6, radius=0) for each in self.outputs]
        self.equals = Label("=", theme.text, 140, "bold").at(_MIDDLE.center)

    def grow_from(self, output: Matrix) -> Motion:
        return Schedule(
            (0, 0.7, Together(Become(output, self.outputs[1]), Appear(self.outputs[0]))),
            (0.6, 1, Appear(self.names)),
        )

    def _read(self, row: int) -> Motion:
        def mark() -> None:
            for outline, output in zip(self.marks, self.outputs, strict=True):
                stretch(outline, output.box(row))
            for printed in self.rows:
                printed.show(np.nan)

        def write() -> None:
            for printed, output in zip(self.rows, self.outputs, strict=True):
                printed.show(output.values[row])

        flights = (
            Send(output.part(row), output.part(row, box=printed.box()), absorb=True)
            for output, printed in zip(self.outputs, self.rows, strict=True)
        )
        return Schedule((0, 0, Do(mark)), (0, 0.3, Together(*flights)), (0.3, 0.3, Do(write)))

    def compare(self) -> Motion:
        rows = np.linspace(0, len(self.outputs[0].values) - 1, _ROWS_READ + 1).round().astype(int)[:-1]
        return Schedule(
            (0, 0.08, Appear(self.marks, self.frames, self.rows)),
            (0, 1, InTurn(*map(self._read, rows.tolist()))),
            (0.15, 0.25, Appear(self.equals)),
        )

    def shrink_to(self, output: Matrix) -> Motion:
        rest = self.outputs[0], self.names, self.rows, self.frames, self.marks, self.equals
        return Together(Vanish(rest), Become(self.outputs[1], output))
