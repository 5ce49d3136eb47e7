"""Named bars on one scale, to compare amounts or to race on one clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from manim import VGroup

from gpumodel.figure import Operand
from gpumodel.printing import printed
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Box
from gpuscenes.motion.base import Motion, Process, Schedule, ease
from gpuscenes.motion.presence import Appear
from gpuscenes.parts.label import LARGE, Label
from gpuscenes.parts.layout import NEAR, above, left_of, right_of
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import rect, rect_curves
from gpuscenes.theme import Theme

_TALLEST, _NAME_OVER_BAR = 96, 130


@dataclass(frozen=True)
class Amount:
    """One bar. `text` prints its value, and each value that it counts through."""

    name: str
    value: Operand
    color: str
    text: Callable[[Operand], str] = printed


class Bar(VGroup):
    """`fill` is the bar itself, with `caption` before it and `reading` at its tip."""

    def __init__(self, amount: Amount, full: Box, caption: Label) -> None:
        self._amount, self.caption = amount, caption
        self.fill = rect(full, amount.color)
        self.reading = Label("", amount.color, caption.size * 1.2, "bold", tabular=True)
        self._seat = rect(full)
        super().__init__(self._seat, self.fill, self.caption, self.reading)
        self.show(1)

    def show(self, share: float) -> None:  # type: ignore[override]
        """Stand at this share of the value. Any share above zero leaves at least a sliver."""
        full = box_of(self._seat)
        filled = Box(full.left, full.top, max(3 * (share > 0), full.width * share), full.height)
        self.fill.set_curves(rect_curves(filled))
        right_of(self.reading.set_text(self._amount.text(self._amount.value * share)), filled, NEAR * 0.7)


class Bars(VGroup):
    """A row for each amount, in `box` with all its words. `most` is the value that takes the full length.

    `scale` enlarges the bars and their words, where the rows are tall enough.
    """

    def __init__(
        self,
        box: Box,
        amounts: Sequence[Amount],
        theme: Theme,
        most: "Operand | None" = None,
        scale: float = 1,
    ) -> None:
        self._values = [float(amount.value) for amount in amounts]
        rows = box.rows(len(amounts))
        roomy = rows[0].height >= _NAME_OVER_BAR
        size = min(LARGE * scale, rows[0].height * 0.6)
        captions = [
            Label(amount.name, theme.text, size, max_width=box.width * (1 if roomy else 0.4))
            for amount in amounts
        ]
        left = box.left if roomy else box.left + max(caption.advance for caption in captions) + NEAR
        widest = max(text_width(amount.text(amount.value) + "00", size * 1.2, "bold") for amount in amounts)
        per_unit = (box.right - left - widest - NEAR) / (float(most or 0) or max(self._values) or 1)
        height = min(_TALLEST * scale, rows[0].height * (0.45 if roomy else 0.72))
        self.bars = []
        for amount, value, row, caption in zip(amounts, self._values, rows, captions, strict=True):
            full = Box(left, row.center[1] - height / 2 + roomy * size * 0.7, value * per_unit, height)
            above(caption, full, 4, "left") if roomy else left_of(caption, full)
            self.bars.append(Bar(amount, full, caption))
        super().__init__(*self.bars)

    def part(self, name: str) -> Bar | None:
        """A bar by its name, or by its number from 1."""
        return next((bar for n, bar in enumerate(self.bars, 1) if name in (bar.caption.text, str(n))), None)

    def grow(self, *indices: int) -> Motion:
        """Bring these bars on, or all of them, counting up from nothing."""
        bars = [self.bars[index] for index in indices] or self.bars

        def show(share: float) -> None:
            for bar in bars:
                bar.show(share)

        return Schedule((0, 0.2, Appear(bars)), (0, 1, Process(show, ease)))

    def race(self) -> Motion:
        """Bring all on at one speed, so that the shortest finishes first."""
        longest = max(self._values)

        def show(progress: float) -> None:
            for bar, value in zip(self.bars, self._values, strict=True):
                bar.show(min(1, progress * longest / value) if value else 1)

        return Schedule((0, 0.1, Appear(self.bars)), (0, 1, Process(show)))
