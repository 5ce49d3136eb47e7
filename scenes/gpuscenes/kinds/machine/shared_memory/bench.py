"""A matrix product laid across main memory and one SM, with each number's trips written on it."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Box, Point
from gpuscenes.kinds.machine.shared_memory.data import Progress
from gpuscenes.parts.label import BODY, SMALLEST, Label, beside
from gpuscenes.parts.paint import CLEAR, paint
from gpuscenes.parts.shapes import panel, rect, rect_curves
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import Matrix, Shading

_MEMORY = Box(80, 160, 800, 560)
_SM = Box(1010, 160, 830, 560)
SHARED = Box(1032, 226, 340, 472)
_SIDE = 344
_TOP = 296


class Bench(VGroup):
    def __init__(self, size: int, tile: int, most: float, word: Callable[[str], str], theme: Theme) -> None:
        self._theme = theme
        places = [Box(x, _TOP, _SIDE, _SIDE) for x in (106, 510, 1440)]
        empty, trips = np.zeros((size, size)), Shading(theme.tint(theme.off_chip, 0.55), -size / 2, size)
        self.a, self.b = (Matrix(box, empty, trips, theme) for box in places[:2])
        self.counts = [
            [
                Label("", theme.text, SMALLEST, "bold").at(matrix.box(*cell).center)
                for cell in np.ndindex(size, size)
            ]
            for matrix in (self.a, self.b)
        ]
        self.c = Matrix(places[2], empty * np.nan, Shading(theme.lanes, 0, most), theme)
        self.shared = rect(SHARED, theme.tint(theme.on_chip, 0.12), theme.on_chip)
        side = _SIDE * min(tile / size, 0.5)
        self.tile_places = [Box.around(SHARED.at(0.55, down), side, side) for down in (0.335, 0.765)]
        self.tile_names = [
            beside(Label(word(key), theme.on_chip, BODY, "bold"), place, "left", 24)
            for key, place in zip(("first", "second"), self.tile_places, strict=True)
        ]
        self.marks = [matrix.outline(CLEAR, width=3) for matrix in (self.a, self.b, self.c)]
        sm = rect(_SM, theme.tint(theme.lanes, 0.04), theme.lanes, width=3, radius=18)
        memory = paint(panel(_MEMORY, theme, theme.off_chip), theme.tint(theme.off_chip, 0.07))
        between = Box(_MEMORY.right, _TOP, _SM.left - _MEMORY.right, _SIDE)
        pipe = rect(between, theme.tint(theme.link, 0.12), radius=0)
        self.routes: list[list[Point]] = [[row.at(0, 0.5), row.at(1, 0.5)] for row in between.rows(8)]
        self.caption = Label(word("digits"), theme.secondary).at(_MEMORY.at(0.5, 1, dy=-40))
        colors = theme.off_chip, theme.off_chip, theme.lanes
        words = [
            Label(word("main_memory"), theme.off_chip, BODY, "bold").at(_MEMORY.at(0.5, 0, dy=36)),
            Label(word("one_sm"), theme.lanes, BODY, "bold").at(_SM.at(0.5, 0, dy=36)),
            Label(word("shared_name"), theme.on_chip, BODY, "bold").at(SHARED.at(0.5, 0, dy=32)),
            *(
                beside(Label(word(key), color, BODY, "bold"), box, "above", 20)
                for key, color, box in zip(("first", "second", "product"), colors, places, strict=True)
            ),
        ]
        words += [*self.counts[0], *self.counts[1]]
        super().__init__(pipe, memory, sm, self.shared, self.a, self.b, self.c, *self.marks, *words)

    def point_at(self, rows: range, columns: range, inner: range, color: str) -> None:
        spans = (rows, inner), (inner, columns), (rows, columns)
        for mark, matrix, span in zip(self.marks, (self.a, self.b, self.c), spans, strict=True):
            mark.set_curves(rect_curves(matrix.box(*span).inset(-2), 5))
            paint(mark, stroke=color)

    def show(self, progress: Progress) -> None:  # type: ignore[override]
        trips = progress.a_trips, progress.b_trips
        for matrix, labels, values in zip((self.a, self.b), self.counts, trips, strict=True):
            matrix.show(values)
            for label, count in zip(labels, values.flat, strict=True):
                label.set_text(f"{count:.0f}" if count else "")
        self.c.show(progress.answer)
        self.point_at(progress.rows, progress.columns, progress.inner, self._theme.text)
