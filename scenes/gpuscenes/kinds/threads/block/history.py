"""Runs of the sum on a timeline, whose clock also drives the shared array."""

from gpuscenes.kinds.threads.block.data import BlockData, Run
from gpuscenes.kinds.threads.block.team import ROWS, Shared, patches
from gpuscenes.kit import APART, CONTENT, NEAR, TIGHT, Box, Label, Motion, Process, Stage, Together, View
from gpuscenes.parts.paint import CLEAR
from gpuscenes.widgets.timeline import Span, Timeline

_FETCH, _WRITE, _SUM = 1, 1, 2
"""Turns: the least that a fetch takes, and what a write and the sum take."""


class History(View[BlockData]):
    def __init__(self, stage: Stage[BlockData], run: Run, shared: Shared, box: Box = ROWS) -> None:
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
        names = [self.word("warp", warp=warp) for warp in range(len(run.writes))]
        self.timeline = Timeline(box, names, spans, theme, _FETCH + len(names) * _WRITE + _SUM)

    def run_to(self, time: float | None = None) -> Motion:
        return Together(self.timeline.run_to(time), Process(lambda _: self.follow_clock()))

    def read_to(self, cell: int) -> Motion:
        """Time passes until thread 0 has read so many cells."""
        return self.run_to(self.adding + _SUM * cell / len(self._run.totals))

    def follow_clock(self) -> None:
        now, cells = self.timeline.now, len(self._run.totals)
        read = round(cells * min(1, max(0, (now - self.adding) / _SUM)))
        self._shared.stand_at(self._run, [(now - start) / _WRITE for start in self._writes], read)

    def still_waiting(self) -> list[Label]:
        """A word just ahead of the present, for each warp that is slower than the first."""
        ahead = self.first_written, self.timeline.length
        return [
            self.text.name("on_the_way", self.theme.off_chip).at(
                self.timeline.place(warp, *ahead).at(0, 0.5, dx=NEAR), "left"
            )
            for warp, start in enumerate(self._writes)
            if start >= self.first_written
        ]


class Rivals(View[BlockData]):
    """The unlucky run over the lucky one, each with its own array and total, on one clock."""

    def __init__(self, stage: Stage[BlockData]) -> None:
        super().__init__(stage)
        theme, runs = self.theme, (self.data.early, self.data.late)
        self.runs, self.arrays, self.totals, self.orders = [], [], [], []
        for run, half, color in zip(runs, CONTENT.rows(2, APART), (theme.waste, theme.lanes), strict=True):
            tracks, tray, total = half.columns((3.2, 1.25, 1.1), APART * 0.6)
            cells = patches(self, tray, CLEAR, theme.idle, across=16)
            self.arrays.append(Shared(self, cells, tray.inset(0, -TIGHT / 2)))
            self.runs.append(History(stage, run, self.arrays[-1], tracks))
            self.totals.append(Label("?", color, 140, "bold", tabular=True).at(total.center))
            order = self.text.name("came_first" if run is runs[0] else "came_last", color, width=total.width)
            self.orders.append(order.at(total.at(0.5, 0.5, dy=-105)))
        self.between = Box.around((total.center[0], CONTENT.center[1]), total.width, APART)

    def race(self) -> Motion:
        def tally(_: float) -> None:
            for label, array in zip(self.totals, self.arrays, strict=True):
                label.set_text(array.total)

        return Together(*(run.run_to() for run in self.runs), Process(tally))
