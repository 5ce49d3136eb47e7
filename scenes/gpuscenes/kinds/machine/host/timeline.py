"""A job's phases laid end to end on a time axis."""

from collections.abc import Sequence

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.geometry import Box
from gpuscenes.parts.label import BODY, LARGE, Label, beside
from gpuscenes.parts.shapes import rect, rect_curves
from gpuscenes.theme import Theme


class Timeline(VGroup):
    def __init__(self, box: Box, name: str, colors: Sequence[str], theme: Theme) -> None:
        self.box = box
        self.phases = [rect(Box(box.left, box.top, 0, box.height), color, radius=0) for color in colors]
        self.total = beside(Label("", theme.text, LARGE, "bold", tabular=True), box, "right")
        caption = beside(Label(name, theme.text, BODY, "bold"), box, "left")
        super().__init__(rect(box, theme.panel, radius=0), *self.phases, caption, self.total)

    def lay(self, times: Sequence[Figure], whole: Figure) -> None:
        """Draw the first phases, with `whole` as the time that the track stands for."""
        left = self.box.left
        for phase, time in zip(self.phases, times, strict=False):
            width = self.box.width * time.value / whole.value
            phase.set_curves(rect_curves(Box(left, self.box.top, width, self.box.height), 0))
            left += width
        self.total.set_text(printed(Figure.of(sum(time.value for time in times), "s")))
