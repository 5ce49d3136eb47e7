"""A trickle of single loads, and the wide, full pipe that the bandwidth needs."""

from gpuscenes.kinds.memory.pipe.asking import Asking
from gpuscenes.kinds.memory.pipe.data import PipeData
from gpuscenes.kinds.memory.pipe.supply import Supply
from gpuscenes.kit import APART, Appear, Draw, Schedule, Stage, Vanish, view

_LONE_TRIPS, _THREADS, _SEVERAL = 3, 3, 4


class Drawing(Stage[PipeData]):
    @view
    def supply(self) -> Supply:
        return Supply(self)

    @view
    def few(self) -> Asking:
        return self.supply.asking(self, _THREADS, _SEVERAL)

    def length(self) -> None:
        supply, wait = self.supply, self.data.latency
        arriving = self.carry_on(lanes=supply.lanes, road=supply.pipe, memory=supply.memory)
        self.play(arriving, self.note("schematic"), seconds=1.5)
        self.play(Appear(supply.names, lone := self._lone()), seconds=0.5)
        clock = self.hero.count(
            0, wait, self.word("latency"), self.theme.link, working=self.word("latency_sum")
        )
        self.play(Schedule((0, 0.85, lone.first_trip())), clock, seconds=3, fills=True)
        self.play(Draw(supply.length))

    def one_at_a_time(self) -> None:
        lone, tape = self._lone(), self.passing(self.supply.tape(_LONE_TRIPS))
        rate = self.hero.show(
            self.data.trickle, self.word("one_at_a_time"), self.theme.waste, working=self.word("trickle_sum")
        )
        self.play(Appear(lone, tape.frame), seconds=0.4)
        self.play(
            lone.run(_LONE_TRIPS - 0.1),
            tape.run_to(_LONE_TRIPS - 0.1),
            Schedule((0.6, 0.7, rate)),
            seconds=9,
            fills=True,
        )

    def puzzle(self) -> None:
        supply, lone, blue = self.supply, self._lone(), self.theme.off_chip
        self.play(Appear(lone), Draw(self.passing(supply.promise)))
        gap = self.hero.show(self.data.loads, self.word("gap"), blue, working=self.word("gap_sum"), digits=2)
        self.play(lone.run(2.75), Schedule((0.35, 0.5, gap)), seconds=7, fills=True)

    def width(self) -> None:
        supply = self.supply
        self.play(supply.widen(), self.note("dots"), seconds=1.4)
        self.play(supply.fill(), seconds=5, fills=True)
        rate = self.hero.show(self.gpu.memory.bandwidth, self.word("peak"), self.theme.link)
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
        self.play(
            self.hero.show(supply.numbers.count, self.word("in_a_dot"), self.theme.link),
            seconds=1.5,
            fills=True,
        )
        count = self.hero.count(
            supply.numbers.count,
            self.data.loads,
            self.word("loads"),
            self.theme.link,
            working=self.word("loads_sum"),
            digits=2,
        )
        self.play(self.pull_back(), count, Schedule((0.4, 0.7, Vanish(supply.numbers))), seconds=2.2)
        self.play(supply.run(), seconds=2.5, fills=True)

    def every_thread(self) -> None:
        supply, data, few = self.supply, self.data, self.supply.asking(self, _THREADS)
        self.play(Vanish(supply.pipe.packets), Appear(few), seconds=0.6)
        self.play(few.run(0.8), seconds=2.5, fills=True)
        self.play(Vanish(few), supply.empty(), Appear(supply.pipe.packets), seconds=0.6)
        count = self.hero.count(0, data.threads, self.word("threads"), self.theme.lanes)
        self.play(
            supply.run_with_holes(min(1, float(data.threads / data.loads))), count, seconds=4, fills=True
        )
        self.play(
            supply.run_with_holes(),
            self.focus(supply.pipe, supply.holes, supply.length, supply.corner.moved(0, -APART), fill=1),
            seconds=1.5,
        )
        spare = (
            [self.term("unasked", supply.corner, self.theme.waste, "above", stays=False)]
            if data.threads < data.loads
            else []
        )
        self.play(
            supply.run_with_holes(), *(Schedule((0, 0.3, name)) for name in spare), seconds=2.5, fills=True
        )

    def several_each(self) -> None:
        supply, few = self.supply, self.few
        self.play(Vanish(supply.pipe.packets, supply.holes), Appear(few), self.note("schematic"), seconds=0.6)
        self.play(few.run(0.7), seconds=2, fills=True)
        self.play(self.look_at(supply.lengthened, fill=1), supply.lengthen(few), few.run(0.5), seconds=2)
        each = self.hero.follow(lambda: few.each, self.word("several"), self.theme.lanes)
        self.play(few.run(1.15, _SEVERAL), each, seconds=5, fills=True)

    def _lone(self) -> Asking:
        return self.passing(self.supply.asking(self, 1))
