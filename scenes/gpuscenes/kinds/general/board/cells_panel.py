"""Rows of numbered cells. A row that is worked out from others is seen to come from them."""

import math
from collections.abc import Collection, Iterator
from functools import cached_property

import numpy as np

from gpuscenes.fonts import text_width
from gpuscenes.kinds.general.board.items import POINTERS, CellRow, CellRows
from gpuscenes.kinds.general.board.panel import Entrance, Panel, sized
from gpuscenes.kinds.general.worked_sum import Place, WorkedSum
from gpuscenes.kit import (
    Appear,
    Box,
    Draw,
    Grow,
    InTurn,
    Label,
    Motion,
    Schedule,
    Send,
    Stagger,
    Things,
    Together,
    around,
    arrow,
    box_of,
    dot,
    line,
    rect,
)
from gpuscenes.parts.label import SMALLEST
from gpuscenes.parts.paint import layer, leaves, set_veil

_SUM, _CHART, _BARS, _FULL = ".sum of ", ".bars", 1.5, 18
_LARGEST_DIGITS = 68
_GAP, _ARROW, _WORDS, _FOOT, _RESTING = 14, 76, 50, 76, 0.8


class CellsPanel(Panel[CellRows]):
    weight = 2.5
    inherits = True

    @cached_property
    def _shown(self) -> list[CellRow]:
        bases = {row.on for row in self.item.rows if self.cue.shows(row.name)}
        return [row for row in self.item.rows if self.cue.shows(row.name) or row.name in bases]

    @cached_property
    def _lines(self) -> list[list[CellRow]]:
        """Each row that has a line of its own, with those that lie on it."""
        return [
            [row for row in self._shown if base.name in (row.name, row.on)]
            for base in self._shown
            if not base.on
        ]

    @cached_property
    def _worked(self) -> CellRow | None:
        """The newest row, if its arithmetic is more than a copy."""
        rows = [row for row in self._shown[-1:] if row.sums and not row.against]
        return next((row for row in rows if len(row.sums[0].tokens) > 1), None)

    def _reach(self, row: CellRow) -> int:
        """In cells, to the end of its last tile."""
        length = len(row.values) or len(self.item.row(row.on).values)
        return -(-length // row.tile) * row.tile if row.tile else length

    def _measures(self, width: float, zoom: float) -> tuple[float, float, float, float, float]:
        """The size of a name, the margin for names, a cell's width and height, and its digits' size."""
        size, height = sized(28, 44, zoom), sized(52, 150, zoom)
        names = max(text_width(row.name, size, "mono") for row in self.item.rows if not row.on)
        margin = names + (_ARROW if self.item.pointers else 24)
        longest = max(text_width(text or "0", 1) for row in self.item.rows for text in (*row.texts, "0"))
        cell = min(
            max(1.7 * height, SMALLEST * longest / 0.74 + 7),
            (width - margin - 8) / max(map(self._reach, self.item.rows)),
        )
        height = min(height, 1.05 * cell)
        return size, margin, cell, height, min(_LARGEST_DIGITS, 0.54 * height, 0.74 * (cell - 6) / longest)

    def _head(self, rows: list[CellRow]) -> float:
        """The room over a line, for its tiles' names or its signs."""
        return (
            _GAP + _WORDS * any(row.each or row.against for row in rows) + 8 * any(row.tile for row in rows)
        )

    def body_height(self, width: float, zoom: float) -> float:
        _, _, _, height, digits = self._measures(width, zoom)
        total = sum(height + self._head(rows) for rows in self._lines) + 8 + _FOOT * bool(self._worked)
        # Cells that the width has squeezed are no larger for more zoom.
        is_squeezed = zoom > 0 and height < sized(52, 150, zoom - 0.1)
        total += _BARS * height * self.item.bars
        return math.inf if digits < SMALLEST or is_squeezed else total

    def draw(self, box: Box, zoom: float) -> None:
        size, margin, self._pitch, height, self._digits = self._measures(box.width, zoom)
        columns = max(map(self._reach, self.item.rows))
        left, top = box.center[0] + (margin - columns * self._pitch) / 2, box.top
        if self.item.bars:
            top += _BARS * height
            self.pieces[_CHART] = self._bars(Box(left, box.top, self._pitch, top - box.top))
        self._places: dict[str, list[Place]] = {}
        self._cells: dict[str, list[Things]] = {}
        self._extras: dict[str, tuple[Things, list[Things]]] = {}
        arrows = []
        for rows in self._lines:
            first = Box(left, top + self._head(rows), self._pitch, height)
            top, gap = first.bottom, _ARROW if self.item.pointers else 24
            name = Label(rows[0].name, self.role(rows[0].color), size, "mono").at(
                first.at(0, 0.5, dx=-gap), "right"
            )
            arrows.append(arrow([first.at(0, 0.5, dx=12 - gap), first.at(0, 0.5, dx=-8)], self.theme.link, 6))
            front = [row for row in rows if row.values][-1]
            for row in rows:
                self._draw_row(row, first, name if row is rows[0] else (), is_covered=row is not front)
        if self.cue.shows(POINTERS):
            self.pieces[POINTERS] = arrows
        if newest := self._worked:
            self._chosen = max((n for n, text in enumerate(newest.texts) if text), default=0)
            room, n = Box(box.left, box.bottom - _FOOT + 10, box.width, _FOOT - 10), self._chosen
            self._sum = WorkedSum(
                room, newest.sums[n], newest.texts[n], self._places[newest.name][n], self._places, self.theme
            )
            self.pieces[_SUM + newest.name] = self._sum.things

    def _bars(self, first: Box) -> list[Things]:
        """The newest row's values, each over its own column."""
        row = next(row for row in self._shown[::-1] if len(row.values) > 1 or row is self._shown[0])
        values = np.nan_to_num(row.values, posinf=0).clip(0)
        return [
            rect(
                Box.spanning([first.at(n + 0.15, 0.98 - 0.98 * share), first.at(n + 0.85, 1)]),
                self.role(row.color),
            )
            for n, share in enumerate((values / (values.max() or 1)).tolist())
        ]

    def _draw_row(self, row: CellRow, first: Box, name: Things, *, is_covered: bool) -> None:
        theme, count = self.theme, len(row.values)
        if count == 1 and row.sums:  # One value stands under the middle of what it was folded from.
            over = [self._places[a.name][a.place].box for a in row.sums[0].sources if a.name in self._places]
            first = first.moved(around(*over).center[0] - first.center[0], 0) if over else first
        boxes = [first.moved(n * self._pitch, 0).inset(3, 0) for n in range(self._reach(row))]
        wanted = self.item.row(row.against).values if row.against else row.values
        wrong = ~np.isclose(row.values, wanted, 1e-4, 1e-6, equal_nan=not row.against)
        largest = max((abs(value) for value in row.values if math.isfinite(value)), default=0) or 1
        is_newest = row is [each for each in self._shown if each.values][-1]
        is_lit = is_newest or sum(bool(text) for each in self._shown for text in each.texts) <= _FULL
        places, cells = self._places.setdefault(row.name, []), self._cells.setdefault(row.name, [])
        for value, text, is_wrong, box in zip(row.values, row.texts, wrong, boxes, strict=False):
            color = theme.waste if is_wrong or (text and not math.isfinite(value)) else self.role(row.color)
            strength = 0.14 + 0.19 * (abs(value) / largest if math.isfinite(value) else 0.5)
            inks = (theme.tint(color, strength), color) if text else (theme.panel, theme.idle)
            shape = layer(rect(box, *inks, radius=8), 0.1 * bool(row.on))
            digits = [Label(text, theme.text, self._digits).inside(shape)] * bool(text and not is_covered)
            for label in digits:
                set_veil(label, 1 if is_lit else _RESTING)
            sign = Label("≠" if is_wrong else "=", color, 46, "bold").at(
                box.at(0.5, 0, dy=-(_WORDS + _GAP) / 2)
            )
            places.append(Place(box, color, self._digits))
            cells.append([shape, digits, [sign] * bool(row.against)])
        self._extras[row.name] = name, list(self._tiles(row, boxes))
        self.pieces[row.name] = [cells, *self._extras[row.name]]

    def _tiles(self, row: CellRow, boxes: list[Box]) -> Iterator[Things]:
        """A frame for each tile, in which the places past the row's end are struck."""
        theme, length = self.theme, len(row.values) or len(self.item.row(row.on or row.name).values)
        color = self.role(row.color) if row.on else theme.lanes
        for number, start in enumerate(range(0, len(boxes), row.tile) if row.tile else ()):
            span = boxes[start].union(boxes[start + row.tile - 1]).inset(0, -7)
            words = Label(f"{row.each} {number}", color, 36, "bold", max_width=span.width - 12)
            spare = [
                [rect(box, stroke=theme.waste), line([box.at(0.2, 0.8), box.at(0.8, 0.2)], theme.waste)]
                for box in boxes[max(start, length) : start + row.tile]
            ]
            frame = layer(rect(span, stroke=color, width=5, radius=12), 0.4)
            yield [frame, spare, [words.at(span.at(0.5, 0, dy=-28))] * bool(row.each)]

    def enter(self, new: Collection[str]) -> Iterator[Entrance]:
        for row in (each for each in self._shown if each.name in new):
            name, tiles = self._extras[row.name]
            if row.values:
                filling = Schedule((0, 0.2, Appear(name)), (0, 1, self._fill(row)))
                yield Entrance(
                    filling, 2.4 if row is self._worked else 1.2 if row.sums else 0.7, fills=bool(row.sums)
                )
            if tiles:
                yield Entrance(InTurn(*map(Draw, tiles)), 0.5 * len(tiles), fills=True)
        if self._worked and self._worked.name not in new and _SUM + self._worked.name in new:
            yield Entrance(Appear(self._sum.things), 0.5)
        if _CHART in new:
            yield Entrance(
                Stagger(Grow(bar, origin=box_of(bar).at(0.5, 1)) for bar in leaves(self.pieces[_CHART]))
            )
        if POINTERS in new:
            yield Entrance(Draw(self.pieces[POINTERS]))

    def _fill(self, row: CellRow) -> Motion:
        cells = [self._derive(row, n) for n in range(len(row.values))]
        if row is not self._worked:
            return Stagger(cells, span=0.6)
        del cells[self._chosen]
        chosen = self._sum.work(Appear(self._cells[row.name][self._chosen]))
        return InTurn(chosen, Stagger(cells, span=0.5), shares=(1, 0.5 if cells else 0.01))

    def _derive(self, row: CellRow, place: int) -> Motion:
        """A copy slides over whole, and the operands of a sum drop in."""
        cell, goal = self._cells[row.name][place], self._places[row.name][place]
        sources = [each for each in row.sums[place].sources if each.name in self._places] if row.sums else []
        if not sources:
            return Appear(cell)
        starts = [self._places[each.name][each.place] for each in sources]
        if len(row.sums[place].tokens) == 1:
            ends = [
                [
                    rect(at.box, self.theme.tint(at.color, 0.3), at.color),
                    Label(row.texts[place], self.theme.text, at.size).at(at.box.center),
                ]
                for at in (starts[0], goal)
            ]
            return Schedule((0, 0.9, Send(*ends, absorb=True)), (0.85, 0.95, Appear(cell)))
        drops = (
            Send(*(dot(at.box.center, 9, at.color) for at in (each, goal)), absorb=True) for each in starts
        )
        return Schedule((0, 0.7, Together(*drops)), (0.55, 1, Appear(cell)))
