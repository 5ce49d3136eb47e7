"""A list zigzags between memory and three kernels, and then passes once through one."""

from itertools import pairwise

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.geometry import Box, to_pixels
from gpuscenes.kinds.memory.fusion.data import OPERATIONS, FusionData
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.motion.base import Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Morph, Send
from gpuscenes.parts.label import BODY, LARGE, SMALL, Label, beside
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, box_of, layer, paint
from gpuscenes.parts.shapes import arrow, dot, panel, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.lists import NumberRow
from gpuscenes.widgets.readout import Readout

_CHIP, _MEMORY = Box(80, 230, 740, 490), Box(1100, 230, 740, 490)
_FIRST_ROW, _PITCH = 292, 122
_METERS = Box(330, 790, 740, 52), Box(330, 864, 740, 52)
_MEASURED_COLUMN = 1290
_HERO = (1500, 872)
_HEADROOM = 1.2


class Drawing(Stage[FusionData]):
    def formula(self) -> None:
        theme, stages = self.theme, self.data.stages
        self.lists, self.held, self.kernels, self.operations = [], [], [], []
        for number, values in enumerate(stages):
            box = Box.around((1520, _FIRST_ROW + number * _PITCH), 500, 76)
            self.lists.append(NumberRow(box, values, self.word(f"list_{number}"), theme.off_chip, theme))
        for number in range(len(OPERATIONS)):
            box = Box.around((_CHIP.center[0], _FIRST_ROW + (number + 0.5) * _PITCH), 690, 104)
            cells = Box.around((box.right - 270, box.center[1]), 500, 76)
            pair = stages[number : number + 2]
            self.held.append([NumberRow(cells, values, "", theme.on_chip, theme) for values in pair])
            self.kernels.append(layer(panel(box, theme, theme.lanes), BEHIND))
            name = self.label(f"operation_{number}", theme.lanes, LARGE + 6, "bold", max_width=140)
            self.operations.append(name.at(box.at(0, 0.5, dx=85)))
        self.reads = [self._trip(n, n, outward=False) for n in range(len(OPERATIONS))]
        self.writes = [self._trip(n, n + 1, outward=True) for n in range(len(OPERATIONS))]
        self.more = [beside(Label("…", theme.secondary), row.boxes[-1], "right", 14) for row in self.lists]
        panels = layer([panel(_CHIP, theme), panel(_MEMORY, theme, theme.off_chip)], BEHIND - 1)
        self.code = self.label("code", theme.text, 88, "mono", max_width=1700).at((960, 840))
        names = [
            self.label("chip", theme.on_chip, SMALL).at(_CHIP.at(0, 0, 26, 36), "left"),
            self.label("lists", theme.off_chip, BODY, "bold").at(_MEMORY.at(1, 0, dy=-36), "right"),
        ]
        self.separate = Meter(_METERS[0], self.word("separate"), theme.link, theme)
        self.moved = self._hero("0", "moved", theme.link)
        paint([rows[0].slots for rows in self.held], stroke=theme.tint(theme.on_chip, 0.45))
        paint([row.slots for row in self.lists], stroke=theme.tint(theme.off_chip, 0.4))
        start = panels, names, self.code, [row.slots for row in self.lists], self.lists[0], self.more[0]
        self.play(Appear(start), locate(self, "registers", "memory"), self.note("schematic"), seconds=0.8)
        self.linger(1.5, fills=True)
        steps = zip(self.kernels, self.operations, self.held, strict=True)
        arrivals = (
            Appear(kernel, name, before.slots, after.items, offset=(0, -16))
            for kernel, name, (before, after) in steps
        )
        self.play(Stagger(arrivals, 0.25), seconds=4, fills=True)

    def first_kernel(self) -> None:
        counted = Stagger(Pulse(kernel, stroke=self.theme.text) for kernel in self.kernels)
        results = [after.items for _, after in self.held]
        code = self.label("code", None, LARGE + 8, "mono").at(_CHIP.at(0, 0, dy=-42), "left")
        self.play(
            Swap([self.code, results], [code, self.separate, self.moved]), counted, seconds=1.6, fills=True
        )
        self._run(0)

    def second_kernel(self) -> None:
        self._run(1)

    def third_kernel(self) -> None:
        self._run(2)

    def idle_lanes(self) -> None:
        theme, work = self.theme, self.data.cost.separate
        meters = [
            Meter(box, self.word(key), color, theme)
            for box, key, color in zip(
                _METERS, ("moving", "computing"), (theme.link, theme.lanes), strict=True
            )
        ]
        times = work.memory_time, work.compute_time
        hero = self._hero(self.word("busy"), "lanes_busy", theme.waste)

        def run(progress: float) -> None:
            for meter, time in zip(meters, times, strict=True):
                elapsed = min(time, work.time_floor * progress)
                meter.show(float(elapsed / work.time_floor), printed(elapsed))

        self.play(Swap([self.separate, self.moved, self.held[-1][1].items], meters), seconds=0.6)
        self.play(Process(run), self._streams([*self.reads, *self.writes]), seconds=3, fills=True)
        self.play(Appear(hero))
        self.linger(2, fills=True)
        self.timing = [*meters, hero]

    def leftovers(self) -> None:
        theme, middle = self.theme, self.lists[1:-1]
        self.needless = [*self.writes[:-1], *self.reads[1:]]
        cells = [row.cells for row in middle]
        self.play(
            Recolor(cells, theme.tint(theme.waste, 0.3), theme.waste),
            Recolor([row.caption for row in middle], theme.waste),
            Swap(self.timing, [self.separate, self.moved]),
            seconds=1.2,
        )
        self.linger(1, fills=True)
        self.play(
            Recolor([trip[0] for trip in self.needless], stroke=theme.waste),
            Recolor([trip[1] for trip in self.needless], theme.waste),
        )
        self.play(self._streams(self.needless, theme.waste), seconds=3, fills=True)

    def fuse(self) -> None:
        theme, middle = self.theme, self.lists[1:-1]
        self.fused_kernel = layer(panel(box_of(self.kernels), theme, theme.lanes), BEHIND)
        self.handovers = [
            arrow([above.at(0.5, 1, dy=5), below.at(0.5, 0, dy=-5)], theme.on_chip, 5)
            for index in range(len(self.held[0][0].boxes))
            for above, below in pairwise(rows[0].boxes[index] for rows in self.held)
        ]
        self.fused = Meter(_METERS[1], self.word("fused"), theme.link, theme)
        self.play(Morph(self.kernels, self.fused_kernel), seconds=1.5, fills=True)
        gone = self.needless, middle, self.more[1:], self.lists[-1].items, self.moved
        self.play(Vanish(gone), seconds=1.2, fills=True)
        self.play(Stagger(map(Draw, self.handovers)), Appear(self.fused), seconds=2, fills=True)

    def fused_run(self) -> None:
        first, last = self.lists[0], self.lists[-1]
        self.play(self._carry(first, self.held[0][0]), self._count(self.fused, 0), seconds=1.2, fills=True)
        for number, (before, after) in enumerate(self.held):
            self.play(self._operate(number, before, after), seconds=0.5, fills=True)
            if number + 1 < len(self.held):
                self.play(Send(after.items, self.held[number + 1][0].items), seconds=0.5, fills=True)
        self.play(self._carry(self.held[-1][1], last), self._count(self.fused, 1), seconds=1.2, fills=True)
        self.headline = self._hero(self.word("saving"), "fewer_bytes", self.theme.link)
        self.play(Appear(self.more[-1], self.headline))

    def prediction(self) -> None:
        theme, cost = self.theme, self.data.cost
        self.meters = self.separate, self.fused
        floors = cost.separate.time_floor, cost.fused.time_floor
        self.longest = longest = max([floors[0] * _HEADROOM, *self.data.measured])
        heading = self.label("predicted", theme.link, SMALL).at(_METERS[0].at(1, 0, 16, -26), "left")

        def run(progress: float) -> None:
            for meter, floor in zip(self.meters, floors, strict=True):
                elapsed = min(floor, floors[0] * progress)
                meter.show(float(elapsed / longest), printed(elapsed))

        self.play(Vanish(self.headline), Appear(heading), seconds=0.5)
        self.play(Process(run), self._streams([self.reads[0], self.writes[-1]]), seconds=3.5, fills=True)
        self.headline = self._hero(self.word("gain"), "faster", theme.link)
        self.play(Appear(self.headline))

    def measured(self) -> None:
        theme = self.theme
        heading = self.label("measured", theme.text, SMALL).at(
            (_MEASURED_COLUMN, _METERS[0].top - 26), "left"
        )
        self.dots = []
        self.play(Appear(heading), self.note("measured_note"), seconds=0.5)
        for box, time in zip(_METERS, self.data.measured, strict=True):
            place = box.at(float(time / self.longest), 0.5)
            self.dots.append(layer(dot(place, 13, theme.text, theme.background, width=3), IN_FLIGHT))
            value = Label(printed(time), theme.text, BODY, "bold").at((_MEASURED_COLUMN, place[1]), "left")
            self.play(Grow(self.dots[-1]), Appear(value))
            self.linger(1, fills=True)
        old, self.headline = self.headline, self._hero(self.word("measured_gain"), "faster", theme.text)
        self.play(Swap(old, self.headline))
        self.linger(1, fills=True)

    def your_kernel(self) -> None:
        theme = self.theme
        box = box_of(self.fused_kernel)
        outline = rect(box, stroke=theme.control, width=6, radius=12)
        name = self.label("yours", theme.control, BODY, "bold").at(box.at(0.5, 1, dy=36))
        self.play(Draw(outline), Appear(name), seconds=1.5)
        self.play(self._streams([self.reads[0], self.writes[-1]]), seconds=3, fills=True)

    def _trip(self, kernel: int, row: int, *, outward: bool) -> VGroup:
        ends = [
            (_CHIP.right + 10, _FIRST_ROW + (kernel + 0.5) * _PITCH + (18 if outward else -18)),
            (_MEMORY.left - 10, _FIRST_ROW + row * _PITCH + (-14 if outward else 14)),
        ]
        return arrow(ends if outward else ends[::-1], self.theme.link, 6)

    def _streams(self, trips: list[VGroup], color: str | None = None) -> Flow:
        routes = (to_pixels(trip[0].points[[0, -1]]).tolist() for trip in trips)
        return Flow(routes, color or self.theme.link, speed=160, spacing=56, radius=10)

    def _hero(self, number: str, key: str, color: str) -> VGroup:
        words = self.label(key, self.theme.secondary).on_baseline((_HERO[0], _HERO[1] + 48))
        return VGroup(Readout(_HERO, number, "", color), words)

    def _carry(self, source: NumberRow, target: NumberRow) -> Motion:
        return Stagger((Send(*pair) for pair in zip(source.items, target.items, strict=True)), 0.8)

    def _operate(self, number: int, before: NumberRow, after: NumberRow) -> Motion:
        return Together(Swap(before.items, after.items), Pulse(self.operations[number], self.theme.text))

    def _count(self, meter: Meter, trips_before: int) -> Motion:
        size, total = self.data.list_bytes, self.data.cost.separate.bytes

        def show(progress: float) -> None:
            moved = size * (trips_before + progress)
            meter.show(float(moved / total), printed(moved))
            if meter is self.separate:
                self.moved[0].show_figure(moved)

        return Process(show, ease)

    def _run(self, number: int) -> None:
        (before, after), source, target = self.held[number], self.lists[number], self.lists[number + 1]
        read, write = self._count(self.separate, 2 * number), self._count(self.separate, 2 * number + 1)
        if number:
            self.play(Vanish(self.held[number - 1][1].items), seconds=0.8, fills=True)
        self.play(Draw(self.reads[number]), self._carry(source, before), read, seconds=1.6, fills=True)
        self.play(self._operate(number, before, after), fills=True)
        named = Appear(target.caption, self.more[number + 1])
        self.play(
            Draw(self.writes[number]), self._carry(after, target), write, named, seconds=1.6, fills=True
        )
