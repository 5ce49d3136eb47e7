"""Warps cover each other's waits, loads overlap, and both fill the pipe."""

from gpuscenes.kinds.memory.latency_hiding.data import LatencyHidingData
from gpuscenes.kinds.memory.latency_hiding.data import Schedule as Trace
from gpuscenes.kinds.memory.latency_hiding.loop import Loop
from gpuscenes.kinds.memory.latency_hiding.orders import Orders
from gpuscenes.kinds.memory.latency_hiding.stream import Stream
from gpuscenes.kit import Appear, Draw, Grow, InTurn, Motion, Schedule, Stage, Stagger, Vanish, view

_NEARLY_HOME = 0.85
"""The share of a round at which a lone warp is left, still waiting."""


class Drawing(Stage[LatencyHidingData]):
    @view
    def loop(self) -> Loop:
        return Loop(self)

    @view
    def orders(self) -> Orders:
        return Orders(self)

    @view
    def stream(self) -> Stream:
        return Stream(self)

    def one_warp(self) -> None:
        loop = self.loop
        self.cut_to(loop.scheduler, loop.names[0], loop.key)
        self.play(Appear(loop), self.note("simulated"))
        self.play(loop.run(0, loop.turn), Appear(self.passing(loop.burst())), seconds=2, fills=True)
        self.play(self.pull_back(), Vanish(self.picture(but=loop)))
        self.play(
            loop.run(loop.turn, _NEARLY_HOME),
            Schedule((0.3, 0.5, Appear(self.passing(loop.caption("wait"))))),
            seconds=4,
            fills=True,
        )

    def gaps(self) -> None:
        loop = self.loop
        self.play(loop.run(_NEARLY_HOME, 1.5), self._busy(self.data.alone), seconds=3, fills=True)
        self.play(
            loop.run(1.5, 1 + _NEARLY_HOME),
            self.look_at(loop.road, loop.names[1:], fill=1),
            seconds=2,
            fills=True,
        )

    def few_warps(self) -> None:
        self._add_warps(self.data.few)

    def gap_closed(self) -> None:
        count = self.hero.show(
            self.data.warps_to_cover, self.word("to_cover"), self.theme.lanes, working=self.word("cover_sum")
        )
        self.play(self.pull_back(), self.loop.load(self.data.covering))
        self.play(self.loop.run(0, 1), Schedule((0, 0.15, count)), seconds=4, fills=True)

    def many_warps(self) -> None:
        self._add_warps(self.data.many)

    def same_wait(self) -> None:
        loop = self.loop
        marks, running = loop.follow_one()
        self.play(
            Appear(self.passing(marks)),
            self.hero.follow(lambda: loop.waited, self.word("waited")),
            seconds=0.5,
        )
        self.play(
            running,
            Schedule((0.7, 0.85, Appear(self.passing(loop.caption("hiding"))))),
            seconds=5,
            fills=True,
        )

    def one_by_one(self) -> None:
        orders = self.orders
        self.switch_to(orders)
        self.play(Appear(orders.machine, orders.names[0], orders.loads), self.note("pipe_note"))
        waits = self.hero.follow(lambda: orders.waits_paid, self.word("waits"), self.theme.waste)
        self.play(orders.one_by_one(), waits, seconds=7, fills=True)

    def ask_early(self) -> None:
        orders = self.orders
        self.linger(1, fills=True)
        self.play(orders.slide_together(), seconds=2, fills=True)
        self.play(orders.all_at_once(), seconds=2.5, fills=True)
        self.play(self.hero.show(self.word("gain"), self.word("sooner"), self.theme.link))
        self.linger(1, fills=True)

    def in_flight(self) -> None:
        stream = self.stream
        self.switch_to(stream)
        self.cut_to(stream.machine)
        self.play(Appear(stream.machine), self.note("pipe_note"))
        self.play(stream.run(1), seconds=2.5, fills=True)
        each = self.hero.show(
            self.data.warp_load, self.word("per_warp"), self.theme.link, working=self.word("warp_sum")
        )
        self.play(stream.run(max(1, self.data.knee // 4)), each, seconds=3, fills=True)

    def prediction(self) -> None:
        stream, data = self.stream, self.data
        self.play(
            self.pull_back(),
            Appear(stream.chart, stream.peak, stream.predicted),
            self.note("chart_note"),
            stream.run(),
            seconds=1.5,
        )
        self.play(stream.run(data.knee, curve=stream.predicted), seconds=3.5, fills=True)
        needed = self.hero.show(
            data.warps_needed, self.word("needed"), self.theme.link, working=self.word("needed_sum")
        )
        self.play(stream.run(), needed, InTurn(Draw(stream.knee), stream.level_off()), seconds=3, fills=True)

    def measured(self) -> None:
        stream = self.stream
        landing = Stagger(map(Grow, stream.dots), 0.25)
        self.play(landing, stream.run(measured=True), self.note("measured_note"), seconds=2, fills=True)
        self.play(
            stream.run(self.data.measured_knee, measured=True),
            Draw(self.passing(stream.real_knee)),
            seconds=3,
            fills=True,
        )
        best = self.hero.show(self.data.best_share, self.word("of_peak"), unit="%", digits=2)
        self.play(best, stream.ring_the_best(), seconds=2.5, fills=True)

    def more_loads(self) -> None:
        stream, green = self.stream, self.theme.lanes
        self.play(stream.run(stream.halved), seconds=2, fills=True)
        self.play(stream.run(loads=2), Draw(self.passing(stream.steeper)), seconds=2.5, fills=True)
        name = self.term("doubled", stream.steeper_top, green, "above", stays=False)
        self.play(
            stream.run(loads=2),
            name,
            self.hero.show(self.data.warps_needed_doubled, self.word("needed"), green),
            seconds=2.5,
            fills=True,
        )

    def enough(self) -> None:
        stream = self.stream
        self.play(stream.fill_every_slot(), Appear(stream.flat_part), seconds=3, fills=True)
        leaving = Vanish(self.picture(but=stream.machine))
        self.play(self.look_at(stream.machine), leaving, self.note("pipe_note"), stream.run(), seconds=1.5)
        self.play(
            stream.spoil(),
            Schedule((0.1, 0.3, self.term("unwanted", stream.pipe, self.theme.waste, "below"))),
            seconds=3,
            fills=True,
        )

    def _busy(self, trace: Trace) -> Motion:
        color = self.theme.lanes if trace.utilisation > 0.5 else self.theme.waste
        return self.hero.show(
            trace.utilisation, self.word("busy"), color, unit="%", digits=2, at=self.loop.infield
        )

    def _add_warps(self, trace: Trace) -> None:
        self.play(self.pull_back(), self.loop.load(trace))
        self.play(self.loop.run(0, 1), Schedule((0.75, 0.9, self._busy(trace))), seconds=5, fills=True)
