"""The hero number, and the arithmetic that leads to it."""

from collections.abc import Sequence
from typing import Self

from manim import VGroup

from gpumodel.figure import Operand
from gpumodel.printing import number_and_unit
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Box, Point
from gpuscenes.parts.label import BODY, FIGURE, HERO, LARGE, Label, in_a_row
from gpuscenes.parts.shapes import line
from gpuscenes.theme import Theme

_ROW_PITCH = 70
_GAP = 18


class Readout(VGroup):
    """A large number with small words after it, standing on the baseline that starts at `point`."""

    def __init__(
        self,
        point: Point,
        number: str,
        words: str,
        color: str,
        words_color: str | None = None,
        size: float = HERO,
    ) -> None:
        self._point = point
        self.number = Label(number, color, size, "bold", tabular=True)
        self.words = Label(words, words_color or color, LARGE if size > 70 else BODY)
        super().__init__(*in_a_row(point, self.number, self.words))

    def show(self, number: str, words: str | None = None) -> Self:  # type: ignore[override]
        self.number.set_text(number)
        self.words.set_text(self.words.text if words is None else words)
        in_a_row(self._point, self.number, self.words)
        return self

    def show_figure(self, figure: Operand) -> Self:
        return self.show(*number_and_unit(figure))


class Arithmetic(VGroup):
    """A sum set out in a column: terms such as ("× 128", "lanes each"), a rule, and the result as hero.

    It starts at the top of `box` and keeps to its width. Reveal `terms` one by one, then `total`.
    """

    def __init__(
        self,
        box: Box,
        terms: Sequence[tuple[str, str]],
        result: tuple[str, str],
        color: str,
        theme: Theme,
        caption: str = "",
    ) -> None:
        numbers = max(text_width(number, FIGURE) for number, _ in terms)
        words = max(text_width(words, BODY) for _, words in terms)
        shrink = min(1, (box.width - _GAP) / (numbers + words))
        seam = box.right - words * max(shrink, 26 / BODY) - _GAP
        self.terms = []
        for row, (number, word) in enumerate(terms):
            y = box.top + FIGURE * 0.75 + row * _ROW_PITCH
            left = Label(number, theme.text, FIGURE * shrink, max_width=seam - box.left)
            right = Label(word, theme.secondary, max(26, BODY * shrink))
            self.terms.append(
                VGroup(left.on_baseline((seam, y), "right"), right.on_baseline((seam + _GAP, y)))
            )
        rule_y = box.top + len(terms) * _ROW_PITCH
        room = box.width - (text_width(result[1], LARGE) + _GAP if result[1] else 0)
        size = min(HERO, HERO * room / (text_width("0" * len(result[0]), HERO, "bold")))
        self.result = Readout((box.left, rule_y + 26 + size * 0.73), *result, color, size=size)
        vars(self.result.number)["printed_sum"] = tuple(number for number, _ in terms), " ".join(result)
        self.caption = Label(caption, theme.secondary, max_width=box.width)
        self.caption.on_baseline((box.left, rule_y + 84 + size * 0.73))
        rule = line([(box.left, rule_y), (box.right, rule_y)], theme.idle, 2)
        self.total = VGroup(rule, self.result, self.caption)
        super().__init__(*self.terms, self.total)
