"""A program's data outgrows each cache, while a chart under it traces the wait."""

from functools import cached_property

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.hierarchy import Lanes, Store, level_color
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
    Things,
    Together,
    View,
    arrow,
    box_of,
    dashed,
    dot,
    left_of,
    line,
    rect,
)
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import dot_curves, line_curves, rect_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in

_TOP, _BELOW = CONTENT.inset(0, 12).moved(0, 12).rows((1, 2.9))
_PLOT = plot_in(_BELOW)
_LOAD = 17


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
        names, rooms, road = Box(_PLOT.left, _TOP.top, _PLOT.width, _TOP.height - TIGHT).rows(
            (1.2, 2.2, 1), 4
        )
        self._bar = rooms.inset(0, 14)
        self.levels, self.treads, self.waits, self.blocks = [], [], [], []
        for stair in stairs:
            (left, y), (right, _), color = (
                chart.point(stair.start, stair.cycles),
                chart.point(stair.end, 0),
                level_color(stair.level, theme),
            )
            room = Store(Box(left, rooms.top, right - left - 6, rooms.height), stair.level, theme)
            name = text.name(f"level_{stair.level}", color, width=right - left - NEAR)
            self.levels.append(VGroup(room, name.at((room.box.center[0], names.center[1]))))
            self.blocks.append(layer(rect(_PLOT, theme.tint(color, 0.3), radius=0), BEHIND))
            self.treads.append(line([(left, y), (right, y)], color, 9))
            self.waits.append(
                text.heading(f"stair_{stair.level}", color, width=right - left - NEAR).at(
                    (left + NEAR, y - 48), "left"
                )
            )
        self.data_bar = layer(rect(self._bar, theme.link), IN_FLIGHT)
        lanes = Box(CONTENT.left, rooms.top, _PLOT.left - CONTENT.left - NEAR, road.bottom - rooms.top)
        self._road = Box.spanning([(lanes.right, road.center[1]), road.at(1, 0.5)])
        wire = line([self._road.at(0, 0), self._road.at(1, 0)], theme.tint(theme.link, 0.4), 14)
        self.machine = VGroup(layer(wire, BEHIND), Lanes(lanes, theme, 26), *self.levels)
        self.loads = layer(dot(self._road.at(0, 0), _LOAD, theme.text), IN_FLIGHT)
        self.wait = round(stairs[0].cycles)
        self.data_name = text.heading("your_data", theme.background).at(self._bar.at(0, 0.5, TIGHT), "left")
        self.risers = [
            line([box_of(low).at(1, 0), box_of(high).at(0, 0)], theme.secondary, 4)
            for low, high in zip(self.treads, self.treads[1:], strict=False)
        ]

    @property
    def plot(self) -> list[Things]:
        return [self.chart, self.edges, self.treads, self.blocks, self.risers, self.waits, self.dots]

    @property
    def last_two(self) -> list[Things]:
        """The steps of L2 and main memory, and the road that their reads race on."""
        steps = [each[1:] for each in (self.edges, self.treads, self.blocks, self.risers, self.waits)]
        return [self.chart, *steps, self.dots, self.machine[0], self.loads]

    def outgrow(self, index: int) -> Motion:
        """The data grows through one level, and that level's stair is traced."""
        tread, bar = box_of(self.treads[index]), self._bar

        def show(share: float) -> None:
            tip = tread.at(share, 0)
            self.treads[index].set_curves(line_curves([tread.at(0, 0), tip]))
            self.blocks[index].set_curves(rect_curves(Box.spanning([tip, (tread.left, _PLOT.bottom)]), 0))
            self.data_bar.set_curves(rect_curves(Box(bar.left, bar.top, tip[0] - bar.left, bar.height)))
            self.wait = round(self._stairs[index].cycles)
            trips = max(1, round(self._stairs[-1].cycles / self.wait) // 4 + 2 * (index == 1))
            self._shuttle([(tip[0], share * trips + 0.3)])

        growing = Together(
            Schedule((0, 0, Appear(self.treads[index], self.blocks[index], self.data_bar, self.loads))),
            Process(show),
        )
        named = Appear(self.waits[index], self.data_name)
        return Schedule(
            (0, 0.2, Draw(self.risers[index - 1 : index])), (0.2 * bool(index), 1, growing), (0.7, 1, named)
        )

    def race(self) -> Motion:
        """Reads from L2 and from main memory, on one clock."""
        stairs = self._stairs[1:]
        ends = [box_of(tread).center[0] for tread in self.treads[1:]]

        def show(progress: float) -> None:
            now = 1.4 * progress * stairs[-1].cycles
            self._shuttle([(end, now / stair.cycles) for end, stair in zip(ends, stairs, strict=True)])

        return Process(show)

    def _shuttle(self, loads: list[tuple[float, float]]) -> None:
        """Each load is the far end of its way, and the round trips that it has made."""
        left, y = self._road.at(0, 0, _LOAD)
        places = [(left + (end - _LOAD - left) * (1 - abs(2 * (trips % 1) - 1)), y) for end, trips in loads]
        self.loads.set_curves(dot_curves(places, _LOAD))

    @cached_property
    def dots(self) -> list[VGroup]:
        return [
            layer(VGroup(self.chart.marker(*point, radius=11)), IN_FLIGHT) for point in self.data.measured
        ]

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
