"""Two kernels on one machine, and what doubling each half of it does for them."""

from gpuscenes.kinds.performance.two_limits.data import Trials, TwoLimitsData
from gpuscenes.kinds.performance.two_limits.lane import Lane
from gpuscenes.kinds.performance.two_limits.machine import Machine
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Draw,
    Grow,
    InTurn,
    Label,
    Stage,
    Together,
    Vanish,
    around,
    view,
)
from gpuscenes.widgets.bars import Amount, Bars

_MACHINE, _RACE = CONTENT.rows((2.4, 1), NEAR * 1.5)


class Drawing(Stage[TwoLimitsData]):
    @view
    def feed(self) -> Machine:
        return Machine(self, _MACHINE)

    @view
    def pair(self) -> list[Machine]:
        return [Machine(self, half) for half in CONTENT.rows(2, NEAR)]

    @view
    def add_code(self) -> Label:
        return self.feed.code("add")

    @view
    def adding(self) -> Lane:
        return Lane(self, "add")

    @view
    def looping(self) -> Lane:
        return Lane(self, "heavy")

    @view
    def race(self) -> dict[str, Bars]:
        return {}

    def machine(self) -> None:
        feed, (moving, working) = self.feed, self.passing(self.feed.needs())
        self.switch_to(feed)
        self.cut_to(feed, working)
        self.play(self.carry_on(lanes=feed.lanes, memory=feed.memory), self.note("schematic"))
        self.play(Grow(feed.pipe, origin=around(feed.pipe).at(1, 0.5)), seconds=1.2, fills=True)
        self.play(feed.flow(), Appear(moving), seconds=2, fills=True)
        self.play(feed.flow(), feed.spin_up(), Appear(working), seconds=2, fills=True)

    def one_add(self) -> None:
        self._close_in(self.adding)
        self.play(self.adding.add(), seconds=5, fills=True)

    def one_loop(self) -> None:
        self._close_in(self.looping)
        self.play(self.looping.repeat(), seconds=6, fills=True)

    def _close_in(self, lane: Lane) -> None:
        feed = self.feed
        self.play(self.pull_back(), feed.refit("as_built"), Vanish(self.add_code), seconds=0.6)
        self.play(feed.open(lane), self.note("illustrative"), seconds=1.3)

    def starve(self) -> None:
        feed, trial = self.feed, self.data.add.as_built
        self.passing(self.adding.tallies)
        self.play(
            InTurn(feed.load(trial), feed.close(), shares=(0, 1)),
            self.pull_back(),
            self.note("schematic"),
            seconds=1.4,
        )
        self.play(feed.flow(), Appear(self.add_code), self.look_at(feed, self.adding.tallies, most=1))
        share = self.hero.show(
            trial.lanes_busy, self.word("lanes_busy"), self.theme.lanes, unit="%", digits=2
        )
        self.play(feed.flow(), share, seconds=3, fills=True)

    def choice(self) -> None:
        lanes, pipe = self.passing(self.feed.offers())
        self.play(self.look_at(self.feed, lanes, most=1), self.feed.flow())
        self.play(Draw(lanes), self.feed.flow(), seconds=1.5, fills=True)
        self.play(Draw(pipe), self.feed.flow(), seconds=1.5, fills=True)

    def add_more_lanes(self) -> None:
        self._try(self.data.add, "more_lanes")

    def add_wider_pipe(self) -> None:
        self._try(self.data.add, "wider_pipe", verdict=True)

    def heavy(self) -> None:
        feed = self.feed
        ready = Together(feed.refit("as_built"), Vanish(self.add_code), feed.load(self.data.heavy.as_built))
        self.play(
            InTurn(ready, feed.close(), shares=(1, 9)), self.pull_back(), self.note("schematic"), seconds=1.8
        )
        self.play(feed.flow(), Appear(feed.code("heavy")), self.look_at(feed, self.looping.tallies, most=1))
        self.play(feed.flow(), seconds=1.5, fills=True)

    def backed_up(self) -> None:
        self.passing(self.looping.tallies)
        share = self.data.heavy.as_built.pipe_busy
        hero = self.hero.show(share, self.word("pipe_busy"), self.theme.link, unit="%", digits=2)
        self.play(self.feed.flow(), hero, seconds=4, fills=True)

    def heavy_wider_pipe(self) -> None:
        self._try(self.data.heavy, "wider_pipe")

    def heavy_more_lanes(self) -> None:
        self._try(self.data.heavy, "more_lanes", verdict=True)

    def compare(self) -> None:
        jobs = list(zip(self.pair, ("add", "heavy"), (self.data.add, self.data.heavy), strict=True))
        self.switch_to(self.pair)
        self.play(
            *(Appear(feed.unnamed, feed.code(key)) for feed, key, _ in jobs),
            *(f.load(t.as_built) for f, _, t in jobs),
        )
        for feed, _, trials in jobs:
            cure = "wider_pipe" if trials.memory_bound else "more_lanes"
            self.play(feed.refit(cure), feed.load(getattr(trials, cure)))
            self.play(Appear(feed.name_cure(cure), feed.times(trials, cure)), seconds=0.5)
        self.play(*(feed.flow() for feed in self.pair), seconds=3, fills=True)

    def _try(self, trials: Trials, key: str, *, verdict: bool = False) -> None:
        """The doubled machine races the real one, on one clock."""
        feed, trial, theme = self.feed, getattr(trials, key), self.theme
        helps = trial.time < trials.as_built.time * 0.99
        times = (
            Amount(self.word("as_built"), trials.as_built.time, theme.secondary),
            Amount(self.word(key), trial.time, theme.lanes if helps else theme.waste),
        )
        self.race[key] = bars = self.passing(Bars(_RACE, times, theme))
        self.play(self.pull_back(), feed.refit(key), feed.load(trial), seconds=1.4)
        self.play(feed.flow(), bars.race(), seconds=3 if verdict else 4, fills=True)
        if verdict:
            limit, color = (
                ("memory_bound", theme.link) if trials.memory_bound else ("compute_bound", theme.lanes)
            )
            self.play(feed.flow(), self.hero.show(self.word(limit), color=color), seconds=1.5, fills=True)
