"""The GPU's timeline drawn large, and its kernel under a magnifier."""

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.kinds.machine.host.data import HostData
from gpuscenes.kit import CONTENT, Box, Label, Stage, Things, View, above, below, box_of, panel, polygon, rect
from gpuscenes.parts.paint import BEHIND, faint, layer

_, _WHOLE, _, _CLOSE, _ = CONTENT.rows((0.9, 2, 1.8, 2, 0.9))


def _pieces(box: Box, times: list[Figure]) -> list[Box]:
    return box.columns([time.to("s") for time in times], 4)


class Verdict(View[HostData]):
    def __init__(self, stage: Stage[HostData]) -> None:
        super().__init__(stage)
        theme, data = self.theme, self.data
        before, self._kernel, after = _pieces(_WHOLE, [data.copy_in.time, data.add_time, data.copy_out.time])
        self.bars = [
            panel(before, theme, theme.link),
            rect(self._kernel, theme.lanes),
            panel(after, theme, theme.link),
        ]
        self.names = [
            *self._named("copy_in", data.copy_in.time, before),
            *self._named("copy_out", data.copy_out.time, after),
        ]
        self.kernel_name = above(self.text.figure("kernel", theme.lanes), self._kernel)

    def magnified(self) -> tuple[Things, Things, list[Label]]:
        """The funnel from the stripe, the stripe's two parts, and their names."""
        theme, data, stripe = self.theme, self.data, self._kernel
        waiting, adding = _pieces(_CLOSE, [data.add_time - data.arithmetic_time, data.arithmetic_time])
        funnel = polygon(
            [stripe.at(0, 1), stripe.at(1, 1), _CLOSE.at(1, 0), _CLOSE.at(0, 0)], faint(theme.lanes, 0.14)
        )
        parts = [panel(waiting, theme, theme.waste), rect(adding, theme.lanes, theme.lanes, radius=2)]
        names = [
            self.text.figure("for_memory", theme.waste).at(_CLOSE.center),
            below(self.text.figure("adding", theme.lanes), adding, align="right"),
        ]
        return layer(funnel, BEHIND), parts, names

    def _named(self, key: str, time: Figure, box: Box) -> list[Label]:
        name = Label(f"{self.word(key)}\n{printed(time)}", self.theme.link, 48, "bold").at(box.center)
        return [name] if box.inset(8).holds(box_of(name)) else []
