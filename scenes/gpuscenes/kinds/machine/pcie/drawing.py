"""From bits on two wires to the width of the whole link."""

from gpumodel.printing import printed
from gpuscenes.kinds.machine.pcie.data import PcieData
from gpuscenes.kinds.machine.pcie.signal import running
from gpuscenes.kinds.machine.pcie.wires import Link, Pairs, Widths
from gpuscenes.kit import CONTENT, Appear, Become, Schedule, Stage, Stagger, Vanish, view
from gpuscenes.widgets.bars import Amount, Bars

_RUN = 1300


class Drawing(Stage[PcieData]):
    @view
    def pairs(self) -> Pairs:
        return Pairs(self)

    @view
    def link(self) -> Link:
        return Link(self)

    @view
    def widths(self) -> Widths:
        return Widths(self)

    @view
    def bars(self) -> Bars:
        theme, own = self.theme, self.gpu.pcie.generation
        names = (
            (each, self.word("generation", number=each.number, rate=each.lane_rate))
            for each in self.data.generations
        )
        return Bars(
            CONTENT,
            [
                Amount(name, each.bandwidth, theme.link if each.number == own else theme.secondary)
                for each, name in names
            ],
            theme,
        )

    def wire_pair(self) -> None:
        pairs = self.pairs
        self.cut_to(pairs.out, pairs.out_words)
        rate = self.hero.show(self.gpu.pcie.lane_rate, self.word("lane_rate"), self.theme.link)
        self.play(self.carry_on(pcie=pairs.out), Appear(pairs.out_words), self.note("schematic"), seconds=0.8)
        self.play(running(pairs.out, _RUN), Schedule((0.4, 0.6, rate)), seconds=5, fills=True)

    def lane(self) -> None:
        pairs = self.pairs
        self.play(self.pull_back(), Appear(pairs.back, pairs.back_words))
        naming = Schedule((0.3, 0.5, Appear(self.passing(pairs.name))))
        self.play(running([*pairs.out, *pairs.back], _RUN), naming, seconds=5, fills=True)

    def coding(self) -> None:
        pairs = self.pairs
        group, filling = pairs.group()
        self.passing(group)
        self.play(Vanish(pairs.back, pairs.back_words), seconds=0.4)
        rate = self.hero.show(self.gpu.pcie.lane_bandwidth, self.word("one_lane"), self.theme.link)
        self.play(
            running(pairs.out, _RUN), Schedule((0, 0.6, filling), (0.6, 0.8, rate)), seconds=5, fills=True
        )

    def widen(self) -> None:
        link, words, working = self.link, self.word("one_way"), self.word("lanes_sum")
        self.play(Vanish(self.picture(but=self.pairs.out)), seconds=0.3)
        self.play(Become(self.pairs.out, link.lanes[0]), Appear(link.ends))
        self.play(Stagger(map(Appear, link.lanes), span=0.2), seconds=1.5)
        self.play(
            link.deal(),
            self.hero.show(self.gpu.pcie.bandwidth, words, self.theme.link, working=working),
            seconds=4,
            fills=True,
        )

    def generations(self) -> None:
        self.switch_to(self.bars)
        self.play(self.bars.race(), seconds=4, fills=True)

    def beside_memory(self) -> None:
        widths = self.widths
        self.switch_to(widths, keep=self.link.lanes)
        self.play(
            Become(self.link.lanes, widths.narrow),
            Schedule((0.7, 1, Appear(widths.host, widths.chip))),
            self.note("to_scale"),
            seconds=1.4,
        )
        self.play(Appear(widths.wide, widths.memory, widths.pile), fills=True)
        count = self.hero.follow(lambda: printed(widths.piled, digits=2), self.word("links"), self.theme.link)
        self.play(widths.pile_up(), count, seconds=4, fills=True)

    def both_run(self) -> None:
        widths = self.widths
        flows = widths.narrow.packets(color=self.theme.text).run(), widths.wide.packets().run()
        self.play(Schedule((0, 0.15, Vanish(widths.pile))), *flows, widths.settle(), seconds=4, fills=True)
