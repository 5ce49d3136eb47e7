"""The vehicles become chips, which are timed on one task and then on ever more."""

from gpumodel.printing import number_text
from gpuscenes.kinds.basics.cores_vs_lanes.chips import BusStop, Chips, OneTask, Trips
from gpuscenes.kinds.basics.cores_vs_lanes.contest import Contest, Curves
from gpuscenes.kinds.basics.cores_vs_lanes.data import CoresVsLanesData
from gpuscenes.kinds.basics.fleet import Fleet
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Become,
    Draw,
    Motion,
    Process,
    Schedule,
    Stage,
    Vanish,
    below,
    row,
    view,
)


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
    def trips(self) -> Trips:
        return Trips(self)

    @view
    def contest(self) -> Contest:
        return Contest(self)

    @view
    def near(self) -> Curves:
        return Curves(self, self.data.sweep)

    @view
    def far(self) -> Curves:
        return Curves(self, self.data.long_sweep)

    @view
    def stop(self) -> BusStop:
        return BusStop(self)

    def vehicles(self) -> None:
        fleet = self.fleet
        keys = self.text.figure("key", self.theme.link), self.text.figure("seat_key", self.theme.lanes)
        key = below(row(*keys, gap=APART), fleet.stands[1], NEAR)
        self.play(self.carry_on(car=fleet.car, bus=fleet.bus, road=fleet.road))
        self.play(
            self.focus(fleet.bus, key, keep=fleet.road, fill=0.9),
            Appear(self.passing(key), offset=(0, 20)),
            seconds=2,
            fills=True,
        )

    def cores(self) -> None:
        fleet, chips = self.fleet, self.chips
        becoming = map(Become, (fleet.car, fleet.bus), chips.pair)
        self.play(*becoming, self.pull_back(), Vanish(fleet.road), self.note("schematic"), seconds=1.4)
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
        self.cut_to(one.units[0], fill=0.9)
        self.play(Appear(one.units[0]), self.note("ideal"), seconds=0.6)
        self.play(one.board(0), seconds=2, fills=True)
        self.play(
            self.look_at(one.units[0], one.rows[0], CONTENT.rows(2)[0], fill=1, most=0.999),
            Appear(one.rows[0]),
            seconds=1.2,
        )
        self.play(one.time(0), seconds=0.8)

    def gpu_task(self) -> None:
        ratio = f"{number_text(float(self.data.gpu_single / self.data.cpu_single), 2)}×"
        one = self.one
        self.play(self.pull_back(), Appear(one.units[1], one.rows[1], one.start), seconds=0.8)
        self.play(Schedule((0, 1, one.time(1)), (0.78, 0.84, Appear(one.seated[1]))), seconds=4, fills=True)
        self.play(self.hero.show(ratio, self.word("as_long"), self.theme.waste), seconds=1)

    def more_tasks(self) -> None:
        trips, contest, near, tasks = self.trips, self.contest, self.near, int(self.gpu.fp32_lanes)
        self.switch_to(trips)
        count = self.hero.follow(lambda: trips.tasks, self.word("tasks"))
        self.play(Appear(trips), self.note("arithmetic_only"), count, seconds=0.6)
        self.play(trips.board(), seconds=5, fills=True)
        contest.show(tasks)
        self.play(Vanish(trips.names, trips.counts, trips.loads), seconds=0.3)
        self.play(*map(Become, trips.pair, contest.chips))
        self.play(Appear(contest, near), seconds=0.5)
        self.play(Process(lambda progress: near.show(1 + (tasks - 1) * progress)), seconds=2.5, fills=True)

    def crossover(self) -> None:
        near, tasks = self.near, self.data.crossover
        self.play(
            Schedule((0, 0.1, self._count())),
            self.contest.grow(near, tasks),
            self.spotlight(near, self.contest.names, self.contest.clocks, self.contest.trips),
            seconds=3.5,
            fills=True,
        )
        told = self.hero.show(tasks, self.word("to_win"), self.theme.lanes, digits=2)
        self.play(Draw(self.passing(near.crossing())), told)
        self.play(near.run_on(tasks), seconds=1.5, fills=True)

    def full(self) -> None:
        contest, near, far, data = self.contest, self.near, self.far, self.data
        self.play(contest.grow(near, int(data.sweep.tasks[-1])), self._count(), self.pull_back(), seconds=0.8)
        ticks = near.plot.x_ticks, near.plot.y_ticks, near.plot.y_title
        away = near.pull_away(data.long_sweep, far.plot, contest.show)
        self.play(Schedule((0, 0.1, Vanish(ticks)), (0, 1, away)), seconds=4, fills=True)
        lead = f"{number_text(float(data.lead), 2)}×"
        self.play(
            Appear(far.plot.x_ticks, far.plot.y_ticks, far.plot.y_title),
            Vanish(near.key),
            self.hero.show(lead, self.word("lead"), self.theme.lanes, working=self.word("lead_sum")),
            seconds=1.5,
            fills=True,
        )

    def board_together(self) -> None:
        chip, stop = self.contest.chips[1], self.stop
        self.play(Vanish(self.picture(but=chip)), self.pull_back(), self.note(None), seconds=0.4)
        self.play(Become(chip, stop.bus), Appear(stop.road, stop.crowd), seconds=1.2)
        self.play(stop.board(), self.look_at(stop.bus, fill=0.85), seconds=2.5, fills=True)

    def _enter(self, index: int) -> None:
        unit = self.chips.units[index]
        self.play(self.focus(unit, fill=0.92, most=100), Appear(unit), seconds=1.8)

    def _count(self) -> Motion:
        return self.hero.follow(lambda: self.contest.tasks, self.word("tasks"))
