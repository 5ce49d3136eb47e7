"""From flat chips on a board to stacks on an interposer, and the bandwidth that they give."""

import math

import numpy as np
from manim import VGroup

from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams import die, dram
from gpuscenes.diagrams.dram import DramBoard
from gpuscenes.diagrams.hbm_solids import CloseUp, Package, Spread
from gpuscenes.diagrams.wires import Traffic
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.bandwidth_sum import SUM_COLUMN, bandwidth_sum
from gpuscenes.kinds.memory.hbm.data import HbmData
from gpuscenes.kinds.memory.hbm.section import Section
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.motion.base import InTurn, Motion, Process, Replay, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Grow, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Morph, Send
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, FIGURE, LARGE, SMALL
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer, paint
from gpuscenes.parts.shapes import line, rect, rect_curves
from gpuscenes.stage import Stage
from gpuscenes.theme import rgb
from gpuscenes.widgets.readout import Arithmetic, Readout

_SUM = Box(1420, 230, 420, 500)
_BELOW_SUM = Box(1420, 780, 420, 44)
_WIRE_ENDS = Box(90, 290, 640, 170)
_SECTION = Box(90, 220, 560, 290)
_TURNS = 12


class Drawing(Stage[HbmData]):
    def board(self) -> None:
        system = self.data.gddr
        self.ring = ring = DramBoard(dram.FULL_SIZE, system, self.model, self.theme)
        total = bandwidth_sum(self, system)
        name = self.label("gddr", self.theme.off_chip, FIGURE, "bold").on_baseline((SUM_COLUMN.left, 260))
        self.play(Appear(ring.base, ring.processor), self.note("lines"), locate(self, "memory"), seconds=0.8)
        self.play(Stagger(map(Grow, ring.devices)), Appear(name), seconds=1.5)
        self.play(Draw(ring.bundles), Appear(total.terms[0]))
        self.play(
            ring.traffic(), Stagger(map(Appear, [*total.terms[1:], total.total])), seconds=4, fills=True
        )

    def crowd(self) -> None:
        theme, needed, system = self.theme, int(self.data.chips_needed), self.data.gddr
        if self.performed[-2:] != ["board", "crowd"]:
            self.ring = DramBoard(dram.FULL_SIZE, system, self.model, theme)
        places = Box(1370, 400, 470, 520).packed(needed, 12)
        self.wanted = [
            rect(place, theme.tint(theme.off_chip, 0.8)) for place in places[: int(system.devices)]
        ]
        pairs = zip(self.ring.devices, self.wanted, strict=False)
        missing = [rect(place, stroke=theme.waste, width=3) for place in places[len(self.wanted) :]]
        goal = self.label("goal", theme.secondary, LARGE).on_baseline((1370, 220))
        count = Readout((1370, 350), printed(needed), self.word("chips"), theme.text)
        self.play(Swap(self.picture(but=self.ring), [self.ring, goal]), self.note("lines"))
        self.play(Stagger(Send(device[1], place) for device, place in pairs), seconds=1.5)
        self.wanted += missing
        self.play(Stagger(map(Grow, missing), 0.2), Appear(count), self.ring.traffic(), seconds=2, fills=True)
        self.play(Pulse(self.ring.bundles, stroke=theme.waste), seconds=2, fills=True)

    def flat(self) -> None:
        theme = self.theme
        self.spread = spread = Spread(int(self.data.hbm.dies), int(self.gpu.sms), theme)
        self.chip_name = self.label("gpu", theme.lanes, LARGE, "bold")
        self.chip_name.at(box_of(spread.chip).at(0.62, 0, dy=-40))
        self.dies_name = self.label("dies", theme.off_chip, LARGE, "bold").at((1330, 190))
        arrival = Swap if self.picture() else lambda _, new: Appear(new)
        scene = [spread.floor, spread.chip, self.chip_name]
        self.play(arrival(self.picture(), scene), self.note("not_to_scale"), locate(self, "memory"))
        self.play(
            Stagger(Appear(slab, offset=(0, -50)) for slab in spread.dies),
            Appear(self.dies_name),
            seconds=1.6,
        )
        self.play(Draw(spread.wires))
        self.play(Traffic(spread.wires, theme.text, speed=220, size=11), seconds=3, fills=True)

    def pile(self) -> None:
        theme, spread = self.theme, self.spread
        self.near = near = CloseUp(int(self.data.hbm.dies), int(self.gpu.sms), theme)
        self.play(Vanish(spread.wires, self.chip_name, self.dies_name), seconds=0.5)
        lifts = (
            Morph(flat, piled, bend=-0.15) for flat, piled in zip(spread.dies, near.stack.dies, strict=True)
        )
        self.play(
            Stagger(lifts, 0.35),
            InTurn(Appear(near.stack.base), Motion(), shares=(1, 5)),
            InTurn(Morph(spread.chip, near.chip), Motion()),
            Morph(spread.floor, near.board),
            seconds=4,
            fills=True,
        )
        self.chip_name = self.label("gpu", theme.lanes, LARGE, "bold").at(
            box_of(near.chip).at(0.66, 0, dy=-44)
        )
        x, y = box_of(near.stack).at(0.7, 0, dy=-34)
        self.dies_name = self.label("dies", theme.off_chip, LARGE, "bold").at((x, y))
        held = Readout((_SUM.left, 600), *number_and_unit(self.data.hbm.device_capacity), theme.off_chip)
        self.one_stack = VGroup(held, self.label("one_stack", theme.secondary).on_baseline((_SUM.left, 660)))
        self.play(Appear(self.chip_name, self.dies_name, self.one_stack))

    def vias(self) -> None:
        theme, stack = self.theme, self.near.stack
        section = Section(_SECTION, len(stack.dies), theme)
        source = box_of([slab[0] for slab in stack.dies[-3:]]).inset(40, -10)
        lens = layer(rect(source, stroke=theme.text), IN_FLIGHT)
        ray = line([source.at(0, 0.5), _SECTION.at(1, 0.75)], theme.text, 2)
        name = self.label("vias", theme.link, LARGE, "bold").at(_SECTION.at(0.5, 0, dy=-32))
        self.cut = VGroup(section, lens, ray, name)
        self.play(Draw(stack.vias), seconds=1.2)
        self.play(Appear(lens), Draw(ray), Grow(section, origin=source.center), Appear(name))
        inside = Traffic([section.vias], theme.text, speed=self._speed(), spacing=150, size=18)
        self.play(self._traffic(wires=False), inside, seconds=4, fills=True)

    def interposer(self) -> None:
        theme, near = self.theme, self.near
        self.floor_name = self.label("interposer", theme.secondary, LARGE).at((96, 904), "left")
        self.play(Morph(near.board, near.interposer), seconds=0.6)
        self.play(
            Pulse(near.interposer[2], theme.tint(theme.secondary, 0.6)), Appear(self.floor_name), seconds=2
        )
        self.play(Draw(near.wires), seconds=1.5)
        self.play(self._traffic(), seconds=3, fills=True)

    def wires(self) -> None:
        theme, few, many = self.theme, int(self.data.gddr.wires), int(self.data.hbm.wires)
        columns = math.ceil(math.sqrt(max(few, many) * 4))
        pitch = min(_WIRE_ENDS.width / columns, 12)

        def ends(count: int, top: float) -> Field:
            rows = math.ceil(count / columns)
            grid = Box(_WIRE_ENDS.left, top, pitch * columns, pitch * rows)
            return Field(subdivide(grid, rows, columns, 0.3 * pitch)[:count], theme.link)

        self.chip_ends = ends(few, 224)
        top = box_of(self.chip_ends).bottom + 76
        self.stack_ends = ends(many, top)
        chip = self.label("chip_wires", theme.secondary).on_baseline((_WIRE_ENDS.left, 206))
        stack = self.label("stack_wires", theme.link, BODY, "bold").on_baseline((_WIRE_ENDS.left, top - 18))
        self.wire_ends = VGroup(self.chip_ends, self.stack_ends, chip, stack)
        self.total = bandwidth_sum(self, self.data.hbm, _SUM)

        def count(share: float) -> None:
            lit = np.arange(many) < round(share * many)
            self.stack_ends.paint(np.where(lit[:, None], rgb(theme.link), rgb(theme.panel)))

        count(0)
        self.play(Vanish(self.cut, self.one_stack), seconds=0.4)
        self.play(Appear(self.chip_ends, chip), self._traffic(), seconds=1.5, fills=True)
        self.play(Appear(self.stack_ends, stack), seconds=0.5)
        self.play(Process(count), self._traffic(), seconds=3, fills=True)
        self.play(Appear(self.total.terms[0], offset=(-30, 0)))

    def rate(self) -> None:
        theme = self.theme
        each = Readout((_SUM.left, 600), *number_and_unit(self.data.hbm.device_bandwidth), theme.off_chip)
        result = Appear(self.total.terms[2], each, self.one_stack[1])
        self.play(Appear(self.total.terms[1], offset=(-30, 0)))
        self.play(
            self._traffic(), InTurn(Motion(), result, Motion(), shares=(3, 1, 2)), seconds=5, fills=True
        )

    def stacks(self) -> None:
        system, near = self.data.hbm, self.near
        counts = int(system.devices), int(system.sites), int(system.dies), int(self.gpu.sms)
        self.package = package = Package(*counts, self.theme)
        first, *others = package.stacks
        self.play(Vanish(self.picture(but=[near, self.total]), near.wires), seconds=0.6)
        pairs = ((near.interposer, package.interposer), (near.chip, package.chip), (near.stack, first))
        self.play(*(Morph(old, new) for old, new in pairs), seconds=2)
        if others:
            self.play(Stagger(Appear(stack, offset=(0, -70)) for stack in others), seconds=1.5)
        self.play(Draw(package.wires), Appear(self.total.terms[3], offset=(-30, 0)))
        self.play(self._all_traffic(), seconds=1.5, fills=True)

    def bandwidth(self) -> None:
        self.kind_name = self.label("hbm", self.theme.off_chip, FIGURE, "bold").on_baseline((80, 230))
        terms = self.total.total, self.kind_name
        reveal = Stagger((Appear(term, offset=(-30, 0)) for term in terms), 0.15)
        self.play(self._all_traffic(), reveal, seconds=5, fills=True)

    def measured(self) -> None:
        theme, share, place = self.theme, float(self.data.measured_share), _BELOW_SUM
        self.track, self.bar = rect(place, theme.tint(theme.off_chip, 0.4)), rect(place, theme.text)
        words = self.label("measured", theme.text, SMALL, max_width=place.width).at(
            place.at(0, 0, dy=-30), "left"
        )
        value = self.label("measured_rate", theme.text, BODY, "bold").at(place.at(0, 1, dy=36), "left")

        def fill(amount: float) -> None:
            self.bar.set_curves(
                rect_curves(Box(place.left, place.top, place.width * share * amount, place.height))
            )

        fill(0)
        self.play(Appear(self.track, self.bar, words), seconds=0.6)
        self.play(
            self._all_traffic(),
            InTurn(Process(fill, ease), Appear(value), shares=(3, 1)),
            seconds=4,
            fills=True,
        )

    def read_all(self) -> None:
        theme, place, time = self.theme, _BELOW_SUM, self.data.read_time.to("ms")
        size = self.label("capacity", theme.secondary, max_width=place.width).at(
            place.at(0, 0, dy=-30), "left"
        )
        clock = Readout(place.at(0, 1, dy=66), "0", self.word("milliseconds"), theme.text)
        levels = zip(*(stack.dies[::-1] for stack in self.package.stacks), strict=True)
        reading = InTurn(*(Pulse(level, theme.link) for level in levels))
        ticking = Process(lambda share: clock.show(printed(round(share * time, 1))))
        self.play(
            Swap(self.picture(but=[self.package, self.total, self.kind_name]), [size, clock]), seconds=0.8
        )
        self.play(reading, ticking, self._all_traffic(), seconds=5, fills=True)

    def own_memory(self) -> None:
        ring = DramBoard(dram.FULL_SIZE, self.data.gddr, self.model, self.theme)
        total = bandwidth_sum(self, self.data.gddr)
        name = self.label("card", self.theme.text, FIGURE, "bold", max_width=SUM_COLUMN.width)
        self.play(Swap(self.picture(), [ring, name.on_baseline((SUM_COLUMN.left, 260))]), self.note("lines"))
        self.play(ring.traffic(), Stagger(map(Appear, [*total.terms, total.total])), seconds=4, fills=True)

    def per_lane(self) -> None:
        theme, wait = self.theme, self.data.cycles_per_number
        whole = die.Die(die.FULL_SIZE, self.gpu, theme)
        paint(whole.sms, theme.panel)
        self.lanes = lanes = whole.lanes()
        order = np.random.default_rng(0).permutation(lanes.count)
        fed = math.ceil(lanes.count / float(wait))
        terms = [
            (printed(self.gpu.fp32_lanes), self.word("lanes")),
            (f"× {printed(self.data.number_size.to('B'))}", self.word("bytes")),
            (f"÷ {printed(self.data.per_cycle.to('B'))}", self.word("per_cycle")),
        ]
        result = number_and_unit(wait, digits=2)[0], self.word("cycles")
        total = Arithmetic(
            Box(1380, 330, 460, 500), terms, result, theme.waste, theme, self.word("per_number")
        )

        def cycle(number: int) -> None:
            lit = (order + number * fed) % lanes.count < fed
            lanes.paint(np.where(lit[:, None], rgb(theme.lanes), rgb(theme.tint(theme.lanes, 0.2))))

        cycle(0)
        self.play(Swap(self.picture(), [whole, lanes]), self.note("cycle_note"))
        self.play(
            Replay(_TURNS, cycle), Stagger(map(Appear, [*total.terms, total.total])), seconds=6, fills=True
        )

    def _speed(self) -> float:
        return dram.PIXELS_PER_GIGABIT * self.data.hbm.pin_rate.to("Gbit/s")

    def _traffic(self, *, wires: bool = True) -> Motion:
        color, speed = self.theme.text, self._speed()
        down = Traffic([self.near.stack.vias], color, speed=speed, spacing=150, size=14)
        return Together(down, Traffic([self.near.wires], color, speed=speed, spacing=150)) if wires else down

    def _all_traffic(self) -> Motion:
        return Traffic(self.package.wires, self.theme.text, speed=self._speed(), spacing=70, size=5)
