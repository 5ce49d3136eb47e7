"""One row for each hop: its name and rate, its time, and a bar on a log scale."""

import math
from collections.abc import Sequence

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.weights_journey.data import Hop
from gpuscenes.motion.base import Motion, Process, Schedule
from gpuscenes.motion.presence import Appear
from gpuscenes.parts.label import FIGURE, SMALL, SMALLEST, Label
from gpuscenes.parts.meter import Meter
from gpuscenes.theme import Theme

LEDGER = Box(1390, 230, 450, 700)
ROW_GAP = 22


def track_of(row: Box) -> Box:
    return Box(row.left, row.bottom - 16, row.width, 16)


class Row(VGroup):
    """A bar's length counts the powers of ten from a tenth of the quickest hop."""

    def __init__(self, hops: Sequence[Hop], number: int, name: str, theme: Theme) -> None:
        self.hop, self.box = hops[number], LEDGER.rows(len(hops), ROW_GAP)[number]
        times = [hop.time.to("s") for hop in hops]
        self._share = math.log(10 * times[number] / min(times)) / math.log(10 * max(times) / min(times))
        box = self.box
        self.meter = Meter(track_of(box), "", theme.link, theme)
        self.time = Label("", theme.link, FIGURE, "bold", tabular=True).at(box.at(0, 0, dy=66), "left")
        self.caption = Label(name, theme.text, SMALL, "bold").at(box.at(0, 0, dy=14), "left")
        rate = Label(printed(self.hop.bandwidth), theme.secondary, SMALLEST).at(box.at(1, 0, dy=74), "right")
        super().__init__(self.meter, self.time, self.caption, rate)

    def count_up(self) -> Motion:
        def show(progress: float) -> None:
            self.meter.show(self._share * progress)
            self.time.set_text(printed(self.hop.time * progress))

        return Schedule((0, 0.1, Appear(self)), (0, 1, Process(show)))
