"""Source code on screen, with a cursor for the line that is running."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from manim import VGroup
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number

from gpuscenes.fonts import text_width
from gpuscenes.geometry import Box, Point
from gpuscenes.motion.base import Do, Motion, Together
from gpuscenes.motion.travel import Glide
from gpuscenes.parts.label import BODY, SMALLEST, Label, phrase
from gpuscenes.parts.paint import BEHIND, box_of, layer
from gpuscenes.parts.shapes import polygon, rect
from gpuscenes.theme import Theme

_MARGIN = 52
_lexer = cache(get_lexer_by_name)


def _color(token: Any, theme: Theme) -> str:
    roles = (
        (Comment, theme.secondary),
        (Keyword, theme.control),
        (Name.Decorator, theme.control),
        (Number, theme.link),
        (Name.Builtin, theme.link),
    )
    return next((color for kind, color in roles if token in kind), theme.text)


def code_line(
    text: str, start: Point, size: float, theme: Theme, language: str, *, explained: bool = False
) -> VGroup:
    """One highlighted row. `check --style` wants one that is `explained` to be large."""
    # One label a colour, with spaces for the rest of the line, keeps the columns exact.
    by_color: dict[str, str] = defaultdict(str)
    column = 0
    for token, word in _lexer(language, stripnl=False, ensurenl=True).get_tokens(text):
        color = _color(token, theme)
        by_color[color] = by_color[color].ljust(column) + word.rstrip("\n")
        column += len(word)
    inks = [Label(part, color, size, "mono").at(start, "left") for color, part in by_color.items()]
    for label in inks:
        vars(label)["explained"] = explained
    return phrase(*inks)


def cursor(rows: Box, theme: Theme) -> VGroup:
    """The band behind the code that is running, with its pointer."""
    x, y = rows.at(0, 0.5, dx=18)
    band = layer(rect(rows, theme.tint(theme.control, 0.13), theme.control, radius=10), BEHIND)
    return VGroup(band, polygon([(x, y - 11), (x + 18, y), (x, y + 11)], theme.control))


class Listing(VGroup):
    """Highlighted lines that share `box` equally. The cursor spans the box, or `cursor_width` pixels."""

    def __init__(
        self,
        box: Box,
        lines: Sequence[str],
        theme: Theme,
        language: str = "cuda",
        size: float = BODY,
        cursor_width: float | None = None,
    ) -> None:
        self.rows = box.rows(len(lines))
        widest = max(text_width(line, size, "mono") for line in lines)
        size = max(SMALLEST, min(size, size * (box.width - _MARGIN - 12) / widest))
        self.lines = [
            code_line(text, row.at(0, 0.5, dx=_MARGIN), size, theme, language)
            for text, row in zip(lines, self.rows, strict=True)
        ]
        self.cursor = cursor(Box(box.left, box.top, cursor_width or box.width, self.rows[0].height), theme)
        super().__init__(*self.lines)

    def point_at(self, line: int) -> Motion:
        """Slide the cursor to a line, counted from 0. Bring `cursor` on stage first."""
        return Together(Glide(self.cursor, self.cursor_place(line)), Do(lambda: self._explain([line])))

    def part(self, name: str) -> list[VGroup] | None:
        """A line by its number from 1, or a run of them such as `3-5`."""
        first, _, last = name.partition("-")
        return (
            self.lines[int(first) - 1 : int(last or first)] if (first + last).isdecimal() and first else None
        )

    def _explain(self, lines: Collection[int]) -> None:
        """Tells `check --style` that these labels are code, and which of them must be large."""
        for number, line in enumerate(self.lines):
            for label in line:
                vars(label)["explained"] = number in lines

    def cursor_place(self, line: int) -> Point:
        return box_of(self.cursor).center[0], self.rows[line].center[1]
