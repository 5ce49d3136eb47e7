"""Reads replayed through a tiny cache, then the wait against the size of the data."""

import math
from string import ascii_uppercase

from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpumodel.simulators.cache import CacheAccess
from gpuscenes.diagrams.hierarchy import Lanes, level_color
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.memory.cache.data import CacheData
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.motion.base import Do, InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import BEHIND, box_of, layer
from gpuscenes.parts.shapes import arrow, line, panel, polygon, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Readout

_LANES = Box(80, 290, 150, 300)
_CACHE_CENTER = (740, 440)
_MEMORY = Box(1300, 215, 540, 450)
_LINE = (150, 92)
_TAPE = Box(CONTENT.left, 850, CONTENT.width, 76)
_TALLY_BASELINE = 805
_PLOT = Box(200, 225, 1600, 600)


class Drawing(Stage[CacheData]):
    def misses(self) -> None:
        theme, lines = self.theme, self.data.parameters.lines
        rows = math.ceil(lines / 2)
        cache = Box.around(_CACHE_CENTER, 2 * _LINE[0] + 60, rows * (_LINE[1] + 16) + 28)
        self.slots = [Box.around(box.center, *_LINE) for box in cache.inset(14).grid(rows, 2)][:lines]
        homes = [Box.around(box.center, *_LINE) for box in _MEMORY.inset(14).grid(4, 3)]
        self.stored = [self._line(number, box, theme.off_chip) for number, box in enumerate(homes)]
        self.held: dict[int, VGroup] = {}
        self.bin = Box.around(cache.at(0.5, 1, dy=52), 120, 72)
        self.evicted: list[VGroup] = []
        self.tape: list[VGroup] = []
        self._tape_end = _TAPE.left
        names = [
            beside(self.label(key, color, BODY, "bold"), box, "above")
            for key, color, box in (
                ("lanes", theme.lanes, _LANES),
                ("level_l2", theme.on_chip, cache),
                ("level_memory", theme.off_chip, _MEMORY),
            )
        ]
        wire = layer(line([_LANES.at(1, 0.5), _MEMORY.at(0, 0.5)], theme.tint(theme.link, 0.3), 14), BEHIND)
        frames = [panel(cache, theme, theme.on_chip), panel(_MEMORY, theme, theme.off_chip)]
        empty = [rect(slot, theme.background, theme.tint(theme.on_chip, 0.4)) for slot in self.slots]
        self.counts = {
            False: Readout((_TAPE.left, _TALLY_BASELINE), "0", self.word("misses"), theme.waste),
            True: Readout((1000, _TALLY_BASELINE), "0", self.word("hits"), theme.lanes),
        }
        machine = wire, Lanes(_LANES, theme), frames, empty, self.stored, names
        track = rect(_TAPE, theme.panel)
        self.play(Appear(machine, track), locate(self, "l2", "memory"), self.note("model"), seconds=0.6)
        self.play(Appear(self.counts[False]), seconds=0.3)
        self._replay(self.data.first_pass)

    def hits(self) -> None:
        self.play(Appear(self.counts[True]), seconds=0.4)
        self._replay(self.data.second_pass)

    def evictions(self) -> None:
        self.play(Appear(beside(self.label("evicted", self.theme.waste), self.bin, "left")), seconds=0.3)
        self._replay(self.data.longer_loop)

    def staircase(self) -> None:
        theme, stairs = self.theme, self.data.stairs
        low, high = stairs[0].start, stairs[-1].end
        ticks = [size for power in range(1, 50) if low <= (size := 16.0 * 8**power) <= high]
        sizes = Axis(low, high, self.word("size_axis"), True, ticks, _size)
        waits = Axis(0, 1.25 * max(stair.cycles for stair in stairs), self.word("wait_axis"))
        self.chart = chart = Chart(_PLOT, sizes, waits, theme)
        self.play(Vanish(self.picture()), self.note("log_scale"), seconds=0.5)
        self.play(Appear(chart), seconds=0.6)
        self.treads = []
        for stair, before in zip(stairs, (stairs[0], *stairs), strict=False):
            color = level_color(stair.level, theme)
            left, right = chart.point(stair.start, stair.cycles), chart.point(stair.end, stair.cycles)
            self.treads.append(line([chart.point(stair.start, before.cycles), left, right], color, 7))
            under = [left, right, (right[0], _PLOT.bottom), (left[0], _PLOT.bottom)]
            ground = layer(polygon(under, theme.tint(color, 0.12)), BEHIND)
            name = self.label(f"stair_{stair.level}", color, LARGE, "bold", max_width=right[0] - left[0] - 40)
            name.at((left[0] + 24, left[1] - 48), "left")
            level = locate(self, stair.level)
            self.play(Draw(self.treads[-1]), Appear(ground, name), level, seconds=1.3, fills=True)

    def measured(self) -> None:
        chart, theme, data = self.chart, self.theme, self.data
        self.dots = [chart.marker(size, cycles) for size, cycles in data.measured]
        self.play(self.note("measured_note"), Stagger(map(Grow, self.dots), 0.25), seconds=2, fills=True)
        if far := [
            marker for marker, point in zip(self.dots, data.measured, strict=True) if point in data.far_half
        ]:
            around = box_of(far).inset(-16)
            ring = rect(around, stroke=theme.text, width=3, radius=30)
            name = beside(self.label("far_half", theme.text, BODY, "bold"), box_of(ring), "left")
            self.play(Draw(ring), Appear(name), locate(self, "l2"))
        self.linger(2, fills=True)

    def last_step(self) -> None:
        theme, (*_, near, far) = self.theme, self.data.stairs
        size = math.sqrt(far.start * far.end)
        low, high = self.chart.point(size, near.cycles), self.chart.point(size, far.cycles)
        rise = arrow([low, high], theme.waste, 6)
        cost = self.label("miss_cost", theme.waste, FIGURE, "bold").at((low[0], max(low[1], high[1]) + 50))
        self.play(Draw(rise), seconds=2, fills=True)
        self.play(Appear(cost))
        self.linger(2, fills=True)

    def _line(self, number: int, box: Box, color: str) -> VGroup:
        cell = rect(box, self.theme.tint(color, 0.35), color, radius=8)
        return VGroup(cell, Label(ascii_uppercase[number], self.theme.text, FIGURE, "bold").inside(cell))

    def _replay(self, accesses: tuple[CacheAccess, ...]) -> None:
        for access in accesses:
            self.play(
                self._read(access),
                seconds=0.7 if access.hit else 1.1 if access.evicted is None else 1.8,
                fills=True,
            )

    def _read(self, access: CacheAccess) -> Motion:
        theme, count = self.theme, self.counts[access.hit]
        arrived = self._line(access.line, Box.around(_LANES.center, _LANES.width - 24, _LINE[1]), theme.lanes)
        moves: list[Motion] = []
        if not access.hit:
            copy = self._line(access.line, self.slots[access.slot], theme.on_chip)
            fetch: Motion = Send(self.stored[access.line], copy)
            if old := self.held.get(access.slot):
                assert access.evicted is not None
                earlier, self.evicted = self.evicted, [self._line(access.evicted, self.bin, theme.waste)]
                evict = Send(old, self.evicted), Do(lambda: self.take(old)), InTurn(Vanish(earlier), Motion())
                fetch = InTurn(Together(*evict), fetch)
            self.held[access.slot] = copy
            moves.append(fetch)
        held = self.held[access.slot]
        moves.append(Together(Send(held, arrived, absorb=True), Pulse(held[0], stroke=theme.text)))
        tally = Do(lambda: count.show(str(int(count.number.text) + 1)))
        shares = [1 if access.evicted is None else 2] * (not access.hit) + [1, 0]
        return Together(InTurn(*moves, tally, shares=shares), self._log(access))

    def _log(self, access: CacheAccess) -> Motion:
        """The read joins the tape, as long as its wait."""
        theme, latency = self.theme, self.gpu.latency
        wait = latency.l2 if access.hit else latency.memory
        box = Box(self._tape_end, _TAPE.top, _TAPE.width * float(wait / self.data.total_cycles), _TAPE.height)
        self._tape_end = box.right
        color = theme.lanes if access.hit else theme.waste
        cell = rect(box, color if access.hit else theme.tint(color, 0.3), theme.background, width=4)
        letter = ascii_uppercase[access.line] if box.width > 36 else ""
        name = Label(letter, theme.background if access.hit else theme.text, SMALL, "bold").inside(cell)
        self.tape.append(VGroup(cell, name))
        return Grow(self.tape[-1], origin=box.at(0, 0.5))


def _size(size: float) -> str:
    return printed(Figure.of(size, "B").written("binary"))
