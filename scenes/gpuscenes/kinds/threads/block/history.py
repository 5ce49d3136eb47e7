"""One run of the sum on a timeline, whose clock also drives the shared array."""

from gpuscenes.kinds.threads.block.data import BlockData, Run
from gpuscenes.kinds.threads.block.team import ROWS, Shared
from gpuscenes.kit import NEAR, Box, Motion, Process, Stage, Together, View, rect
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.widgets.timeline import Span, Timeline

_FETCH, _WRITE, _SUM = 1, 1, 2
"""Turns: the least that a fetch takes, and what a write and the sum take."""


class History(View[BlockData]):
    def __init__(self, stage: Stage[BlockData], run: Run, shared: Shared, *, guarded: bool = False) -> None:
        super().__init__(stage)
        theme, self._run, self._shared = self.theme, run, shared
        self._writes = [_FETCH + turn for turn in run.writes]
        self.first_written = min(self._writes) + _WRITE
        self.adding = _FETCH + run.adding
        self.added = self.adding + _SUM
        spans = [Span(0, self.adding, self.added, theme.lanes, self.word("sum"))]
        for warp, start in enumerate(self._writes):
            spans.append(Span(warp, 0, start, theme.off_chip, self.word("fetch"), hollow=True))
            spans.append(Span(warp, start, start + _WRITE, theme.on_chip, self.word("write")))
            if guarded and start + _WRITE < self.adding:
                spans.append(
                    Span(warp, start + _WRITE, self.adding, theme.control, self.word("wait"), hollow=True)
                )
        names = [self.word("warp", warp=warp) for warp in range(len(run.writes))]
        self.timeline = Timeline(ROWS, names, spans, theme, _FETCH + len(names) * _WRITE + _SUM)
        places = (self.timeline.place(warp, self.adding, self.adding) for warp in range(len(names)))
        self.gate = [
            layer(rect(place.inset(-7, -NEAR + 4), theme.control), IN_FLIGHT) for place in places if guarded
        ]

    def run_to(self, time: float | None = None) -> Motion:
        return Together(self.timeline.run_to(time), Process(lambda _: self.follow_clock()))

    def follow_clock(self) -> None:
        now, cells = self.timeline.now, len(self._run.totals)
        read = round(cells * min(1, max(0, (now - self.adding) / _SUM)))
        self._shared.stand_at(self._run, [(now - start) / _WRITE for start in self._writes], read)

    @property
    def clash(self) -> list[Box]:
        """The sum, and each write that comes after it."""
        late = [
            (warp, start, start + _WRITE) for warp, start in enumerate(self._writes) if start > self.adding
        ]
        return [self.timeline.place(*span).inset(-4) for span in ((0, self.adding, self.added), *late)]

    @property
    def spare_time(self) -> Box:
        """The end of the second track, which is empty while the sum runs early."""
        return self.timeline.place(1, self.timeline.length - 0.01, self.timeline.length)
