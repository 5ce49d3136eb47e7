"""A table: words to the left of their columns, and figures to the right."""

import re
from collections.abc import Sequence

from manim import VGroup

from gpuscenes.fonts import shape_text
from gpuscenes.geometry import Box
from gpuscenes.parts.label import SMALLEST, Label
from gpuscenes.parts.shapes import line
from gpuscenes.theme import Theme

_PITCH, _GAP, _HEAD = 1.75, 1.3, 0.8


def _widths(head: Sequence[str], rows: Sequence[Sequence[str]], size: float) -> list[float]:
    small = max(SMALLEST, size * _HEAD)
    return [
        max(
            shape_text(title, "regular").advance * small,
            *(shape_text(cell, "bold", True).advance * size for cell in cells),
        )
        + _GAP * size
        for title, *cells in zip(head, *rows, strict=True)
    ]


def table_size(head: Sequence[str], rows: Sequence[Sequence[str]], size: float) -> tuple[float, float]:
    """The least width and height that it takes."""
    return sum(_widths(head, rows, size)), (len(rows) + 1) * _PITCH * size


class Table(VGroup):
    """It fills `box`. `head` holds the titles, `rows` the cells, and `boxes` each row's place."""

    def __init__(
        self, box: Box, head: Sequence[str], rows: Sequence[Sequence[str]], theme: Theme, size: float
    ) -> None:
        top, *self.boxes = box.rows(len(rows) + 1)
        self.head = VGroup(line([top.at(0, 1), top.at(1, 1)], theme.idle, 2.5))
        self.rows = [VGroup() for _ in rows]
        columns = box.columns(_widths(head, rows, size))
        for number, (column, title, *cells) in enumerate(zip(columns, head, *rows, strict=True)):
            figures = number > 0 and all(re.match(r"\W*(\d|$)", cell) for cell in cells)
            x = column.inset(_GAP * size / 2, 0).at(figures, 0)[0]
            labels = [
                Label(title, theme.secondary, max(SMALLEST, size * _HEAD)),
                *(
                    Label(c, theme.text, size, "bold" if figures else "regular", tabular=figures)
                    for c in cells
                ),
            ]
            for group, place, label in zip([self.head, *self.rows], [top, *self.boxes], labels, strict=True):
                group.add(label.at((x, place.center[1]), "right" if figures else "left"))
        super().__init__(self.head, *self.rows)

    def part(self, name: str) -> VGroup | None:
        """A row by its first cell, or by its number from 1."""
        return next((row for n, row in enumerate(self.rows, 1) if name in (row[0].text, str(n))), None)
