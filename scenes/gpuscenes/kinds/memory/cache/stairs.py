"""A program's data outgrows each cache, while a chart under it traces the wait."""

from functools import cached_property

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.hierarchy import level_color
from gpuscenes.kinds.memory.cache.data import CacheData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Draw,
    Motion,
    Process,
    Schedule,
    Stage,
    Together,
    View,
    arrow,
    box_of,
    dashed,
    left_of,
    line,
    panel,
    rect,
)
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import line_curves, rect_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in

_TOP, _BELOW = CONTENT.rows((1, 4.6))
_PLOT = plot_in(_BELOW)


class Stairs(View[CacheData]):
    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        theme, text, gpu = self.theme, self.text, self.gpu
        self._stairs = stairs = self.data.stairs
        edges = {float(size.value): printed(size) for size in (gpu.sm.l1_and_shared, gpu.l2)}
        sizes = Axis(stairs[0].start, stairs[-1].end, self.word("size_axis"), log=True, ticks=())
        self.chart = chart = Chart(
            _PLOT,
            sizes,
            Axis(0, 1.2 * max(stair.cycles for stair in stairs), self.word("wait_axis"), ticks=()),
            theme,
        )
        self.edges = [chart.x_mark(size, words, theme.on_chip) for size, words in edges.items()]
        names, self._bar = Box(_PLOT.left, _TOP.top + TIGHT, _PLOT.width, _TOP.height - TIGHT).rows(
            (1.3, 1), 6
        )
        self.levels, self.treads, self.waits, self.blocks = [], [], [], []
        for stair in stairs:
            (left, y), (right, _), color = (
                chart.point(stair.start, stair.cycles),
                chart.point(stair.end, 0),
                level_color(stair.level, theme),
            )
            room = panel(Box(left, names.top, right - left - 4, names.height), theme, color)
            self.levels.append(
                VGroup(room, text.name(f"level_{stair.level}", color, width=right - left - NEAR).inside(room))
            )
            self.blocks.append(layer(rect(_PLOT, theme.tint(color, 0.3), radius=0), BEHIND))
            self.treads.append(line([(left, y), (right, y)], color, 9))
            self.waits.append(
                text.heading(f"stair_{stair.level}", color, width=right - left - NEAR).at(
                    (left + NEAR, y - 48), "left"
                )
            )
        self.data_bar = rect(self._bar, theme.link)
        self.data_name = text.name("your_data", theme.background).at(self._bar.at(0, 0.5, TIGHT), "left")
        self.risers = [
            line([box_of(low).at(1, 0), box_of(high).at(0, 0)], theme.secondary, 4)
            for low, high in zip(self.treads, self.treads[1:], strict=False)
        ]

    def outgrow(self, index: int) -> Motion:
        """The data grows through one level, and that level's stair is traced."""
        tread, bar = box_of(self.treads[index]), self._bar

        def show(share: float) -> None:
            tip = tread.at(share, 0)
            self.treads[index].set_curves(line_curves([tread.at(0, 0), tip]))
            self.blocks[index].set_curves(rect_curves(Box.spanning([tip, (tread.left, _PLOT.bottom)]), 0))
            self.data_bar.set_curves(rect_curves(Box(bar.left, bar.top, tip[0] - bar.left, bar.height)))

        growing = Together(
            Schedule((0, 0, Appear(self.treads[index], self.blocks[index], self.data_bar))), Process(show)
        )
        named = Appear(self.waits[index], self.data_name)
        return Schedule(
            (0, 0.2, Draw(self.risers[index - 1 : index])), (0.2 * bool(index), 1, growing), (0.7, 1, named)
        )

    @cached_property
    def dots(self) -> list[VGroup]:
        return [VGroup(self.chart.marker(*point, radius=11)) for point in self.data.measured]

    @cached_property
    def landing(self) -> VGroup:
        """The step that the far half of L2 makes."""
        end = self._stairs[1].end
        step = dashed(
            self.chart.pixels([end / 2, end], [self.data.far_wait] * 2),
            self.theme.on_chip,
            6,
            8,
            12,
        )
        return VGroup(step, left_of(self.text.name("far_half", self.theme.on_chip), step))

    @cached_property
    def last_rise(self) -> VGroup:
        rise = box_of(self.risers[-1]).moved(APART)
        return arrow([rise.at(0, 1), rise.at(0, 0, dy=TIGHT)], self.theme.waste, 6)
