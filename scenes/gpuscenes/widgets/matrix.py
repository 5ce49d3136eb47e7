"""A grid of cells shaded from an array. Rows, columns and tiles are named by index or range."""

from dataclasses import dataclass
from typing import Self, TypeAlias

import numpy as np
from manim import VGroup, VMobject
from numpy.typing import ArrayLike

from gpuscenes.geometry import Array, Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import SMALL, Label
from gpuscenes.parts.paint import box_of, leaves, paint
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.theme import Theme, rgb

Span: TypeAlias = int | range | None
"""One row or column, a run of them (a ragged tile is a shorter run), or None for all."""


def _run(span: Span, count: int) -> slice:
    if span is None:
        return slice(0, count)
    return slice(span.start, min(span.stop, count)) if isinstance(span, range) else slice(span, span + 1)


def written(value: float, digits: int) -> str:
    """A cell's value with a true minus sign, and never a negative zero."""
    return f"{round(value, digits) + 0.0:.{digits}f}".replace("-", "−")


@dataclass(frozen=True)
class Shading:
    """Values from `low` to `high` run from a dark tint of `color` to the colour itself."""

    color: str
    low: float = 0
    high: float = 1

    @staticmethod
    def of(values: ArrayLike, color: str) -> "Shading":
        return Shading(color, float(np.nanmin(values)), float(np.nanmax(values)))

    def shares(self, values: Array) -> Array:
        if self.high == self.low:
            return np.where(np.isnan(values), np.nan, 1.0)
        return np.clip((values - self.low) / (self.high - self.low), 0, 1)


class Matrix(VGroup):
    """Fills `box` with one cell a value, as a single leaf however large. NaN is an empty cell.

    A plain colour shades over the values' own range; give a `Shading` where they will change.
    """

    def __init__(self, box: Box, values: ArrayLike, shading: Shading | str, theme: Theme) -> None:
        self.values: Array = np.array(values, dtype=float, ndmin=2)
        self.shading = Shading.of(self.values, shading) if isinstance(shading, str) else shading
        self.theme = theme
        rows, columns = self.values.shape
        self._gap = min(4, 0.12 * min(box.width / columns, box.height / rows))
        self._width = box.width
        super().__init__(*self._build(subdivide(box, rows, columns, self._gap)))
        self.show(self.values)

    def _build(self, places: Array) -> list[VMobject]:
        self.field = Field(places, self.theme.panel)
        return [self.field]

    def show(self, values: ArrayLike, rows: Span = None, columns: Span = None) -> Self:  # type: ignore[override]
        """Put new values into these cells."""
        self.values = self.values.copy()
        self.values[self._index(rows, columns)] = values
        self._redraw()
        return self

    def _redraw(self) -> None:
        shares = self.shading.shares(self.values).reshape(-1, 1)
        dark, full = np.array(rgb(self.theme.background)), np.array(rgb(self.shading.color))
        colors = dark + (full - dark) * (0.18 + 0.82 * shares)
        self.field.paint(np.where(np.isnan(shares), rgb(self.theme.panel), colors))

    def _index(self, rows: Span, columns: Span) -> tuple[slice, slice]:
        return _run(rows, self.values.shape[0]), _run(columns, self.values.shape[1])

    def box(self, rows: Span = None, columns: Span = None) -> Box:
        """Where these cells are now, after any move or zoom."""
        whole = box_of(self)
        gap = self._gap * whole.width / self._width
        down, across = self._index(rows, columns)
        height, width = (np.array([whole.height, whole.width]) + gap) / self.values.shape
        return Box(
            whole.left + across.start * width,
            whole.top + down.start * height,
            (across.stop - across.start) * width - gap,
            (down.stop - down.start) * height - gap,
        )

    def part(
        self, rows: Span = None, columns: Span = None, *, box: Box | None = None, color: str | None = None
    ) -> "Matrix":
        """A shaded copy of these cells, on top of them or in `box`: the two ends of a `Send`."""
        shading = Shading(color or self.shading.color, self.shading.low, self.shading.high)
        values = self.values[self._index(rows, columns)]
        return Matrix(box or self.box(rows, columns), values, shading, self.theme)

    def outline(self, color: str, rows: Span = None, columns: Span = None, width: float = 3) -> Shape:
        """A frame that points these cells out."""
        return rect(self.box(rows, columns).inset(-3), stroke=color, width=width)


class PrintedMatrix(Matrix):
    """A small matrix whose cells show their values. `cells` and `numbers` are indexed [row][column]."""

    def __init__(
        self,
        box: Box,
        values: ArrayLike,
        shading: Shading | str,
        theme: Theme,
        digits: int = 0,
        size: float = SMALL,
    ) -> None:
        self._digits, self._size = digits, size
        super().__init__(box, values, shading, theme)

    def _build(self, places: Array) -> list[VMobject]:
        grid = places.reshape(*self.values.shape, 4).tolist()
        self.cells = [[rect(Box(*place), radius=5) for place in row] for row in grid]
        self.numbers = [
            [Label("", self.theme.text, self._size, tabular=True).inside(cell) for cell in row]
            for row in self.cells
        ]
        return leaves(self.cells, self.numbers)

    def _redraw(self) -> None:
        for (row, column), share in np.ndenumerate(self.shading.shares(self.values)):
            cell, number = self.cells[row][column], self.numbers[row][column]
            empty = np.isnan(share)
            # Shades stop short of the full colour, so that the digits stay legible.
            paint(
                cell, self.theme.panel if empty else self.theme.tint(self.shading.color, 0.16 + 0.28 * share)
            )
            text = "" if empty else written(float(self.values[row, column]), self._digits)
            if text != number.text:
                number.set_text(text).inside(cell)
