"""One row of the timeline: passes over the weights, end to end, each holding the words that it wrote."""

import math
from collections.abc import Sequence

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.kernels.decoding import Decoding
from gpumodel.printing import printed
from gpuscenes.geometry import Box
from gpuscenes.parts.label import BODY, FIGURE, Label, beside
from gpuscenes.parts.shapes import rect, rects, rects_curves
from gpuscenes.theme import Theme

_GAP, _SLIVER = 8, 3


class Passes(VGroup):
    """`box` is `window` long. A pass ends in its arithmetic, which is drawn to scale or else as a sliver."""

    def __init__(
        self, box: Box, case: Decoding, window: Figure, name: str, replies: Sequence[str], theme: Theme
    ) -> None:
        self._length = float(case.work.time_floor / window)
        self._arithmetic = float(case.work.compute_time / case.work.time_floor)
        self.count, self._done = math.floor(round(1 / self._length, 6)), 0.0
        self._texts = [(reply.split() + [""] * self.count)[: self.count] for reply in replies]
        self.reading, self.arithmetic = rects([], theme.tint(theme.link, 0.32)), rects([], theme.tensor)
        self.track, self.caption = rect(box, theme.panel), Label(name, theme.text, BODY, max_width=190)
        self.rate = Label(printed(case.tokens_per_second.rounded("floor")), theme.lanes, FIGURE, "bold")
        room = box.width * self._length - 3 * _GAP
        self.words = [[Label("", theme.text, BODY, max_width=room) for _ in text] for text in self._texts]
        words = [word for reply in self.words for word in reply]
        super().__init__(self.track, self.reading, self.arithmetic, self.caption, self.rate, *words)
        self.place(box)

    def place(self, box: Box) -> None:
        self.box = box
        self.track.set_curves(rects_curves([box]))
        beside(self.caption, box, "left")
        beside(self.rate, box, "right")
        self.run(self._done)

    def slot(self, number: int) -> Box:
        width = self.box.width * self._length
        return Box(self.box.left + number * width, self.box.top, width - _GAP, self.box.height)

    def run(self, done: float) -> None:
        """Show the row after `done` passes, of which the last may be a part."""
        self._done, reading, arithmetic = done, [], []
        for number in range(self.count):
            slot, share = self.slot(number), min(1, done - number)
            if share > 0:
                reading += Box(slot.left, slot.top, slot.width * share, slot.height).rows(
                    len(self.words), _SLIVER
                )
            if share == 1:
                width = max(_SLIVER, slot.width * self._arithmetic)
                arithmetic.append(Box(slot.right - width, slot.top, width, slot.height))
            rows = slot.rows(len(self.words), _SLIVER)
            for row, words, text in zip(rows, self.words, self._texts, strict=True):
                wanted = text[number] if share == 1 else ""
                if words[number].text != wanted:
                    words[number].set_text(wanted)
                words[number].on_baseline(row.at(0.5, 0.5, dy=BODY / 4), "center")
        self.reading.set_curves(rects_curves(reading, 2))
        self.arithmetic.set_curves(rects_curves(arithmetic, 0))
