"""Every pass over the weights lays one word on a timeline."""

from gpumodel.kernels.decoding import Decoding
from gpumodel.printing import printed
from gpuscenes.kinds.performance.token_ceiling.data import CeilingData
from gpuscenes.kinds.performance.token_ceiling.machine import Machine
from gpuscenes.kinds.performance.token_ceiling.passes import Passes
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Become,
    Label,
    Morph,
    Motion,
    Send,
    Stage,
    Vanish,
    around,
    rect,
    right_of,
    view,
)
from gpuscenes.parts.label import HERO
from gpuscenes.widgets.bars import Amount, Bars

_LARGE, _REPLY = CONTENT.rows((5, 1))
_SMALL, _BELOW = CONTENT.rows((1.15, 1))
_FIRST, _SECOND = _BELOW.inset(205, 0).moved(10).rows((1, 2), NEAR)


class Drawing(Stage[CeilingData]):
    @view
    def opening(self) -> Machine:
        return Machine(self, _LARGE)

    @view
    def machine(self) -> Machine:
        return Machine(self, _SMALL)

    @view
    def token(self) -> list[Label]:
        word = Label(self.word("reply_1").partition(" ")[0], self.theme.lanes, HERO, "bold", max_width=500)
        word.at((around(self.opening.chips).center[0], _REPLY.center[1]))
        return [word, right_of(self.text.name("reply", self.theme.secondary), word)]

    @view
    def race(self) -> Bars:
        work, theme = self.data.single.work, self.theme
        reading = Amount(self.word("reading"), work.memory_time, theme.link)
        return Bars(_BELOW, [reading, Amount(self.word("arithmetic"), work.compute_time, theme.lanes)], theme)

    @view
    def first_row(self) -> Passes:
        return Passes(self, _FIRST, self.data.single, "one_reply")

    @view
    def quantised_row(self) -> Passes:
        return Passes(self, _SECOND, self.data.quantised, "one_byte")

    @view
    def batched_row(self) -> Passes:
        return Passes(self, _SECOND, self.data.batched, "together")

    def one_token(self) -> None:
        machine, (word, name) = self.opening, self.token
        self.play(Appear(machine), self.note("note"))
        self.play(
            machine.read(1),
            self.hero.show(self.data.size, self.word("each_token"), self.theme.off_chip),
            seconds=4,
            fills=True,
        )
        self.play(Send(word.copy().move_to(machine.chips[0]), word), seconds=0.8)
        self.play(Appear(name), seconds=0.4)

    def times(self) -> None:
        self.play(Become(self.opening, self.machine), Vanish(self.token), seconds=1.2)
        self.play(self.machine.read(1), self.race.race(), seconds=4, fills=True)

    def ceiling(self) -> None:
        row, reading = self.first_row, self.race.bars[0].fill
        first = rect(row.slots[0], self.theme.tint(self.theme.link, 0.3))
        self.play(Vanish(self.picture(but=[self.machine, reading])), seconds=0.4)
        self.play(Morph(reading, first), self.look_at(self.machine, row, most=1), seconds=1.2)
        row.show(1)
        self.play(Vanish(first), Appear(row.unrated), seconds=0.5)
        self.play(self.machine.read(row.count - 1), row.run(1), seconds=4, fills=True)
        self.play(Appear(row.rate), self._rate(self.data.single))

    def quantise(self) -> None:
        self._compare(self.passing(self.quantised_row), self.data.quantised)

    def batch(self) -> None:
        self._compare(self.batched_row, self.data.batched)

    def _compare(self, row: Passes, case: Decoding) -> None:
        size = case.work.bytes
        self.play(self.pull_back(), self.machine.resize(size), Appear(row.unrated), seconds=1.5)
        self.play(
            self.machine.read(row.count, float(size / self.data.size)), row.run(), seconds=4, fills=True
        )
        self.play(Appear(row.rate), self._rate(case))

    def _rate(self, case: Decoding) -> Motion:
        tokens, time = self.word("tokens", count=case.batch), printed(case.work.time_floor, digits=4)
        words = self.word("per_second" if case.work.bytes <= self.data.capacity else "if_it_fitted")
        working = f"{tokens} ÷ {time} {self.word('a_pass')}"
        return self.hero.show(case.tokens_per_second, words, self.theme.lanes, working=working, digits=3)
