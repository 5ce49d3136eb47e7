"""From bits on two wires to the width of the whole link."""

from gpumodel.printing import printed
from gpuscenes.kinds.machine.pcie.data import PcieData
from gpuscenes.kinds.machine.pcie.signal import running
from gpuscenes.kinds.machine.pcie.wires import Link, Pair, Widths, close_pair, lane_pairs
from gpuscenes.kit import CONTENT, Appear, Become, Schedule, Stage, Stagger, Vanish, view
from gpuscenes.widgets.bars import Amount, Bars

_RUN = 1300


class Drawing(Stage[PcieData]):
    @view
    def outside(self) -> Widths:
        return Widths(self)

    @view
    def close(self) -> Pair:
        return close_pair(self)

    @view
    def pairs(self) -> list[Pair]:
        return lane_pairs(self)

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
        far, pair, (cpu, gpu) = self.outside, self.close, self.link.ends
        self.cut_to(far.host, far.chip, far.chip_name, fill=1)
        self.play(
            self.carry_on(pcie=far.narrow),
            Appear(far.host, far.chip, far.chip_name),
            self.note("schematic"),
            seconds=0.6,
        )
        self.play(far.narrow.flow(color=self.theme.text))
        self.play(
            self.pull_back(),
            Become(far.narrow, pair.wires),
            Become(far.host[0], cpu),
            Become(far.chip, gpu),
            Vanish(far.host[1:], far.chip_name),
            seconds=1.3,
        )
        rate = self.hero.show(self.gpu.pcie.lane_rate, self.word("lane_rate"), self.theme.link)
        self.play(Appear(pair), seconds=0.4)
        self.play(running(pair.signals, _RUN), Schedule((0.4, 0.6, rate)), seconds=4, fills=True)

    def lane(self) -> None:
        close, (out, back) = self.close, self.pairs
        for signal in out.signals:
            signal.move_to_distance(_RUN)
        self.play(Become([close.shapes, close.words], [out.shapes, out.words]), seconds=0.9)
        naming = Schedule((0, 0.15, Appear(back)), (0.3, 0.5, Appear(self.passing(out.lane_name()))))
        self.play(running([*out.signals, *back.signals], _RUN), naming, seconds=4, fills=True)

    def coding(self) -> None:
        out, back = self.pairs
        group, filling = out.group()
        self.passing(group)
        self.play(Vanish(back), seconds=0.4)
        rate = self.hero.show(
            self.gpu.pcie.lane_bandwidth,
            self.word("one_lane"),
            self.theme.link,
            working=self.word("coding_sum"),
        )
        self.play(
            running(out.signals, _RUN), Schedule((0, 0.7, filling), (0.6, 0.8, rate)), seconds=5, fills=True
        )

    def widen(self) -> None:
        link, out, words, working = self.link, self.pairs[0], self.word("one_way"), self.word("lanes_sum")
        self.play(Vanish(out.words), Become(out.shapes, link.lanes[0]))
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
            Schedule((0.7, 1, Appear(widths.host, widths.chip, widths.chip_name))),
            self.note("to_scale"),
            seconds=1.4,
        )
        self.play(Appear(widths.wide, widths.memory, widths.pile), fills=True)
        count = self.hero.follow(lambda: printed(widths.piled, digits=2), self.word("links"), self.theme.link)
        self.play(widths.pile_up(), count, seconds=4, fills=True)

    def both_run(self) -> None:
        widths = self.widths
        self.play(Vanish(widths.pile), self.spotlight(widths.host, widths.narrow, widths.memory), seconds=0.5)
        self.play(widths.narrow.flow(color=self.theme.text), widths.settle(), seconds=2, fills=True)
        self.play(
            self.focus(widths.chip, widths.chip_name, widths.wide, widths.memory, widths.held, fill=1),
            widths.wide.packets().run(),
            seconds=2,
            fills=True,
        )
