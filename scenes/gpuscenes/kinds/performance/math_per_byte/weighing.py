"""The scales with their loads, and the time that each load stands for."""

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit, printed
from gpuscenes.kinds.performance.math_per_byte.data import MathPerByteData
from gpuscenes.kinds.performance.math_per_byte.plot import ROOM
from gpuscenes.kinds.performance.math_per_byte.scales import ARM, PIVOT, Scales, lean
from gpuscenes.kit import (
    NEAR,
    Appear,
    Box,
    InTurn,
    Label,
    Motion,
    Process,
    Send,
    Stage,
    Things,
    View,
    around,
    below,
    box_of,
    column,
    ease,
    fit,
    line,
    rect,
    row,
)
from gpuscenes.parts.label import FIGURE, LARGE

_DROP = 160
RESULT = ROOM.inset(NEAR, 2 * NEAR).rows((5.2, 3, 0.6))[1]


class Weighing(View[MathPerByteData]):
    """`count` operations lie on the right pan, and `level` of them would balance one block."""

    def __init__(self, stage: Stage[MathPerByteData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self.count, self.level = 0.0, float(self.data.balance)
        self.scales = Scales(Label(self.word("size"), theme.text, LARGE, "bold", max_width=150), theme)
        self.move, self.move_time = self._under(-1, "move", theme.off_chip)
        self.compute, self.math_time = self._under(1, "compute", theme.lanes)
        self.move_time.set_text(printed(self.data.move_time))
        self.scales.tilt(0, 1, 0, self.level, _DROP)

    def _under(self, side: int, key: str, color: str) -> tuple[Label, Label]:
        name = self.text.name(key, color).at((PIVOT[0] + side * ARM, PIVOT[1] + 130))
        return name, below(Label("0", color, FIGURE, "bold", tabular=True), name, 0)

    @property
    def room(self) -> Box:
        """The scales as far as they swing, under a light load."""
        whole = around(self.scales.frame, self.move_time)
        return whole.union(whole.moved(0, -_DROP))

    def drop_bytes(self) -> Motion:
        scales = self.scales
        falling = Process(lambda p: scales.tilt(0, 1, 0, self.level, _DROP * (1 - p * p)))
        tipping = Process(lambda p: scales.tilt(lean(1, 0) * p, 1, 0, self.level), ease)
        return InTurn(Appear(scales.blocks, scales.caption), falling, tipping)

    def show(self, count: float, blocks: float = 1) -> None:
        self.count = count
        self.scales.show(blocks, count, self.level)
        time = self.data.move_time
        self.math_time.set_text(printed(time * count / self.level, number_and_unit(time)[1]))

    def lighten(self, level: float) -> Motion:
        """Each operation takes less time, so the same ones shrink."""
        start = self.level

        def show(amount: float) -> None:
            self.level = start * (level / start) ** amount
            self.show(min(start, level))

        return Process(show, ease)

    def hide_inside(self) -> Motion:
        block, token = box_of(self.scales.blocks), box_of(self.scales.heap)
        side = min(token.height, 0.3 * block.height)
        place = Box(block.right - side - 8, block.top + 8, side, side)
        self.hidden = rect(place, self.theme.lanes, radius=0)
        return Send(self.scales.heap, self.hidden, bend=-0.25)

    def division(self, rate: str, color: str, peak: Figure) -> list[Things]:
        """Peak over bandwidth, as a fraction beside the scales."""
        text, link = self.text, self.theme.link
        top = row(text.figure("peak", color, peak=peak), text.name(rate, color))
        bottom = row(text.figure("bytes_a_second", link), text.name("bandwidth_unit", link))
        bar = line([(0, 0), (around(top).width + NEAR, 0)], self.theme.secondary, 4)
        fit(column(top, bar, bottom), ROOM.inset(3 * NEAR, NEAR).rows((1.2, 1))[0], down="bottom", grow=True)
        return [top, bar, bottom]
