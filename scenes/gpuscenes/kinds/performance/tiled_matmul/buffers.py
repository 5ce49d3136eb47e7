"""Loads above arithmetic on one clock, with one buffer and with two."""

from gpumodel.simulators.buffering import BufferTrace
from gpuscenes.kinds.performance.tiled_matmul.data import TiledMatmulData
from gpuscenes.kit import APART, CONTENT, Stage, View, fit
from gpuscenes.widgets.timeline import Span, Timeline


class Buffers(View[TiledMatmulData]):
    """Each span carries the number of the buffer that it fills or uses."""

    def __init__(self, stage: Stage[TiledMatmulData], trace: BufferTrace, key: str, half: int) -> None:
        super().__init__(stage)
        theme, self.end = self.theme, trace.time.to("s")
        head, tracks = CONTENT.rows(2, APART)[half].rows((1, 4))
        spans = [
            Span(track, start, start + length.to("s"), color, str(turn.buffer + 1))
            for turn in trace.turns
            for track, start, length, color in (
                (0, turn.load_start, trace.load, theme.link),
                (1, turn.compute_start, trace.compute, theme.lanes),
            )
        ]
        names = self.word("load"), self.word("compute")
        self.timeline = Timeline(tracks, names, spans, theme, self.data.alternating.time.to("s"))
        self.name = fit(self.text.heading(key), head, "left")
        self.clock = fit(self.text.number(trace.time, unit="µs", digits=3), head, "right")
