"""A tile or an array as cells, and the packing of several into one room."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from manim import VGroup, VMobject
from numpy.typing import ArrayLike

from gpumodel.traces.events import MAX_TILE
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Array
from gpuscenes.kinds.general.digits import is_computed_nan, number_texts
from gpuscenes.kit import Box, Label, Motion, Point, around, ease, line, paint, rect
from gpuscenes.motion.base import StageLike
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import SMALLEST
from gpuscenes.parts.paint import set_veil
from gpuscenes.theme import Theme, mix, rgb

FULL_FRAME = 24
"""The most numbers that a viewer can be asked to read at once."""

_LONGEST_ROW, _PLANE_GAP, _MOST_ROUNDED, _MOST_PRINTED = 16, 0.4, 160, 64
_LARGEST_DIGITS, _SLAB = 68, 12


@dataclass(frozen=True)
class Plan:
    """Where a shape's places lie, in cells. Planes stack downward, and a long vector wraps.

    It leaves room for `beyond` places past the end. A shape with too many places is one plain slab.
    A single value among large tiles is drawn `zoom` times their cells' size.
    """

    shape: tuple[int, ...]
    beyond: int = 0
    zoom: float = 1

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def is_slab(self) -> bool:
        return self.size > MAX_TILE

    @property
    def _sides(self) -> tuple[int, int]:
        """Rows in a plane, and columns."""
        if len(self.shape) >= 2 and self.size > self.shape[-1]:
            return self.shape[-2], self.shape[-1]
        length = self.size + self.beyond
        wrap = max(_LONGEST_ROW, 2 ** math.ceil(math.log2(2 * length) / 2))
        return (1, length) if length <= wrap else (length, wrap)

    def spots(self, offsets: ArrayLike) -> Array:
        rows, columns = self._sides
        row, column = np.divmod(np.asarray(offsets), columns)
        return np.column_stack([column, row + row // rows * (_PLANE_GAP if rows > 1 else 0)])

    @property
    def extent(self) -> Point:
        if self.is_slab:
            tall = math.prod(self.shape[:-1]) / self.shape[-1]
            return _SLAB * min(1, max(0.25, 1 / tall)), _SLAB * min(1, max(0.12, tall))
        if self.zoom != 1:
            return self.zoom, self.zoom
        return self._sides[1], float(self.spots([self.size + self.beyond - 1])[0, 1]) + 1


def packed(
    groups: Sequence[Sequence[tuple[Plan, float]]], room: Box, head: float, aspect: float, tallest: float
) -> list[Box]:
    """Boxes for plans with names of these widths, at the largest common cell. Each group starts a row."""
    gap, cell = 44.0, tallest
    while True:
        shelves: list[list[tuple[float, float, float]]] = []
        for group in filter(None, groups):
            shelves.append([])
            for plan, name in group:
                width, height = plan.extent[0] * cell * aspect, plan.extent[1] * cell
                if shelves[-1] and sum(w + gap for w, _, _ in shelves[-1]) + max(width, name) > room.width:
                    shelves.append([])
                shelves[-1].append((max(width, name), width, height))
        heights = [head + max(height for _, _, height in shelf) for shelf in shelves]
        spare = room.height - sum(heights)
        fits = all(width <= room.width for shelf in shelves for _, width, _ in shelf)
        if (fits and spare >= 14 * (len(shelves) - 1)) or cell < 0.05:
            break
        cell *= 0.96
    between = min(gap, max(0, spare) / max(1, len(shelves) - 1))
    top, boxes = room.top + (spare - between * (len(shelves) - 1)) / 2, []
    lengths = [sum(taken + gap for taken, _, _ in shelf) - gap for shelf in shelves]
    for shelf, shelf_height, length in zip(shelves, heights, lengths, strict=True):
        # Things that stand one to a row share a left edge, so that their places line up.
        left = room.center[0] - (max(lengths) if all(len(each) == 1 for each in shelves) else length) / 2
        for taken, width, height in shelf:
            boxes.append(Box(left, top + head, width, height))
            left += taken + gap
        top += shelf_height + between
    return boxes


def struck(box: Box, color: str, theme: Theme, *, corner: bool = False) -> VGroup:
    """A hollow cell with a stroke across it, or across its `corner` where it holds digits."""
    reach = min(box.width, box.height) * 0.24
    inner = box.inset(reach * 0.7)
    ends = [box.at(0, 0, dy=reach), box.at(0, 0, dx=reach)] if corner else [inner.at(0, 1), inner.at(1, 0)]
    width = min(3, reach / 2)
    return VGroup(rect(box, theme.background, color, width=width, radius=reach / 3), line(ends, color, width))


class Cells(VGroup):
    """`values` are in a row, with NaN for an empty cell. Digits are printed where they fit.

    `widest` holds any values that may come later. Places that are `masked` are hollow and struck, and
    keep their digits if they are `filled`. `stray` ones show no value. Cells that are not lit are
    edged this strongly while `resting`.
    """

    def __init__(
        self,
        box: Box,
        plan: Plan,
        values: Array | None,
        color: str,
        theme: Theme,
        *,
        lit: bool = True,
        digits: bool = True,
        widest: Sequence[str] = (),
        masked: Sequence[int] = (),
        filled: bool = False,
        stray: Sequence[int] = (),
        resting: float = 0,
        spell: Callable[[Array], list[str]] = number_texts,
    ) -> None:
        self._spell = spell
        self.room, self.plan, self._color, self._theme = box, plan, color, theme
        self._pitch = np.array([box.width, box.height]) / plan.extent * plan.zoom
        self._count = count = 1 if plan.is_slab else plan.size
        self.values = np.zeros(count) if values is None or plan.is_slab else values
        boxes = [box] if plan.is_slab else self.boxes(np.arange(count))
        self._is_field = count > _MOST_ROUNDED
        self.shapes: list[VMobject] = (
            [Field(boxes, theme.panel)]
            if self._is_field
            else [
                rect(each, radius=min(8, each.height / 7), width=min(3, each.height / 18)) for each in boxes
            ]
        )
        self.numbers: list[Label] = []
        if digits and values is not None and count <= _MOST_PRINTED and not plan.is_slab:
            longest = max(text_width(text or "0", 1) for text in (*spell(values), *widest))
            size = min(_LARGEST_DIGITS, boxes[0].height * 0.56, (boxes[0].width * 0.88 - 2) / longest)
            if size >= SMALLEST:
                size = max(SMALLEST, min(size, boxes[0].width * 0.76 / longest))
                self.numbers = [Label("", theme.text, size).inside(shape) for shape in self.shapes]
        self.masked, self._stray, self._resting = set(masked), set(stray), resting
        self._padded = {each for each in self.masked if self.numbers and (filled or self.values[each])}
        self.strikes = [
            struck(boxes[each], theme.waste, theme, corner=each in self._padded)
            for each in ([] if self._is_field else sorted(self.masked))
        ]
        super().__init__(*self.shapes, *self.strikes, *self.numbers)
        self.lit = dict.fromkeys(range(count), color) if lit else {}
        self._inks = [("", "")] * count
        self._put(self.values, self.lit, self._inks_for(self.values, self.lit))

    def boxes(self, offsets: ArrayLike) -> list[Box]:
        gap = min(6, 0.1 * self._pitch.min())
        corners = self.plan.spots(offsets) * self._pitch + self.room.at(0, 0) + gap / 2
        return [Box(x, y, *(self._pitch - gap).tolist()) for x, y in corners.tolist()]

    def region(self, ranges: Sequence[tuple[int, int]]) -> Box:
        """What a range along each axis covers. On a slab it is never too thin to see."""
        shape = self.plan.shape
        first, last = (
            np.ravel_multi_index([each[end] - end for each in ranges], shape).item() for end in (0, 1)
        )
        if not self.plan.is_slab:
            box = around(*self.boxes([first, last]))
            wraps = len(shape) == 1 and box.height > self._pitch[1]
            return Box(self.room.left, box.top, self.room.width, box.height) if wraps else box
        rows, columns = self.plan.size // shape[-1], shape[-1]
        (top, left), (bottom, right) = divmod(first, columns), divmod(last, columns)
        box = Box.spanning(
            [
                self.room.at(left / columns, top / rows),
                self.room.at((right + 1) / columns, (bottom + 1) / rows),
            ]
        )
        return Box.around(box.center, max(6, box.width), max(6, box.height))

    def copy_of(self, offset: int, color: str, text: str = "") -> VGroup:
        """One cell's double, to send."""
        (box,) = self.boxes([offset])
        cell = rect(
            box, self._theme.tint(color, 0.4 if self.numbers else 0.8), color, radius=min(8, box.height / 7)
        )
        words = (
            [Label(text, self._theme.text, self.numbers[0].size).inside(cell)]
            if text and self.numbers and text_width(text, self.numbers[0].size) <= box.width * 0.88
            else []
        )
        return VGroup(cell, *words)

    def turn(self, values: Array | None = None, lit: Mapping[int, str] | None = None) -> Motion:
        """Blend to these values, with only these cells lit, each in its colour."""
        return _Turn(
            self, None if self.plan.is_slab else values, {} if self.plan.is_slab else dict(lit or {})
        )

    def _inks_for(self, values: Array, lit: Mapping[int, str]) -> list[tuple[str, str]]:
        theme, finite = self._theme, values[np.isfinite(values)]
        low, span = (finite.min(), np.ptp(finite)) if finite.size else (0, 0)
        scaled = (values - low) / span if span else np.full(values.size, 0.5)
        shares = np.nan_to_num(scaled).clip(0, 1).round(1)
        inks = []
        for index, (value, share) in enumerate(zip(values.tolist(), shares.tolist(), strict=True)):
            if index in self.masked:
                inks.append((theme.tint(theme.waste, 0.2 * self._is_field), theme.background))
            elif index in self._stray or is_computed_nan(value) or value == math.inf:
                inks.append((theme.tint(theme.waste, 0.3), theme.waste))
            elif index in lit:
                strength = 0.2 + 0.2 * share if self.numbers else 0.5 + 0.45 * share
                inks.append((theme.tint(lit[index], 0.15 if math.isnan(value) else strength), lit[index]))
            elif math.isnan(value):
                inks.append((theme.panel, theme.edge))
            else:
                fill = theme.tint(self._color, 0.12 + (0.1 if self.numbers else 0.2) * share)
                inks.append((fill, theme.tint(self._color, self._resting) if self._resting else fill))
        return inks

    def _put(self, values: Array, lit: dict[int, str], inks: list[tuple[str, str]]) -> None:
        if self._is_field:
            assert isinstance(self.shapes[0], Field)
            self.shapes[0].paint([rgb(fill) for fill, _ in inks])
        for shape, old, new in () if self._is_field else zip(self.shapes, self._inks, inks, strict=True):
            if old != new:
                paint(shape, *new)
        self.values, self.lit, self._inks = values, lit, inks
        for index, (label, text) in enumerate(
            zip(self.numbers, self._spell(values) if self.numbers else (), strict=True)
        ):
            label.set_text(
                "" if index in self.masked - self._padded else "?" if index in self._stray else text
            )
            set_veil(label, 1 if index in lit else 0.9 if self._theme.is_light else 0.6 + self._resting / 2)


class _Turn(Motion):
    def __init__(self, cells: Cells, values: Array | None, lit: dict[int, str]) -> None:
        self._cells, self._values, self._lit = cells, values, lit

    def begin(self, floor: StageLike, seconds: float) -> None:
        cells = self._cells
        values = cells.values if self._values is None else self._values
        self._ends = (cells.values, cells.lit), (values, self._lit)
        self._inks = list(zip(cells._inks, cells._inks_for(values, self._lit), strict=True))

    def update(self, progress: float) -> None:
        amount = ease(progress)
        inks = [
            new if old == new else (mix(old[0], new[0], amount), mix(old[1], new[1], amount))
            for old, new in self._inks
        ]
        self._cells._put(*self._ends[progress >= 0.5], inks)
