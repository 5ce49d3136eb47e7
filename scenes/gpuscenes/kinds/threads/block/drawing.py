"""One block sums its numbers: as planned, in a race, and behind a barrier."""

from gpuscenes.kinds.threads.block.crowd import Crowd
from gpuscenes.kinds.threads.block.data import BlockData
from gpuscenes.kinds.threads.block.history import History
from gpuscenes.kinds.threads.block.team import READABLE, Numbers, Team
from gpuscenes.kit import (
    NEAR,
    Appear,
    Become,
    Dim,
    Do,
    Draw,
    InTurn,
    Morph,
    Motion,
    Process,
    Pulse,
    Schedule,
    Send,
    Stage,
    Stagger,
    Swap,
    Vanish,
    around,
    box_of,
    rect,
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
    def unlucky_run(self) -> History:
        return History(self, self.data.early, self.team.shared)

    @view
    def lucky_run(self) -> History:
        return History(self, self.data.late, self.team.shared)

    @view
    def guarded_run(self) -> History:
        return History(self, self.data.guarded, self.team.shared, guarded=True)

    @view
    def crowd(self) -> Crowd:
        return Crowd(self)

    def task(self) -> None:
        numbers = self.numbers
        self.cut_to(numbers.corner)
        self.play(Stagger(map(Appear, numbers.cells, numbers.digits), span=0.3), seconds=2, fills=True)
        self.play(
            self.pull_back(),
            self.hero.show(len(numbers.cells), self.word("to_add"), self.theme.off_chip),
            seconds=2,
        )

    def private(self) -> None:
        team = self.team
        self.play(Vanish(self.numbers.digits), Morph(self.numbers.cells, team.list_a), seconds=1.3)
        self.play(Appear(team.list_name, team.names, team.warps), seconds=0.6)
        self.play(team.fetch(), seconds=2.5, fills=True)
        private = self.term("private", team.warps[0], self.theme.on_chip, "above", stays=False)
        self.play(Draw(self.passing(team.walls())), private, seconds=1.5, fills=True)

    def block(self) -> None:
        team = self.team
        self.play(Vanish(team.list_a, team.list_name), Draw(team.frame), seconds=1.5)
        self.play(self.term("block", team.frame, None, "above", avoid=team.shared, stays=False))
        self.play(Appear(team.shared.tray, team.shared.caption))
        self.play(
            Stagger(map(Appear, team.shared.cells), span=0.3),
            Appear(team.shared.head),
            seconds=1.5,
            fills=True,
        )

    def write(self) -> None:
        self.play(Appear(self.team.code[0]), Vanish(self.team.frame))
        self.play(self.team.write(), seconds=3, fills=True)

    def add_up(self) -> None:
        team, shared, run = self.team, self.team.shared, self.data.guarded
        self.play(Appear(team.code[2]), team.single_out())
        self.play(self.look_at(shared.patches[0], most=3.2), self._total("total"), seconds=1.2)
        self.play(shared.scan(run, 0, READABLE), seconds=2.5, fills=True)
        self.play(self.pull_back(), shared.scan(run, READABLE, 2 * READABLE), seconds=1.2)
        adder = self.spotlight(team.warps[0].cells[0], team.names[0], team.code[2], shared)
        self.play(
            shared.scan(run, 2 * READABLE, len(run.totals)), Schedule((0, 0.3, adder)), seconds=2, fills=True
        )

    def race(self) -> None:
        team, run = self.team, self.unlucky_run
        self.play(
            Become([team.warps, team.registers], run.timeline.tracks),
            Swap(team.names, run.timeline.names),
            Vanish(team.shared.digits),
            Do(run.follow_clock),
            self.note("order"),
            self.pull_back(),
            seconds=1.4,
        )
        self.play(run.run_to(run.first_written), seconds=3, fills=True)

    def stale(self) -> None:
        run, shared = self.unlucky_run, self.team.shared
        self.play(self._total("should_be", self.theme.waste), self.note("zeros"), seconds=0.5)
        self.play(run.run_to(run.added), seconds=5, fills=True)
        self.play(
            self.term("unwritten", run.spare_time, self.theme.waste, "left", stays=False),
            Pulse(shared.patches[1:], stroke=self.theme.text),
        )

    def too_late(self) -> None:
        run = self.unlucky_run
        self.hero.keep()
        self.play(run.run_to(), self.note("order"), seconds=3, fills=True)
        self.play(self.focus(*run.clash, self.team.shared.tray, self.team.shared.cells, fill=1), seconds=1.5)

    def lucky(self) -> None:
        run = self.lucky_run
        self.play(self._restart(run), self.pull_back(), seconds=0.9)
        self.play(run.run_to(), self._total("total"), seconds=4, fills=True)
        self.play(self._correct(), seconds=0.5)
        self.play(
            self.term(
                "race", run.timeline.place(0, run.adding, run.added), self.theme.waste, "below", stays=False
            )
        )

    def barrier(self) -> None:
        run, code = self.guarded_run, self.team.code
        self.play(self._restart(run), self.focus(code, fill=0.95), seconds=1.3)
        self.play(Appear(code[1], offset=(0, -NEAR)))
        self.linger(1, fills=True)
        self.play(self.pull_back(), seconds=1.2)
        self.play(
            Stagger(Send(rect(box_of(code[1][0]), stroke=self.theme.control), bar) for bar in run.gate),
            seconds=2,
            fills=True,
        )

    def hold(self) -> None:
        self.play(self.guarded_run.run_to(self.guarded_run.adding), seconds=5, fills=True)

    def release(self) -> None:
        run = self.guarded_run
        self.play(Dim(run.gate), self._total("total"))
        self.play(run.run_to(), seconds=3, fills=True)
        self.play(self._correct(), seconds=0.5)

    def largest(self) -> None:
        crowd = self.crowd
        self.play(
            Become(self.picture(), [crowd.first, crowd.own]),
            self.note("no_clusters" if self.gpu.has_clusters else None),
            seconds=1.5,
        )
        self.play(
            self.hero.follow(lambda: f"{crowd.threads:,}", self.word("size"), self.theme.lanes), seconds=0.6
        )
        self.play(Process(crowd.show), seconds=3, fills=True)
        self.play(self.hero.show(f"{crowd.threads:,}", self.word("limit"), self.theme.lanes), seconds=0.5)

    def many(self) -> None:
        others = self.crowd.others
        self.play(self.look_at(others), Stagger(map(Appear, others), span=0.5), seconds=2.5)

    def atomic(self) -> None:
        crowd, total = self.crowd, self.passing(self.crowd.total())
        self.play(self.look_at(crowd.others, total), Appear(total))
        self.play(self.term("atomic", total, self.theme.off_chip, "above", stays=False), seconds=0.6)
        self.play(crowd.contribute(total), seconds=4, fills=True)

    def cluster(self) -> None:
        crowd = self.crowd
        self.play(self.focus(around(crowd.ring), fill=0.9), self.note(None), Draw(crowd.ring), seconds=1.8)
        self.play(self.term("cluster", crowd.ring, self.theme.link, "above"))
        self.play(crowd.exchange(), seconds=2, fills=True)

    def _total(self, key: str, color: str | None = None) -> Motion:
        shared = self.team.shared
        return self.hero.follow(lambda: shared.total, self.word(key), color or self.theme.lanes)

    def _correct(self) -> Motion:
        return self.hero.show(self.team.shared.total, self.word("goal"), self.theme.lanes)

    def _restart(self, run: History) -> Motion:
        others = self.picture(but=[self.team.shared, self.team.code])
        return InTurn(Vanish(others), Do(run.follow_clock), Appear(run.timeline.frame))
