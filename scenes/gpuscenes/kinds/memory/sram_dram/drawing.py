"""From the two memories of the package down to one bit of each, and back."""

import math

import numpy as np
from manim import VGroup

from gpumodel.printing import printed
from gpumodel.simulators.leakage import ChargeTrace
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.diagrams.levels import LEVELS
from gpuscenes.geometry import Box, Point
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.kinds.memory.sram_dram import circuits
from gpuscenes.kinds.memory.sram_dram.circuits import DRAM_PANEL, PLATES, SRAM_PANEL, Bit, Capacitor, Latch
from gpuscenes.kinds.memory.sram_dram.data import SramDramData
from gpuscenes.kinds.memory.sram_dram.package import name_memories
from gpuscenes.kinds.memory.sram_dram.patches import Patch, sram_die
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send, Zoom
from gpuscenes.parts.label import FIGURE, HERO, LARGE, SMALL
from gpuscenes.parts.paint import IN_FLIGHT, box_of, center_on, layer
from gpuscenes.parts.shapes import Shape, dashed, line, line_curves, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Readout

_SMALL_DIE = Box(1215, 170, 625, 385)
_PLOT = Box(1090, PLATES.top, 720, PLATES.height)
_PATCHES = Box(110, 240, 580, 580), Box(1230, 240, 580, 580)


class Drawing(Stage[SramDramData]):
    def two_memories(self) -> None:
        self.die = Die(FULL_SIZE, self.gpu, self.theme)
        self.play(Appear(self.die), self.note("schematic"), locate(self, "l2", "memory"), seconds=0.8)
        name_memories(self, self.die, "cache", "memory")

    def loop(self) -> None:
        theme, (x, _) = self.theme, SRAM_PANEL.center
        self.play(Vanish(self.picture(but=self.die)), locate(self, *LEVELS[:-1]), seconds=0.5)
        self.play(Zoom(self.die, FULL_SIZE, _SMALL_DIE))
        self.panel, self.callout = self._magnify(self.die.l2, SRAM_PANEL, theme.on_chip)
        y = SRAM_PANEL.center[1]
        top, bottom, left, right = y - 200, y + 200, x - 340, x + 340
        self.gates = [circuits.not_gate((x, bottom), -1, theme), circuits.not_gate((x, top), 1, theme)]
        for gate, at in zip(self.gates, [(x + 22, bottom), (x - 22, top)], strict=True):
            gate.add(self.label("not", face="bold").at(at))
        high: list[Point] = [(x - 130, bottom), (left, bottom), (left, top), (x - 90, top)]
        low: list[Point] = [(x + 130, top), (right, top), (right, bottom), (x + 90, bottom)]
        self.ring = [line(high, theme.on_chip, 7), line(low, theme.idle, 7)]
        self.bits = [Bit((at, y), theme.on_chip, theme, 44) for at in (left, right)]
        self.bits[1].show(0)
        self.play(Appear(self.gates), Draw(self.ring), Appear(self.bits))
        flows = Flow([high], theme.on_chip, radius=11), Flow([low], theme.secondary, radius=11)
        self.play(*flows, seconds=3, fills=True)

    def transistors(self) -> None:
        theme = self.theme
        self.latch = latch = Latch(theme)
        self.count = Readout((_SMALL_DIE.left, 800), "0", self.word("transistors"), theme.on_chip, size=150)
        self.power = self.label("power", theme.on_chip).at((SRAM_PANEL.center[0], circuits.POWER_Y - 32))
        halves = [[latch.ups[side], latch.downs[side]] for side in (0, 1)]
        moves = (Glide(bit, node) for bit, node in zip(self.bits, latch.nodes, strict=True))
        self.play(Vanish(self.ring, [gate[1:] for gate in self.gates]), seconds=0.5)
        halos = [[transistor.halo for transistor in half] for half in halves]
        self.play(*moves, *(Morph(gate[0], halo) for gate, halo in zip(self.gates, halos, strict=True)))
        self.play(Appear(halves, self.count), self._tally([*halves[0], *halves[1]], 0), seconds=1.6)
        self.play(Draw(latch.rails, latch.held), Appear(self.power))
        self.play(Flow(latch.supplies(0), theme.text, speed=180, spacing=56), seconds=2, fills=True)

    def access(self) -> None:
        theme, latch = self.theme, self.latch
        name = self.label("select", theme.control).at((SRAM_PANEL.center[0], circuits.SELECT_Y - 32))
        wires = [self.label("data", theme.secondary, SMALL).at((route[-1][0], 882)) for route in latch.reads]

        def flip(level: float) -> None:
            latch.hold(level)
            self.bits[0].show(round(level))
            self.bits[1].show(1 - round(level))

        self.play(Appear(latch.doors), Draw(latch.taps, latch.bit_lines, latch.select), Appear(name, wires))
        self.play(self._tally(latch.doors, len(latch.ups + latch.downs)))
        self.play(
            Process(latch.connect, ease), Recolor(latch.bit_lines[1], stroke=theme.on_chip), seconds=0.7
        )
        writing = Flow([latch.reads[1][::-1]], theme.text)
        self.play(writing, InTurn(Motion(), Process(lambda p: flip(1 - p), ease)), seconds=2.4, fills=True)
        closing = Process(lambda amount: latch.connect(1 - amount), ease)
        self.play(closing, Recolor(latch.bit_lines[1], stroke=theme.idle), seconds=0.7)

    def sram(self) -> None:
        theme = self.theme
        name = self.label("sram", theme.on_chip, FIGURE, "bold").on_baseline((_SMALL_DIE.left, 650))
        holding = Flow(self.latch.supplies(1), theme.text, speed=180, spacing=56)
        self.play(holding, Pulse(self.power, theme.text), seconds=3, fills=True)
        self.play(Appear(name, offset=(20, 0)), Pulse(self.die.l2, theme.on_chip), seconds=1.2)

    def capacitor(self) -> None:
        theme = self.theme
        self.play(Vanish(self.picture(but=self.die)), locate(self, "memory"), seconds=0.6)
        self.panel, self.callout = self._magnify(self.die.stacks[0], DRAM_PANEL, theme.off_chip)
        self.cell = cell = Capacitor(theme)
        self.bit = Bit((300, 640), theme.off_chip, theme, 52)
        self.bit.show(0)
        words = [
            self.label("select", theme.control).at((PLATES.center[0], circuits.SELECT_Y - 32)),
            self.label("data", theme.secondary, SMALL).at((cell.way_in[0][0], 882)),
            self.label("reads", theme.secondary).at((300, 552)),
        ]
        parts = [
            Readout((_SMALL_DIE.left, y), printed(count), self.word(key), theme.off_chip)
            for key, count, y in (
                ("transistor", self.model.cell.dram.transistors, 720),
                ("capacitor", self.model.cell.dram.capacitors, 860),
            )
        ]
        self.tally = VGroup(*parts)
        self.play(Appear(cell, self.bit, words))
        self.play(Appear(parts), Process(cell.connect, ease), seconds=0.7)
        self.play(self._recharge(0), seconds=2.5, fills=True)
        self.play(Process(lambda amount: cell.connect(1 - amount), ease), seconds=0.5)

    def leak(self) -> None:
        theme, trace = self.theme, self.data.leaking
        time = Axis(0, trace.samples[-1].milliseconds, self.word("time_axis"))
        charge = Axis(0, 1, self.word("charge_axis"), ticks=(0, 0.5, 1), text=lambda v: printed(v, "%"))
        self.chart = chart = Chart(_PLOT, time, charge, theme)
        least = float(self.model.cell.dram.threshold)
        y = chart.point(0, least)[1]
        limits = [dashed([(box.left, y), (box.right, y)], theme.waste, 3) for box in (PLATES, _PLOT)]
        warning = self.label("misread", theme.waste, SMALL).at(
            (_PLOT.left + 16, y + (28 if least > 0.2 else -28)), "left"
        )
        self.clock = Readout((_PLOT.left - 90, 300), "0", self.word("milliseconds"), theme.text)
        self.play(Vanish(self.die, self.callout, self.tally), self.note("illustrative"), seconds=0.5)
        self.play(Appear(chart, self.clock, self.cell.drain, limits, warning), seconds=0.7)
        self.curve = self._replay(trace, theme.waste)
        x, y = chart.point(self.model.cell.dram.retention.to("ms"), least)
        self.loss = VGroup(chart.marker(*chart.values_at((x, y)), theme.waste))
        self.loss.add(self.label("lost", theme.waste, LARGE, "bold").at((x + 20, y - 40), "left"))
        self.play(Grow(self.loss[0]), Appear(self.loss[1]), Vanish(self.clock), seconds=0.6)

    def refresh(self) -> None:
        theme = self.theme
        words = self.label("refreshed", theme.control, LARGE).on_baseline((_PLOT.right, 400), "right")
        name = self.label("dram", theme.off_chip, HERO * 0.7, "bold").on_baseline((_PLOT.right, 300), "right")
        low = self.data.leaking.lowest
        self.play(Dim(self.curve), self._recharge(low), Process(self.cell.connect, ease), seconds=0.8)
        self.play(Appear(words, self.clock.show("0")), Vanish(self.loss), seconds=0.4)
        self.curve = self._replay(self.data.refreshed, theme.off_chip)
        self.play(Appear(name, offset=(20, 0)), Vanish(self.clock), seconds=0.7)

    def read(self) -> None:
        theme, cell = self.theme, self.cell
        start = self.data.refreshed.samples[-1].charge
        sense = circuits.amplifier(cell.way_in[0], theme)
        name = self.label("amplifier", theme.link, SMALL).at((cell.way_in[0][0] + 52, 790), "left")
        faint_signal = Recolor(cell.bit_line, stroke=theme.tint(theme.off_chip, 0.6))
        spill = Process(lambda amount: cell.charge(start * (1 - 0.4 * amount)), ease)
        self.play(Process(cell.connect, ease), Appear(sense, name), Vanish(self.bit), seconds=0.7)
        self.play(
            Flow([cell.way_in[::-1]], theme.off_chip, radius=5), spill, faint_signal, seconds=2, fills=True
        )
        self.play(Pulse(sense, theme.link), Recolor(cell.bit_line, stroke=theme.off_chip), Appear(self.bit))
        self.play(self._recharge(0.6 * start, known=True), seconds=2, fills=True)

    def area(self) -> None:
        theme, cells = self.theme, self.model.cell
        kinds = (
            ("sram", theme.on_chip, self.data.sram_bits, (int(cells.sram.transistors), 0)),
            (
                "dram",
                theme.off_chip,
                int(self.data.dram_bits),
                (int(cells.dram.transistors), int(cells.dram.capacitors)),
            ),
        )
        self.play(Vanish(self.picture()), locate(self, *LEVELS), self.note("illustrative"), seconds=0.6)
        self.patches, self.counts, names, layings = [], [], [], []
        for box, (key, color, bits, parts) in zip(_PATCHES, kinds, strict=True):
            patch = Patch(box, bits, parts, color, theme)
            count = Readout((box.left, box.bottom + 80), "0", self.word("bits"), color, size=72)
            names.append(self.label(key, color, 44, "bold").on_baseline((box.left, box.top - 22)))
            layings.append(patch.laying(count))
            self.patches.append(patch)
            self.counts.append(count)
        x, y = box_of(self.patches).center
        self.play(
            Appear(self.patches, self.counts, names, self.label("same_area", theme.secondary).at((x, 262)))
        )
        self.play(layings[0], seconds=1.5, fills=True)
        self.play(layings[1], seconds=2.5, fills=True)
        ratio = self.label("ratio", theme.off_chip, 150, "bold", max_width=460).at((x, y))
        self.play(Appear(ratio, self.label("ratio_sum", theme.secondary, LARGE).at((x, y + 110))))

    def all_sram(self) -> None:
        theme, count = self.theme, int(self.data.dies_of_sram)
        places = Box(80, 170, 1250, 750).packed(count + 1, 16)
        side = min(places[0].width, places[0].height)
        first, *rest = (Box.around(place.center, side, side) for place in places)
        chip = Die(first, self.gpu, theme, memory=False)
        self.dies = [sram_die(box, theme) for box in rest]
        total = Readout((1410, 590), printed(len(rest)), self.word("dies"), theme.on_chip, size=150)
        words = self.label("as_sram", theme.text, LARGE).on_baseline((1410, 420))
        self.play(Vanish(self.picture()), seconds=0.5)
        self.play(Appear(chip, words), seconds=0.7)
        self.play(Stagger((Send(chip.silicon, die[0]) for die in self.dies), 0.3), seconds=2.5, fills=True)
        self.play(Appear([die[1] for die in self.dies], total))

    def places(self) -> None:
        die = Die(FULL_SIZE, self.gpu, self.theme)
        self.play(Swap(self.picture(), die), self.note("schematic"))
        name_memories(self, die, "sram_cache", "dram_memory")

    def _magnify(self, part: Shape, box: Box, color: str) -> tuple[Shape, VGroup]:
        """A speck of `part` swells into a panel."""
        spot = Box.around(box_of(part).at(0.2, 0.5), 12, 12)
        speck = rect(spot, self.theme.text, radius=2)
        rays = [line([spot.center, (box.right, y)], color, 2) for y in (box.top + 12, _SMALL_DIE.bottom + 40)]
        panel = rect(box, self.theme.panel, color, radius=16)
        self.play(Appear(speck), Send(speck, panel), InTurn(Motion(), Draw(layer(rays, IN_FLIGHT))))
        return panel, VGroup(speck, *rays)

    def _tally(self, transistors: list[circuits.Transistor], before: int) -> Motion:
        def counted(number: int, halo: Shape) -> Motion:
            light = Pulse(halo, self.theme.tint(self.theme.on_chip, 0.5))
            return Together(Do(lambda: self.count.show(printed(number))), light)

        return InTurn(*(counted(before + 1 + n, each.halo) for n, each in enumerate(transistors)))

    def _recharge(self, start: float, *, known: bool = False) -> Motion:
        least = float(self.model.cell.dram.threshold)

        def show(amount: float) -> None:
            level = start + (1 - start) * amount
            self.cell.charge(level)
            self.bit.show(int(known or level >= least))

        return Together(Flow([self.cell.way_in], self.theme.off_chip, radius=9), Process(show, ease))

    def _replay(self, trace: ChargeTrace, color: str) -> Shape:
        samples, chart, theme = trace.samples, self.chart, self.theme
        times = np.array([sample.milliseconds for sample in samples])
        points = chart.pixels(times, [sample.charge for sample in samples])
        curve, head = line(points[:2], color, 6), chart.marker(0, 1, color)

        def show(progress: float) -> None:
            now = progress * times[-1]
            index = max(1, int(np.searchsorted(times, now + 1e-9, "right")) - 1)
            curve.set_curves(line_curves(points[: index + 1]))
            center_on(head, tuple(points[index]))
            self.cell.charge(samples[index].charge)
            self.bit.show(samples[index].bit, theme.waste)
            self.clock.show(printed(round(now)))
            near = min((abs(now - moment) for moment in trace.refreshes), default=math.inf)
            self.cell.connect(min(1, max(0, 1.5 - 30 * near / times[-1])))

        self.put(curve, head)
        self.play(Process(show), Flow([self.cell.way_out], theme.waste, speed=130), seconds=5, fills=True)
        self.take(head)
        return curve
