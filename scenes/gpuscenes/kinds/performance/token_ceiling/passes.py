"""One row of the timeline: passes over the weights, end to end, each ending in the words that it wrote."""

import math

from gpumodel.kernels.decoding import Decoding
from gpumodel.printing import printed
from gpuscenes.kinds.performance.token_ceiling.data import CeilingData
from gpuscenes.kit import Box, Label, Motion, Process, Stage, Things, View, left_of, rect, right_of
from gpuscenes.parts.label import FIGURE, LARGE
from gpuscenes.parts.shapes import rects, rects_curves

PASSES = 4
"""The length of every row, in the passes of a single request."""
_GAP, _SLIVER, _NAME_WIDTH = 8, 4, 190


class Passes(View[CeilingData]):
    """A pass ends in its arithmetic, which is drawn to scale or else as a sliver."""

    def __init__(self, stage: Stage[CeilingData], box: Box, case: Decoding, name: str) -> None:
        super().__init__(stage)
        theme, work = self.theme, case.work
        length = float(work.time_floor / self.data.single.work.time_floor) / PASSES
        self.count, self._arithmetic = math.floor(round(1 / length, 6)), float(work.share_of_peak)
        width = box.width * length
        self.slots = [Box(box.left + n * width, box.top, width - _GAP, box.height) for n in range(self.count)]
        self.track = rect(box, theme.panel)
        self.reading, self.arithmetic = rects([], theme.tint(theme.link, 0.3)), rects([], theme.lanes)
        self.caption = left_of(self.text.name(name, width=_NAME_WIDTH, count=case.batch), box)
        rate = printed(case.tokens_per_second, digits=3)
        self.rate = right_of(Label(rate, theme.lanes, FIGURE, "bold"), box)
        replies = [self.word(f"reply_{n + 1}").split() for n in range(int(case.batch))]
        self._texts = [(reply + [""] * self.count)[: self.count] for reply in replies]
        self.words = [
            [
                Label(text, theme.text, LARGE, max_width=width - 4 * _GAP).at(
                    slot.rows(len(replies))[n].center
                )
                for text, slot in zip(reply, self.slots, strict=True)
            ]
            for n, reply in enumerate(self._texts)
        ]
        self.show(0)

    @property
    def unrated(self) -> Things:
        """All but the rate, which comes when the passes have run."""
        return [self.track, self.reading, self.arithmetic, self.caption, self.words]

    def run(self, first: int = 0) -> Motion:
        """From the end of this pass to the end of the last."""
        return Process(lambda progress: self.show(first + (self.count - first) * progress))

    def show(self, done: float) -> None:
        """The row after `done` passes, of which the last may be a part."""
        reading, arithmetic = [], []
        for number, slot in enumerate(self.slots):
            share = min(1, done - number)
            if share > 0:
                reading += Box(slot.left, slot.top, slot.width * share, slot.height).rows(len(self.words), 3)
            if share == 1:
                width = max(_SLIVER, slot.width * self._arithmetic)
                arithmetic.append(Box(slot.right - width, slot.top, width, slot.height))
            for words, texts in zip(self.words, self._texts, strict=True):
                words[number].set_text(texts[number] if share == 1 else "")
        self.reading.set_curves(rects_curves(reading, 2))
        self.arithmetic.set_curves(rects_curves(arithmetic, 0))
