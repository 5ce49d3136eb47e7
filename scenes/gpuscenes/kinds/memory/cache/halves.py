"""Data outgrows the near half of L2, beside a chart of the wait."""

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.geometry import Route
from gpuscenes.kinds.memory.cache.data import CacheData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    InTurn,
    Morph,
    Motion,
    Process,
    Schedule,
    Stage,
    View,
    above,
    box_of,
    center_on,
    dot,
    line,
    panel,
    rect,
)
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import line_curves, rect_curves, rects
from gpuscenes.widgets.chart import Axis, Chart, plot_in

_DIE, _RIGHT = CONTENT.inset(0, TIGHT).columns((1.15, 1), NEAR)
_UPPER, _ROAD, _L2, _LOWER = _DIE.inset(NEAR).rows((2, 0.7, 3, 2), TIGHT)
_PLOT = plot_in(_RIGHT.inset(NEAR, 0))
_NEAR_TRIPS = 3


class Halves(View[CacheData]):
    """`filled` is the data in each half, and `treads` the wait that goes with it."""

    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        theme, size, sms = self.theme, self.gpu.l2, int(self.gpu.sms)
        places = _UPPER.packed(sms - sms // 2, 5) + _LOWER.packed(max(1, sms // 2), 5)
        asker = max(places[: sms - sms // 2], key=lambda place: place.top - place.left)
        self._rooms = _L2.columns(2, NEAR)
        self.chip = VGroup(
            layer(panel(_DIE, theme), BEHIND),
            rects(places[:sms], theme.tint(theme.lanes, 0.26), radius=3),
            rect(asker, theme.lanes, theme.text),
        )
        self.whole = rect(_L2, theme.tint(theme.on_chip, 0.3), theme.on_chip)
        self.halves = [rect(room, theme.tint(theme.on_chip, 0.3), theme.on_chip) for room in self._rooms]
        self.names = [
            self.text.heading(key, theme.on_chip, width=room.width - NEAR).at(room.at(0.5, 0.17))
            for key, room in zip(("near_half", "other_half"), self._rooms, strict=True)
        ]
        self._bars = [room.inset(TIGHT).rows((1, 2))[1] for room in self._rooms]
        self.filled = [layer(rect(bar, theme.link), IN_FLIGHT) for bar in self._bars]
        self.data_name = self.text.heading("your_data", theme.background).at(self._bars[0].center)
        x, y = asker.center[0], _ROAD.center[1]
        self._ways = [[asker.center, (x, y), (room.center[0], y), room.at(0.5, 0)] for room in self._rooms]
        self.roads = [line(way, theme.tint(theme.link, 0.6), 8) for way in self._ways]
        self.load = layer(dot(asker.center, 16, theme.text), IN_FLIGHT + 0.1)
        self._waits = self.gpu.latency.l2.value, self.data.far_wait
        sizes = Axis(0, size.value, self.word("size_axis"), ticks=())
        self.chart = chart = Chart(
            _PLOT, sizes, Axis(0, 1.25 * self._waits[1], self.word("wait_axis"), ticks=()), theme
        )
        self.edges = [chart.x_mark(each.value, printed(each), theme.on_chip) for each in (size / 2, size)]
        self.dots = [
            layer(chart.marker(*point), IN_FLIGHT)
            for point in self.data.measured
            if size.value / 16 < point[0] <= size.value
        ]
        self._steps = [
            Box.spanning([chart.point(n * size.value / 2, wait), chart.point((n + 1) * size.value / 2, 0)])
            for n, wait in enumerate(self._waits)
        ]
        self.blocks = [
            layer(rect(step, theme.tint(theme.on_chip, 0.3), radius=0), BEHIND) for step in self._steps
        ]
        self.treads = [line([step.at(0, 0), step.at(1, 0)], theme.on_chip, 9) for step in self._steps]
        self.waits = [
            above(self.text.name(key, width=0.7 * step.width), self._with_dots(step), NEAR)
            for key, step in zip(("near_wait", "far_wait"), self._steps, strict=True)
        ]

    def _with_dots(self, step: Box) -> Box:
        """A step, raised to the highest measurement under its label."""
        under = (
            box for box in map(box_of, self.dots) if abs(box.center[0] - step.center[0]) < step.width / 3
        )
        top = min((box.center[1] for box in under), default=step.top)
        return Box.spanning([step.at(0, 1), (step.right, min(top, step.top))])

    def split(self) -> Motion:
        return InTurn(Morph(self.whole, self.halves), Appear(self.names))

    def fill(self, half: int) -> Motion:
        """The data grows through one half, while reads go there and back at its measured pace."""
        bar, step, way = self._bars[half], self._steps[half], Route(self._ways[half])
        trips = max(1, round(_NEAR_TRIPS * self._waits[0] / self._waits[half]))

        def show(share: float) -> None:
            self.filled[half].set_curves(rect_curves(Box(bar.left, bar.top, share * bar.width, bar.height)))
            self.blocks[half].set_curves(rect_curves(Box.spanning([step.at(0, 1), step.at(share, 0)]), 0))
            self.treads[half].set_curves(line_curves([step.at(0, 0), step.at(share, 0)]))
            x, y = way.at(way.length * (1 - abs(2 * (share * trips % 1) - 1)))
            center_on(self.load, (x, y))

        return Schedule(
            (
                0,
                0.1,
                Appear(self.filled[half], self.blocks[half], self.treads[half], self.roads[half], self.load),
            ),
            (0, 1, Process(show)),
            (0.4, 0.6, Appear(self.waits[half])),
            (0.85, 1, Appear(self.data_name)),
        )
