"""A small machine beside the chart, which shows what a point on the chart means."""

from gpumodel.kernels.roofline import Workload
from gpumodel.printing import printed
from gpuscenes.diagrams.feed import Feed
from gpuscenes.geometry import between
from gpuscenes.kinds.performance.roofline.data import RooflineData
from gpuscenes.kinds.performance.roofline.roofs import MACHINE
from gpuscenes.kit import (
    TIGHT,
    Label,
    Motion,
    Process,
    Stage,
    View,
    below,
    ease,
    left_of,
    row,
)
from gpuscenes.parts.label import BODY

_A_SMALL_SHARE = 0.2


class Machine(View[RooflineData]):
    """How busy a kernel keeps the arithmetic and the pipe."""

    def __init__(self, stage: Stage[RooflineData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self._color = theme.tensor if self.data.uses_tensor_cores else theme.lanes
        self.feed = Feed(MACHINE, theme, rows=5)
        self._math, self._memory = (
            Label("", color, BODY, "bold", tabular=True) for color in (theme.text, theme.link)
        )
        math_name, memory_name = (self.text.caption(key) for key in ("math_busy", "memory_busy"))
        below(math_name, self.feed.chip, 4, "left")
        below(self._memory.set_text(printed(1, "%")), self.feed.memory, 4, "right")
        self.readings = [
            row(math_name, self._math, gap=TIGHT),
            left_of(memory_name, self._memory, TIGHT),
            self._memory,
        ]
        self._shares = 1.0, 0.0

    def fill_lanes(self, color: str | None = None) -> Motion:
        return self._shift_to(1, 1, color or self.theme.lanes)

    def starve(self) -> Motion:
        return self._shift_to(1, _A_SMALL_SHARE, self._color)

    def feast(self) -> Motion:
        return self._shift_to(_A_SMALL_SHARE, 1, self._color)

    def _shift_to(self, carried: float, working: float, color: str) -> Motion:
        start = self._shares
        return Process(
            lambda amount: self.show(*between(start, (carried, working), amount), color, exact=False), ease
        )

    def show(self, carried: float, working: float, color: str, *, exact: bool = True) -> None:
        self._shares = carried, working
        self.feed.show(carried, working, color)
        for label, share in ((self._memory, carried), (self._math, working)):
            known = exact or share == 1
            label.set_text(printed(round(share, 4), "%", 2) if known else "")

    def run(self, work: Workload, color: str, amount: float = 1) -> None:
        carried, working = (float(time / work.time_floor) for time in (work.memory_time, work.compute_time))
        self.show(carried, working * amount, color)
