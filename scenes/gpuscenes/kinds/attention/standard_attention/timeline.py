"""The ledger laid end to end in time, over what the tensor cores do meanwhile."""

from collections.abc import Callable

from manim import VGroup, VMobject

from gpumodel.figure import Figure
from gpuscenes.geometry import Box
from gpuscenes.kinds.attention.standard_attention.data import CODE, SQUARES, StandardData
from gpuscenes.parts.label import SMALL, Label
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.theme import Theme

MEMORY, TENSOR = Box(80, 290, 1160, 230), Box(80, 610, 1160, 120)
MEASURED = Box(80, 820, 1160, 110)
_KERNELS = Box(80, 160, 1160, 56)


class Timeline:
    """The tracks' whole width stands for `span`. `trips` has a shape for each entry of the ledger."""

    def __init__(self, data: StandardData, span: Figure, theme: Theme, word: Callable[..., str]) -> None:
        self._span, self._theme = span, theme
        self.trips: list[Shape] = []
        self.kernels, self.work, self.waits = VGroup(), VGroup(), VGroup()
        self.trip_names, self.work_names = VGroup(), VGroup()
        ledger, start = data.full_ledger, span * 0
        for number, length in enumerate(data.kernel_times):
            color = theme.lanes if CODE[number].startswith("P") else theme.tensor
            self.kernels.add(rect(self._place(_KERNELS, start, length), theme.tint(color, 0.16), color))
            self.trip_names.add(self._name(word("kernel", number=number + 1), self.kernels[-1], color))
            now = start
            for entry in (each for each in ledger.entries if each.kernel == number):
                time = data.memory_time * (entry.bytes / ledger.total)
                color = theme.waste if entry.matrix in SQUARES else theme.link
                self.trips.append(
                    rect(self._place(MEMORY, now, time), theme.tint(color, 0.4), color, radius=0)
                )
                name = word("write" if entry.written else "read", matrix=entry.matrix)
                self.trip_names.add(self._name(name, self.trips[-1], theme.text))
                now += time
            busy = data.kernel_math_times[number]
            if busy:
                self.work.add(rect(self._place(TENSOR, start, busy), theme.tensor, radius=0))
            if busy < length:
                wait = rect(
                    self._place(TENSOR, start + busy, length - busy), theme.panel, theme.edge, radius=0
                )
                self.waits.add(layer(wait, BEHIND))
                self.work_names.add(self._name(word("idle"), wait, theme.secondary))
            start += length

    def _place(self, track: Box, start: Figure, length: Figure) -> Box:
        left, width = (track.width * float(each / self._span) for each in (start, length))
        return Box(track.left + left, track.top, width, track.height)

    def _name(self, text: str, holder: VMobject, color: str) -> VGroup:
        """Empty where the shape is too narrow for the words."""
        label = Label(text, color, SMALL, "bold")
        return VGroup(label.inside(holder)) if label.width * 1.12 < holder.width else VGroup()
