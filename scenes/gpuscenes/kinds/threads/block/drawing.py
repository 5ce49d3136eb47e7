"""One block sums its numbers: as planned, in a race, and behind a barrier."""

from manim import VGroup

from gpuscenes.kinds.threads.block.crowd import PAIR, Crowd
from gpuscenes.kinds.threads.block.data import BlockData, Run
from gpuscenes.kinds.threads.block.tally import Tally
from gpuscenes.kinds.threads.block.team import ARRIVED, FETCHED, PAST, READABLE, START, WRITTEN, Numbers, Team
from gpuscenes.kinds.threads.block.update import Update
from gpuscenes.kit import (
    NEAR,
    Appear,
    Do,
    Draw,
    Grow,
    InTurn,
    Morph,
    Motion,
    Pulse,
    Schedule,
    Stage,
    Stagger,
    Swap,
    Vanish,
    around,
    view,
)


class Drawing(Stage[BlockData]):
    @view
    def numbers(self) -> Numbers:
        return Numbers(self)

    @view
    def team(self) -> Team:
        return Team(self)

    @view
    def tally(self) -> Tally:
        return Tally(self, self.team)

    @view
    def right(self) -> VGroup:
        return self.tally.record(self.data.guarded)

    @view
    def wrong(self) -> VGroup:
        return self.tally.record(self.data.early)

    @view
    def crowd(self) -> Crowd:
        return Crowd(self, self.team)

    @view
    def update(self) -> Update:
        return Update(self)

    def task(self) -> None:
        numbers = self.numbers
        self.cut_to(numbers.corner)
        self.play(Appear(numbers.rows[0]), Stagger(map(Appear, numbers.digits)), seconds=2, fills=True)
        count = self.hero.show(len(self.data.values), self.word("to_add"), self.theme.off_chip)
        self.play(self.pull_back(), Stagger(map(Appear, numbers.rows[1:])), count, seconds=2.5)

    def private(self) -> None:
        team = self.team
        self.play(Vanish(self.numbers.digits), Morph(self.numbers.rows, team.list_a), seconds=1.2)
        self.play(Appear(team.list_name, team.names, team.warps, team.carried), self.look_at(team.upper))
        self.play(team.move_all(FETCHED), seconds=1.5, fills=True)
        self.play(
            self.look_at(team.near_border()),
            Vanish(team.list_a, team.list_name),
            Appear(self.passing(team.held())),
            seconds=1.3,
        )
        self.play(Draw(self.passing(team.walls())), seconds=1.5, fills=True)

    def block(self) -> None:
        team = self.team
        name, title = self.passing((team.tray_name(), team.block_name()))
        self.play(self.look_at(team.upper, name, title), Draw(self.passing(team.outline)), seconds=1.5)
        self.play(Appear(title))
        self.play(Appear(team.shared, name))
        self.play(team.reach(), seconds=2.5, fills=True)

    def write(self) -> None:
        team = self.team
        self.play(self.look_at(team.first_two), Appear(team.code[:2], team.list_a, team.list_name))
        self.play(team.move_all(WRITTEN), seconds=3, fills=True)

    def add_up(self) -> None:
        team, tally, run = self.team, self.tally, self.data.guarded
        digits = tally.digits(run, range(READABLE))
        self.play(self.pull_back(), Appear(team.code[3]), team.move_all(PAST))
        self.play(
            self.look_at(tally.near(range(3 * len(team.strips) // 8))),
            Appear(tally.walker, tally.trail, digits),
        )
        self.play(tally.scan(run, READABLE), seconds=3, fills=True)
        self.play(self.pull_back(), Vanish(digits), self._total("total"), seconds=1.2)
        self.play(tally.scan(run), seconds=3, fills=True)
        self._finish(self.right)

    def race(self) -> None:
        team = self.team
        self.play(self.tally.rewind(), team.move_all(START), self.note("order"), seconds=2)
        self.play(self.look_at(team.upper), Vanish(self.right))
        self.play(team.move([0], FETCHED), seconds=1.5, fills=True)
        self.play(Appear(self.passing(team.still_waiting())), seconds=0.6)
        self.play(team.move([0], WRITTEN), seconds=2, fills=True)

    def stale(self) -> None:
        team, tally, run, width = self.team, self.tally, self.data.early, int(self.gpu.warp_size)
        close = tally.digits(run, team.border), tally.remark(team.border[-1] + 2)
        self.play(self.look_at(team.upper, tally.walker), team.move([0], PAST), self.note("zeros"))
        self.play(Appear(tally.walker), seconds=0.3)
        self.play(tally.scan(run, team.border.start), seconds=1)
        self.play(
            self.look_at(tally.near(team.border)), Appear(close[0]), tally.scan(run, width), seconds=1.3
        )
        self.play(tally.scan(run, team.border.stop), Appear(close[1]), seconds=2.5, fills=True)
        self.play(
            self.pull_back(), Vanish(close), Appear(self.right), self._total("should_be", self.theme.waste)
        )
        self.play(tally.scan(run), seconds=2, fills=True)
        self._finish(self.wrong)

    def too_late(self) -> None:
        self.hero.keep()
        late = (self.team.move([warp], PAST) for warp in self.data.early.order[1:])
        self.play(Stagger(late, span=0.6), Schedule((0, 0.2, self.note("order"))), seconds=4, fills=True)
        self.play(Appear(self.passing(self.team.read_early())))

    def lucky(self) -> None:
        records = [self.right, self.wrong]
        for run in self.data.between:
            self._again(run)
            records.append(self.passing(self.tally.record(run)))
            self._finish(records[-1])
        self._again(self.data.late)
        self.play(Vanish(self.tally.walker), seconds=0.4)
        self.play(self.focus(self.team.shared, self.tally.trail, records, keep=self.team.carried, fill=0.95))
        self.play(Appear(self.passing(self.tally.verdict())))
        self.linger(1.5)

    def barrier(self) -> None:
        team = self.team
        self.play(self.tally.rewind(), team.move_all(START), Vanish(self.right, self.wrong), seconds=1.2)
        self.play(Appear(team.code[2], offset=(-NEAR, 0)), Stagger(map(Grow, team.gates)), seconds=1.5)
        self.play(self.look_at(team.first_two), Vanish(team.code[3]), self._arrivals())
        self.play(team.move(self.data.guarded.order[:1], ARRIVED), seconds=3.5, fills=True)
        self.play(Pulse(team.gates[0], self.theme.text), seconds=0.6)

    def hold(self) -> None:
        self.hero.keep()
        words = self.passing(self.team.held_up())
        self.play(self.look_at(self.team.upper, words))
        for warp in self.data.guarded.order[1:-1]:
            self.play(self.team.move([warp], ARRIVED), seconds=1.7, fills=True)
        self.play(Appear(words), seconds=0.5)

    def release(self) -> None:
        team, tally, run = self.team, self.tally, self.data.guarded
        self.hero.keep()
        self.play(team.move(run.order[-1:], ARRIVED), seconds=2)
        self.play(team.open_gates(), seconds=0.7)
        self.play(
            team.move_all(PAST),
            self.pull_back(),
            Appear(team.code[3], self.wrong, tally.walker),
            self._total("total"),
        )
        self.play(tally.scan(run), seconds=2.5, fills=True)
        correct = self.hero.show(run.total, self.word("goal"), self.theme.lanes)
        self.play(
            Swap(tally.walker, [self.right, self.passing(tally.before(self.wrong))]), correct, seconds=0.7
        )

    def largest(self) -> None:
        team, width = self.team, int(self.gpu.warp_size)
        more, threads = self.passing(team.more_warps()), [len(team.strips)]
        self._leave_the_code()
        self.play(
            self.hero.follow(lambda: f"{sum(threads):,}", self.word("size"), self.theme.lanes), seconds=0.5
        )
        joining = (InTurn(Appear(warp), Do(lambda: threads.append(width))) for warp in more)
        self.play(Stagger(joining, span=0.1), seconds=3, fills=True)
        most = f"{len(team.strips) + len(more) * width:,}"
        self.play(self.hero.show(most, self.word("limit"), self.theme.lanes), seconds=0.5)

    def many(self) -> None:
        crowd = self.crowd
        arriving = Stagger(map(Appear, crowd.others), span=0.5)
        sm = self.passing(crowd.one_sm())
        self.play(self.look_at(crowd.others, sm), arriving, Appear(crowd.totals[0]), seconds=2)
        self.play(crowd.add_up(), seconds=2.5, fills=True)
        self.play(Draw(sm))

    def lost(self) -> None:
        update = self.update
        self.play(Vanish(self.crowd.beyond_pair), seconds=0.5)
        self.play(self.look_at(*PAIR, update.memory), Appear(update), seconds=1.5)
        self.play(update.read(0), update.read(1), seconds=2, fills=True)
        for block in (0, 1):
            self.play(update.write(block), seconds=2, fills=True)
        self.play(Appear(self.passing(update.verdict("lost", self.theme.waste))), seconds=0.5)

    def atomic(self) -> None:
        update = self.update
        afresh = Vanish(update.workings), Do(lambda: update.total.set_text("0"))
        self.play(self.look_at(*PAIR, update.memory), *afresh, seconds=0.7)
        self.play(update.queue(), seconds=2, fills=True)
        for block in (0, 1):
            self.play(update.admit(block), seconds=1.5, fills=True)
        self.play(Appear(update.verdict("atomic", self.theme.lanes)), seconds=0.5)

    def cluster(self) -> None:
        crowd = self.crowd
        self.play(self.focus(around(crowd.ring), fill=0.8), self.note(None), Draw(crowd.ring), seconds=1.8)
        self.play(self.term("cluster", crowd.ring, self.theme.link, "above"))
        self.play(crowd.exchange(), seconds=2, fills=True)

    def _again(self, run: Run) -> None:
        """The same code, with the warps in another order."""
        team, tally, turn = self.team, self.tally, run.order.index(0) + 1
        self.play(tally.rewind(), team.move_all(START), seconds=0.5)
        ahead = (team.move([warp], PAST) for warp in run.order[:turn])
        self.play(Stagger(ahead, span=0.6), seconds=1.3, fills=True)
        self.play(Schedule((0, 0.1, Appear(tally.walker))), tally.scan(run), seconds=1.3, fills=True)

    def _finish(self, record: VGroup) -> None:
        self.play(Swap(self.tally.walker, record), seconds=0.6)

    def _leave_the_code(self) -> None:
        team = self.team
        gone = team.code, team.names, team.list_a, team.list_name, team.gates, self.right, self.wrong
        note = self.note("no_clusters" if self.gpu.has_clusters else None)
        self.play(
            Vanish(gone), Draw(team.frame), self.look_at(around(team.frame, margin=NEAR)), note, seconds=1.5
        )

    def _total(self, key: str, color: str | None = None) -> Motion:
        tally = self.tally
        return self.hero.follow(lambda: tally.total, self.word(key), color or self.theme.lanes)

    def _arrivals(self) -> Motion:
        return self.hero.follow(lambda: self.team.arrived, self.word("arrived"), self.theme.control)
