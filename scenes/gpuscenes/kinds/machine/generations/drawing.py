"""One kernel fans out to three dies, which then line up to be compared."""

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.diagrams.die import resting
from gpuscenes.kinds.machine.generations.data import GenerationsData
from gpuscenes.kinds.machine.generations.views import Cards, Lineup, Measure, Parade, Toolchain
from gpuscenes.kit import (
    Appear,
    Become,
    Draw,
    InTurn,
    Motion,
    Recolor,
    Schedule,
    Send,
    Stage,
    Stagger,
    Things,
    Vanish,
    view,
)


class Drawing(Stage[GenerationsData]):
    @view
    def chain(self) -> Toolchain:
        return Toolchain(self)

    @view
    def parade(self) -> Parade:
        return Parade(self)

    @view
    def lineup(self) -> Lineup:
        return Lineup(self)

    @view
    def measures(self) -> dict[str, Measure]:
        return {}

    def program(self) -> None:
        chain = self.chain
        arrivals = (
            Appear(pair, offset=(0, 20)) for pair in zip(chain.cards.dies, chain.cards.names, strict=True)
        )
        self.cut_to(chain.source)
        self.play(Appear(chain.source), self.note("compiled"))
        self.linger(2, fills=True)
        self.play(self.pull_back(), seconds=1.2)
        self.play(Stagger(arrivals), seconds=2, fills=True)

    def ptx(self) -> None:
        chain = self.chain
        self.play(self.spotlight(chain.source), chain.make_room())
        self.play(chain.compile(), seconds=4, fills=True)
        self.play(self.focus(chain.page), seconds=1.5)

    def machine_code(self) -> None:
        chain = self.chain
        self.play(self.pull_back(), seconds=1.2)
        self.play(
            Draw(chain.wires),
            Appear(self.passing(chain.tool("assembler"))),
            self.spotlight(chain.page, chain.cards),
        )
        self.play(InTurn(*map(chain.assemble, range(len(chain.codes)))), seconds=3.6, fills=True)

    def mismatch(self) -> None:
        chain, dies = self.chain, self.chain.cards.dies
        self.play(Vanish(chain.codes[-1]), self.focus(chain.codes, chain.cards), seconds=1.2)
        self.play(Send(chain.codes[0], self.passing(chain.stray), bend=0.06), seconds=2, fills=True)
        self.play(Recolor(dies[-1].sms, self.theme.idle), Appear(self.passing(chain.refusal)))

    def driver(self) -> None:
        chain = self.chain
        self.play(
            self.pull_back(),
            Appear(chain.tool("driver")),
            Recolor(chain.cards.dies[-1].sms, resting(self.theme)),
        )
        self.play(chain.assemble(len(chain.codes) - 1), seconds=2, fills=True)
        self.play(chain.launch(), seconds=1.2)
        self.play(chain.cards.light(self.theme.lanes), seconds=1.5, fills=True)

    def sms(self) -> None:
        self._regroup(self.chain.cards, self.parade.cards)
        self.play(Schedule((0, 0.1, Appear(self.parade.counts))), self.parade.spread(), seconds=4, fills=True)

    def capacity(self) -> None:
        color = self.theme.off_chip
        self._regroup(self.parade.cards, self.lineup.cards)
        measure = Measure(self, self.lineup, "capacity", lambda card: card.capacity, color, self.data.size)
        self._compare(measure, self.lineup.cards.light(color, memory=True), measure.model())

    def bandwidth(self) -> None:
        measure = Measure(
            self, self.lineup, "bandwidth", lambda card: card.gpu.memory.bandwidth, self.theme.link
        )
        self._compare(measure, self.lineup.cards.stream())
        self._gain(
            self.data.newest.gpu.memory.bandwidth / self.data.oldest.gpu.memory.bandwidth, self.theme.link
        )

    def tensor(self) -> None:
        measure = Measure(self, self.lineup, "tensor", lambda card: card.gpu.peak.bf16, self.theme.tensor)
        self._compare(measure, self.lineup.cards.light(self.theme.tensor))
        self._gain(self.data.newest.gpu.peak.bf16 / self.data.oldest.gpu.peak.bf16, self.theme.tensor)

    def tokens(self) -> None:
        measure = Measure(
            self,
            self.lineup,
            "tokens",
            lambda card: card.tokens_per_second if card.fits else None,
            self.theme.lanes,
        )
        self._compare(measure, self.lineup.cards.stream(), measure.bandwidths())

    def _gain(self, ratio: Figure, color: str) -> None:
        self.play(self.hero.show(f"{printed(ratio, digits=2)}×", self.word("gain"), color), seconds=0.6)

    def _regroup(self, before: Cards, after: Cards) -> None:
        self.play(Vanish(self.picture(but=before.dies)), self.note("compared"), seconds=0.5)
        self.play(*map(Become, before.dies, after.dies), seconds=1.2)
        self.play(Appear(after.names), seconds=0.4)

    def _compare(self, measure: Measure, on_the_dies: Motion, marks: Things = ()) -> None:
        self.measures[measure.heading.text] = self.passing(measure)
        marking = Schedule((0.55, 0.7, Appear(self.passing(marks))))
        self.play(measure.grow(), marking, on_the_dies, seconds=4, fills=True)
