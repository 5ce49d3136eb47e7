"""The vehicles become chips, which are timed on one task and then on ever more."""

from gpumodel.printing import number_text
from gpuscenes.kinds.basics.cores_vs_lanes.chips import Chips, OneTask
from gpuscenes.kinds.basics.cores_vs_lanes.contest import Contest, Curves
from gpuscenes.kinds.basics.cores_vs_lanes.data import CoresVsLanesData
from gpuscenes.kinds.basics.fleet import Fleet
from gpuscenes.kit import NEAR, Appear, Become, Draw, Motion, Stage, Swap, Vanish, below, view


class Drawing(Stage[CoresVsLanesData]):
    @view
    def fleet(self) -> Fleet:
        return Fleet(self, self.data.parameters.car_seats, self.data.parameters.bus_seats, bus_full=True)

    @view
    def chips(self) -> Chips:
        return Chips(self)

    @view
    def one(self) -> OneTask:
        return OneTask(self)

    @view
    def contest(self) -> Contest:
        return Contest(self)

    @view
    def near(self) -> Curves:
        return Curves(self, self.data.sweep)

    @view
    def far(self) -> Curves:
        return Curves(self, self.data.long_sweep)

    def vehicles(self) -> None:
        fleet = self.fleet
        key = below(self.text.figure("key", self.theme.link), fleet.road, 3 * NEAR)
        self.play(self.carry_on(car=fleet.car, bus=fleet.bus, road=fleet.road))
        self.play(Appear(self.passing(key), offset=(0, 20)), seconds=1.5, fills=True)

    def cores(self) -> None:
        fleet, chips = self.fleet, self.chips
        becoming = map(Become, (fleet.car, fleet.bus), chips.pair)
        self.play(*becoming, Vanish(fleet.road), self.note("schematic"), seconds=1.2)
        self.play(Appear(chips.names, chips.sums), seconds=1, fills=True)
        self._enter(0)
        self.play(
            self.hero.show(self.model.cpu.lanes_per_core, self.word("in_a_core"), self.theme.lanes),
            seconds=1.5,
            fills=True,
        )

    def lanes(self) -> None:
        self.play(self.pull_back(), seconds=1.4)
        self._enter(1)
        self.play(
            self.hero.show(self.gpu.sm.fp32_lanes, self.word("in_a_group"), self.theme.lanes),
            seconds=1.5,
            fills=True,
        )

    def cpu_task(self) -> None:
        one = self.one
        self.switch_to(one)
        self.play(Appear(one.units, one.start), self.note("ideal"), seconds=0.6)
        self.play(Appear(one.rows), seconds=1.5, fills=True)
        self.play(one.time(0), seconds=0.6)

    def gpu_task(self) -> None:
        ratio = f"{number_text(float(self.data.gpu_single / self.data.cpu_single), 2)}×"
        self.play(self.one.time(1), seconds=4, fills=True)
        self.play(self.hero.show(ratio, self.word("as_long"), self.theme.waste), seconds=1)

    def more_tasks(self) -> None:
        self.switch_to(self.contest)
        self.play(Appear(self.contest, self.near), self.note("arithmetic_only"), self._count(), seconds=0.7)
        self.play(self.contest.grow(self.near, int(self.gpu.fp32_lanes)), seconds=4, fills=True)

    def crossover(self) -> None:
        self.hero.keep()
        self.play(self.contest.grow(self.near, self.data.crossover), seconds=3.5, fills=True)
        self.play(Draw(self.passing(self.near.crossing())), seconds=0.8)

    def full(self) -> None:
        contest, near, far, data = self.contest, self.near, self.far, self.data
        self.hero.keep()
        self.play(contest.grow(near, int(data.sweep.tasks[-1])), seconds=1.5)
        far.show(contest.tasks)
        self.play(Swap([near.plot, near.names], [far.plot, far.names]), Become(near.lines, far.lines))
        self.play(contest.grow(far, int(data.long_sweep.tasks[-1])), seconds=2.5, fills=True)
        lead = f"{number_text(float(data.lead), 2)}×"
        self.play(
            self.hero.show(lead, self.word("lead"), self.theme.lanes, working=self.word("lead_sum")),
            seconds=1.5,
            fills=True,
        )

    def board_together(self) -> None:
        chips = self.chips
        self.play(Vanish(self.picture()), self.note("schematic"), seconds=0.4)
        self.cut_to(chips.pair[1], fill=0.97)
        self.play(Appear(chips.pair[1]), seconds=0.5)
        self.play(chips.board(), seconds=2.5, fills=True)

    def _enter(self, index: int) -> None:
        unit = self.chips.units[index]
        self.play(self.focus(unit, fill=0.92, most=100), Appear(unit), seconds=1.8)

    def _count(self) -> Motion:
        return self.hero.follow(lambda: self.contest.tasks, self.word("tasks"))
