"""A layer's demand for bytes against three supplies, and then a vector add's."""

from gpumodel.figure import Figure
from gpuscenes.kinds.memory.why_hbm.data import Supply, WhyHbmData
from gpuscenes.kinds.memory.why_hbm.feed import Cycles, Feed
from gpuscenes.kinds.memory.why_hbm.job import Job
from gpuscenes.kinds.memory.why_hbm.one_add import OneAdd
from gpuscenes.kinds.memory.why_hbm.race import Race
from gpuscenes.kit import Appear, Draw, InTurn, Stage, view


class Drawing(Stage[WhyHbmData]):
    @view
    def layer(self) -> Job:
        return Job(self)

    @view
    def feed(self) -> Feed:
        return Feed(self)

    @view
    def lane_on_ddr(self) -> Cycles:
        return Cycles(self, self.data.ddr_share)

    @view
    def race(self) -> Race:
        return Race(self)

    @view
    def lane_adding(self) -> Cycles:
        return Cycles(self, self.data.add_share)

    @view
    def pair(self) -> OneAdd:
        return OneAdd(self)

    def job(self) -> None:
        layer = self.layer
        self.switch_to(layer)
        self.play(Appear(layer.memory), self.note("schematic"))
        self.linger(1, fills=True)
        self.play(Appear(layer.chip))
        self.play(layer.use(0), seconds=3, fills=True)

    def reuse(self) -> None:
        layer = self.layer
        uses = self.hero.show(self.data.parameters.batch, self.word("done"), self.theme.lanes)
        self.play(InTurn(*map(layer.use, layer.later_weights)), uses, seconds=5, fills=True)

    def demand(self) -> None:
        feed = self.feed
        self.switch_to(feed)
        self.cut_to(feed.chip.sms[0], most=9)
        self.play(Appear(feed.chip, feed.lanes), seconds=0.6)
        self.play(self.look_at(feed.chip, most=0.97), seconds=2)
        rate = self.hero.count(
            0, self.data.demand, self.word("to_feed"), self.theme.link, working=self.word("demand_sum")
        )
        self.play(rate, seconds=2, fills=True)

    def opening(self) -> None:
        feed = self.feed
        self.play(self.pull_back(), Appear(feed.memory))
        self.play(Draw(feed.outline), feed.want("wanted", self.data.demand), seconds=2, fills=True)

    def ddr(self) -> None:
        self._supply(self.data.supplies[0], self.data.demand)

    def turns(self) -> None:
        self._follow(self.lane_on_ddr, self.data.ddr_share)

    def gddr(self) -> None:
        self._supply(self.data.supplies[1], self.data.demand)

    def hbm(self) -> None:
        self._supply(self.data.supplies[2], self.data.demand)

    def compare(self) -> None:
        self.switch_to(self.race)
        self.play(Appear(self.race), seconds=0.6)
        self.play(self.race.run(), seconds=4, fills=True)
        self.play(self.hero.show(self.word("gain"), self.word("faster"), self.theme.off_chip))

    def one_add(self) -> None:
        pair = self.pair
        self.switch_to(pair)
        self.play(Appear(pair.frames, pair.names, pair.stored[:2], pair.signs[:2]), self.note("byte_cells"))
        moved = self.hero.follow(lambda: pair.moved, self.word("for_one_add"), self.theme.link)
        self.play(pair.add(), moved, seconds=5, fills=True)

    def vector_add(self) -> None:
        feed, data = self.feed, self.data
        self.switch_to(feed)
        rate = self.hero.count(
            data.demand, data.add_demand, self.word("to_feed"), self.theme.waste, working=self.word("add_sum")
        )
        self.play(feed.want("add_wanted", data.add_demand), self.note("rescaled"), seconds=0.7)
        self.play(feed.supply(data.add_supply, outgrown=True), rate, seconds=3.5, fills=True)
        self.play(feed.run(), seconds=2.5, fills=True)

    def starved(self) -> None:
        self._follow(self.lane_adding, self.data.add_share)

    def of_peak(self) -> None:
        lane = self.lane_adding
        self.play(self.look_at(lane.one_worked), seconds=2)
        self.play(Appear(lane.halves))
        self.linger(1, fills=True)
        share = self.data.add_share_of_peak
        self.play(
            self.hero.show(
                share, self.word("of_peak"), self.theme.waste, working=self.word("halved"), unit="%", digits=2
            )
        )
        self.linger(1, fills=True)

    def waiting(self) -> None:
        feed = self.feed
        self.switch_to(feed)
        self.play(self.look_at(feed.some_sms), self.note("fed_note"), seconds=2.5)
        idle = self.hero.show(
            self.data.add_waiting, self.word("waiting"), self.theme.waste, unit="%", digits=2
        )
        self.play(feed.run(watched=True), idle, seconds=4, fills=True)

    def _supply(self, supply: Supply, demand: Figure) -> None:
        self.switch_to(self.feed)
        working = self.word(
            "short" if supply.share < 1 else "enough", supply=supply.system.bandwidth, demand=demand
        )
        share = self.hero.show(
            supply.share, self.word("busy"), self.theme.lanes, working=working, unit="%", digits=2
        )
        self.play(self.feed.supply(supply), seconds=1.4)
        self.play(self.feed.run(), share, seconds=3, fills=True)

    def _follow(self, lane: Cycles, share: Figure) -> None:
        self.switch_to(lane)
        self.play(Appear(lane), self.note("schematic"), seconds=0.6)
        wait = self.hero.show(1 / share, self.word("one_cycle_in"), self.theme.waste, digits=2)
        self.play(lane.pass_by(), wait, seconds=4, fills=True)
