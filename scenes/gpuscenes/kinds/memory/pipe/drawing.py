"""A trickle of single loads, and the wide, full pipe that the bandwidth needs."""

from gpuscenes.kinds.memory.pipe.data import PipeData
from gpuscenes.kinds.memory.pipe.supply import Supply
from gpuscenes.kit import Appear, Draw, Schedule, Stage, Vanish, view


class Drawing(Stage[PipeData]):
    @view
    def supply(self) -> Supply:
        return Supply(self)

    def length(self) -> None:
        supply, wait = self.supply, self.data.latency
        arriving = self.carry_on(lanes=supply.lanes, road=supply.pipe, memory=supply.memory)
        self.play(arriving, self.note("schematic"), seconds=1.5)
        self.play(Appear(supply.names), seconds=0.5)
        clock = self.hero.count(
            0, wait, self.word("latency"), self.theme.link, working=self.word("latency_sum")
        )
        self.play(supply.cross(), clock, seconds=3, fills=True)
        self.play(Draw(supply.length))

    def one_at_a_time(self) -> None:
        rate = self.hero.show(
            self.data.trickle, self.word("one_at_a_time"), self.theme.waste, working=self.word("trickle_sum")
        )
        self.play(self.supply.serve_one(), seconds=3, fills=True)
        self.play(self.supply.serve_one(), seconds=3, fills=True)
        self.play(self.supply.serve_one(), rate, seconds=3, fills=True)

    def puzzle(self) -> None:
        supply, blue = self.supply, self.theme.off_chip
        self.play(Draw(self.passing(supply.promise)), supply.serve_one(), seconds=3, fills=True)
        gap = self.hero.show(self.data.loads, self.word("gap"), blue, working=self.word("gap_sum"), digits=2)
        self.play(supply.serve_one(), gap, seconds=3, fills=True)

    def width(self) -> None:
        supply = self.supply
        self.play(supply.widen(), self.note("dots"), seconds=1.4)
        self.play(supply.fill(), seconds=5, fills=True)
        rate = self.hero.show(self.gpu.memory.bandwidth, self.word("delivered"), self.theme.link)
        self.play(
            supply.run(),
            supply.cross(),
            Schedule((0, 0.3, Draw(supply.width))),
            rate,
            seconds=2.5,
            fills=True,
        )

    def volume(self) -> None:
        supply = self.supply
        self.play(Vanish(supply.load), self.focus(supply.pipe, supply.length, supply.width, fill=1))
        self.passing(supply.area)
        total = self.hero.count(
            0, self.data.in_flight, self.word("in_flight"), self.theme.link, working=self.word("volume_sum")
        )
        self.play(supply.sweep_area(), total, supply.run(), seconds=3, fills=True)
        law = self.term("law", supply.corner, None, "above", stays=False)
        self.play(supply.run(), Schedule((0.3, 0.6, law)), seconds=3, fills=True)

    def starved(self) -> None:
        supply, data = self.supply, self.data
        self.play(self.pull_back(), Vanish(supply.width))
        rate = self.hero.count(
            self.gpu.memory.bandwidth,
            data.partial_bandwidth,
            self.word("delivered"),
            self.theme.waste,
            working=self.word("partial_sum"),
        )
        self.play(supply.run(data.parameters.share), rate, seconds=3, fills=True)
        self.play(supply.run(), seconds=3, fills=True)

    def orders(self) -> None:
        supply = self.supply
        self.play(supply.run(1), seconds=1.5)
        self.play(
            self.look_at(supply.numbers, fill=0.7), Schedule((0.5, 1, Appear(supply.numbers))), seconds=2
        )
        self.linger(1.5, fills=True)
        count = self.hero.count(
            supply.numbers.count, self.data.loads, self.word("loads"), self.theme.link, digits=2
        )
        self.play(self.pull_back(), count, Schedule((0.4, 0.7, Vanish(supply.numbers))), seconds=2.2)
        self.play(supply.run(), seconds=2.5, fills=True)

    def every_thread(self) -> None:
        supply, data = self.supply, self.data
        self.play(supply.run_with_holes(0), seconds=1.5)
        count = self.hero.count(0, data.threads, self.word("threads"), self.theme.lanes)
        self.play(
            supply.run_with_holes(min(1, float(data.threads / data.loads))), count, seconds=4, fills=True
        )
        self.play(supply.run_with_holes(), self.look_at(supply.pipe, fill=1), seconds=3, fills=True)

    def several_each(self) -> None:
        supply = self.supply
        self.play(supply.run_with_holes(), self.pull_back(), seconds=3, fills=True)
        name = self.term("several", supply.corner, self.theme.lanes, "above")
        self.play(supply.run_with_holes(1), Schedule((0, 0.3, name)), seconds=3, fills=True)
