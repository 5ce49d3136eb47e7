"""Into one lane, then out level by level, up to the chip's peak."""

from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.printing import number_text
from gpuscenes.kinds.machine.fp32_lanes.data import Fp32LanesData
from gpuscenes.kinds.machine.journey.chip import CLOSE, Journey, open_on_sm
from gpuscenes.kinds.machine.journey.lane import Circuit
from gpuscenes.kit import Appear, Label, Motion, Schedule, Stage, Vanish, View, box_of, fine, view

_TAUGHT = 6


class Sums(View[Fp32LanesData]):
    """The first few lanes of a partition, each with its own question and answer."""

    def __init__(self, stage: Stage[Fp32LanesData], journey: Journey) -> None:
        super().__init__(stage)
        lanes, ink = journey.entered.lanes, self.theme.background
        self.lanes = [lane for lane in lanes[:_TAUGHT] if box_of(lane).top == box_of(lanes[0]).top]
        self.questions, self.answers = [], []
        for room, work in zip(map(box_of, self.lanes), self.data.work, strict=False):
            a, b, c, result = (number_text(value) for value in (work.a, work.b, work.c, work.result))
            size = min(room.width, room.height) / 5
            self.questions.append(fine(Label(f"{a} × {b}\n+ {c}", ink, size).at(room.at(0.5, 0.32))))
            self.answers.append(fine(Label(result, ink, 1.5 * size, "bold").at(room.at(0.5, 0.76))))


class Drawing(Stage[Fp32LanesData]):
    @view
    def journey(self) -> Journey:
        return Journey(self)

    @view
    def circuit(self) -> Circuit:
        return Circuit(self, self.journey.entered.lanes[0], self.data.first)

    @view
    def sums(self) -> Sums:
        return Sums(self, self.journey)

    def lane(self) -> None:
        open_on_sm(self, self.journey)
        closer = self.focus(self.circuit.place, most=CLOSE, fill=0.97)
        self.play(closer, Schedule((0, 0.3, Vanish(self.journey.name()))), self.circuit.assemble(), seconds=3)

    def multiply_add(self) -> None:
        self.play(self.circuit.compute(), seconds=5, fills=True)

    def flops(self) -> None:
        count = self.hero.show(MULTIPLY_ADD, self.word("each"), self.theme.lanes)
        self.play(self.circuit.count_operations(), count, seconds=2.4, fills=True)
        self.play(self.circuit.spell_out(self.data.stored_result), seconds=2, fills=True)

    def partition(self) -> None:
        journey, sums = self.journey, self.sums
        wider = self.focus(sums.lanes, keep=journey.entered.lanes, most=CLOSE, fill=0.92)
        closing = Schedule((0.3, 0.8, Vanish(self.circuit)))
        self.play(wider, closing, Appear(self.passing(sums.questions), journey.bus), seconds=1.6)
        self.linger(1, fills=True)
        count = self.hero.show(self.gpu.sm.lanes_per_partition, self.word("at_once"), self.theme.lanes)
        self.play(journey.issue(1), Appear(self.passing(sums.answers)), count)
        self.linger(1, fills=True)

    def whole_sm(self) -> None:
        journey, words, working = self.journey, self.word("sm_lanes"), self.word("sm_sum")
        self.play(self.look_at(journey.sm), Appear(journey.buses), seconds=1.6)
        count = self.hero.show(self.gpu.sm.fp32_lanes, words, self.theme.lanes, working=working)
        self.play(
            self.spotlight(journey.sm.lane_units, journey.buses),
            Appear(journey.name("lanes")),
            count,
            seconds=0.5,
        )
        self.play(journey.issue(2, everywhere=True), seconds=1.5, fills=True)

    def whole_chip(self) -> None:
        journey, words, working = self.journey, self.word("chip_lanes"), self.word("chip_sum")
        self.play(self.pull_back(), journey.show_every_lane(), seconds=2.6)
        self.play(self.hero.show(self.gpu.fp32_lanes, words, self.theme.lanes, working=working), seconds=0.6)
        self.linger(0.5, fills=True)
        self.play(self.term("cuda_cores", journey.tile, self.theme.lanes, "above", stays=False))
        self.linger(0.5, fills=True)

    def peak(self) -> None:
        words, working = self.word("peak"), self.word("peak_sum")
        self.play(self.journey.start_up(), self._rate(), seconds=4, fills=True)
        peak = self.hero.show(self.gpu.peak.fp32, words, self.theme.lanes, working=working)
        self.play(self.journey.tick(3), peak, seconds=4, fills=True)

    def idle(self) -> None:
        self.play(self.journey.starve(), self._rate(), seconds=3, fills=True)

    def _rate(self) -> Motion:
        journey, peak = self.journey, self.gpu.peak.fp32
        return self.hero.follow(
            lambda: peak * journey.busy_share, self.word("rate"), self.theme.lanes, unit="TFLOP/s"
        )
