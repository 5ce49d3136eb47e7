"""From bits on two wires to the width of the whole link."""

import math
from collections.abc import Sequence

from manim import VGroup

from gpumodel.printing import number_and_unit, printed
from gpuscenes.diagrams.devices import Package
from gpuscenes.diagrams.links import Band
from gpuscenes.geometry import Box
from gpuscenes.kinds.machine.pcie.data import PcieData
from gpuscenes.kinds.machine.pcie.signal import Signal, running
from gpuscenes.motion.base import InTurn, Motion, Replay, Schedule, Stagger, Together
from gpuscenes.motion.presence import Appear, Swap, Vanish
from gpuscenes.motion.travel import Morph, Send
from gpuscenes.parts.label import LARGE, Label, in_a_row
from gpuscenes.parts.paint import BEHIND, Things, box_of, layer
from gpuscenes.parts.shapes import Shape, line, panel, rect, rects, rects_curves
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Arithmetic, Readout

_CPU, _GPU = Box(80, 160, 170, 770), Box(1180, 160, 170, 770)
_WIRES = Box(_CPU.right, 180, _GPU.left - _CPU.right, 730)
_OUT, _BACK = _WIRES.rows(2, 50)
_COLUMN = Box(1400, 330, 440, 420)
_BIT_WIDTH = 84
_RUN = 1100
_WIDEST_MEMORY, _WIDEST_PCIE = 500, 70


class Drawing(Stage[PcieData]):
    def wire_pair(self) -> None:
        theme, rate = self.theme, self.gpu.pcie.lane_rate
        self.cpu, gpu = self._end(_CPU, "cpu", theme.control), self._end(_GPU, "gpu", theme.lanes)
        self.ends = [self.cpu, gpu]
        self.out, words = self._pair(_OUT, "out", theme.link, back=False)
        self.idle = [line([row.at(0, 0.5), row.at(1, 0.5)], theme.idle, 4) for row in self._tracks(_BACK)]
        self.caption = self.label("lane_rate", theme.secondary).on_baseline((_COLUMN.left, 620))
        self.rate = Readout((_COLUMN.left, 560), *number_and_unit(rate), theme.link)
        self.play(Appear(self.ends, self.out, words, self.idle), self.note("schematic"), seconds=0.7)
        naming = Schedule((0.5, 0.6, Appear(self.rate, self.caption)))
        self.play(running(self.out, _RUN), naming, seconds=5, fills=True)

    def lane(self) -> None:
        theme = self.theme
        self.back, self.back_words = self._pair(_BACK, "back", theme.secondary, back=True)
        caption = self.label("each_way", theme.secondary).on_baseline((_COLUMN.left, 620))
        self.sum: Things = [self.rate, caption]
        arrival = Together(Swap(self.idle, [self.back, self.back_words]), Swap(self.caption, caption))
        self.play(running([*self.out, *self.back], _RUN), Schedule((0, 0.15, arrival)), seconds=5, fills=True)

    def coding(self) -> None:
        theme, pcie, markers = self.theme, self.gpu.pcie, int(self.data.marker_bits)
        heading, room = _BACK.inset(30, 0).rows((1, 4.4))
        places = room.packed(int(pcie.coded_bits), 6)
        self.markers = rects(places[:markers], theme.waste, radius=4)
        self.payload = rects([], theme.tint(theme.link, 0.7))
        names = in_a_row(
            heading.at(0, 0.6),
            self.label("markers", theme.waste, LARGE, "bold"),
            self.label("data_bits", theme.link, LARGE, "bold"),
            gap=40,
        )
        terms = [
            (printed(pcie.lane_rate), "signal"),
            (f"× {printed(pcie.payload_bits)}/{printed(pcie.coded_bits)}", "data"),
            ("÷ 8", "bits"),
        ]
        old, total = self.sum, self._sum(terms, number_and_unit(pcie.lane_bandwidth), "one_lane")
        filling = Replay(
            len(places), lambda n: self.payload.set_curves(rects_curves(places[markers : n + 1], 4))
        )
        story = InTurn(
            Swap([self.back, self.back_words, old], [self.markers, self.payload, names, total.terms[0]]),
            Together(filling, Appear(total.terms[1])),
            Appear(total.terms[2], total.total),
            Motion(),
            shares=(1, 4, 1, 3),
        )
        self.play(running(self.out, _RUN), story, seconds=5, fills=True)

    def widen(self) -> None:
        theme, pcie = self.theme, self.gpu.pcie
        self.lanes, strips = [], []
        for number, row in enumerate(_WIRES.rows(int(pcie.lanes), 10)):
            strips.append(layer(rect(row, theme.tint(theme.link, 0.13), radius=0), BEHIND))
            out, back = row.inset(0, row.height / 7).rows(2, row.height / 6)
            self.lanes.append(
                [
                    Signal(out, 26, theme.link, number),
                    Signal(back, 26, theme.secondary, 99 - number, back=True),
                ]
            )
        terms = [(printed(pcie.lane_bandwidth), "a_lane"), (f"× {printed(pcie.lanes)}", "lanes")]
        self.play(Vanish(self.picture(but=[self.ends, self.out[0]])), seconds=0.5)
        self.play(Morph(self.out[0], self.lanes[0][0]), seconds=0.8)
        total = self._sum(terms, number_and_unit(pcie.bandwidth), "one_way")
        story = Schedule(
            (0, 0.45, Stagger(map(Appear, strips, self.lanes), span=0.2)),
            (0, 0.2, Appear(total.terms)),
            (0.45, 0.6, Appear(total.total)),
        )
        self.play(running((s for lane in self.lanes for s in lane), _RUN / 2), story, seconds=4, fills=True)

    def generations(self) -> None:
        theme, generations = self.theme, self.data.generations
        slowest = min(each.lane_rate for each in generations)
        self.samples, arrivals = [], []
        for each, row in zip(generations, _WIRES.rows(len(generations), 60), strict=True):
            own = each.number == self.gpu.pcie.generation
            color = theme.link if own else theme.secondary
            heading, track = row.rows((1, 1.6))
            self.samples.append(Signal(track, max(4, 100 * float(slowest / each.lane_rate)), color, 3))
            name = self.label("generation", color, LARGE, "bold", number=each.number, rate=each.lane_rate)
            rate = Readout(
                (_COLUMN.left, row.center[1] + 20), *number_and_unit(each.bandwidth), color, size=80
            )
            caption = self.label("all_lanes", theme.secondary).on_baseline((_COLUMN.left, row.center[1] + 72))
            arrivals.append(
                Appear(self.samples[-1], name.at(heading.at(0, 0.4, dx=30), "left"), rate, caption)
            )
        self.play(Vanish(self.picture(but=self.ends)), seconds=0.4)
        self.play(running(self.samples, _RUN), Schedule((0, 0.4, Stagger(arrivals))), seconds=5, fills=True)

    def beside_memory(self) -> None:
        theme, pcie, memory = self.theme, self.gpu.pcie.bandwidth, self.gpu.memory.bandwidth
        ratio = float(self.data.links_to_match)
        girth = min(_WIDEST_MEMORY / ratio, _WIDEST_PCIE)
        cpu, store = _CPU.rows((170, 560), 40)
        self.narrow, self.wide = (
            Band([box.at(1, 0.5), (_GPU.left, box.center[1])], height, theme)
            for box, height in ((cpu, girth), (store, girth * ratio))
        )
        whole = box_of(self.wide)
        slices = [
            Box(whole.left, whole.top + n * girth, whole.width, girth * min(0.72, ratio - n))
            for n in range(math.ceil(ratio))
        ]
        self.pile: Shape = rects([], theme.tint(theme.link, 0.55))
        names = [
            self.label(key, theme.text, LARGE).at(box_of(band).at(0.5, 0, dy=-32))
            for key, band in (("pcie_width", self.narrow), ("memory_width", self.wide))
        ]
        stacks = store.inset(12).packed(int(self.gpu.memory.stacks), 8, 1.4)
        blocks = panel(store, theme, theme.off_chip), rects(stacks, theme.tint(theme.off_chip, 0.55))
        terms = [(printed(memory), "memory"), (f"÷ {printed(pcie)}", "pcie")]
        total = self._sum(terms, (printed(ratio, digits=2), ""), "links")

        def add(count: int) -> None:
            self.pile.set_curves(rects_curves(slices[: count + 1], 0))
            total.result.show(printed(min(ratio, count + 1), digits=2))

        add(0)
        self.play(
            Swap(
                self.picture(but=self.ends[1]), [self._end(cpu, "cpu", theme.control), self.narrow, names[0]]
            )
        )
        self.play(Appear(blocks, self.wide, names[1], total.terms), self.note("to_scale"))
        self.play(Send(self.narrow, self.pile), Appear(total.total), seconds=0.8)
        self.play(Replay(len(slices), add), seconds=3, fills=True)

    def both_run(self) -> None:
        flows = self.narrow.flow(color=self.theme.text), self.wide.flow()
        self.play(Schedule((0, 0.15, Vanish(self.pile))), *flows, seconds=4, fills=True)

    def _end(self, box: Box, key: str, color: str) -> VGroup:
        chip = Package(box, color, self.theme)
        return VGroup(chip, self.label(key, color, LARGE, "bold", max_width=110).inside(chip.lid))

    def _tracks(self, box: Box) -> list[Box]:
        return Box(box.left, box.top + 130, box.width, box.height - 130).rows(2, 36)

    def _pair(self, box: Box, key: str, color: str, *, back: bool) -> tuple[list[Signal], list[Label]]:
        upper, lower = self._tracks(box)
        seed = 7 if back else 3
        wires = [
            Signal(upper, _BIT_WIDTH, color, seed, back=back),
            Signal(lower, _BIT_WIDTH, self.theme.tint(color, 0.5), seed, back=back, mirrored=True),
        ]
        name = self.label(key, color, LARGE, "bold").at(box.at(0.5, 0, dy=24))
        return wires, [name, *wires[0].with_digits(self.theme.text)]

    def _sum(self, terms: Sequence[tuple[str, str]], result: tuple[str, str], caption: str) -> Arithmetic:
        worded = [(number, self.word(key)) for number, key in terms]
        return Arithmetic(_COLUMN, worded, result, self.theme.link, self.theme, self.word(caption))
