"""Into one lane, then out level by level while the product grows."""

from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.printing import number_and_unit, number_text, printed
from gpuscenes.diagrams.die import FULL_SIZE
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Box
from gpuscenes.kinds.machine.fp32_lanes.data import Fp32LanesData
from gpuscenes.kinds.machine.journey.bits import Bits
from gpuscenes.kinds.machine.journey.moves import Ripple, glow
from gpuscenes.kinds.machine.journey.stage import SUMS, Journey
from gpuscenes.motion.base import InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Pulse, Swap
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import BODY, FIGURE, SMALLEST, Label, beside
from gpuscenes.parts.paint import box_of
from gpuscenes.widgets.readout import Arithmetic

_PRODUCT = Box(SUMS.left, 270, SUMS.width, 600)
_BIT_PITCH = 30


class Drawing(Journey[Fp32LanesData]):
    def lane(self) -> None:
        self.open_on_sm()
        self.enter_lane(self.data.work[0])

    def multiply_add(self) -> None:
        self.play(self.circuit.compute(), seconds=5, fills=True)
        self.play(self.tell(self.sums([], 1, "lane_rate", self.theme.lanes)), seconds=0.6)

    def flops(self) -> None:
        theme = self.theme
        gates = (Pulse(gate, theme.tint(theme.lanes, 0.3), theme.text) for gate in self.circuit.gates)
        self.play(InTurn(*gates), self.tell(self.sums([], MULTIPLY_ADD, "each", theme.lanes)), seconds=2.4)
        bits = Bits((FULL_SIZE.left + 250, 836), _BIT_PITCH, self.data.stored_result, theme.on_chip, theme)
        name = beside(self.label("format", theme.on_chip, BODY, "bold"), box_of(bits), "left", 24)
        self.play(Send(self.circuit.holders[-1], bits.cells), seconds=1.2)
        self.play(Stagger(map(Appear, [name, *bits.digits])), seconds=1.2, fills=True)

    def partition(self) -> None:
        theme, unit = self.theme, self.sm.lane_units[0]
        self.zoom_back(unit, keep=self.map, seconds=1.8)
        room = box_of(unit.cells[0])
        size = min(BODY, (room.width - 14) / text_width("8.5 × 8", 1, "bold"), room.height / 3)
        questions, answers = [], []
        for lane, work in zip(unit.cells, self.data.work, strict=True):
            a, b, c, result = (number_text(value) for value in (work.a, work.b, work.c, work.result))
            if size >= SMALLEST:
                questions.append(Label(f"{a} × {b}\n+ {c}", theme.background, size, "bold").inside(lane))
                answers.append(Label(result, theme.background, size * 1.5, "bold").inside(lane))
        order = self.label("instruction", theme.control, FIGURE, "mono").at(FULL_SIZE.at(0.5, 0.12))
        self.play(Appear(questions, order), seconds=0.6)
        self.linger(1.2, fills=True)
        count = self.sums([], len(unit.cells), "at_once", theme.lanes)
        self.play(Pulse(unit.cells, glow(theme.lanes, theme)), Swap(questions, answers), self.tell(count))

    def whole_sm(self) -> None:
        theme, sm = self.theme, self.gpu.sm
        self.zoom_back(seconds=1.6)
        self.product = self._column(5, number_and_unit(self.gpu.peak.fp32), "peak")
        lit = (Pulse(unit.cells, theme.text) for unit in self.sm.lane_units)
        self.play(Appear(self.unit_names["lanes"]), self.light_only(self.sm.lane_units), seconds=0.4)
        total = self._column(2, (printed(sm.fp32_lanes, ""), ""), "sm_lanes")
        self.play(Stagger(lit, span=0.5), self._extend(total), seconds=1.2)

    def whole_chip(self) -> None:
        self.every_lane = self.rise(keep=[self.product.terms, self._told])
        total = self._column(3, (printed(self.gpu.fp32_lanes, ""), ""), "chip_lanes")
        self.play(Appear(self.stack_names, self.l2_name), self._extend(total))
        self.play(Ripple(self.every_lane, glow(self.theme.lanes, self.theme), 1), seconds=1.5, fills=True)

    def peak(self) -> None:
        per_cycle = self._column(4, (printed(self.data.flop_per_cycle, ""), ""), "per_cycle")
        for total in (per_cycle, self.product):
            self.play(self._extend(total))
            self.play(Ripple(self.every_lane, glow(self.theme.lanes, self.theme), 2), seconds=2, fills=True)

    def idle(self) -> None:
        self.play(Ripple(self.every_lane, self.theme.edge, 1.5), seconds=3, fills=True)

    def _column(self, factors: int, result: tuple[str, str], key: str) -> Arithmetic:
        gpu = self.gpu
        terms = [
            (printed(gpu.sm.lanes_per_partition), self.word("partition_lanes")),
            (f"× {printed(gpu.sm.partitions)}", self.word("partitions")),
            (f"× {printed(gpu.sms)}", self.word("sms")),
            (f"× {number_text(MULTIPLY_ADD.to('FLOP'))}", self.word("flop")),
            (f"× {number_text(gpu.clock.to('GHz'), 4)}", self.word("clock")),
        ]
        return Arithmetic(_PRODUCT, terms[:factors], result, self.theme.lanes, self.theme, self.word(key))

    def _extend(self, so_far: Arithmetic) -> Motion:
        """The next factor takes the place of the running total, which moves down and grows."""
        factors = Appear(self.product.terms[: len(so_far.terms)])
        return Together(self.tell(so_far.total), InTurn(Motion(), factors))
