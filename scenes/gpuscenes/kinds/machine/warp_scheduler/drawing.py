"""From the die to one scheduler, whose warps fill each other's waits."""

import numpy as np

from gpuscenes.kinds.machine.journey.chip import CLOSE, Journey
from gpuscenes.kinds.machine.journey.moves import Scatter, centers
from gpuscenes.kinds.machine.warp_scheduler.data import WarpSchedulerData
from gpuscenes.kinds.machine.warp_scheduler.issue import Bundle, Issue, RealWait
from gpuscenes.kit import (
    Appear,
    Become,
    Draw,
    Grow,
    Motion,
    Recolor,
    Replay,
    Schedule,
    Stage,
    Stagger,
    Vanish,
    view,
)
from gpuscenes.parts.paint import rgba


class Drawing(Stage[WarpSchedulerData]):
    @view
    def journey(self) -> Journey:
        return Journey(self)

    @view
    def bundle(self) -> Bundle:
        return Bundle(self)

    @view
    def issuing(self) -> Issue:
        return Issue(self)

    @view
    def real(self) -> RealWait:
        return RealWait(self)

    def schedulers(self) -> None:
        journey = self.journey
        self.switch_to(journey)
        dark = Schedule((0, 0, Recolor(journey.chip.sms, self.theme.panel)), (0, 0, journey.starve()))
        arriving = self.carry_on(chip=journey.chip, every_lane=journey.every_lane)
        self.play(dark, arriving, self.note("schematic"), seconds=0.5)
        self.play(self.look_at(journey.sm), journey.open_sm(), seconds=2.4)
        lit = journey.sm.schedulers, journey.sm.lane_units
        self.play(self.spotlight(lit), Appear(journey.name("scheduler", "lanes"), journey.buses), seconds=0.6)
        self.play(journey.issue(2, everywhere=True), seconds=2, fills=True)

    def warp(self) -> None:
        bundle, green = self.bundle, self.theme.lanes
        self.play(self.focus(self.journey.unit("scheduler"), most=CLOSE), seconds=1.2)
        self.switch_to(bundle)
        count = self.hero.show(self.gpu.warp_size, self.word("threads"), green)
        self.play(Stagger(map(Grow, bundle.warp.cells)), count, seconds=1.5, fills=True)
        self.play(Appear(bundle.order), Draw(bundle.wires), seconds=1.2, fills=True)
        self.play(bundle.warp.turn("working"), Appear(bundle.name))

    def issue(self) -> None:
        issuing = self.issuing
        self.switch_to(issuing, keep=self.bundle.warp)
        self.play(
            Become(self.bundle.warp, issuing.timeline.tracks[1]),
            Schedule((0.5, 1, Appear(issuing.frame))),
            self.look_at(issuing.up_to(self.data.parameters.burst + 4), most=2.6),
            self.note("illustrative"),
            seconds=1.4,
        )
        *names, _ = issuing.instructions
        for cycle, name in enumerate(names, 1):
            self.play(issuing.timeline.run_to(cycle), seconds=0.6, fills=True)
            self.play(Appear(name), seconds=0.4, fills=True)

    def stall(self) -> None:
        issuing = self.issuing
        route, travelling = issuing.trip()
        self.play(self.look_at(issuing.first_burst, self.passing(route), fill=0.97, most=2.6))
        self.play(issuing.timeline.run_to(self.data.period), travelling, seconds=5, fills=True)
        self.play(issuing.timeline.run_to(self.data.period + 1), seconds=0.4)
        self.play(Appear(issuing.instructions[-1]), seconds=0.4)

    def alone(self) -> None:
        self.play(self.pull_back(), Vanish(self.issuing.instructions))
        self.play(self.issuing.timeline.run_to(), seconds=2, fills=True)
        self.play(self._busy(), seconds=0.6)
        self.linger(1, fills=True)

    def second(self) -> None:
        self.play(self.issuing.take_on(self.data.pair), seconds=0.8)
        self.play(self.issuing.timeline.run_to(), seconds=4, fills=True)
        self.play(self._busy(), seconds=0.5)

    def registers(self) -> None:
        strips, growing = self.issuing.registers()
        self.passing(strips)
        self.play(self.look_at(self.issuing.first_burst, strips[-1], most=2))
        self.play(growing, seconds=3, fills=True)

    def crowd(self) -> None:
        for trace in self.data.growing:
            self.play(self.issuing.take_on(trace), self.pull_back(), seconds=0.6)
            self.play(self.issuing.timeline.run_to(), seconds=1.5, fills=True)
        self.play(self._busy(), seconds=0.5)

    def real_wait(self) -> None:
        self.switch_to(self.real)
        self.play(Appear(self.real), self.note("to_scale"), seconds=0.6)
        self.linger(0.6, fills=True)
        self.play(self.real.stretch(), seconds=4, fills=True)
        working = self.word("real_sum") if self.data.real_share < 1 else ""
        self.play(
            self.hero.show(
                self.data.real_share, self.word("busy"), self.theme.waste, working=working, unit="%", digits=1
            )
        )
        self.linger(1, fills=True)

    def more_work(self) -> None:
        real = self.real
        count = self.hero.follow(lambda: round(real.burst), self.word("work"), self.theme.control)
        self.play(count, seconds=1, fills=True)
        self.play(real.lengthen(), seconds=4, fills=True)

    def resident(self) -> None:
        journey, words, working = self.journey, self.word("held"), self.word("held_sum")
        self.switch_to(journey)
        closer = self.focus(journey.unit("scheduler"), most=CLOSE)
        self.play(closer, self._take_turns(4), self.note("schematic"), seconds=2, fills=True)
        count = self.hero.show(self.gpu.sm.max_warps, words, self.theme.control, working=working)
        self.play(self.look_at(journey.sm), Appear(journey.name()), count, seconds=1.5)
        self.play(self._take_turns(4), journey.issue(4, everywhere=True), seconds=3, fills=True)

    def one_cycle(self) -> None:
        journey = self.journey
        count = self.hero.show(self.gpu.sm.schedulers, self.word("issuing"), self.theme.lanes)
        self.play(self.spotlight(journey.sm.schedulers, journey.sm.lane_units, journey.buses), count)
        self.play(self._take_turns(3), journey.issue(3, everywhere=True), seconds=3, fills=True)

    def to_tensor(self) -> None:
        journey, parts = self.journey, self.journey.sm.partitions
        self.play(
            self.spotlight(journey.sm.schedulers, journey.sm.tensors, journey.name("tensor_core")),
            seconds=0.6,
        )
        ends = (
            centers([part.scheduler.frame for part in parts]),
            centers([part.tensor.frame for part in parts]),
        )
        self.play(Scatter(*ends, self.theme.control, 16 * journey.pixel))
        self.play(journey.multiply(*parts), seconds=2, fills=True)

    def _busy(self) -> Motion:
        return self.hero.show(self.issuing.busy, self.word("busy"), self.theme.lanes)

    def _take_turns(self, cycles: int) -> Motion:
        """In each scheduler, one warp issues and the rest are stalled."""
        issued, stalled = rgba(self.theme.control), rgba(self.theme.tint(self.theme.waste, 0.35))

        def show(cycle: int) -> None:
            for number, part in enumerate(self.journey.sm.partitions):
                slots = np.arange(part.warps.count)[:, None]
                part.warps.paint(np.where(slots == (5 * number + 3 * cycle) % len(slots), issued, stalled))

        return Replay(cycles, show)
