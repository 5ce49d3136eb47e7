"""Loads above arithmetic, drawn as time passes."""

from manim import VGroup

from gpumodel.printing import printed
from gpumodel.simulators.buffering import BufferTrace
from gpuscenes.geometry import Box
from gpuscenes.parts.label import LARGE, SMALL, Label, beside
from gpuscenes.parts.shapes import Shape, rect, rects_curves
from gpuscenes.theme import Theme


class Timeline(VGroup):
    """`box` holds two rows, and its width stands for `span` seconds. `words` are a title and row names."""

    def __init__(
        self, box: Box, trace: BufferTrace, span: float, words: tuple[str, str, str], theme: Theme
    ) -> None:
        self._trace, self._scale = trace, box.width / span
        self._rows = box.rows(2, 12)
        self.loads, self.work = (
            Shape(rects_curves([]), color, theme.background, 3) for color in (theme.link, theme.lanes)
        )
        self.clock = Label("", theme.text, LARGE, "bold", tabular=True).at(box.at(1, 0, dy=-38), "right")
        super().__init__(
            *(rect(row, theme.panel) for row in self._rows),
            self.loads,
            self.work,
            Label(words[0], theme.text, LARGE, "bold").at(box.at(0, 0, dy=-38), "left"),
            beside(Label(words[1], theme.link, SMALL), self._rows[0], "left"),
            beside(Label(words[2], theme.lanes, SMALL), self._rows[1], "left"),
            self.clock,
        )

    def run_to(self, progress: float) -> None:
        trace = self._trace
        now = trace.time.to("s") * progress
        loads = [(turn.load_start, trace.load.to("s")) for turn in trace.turns]
        work = [(turn.compute_start, trace.compute.to("s")) for turn in trace.turns]
        for shape, row, spans in zip((self.loads, self.work), self._rows, (loads, work), strict=True):
            boxes = [
                Box(
                    row.left + start * self._scale,
                    row.top,
                    min(length, now - start) * self._scale,
                    row.height,
                )
                for start, length in spans
                if start < now
            ]
            shape.set_curves(rects_curves(boxes))
        self.clock.set_text(printed(trace.time * progress, "µs", 3))


def buffer_fills(trace: BufferTrace, progress: float) -> dict[int, float]:
    """How full each buffer is: it fills as it is loaded, and empties as it is used."""
    now, load, compute = trace.time.to("s") * progress, trace.load.to("s"), trace.compute.to("s")
    return {
        turn.buffer: min(1, (now - turn.load_start) / load)
        - min(1, max(0, now - turn.compute_start) / compute)
        for turn in trace.turns
        if turn.load_start <= now
    }
