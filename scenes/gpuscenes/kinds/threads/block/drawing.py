"""One block sums its numbers: as planned, in a race, and behind a barrier."""

from gpuscenes.kinds.threads.block.crowd import Crowd
from gpuscenes.kinds.threads.block.data import BlockData
from gpuscenes.kinds.threads.block.gate import Gate
from gpuscenes.kinds.threads.block.history import History, Rivals
from gpuscenes.kinds.threads.block.team import READABLE, Numbers, Team
from gpuscenes.kinds.threads.block.update import Update
from gpuscenes.kit import (
    APART,
    NEAR,
    Appear,
    Become,
    Dim,
    Do,
    Draw,
    Grow,
    Morph,
    Motion,
    Process,
    Pulse,
    Recolor,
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
    def unlucky_run(self) -> History:
        return History(self, self.data.early, self.team.shared)

    @view
    def rivals(self) -> Rivals:
        return Rivals(self)

    @view
    def gate(self) -> Gate:
        return Gate(self, self.team.shared)

    @view
    def update(self) -> Update:
        return Update(self, self.crowd.pair)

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
        corner = team.warps[0].cells[:READABLE]
        near = self.look_at(
            team.names[:2], around(corner, margin=APART * 1.2), team.warps[1].cells[: 2 * READABLE], fill=0.95
        )
        self.play(near, Appear(self.passing(team.held())), seconds=1.3)
        private = self.term("private", around(corner), self.theme.on_chip, "above", stays=False)
        self.play(Draw(self.passing(team.walls())), private, seconds=1.5, fills=True)

    def block(self) -> None:
        team = self.team
        self.play(Vanish(team.list_a, team.list_name), Draw(team.frame), self.pull_back(), seconds=1.5)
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
        self.play(Appear(self.passing(run.still_waiting())))

    def stale(self) -> None:
        run, shared, width = self.unlucky_run, self.team.shared, int(self.gpu.warp_size)
        cells, digits = shared.border(self.data.early)
        self.play(self._total("should_be", self.theme.waste), self.note("zeros"), seconds=0.5)
        self.play(run.read_to(width), seconds=2, fills=True)
        remark = self.passing(shared.beside(self.word("unwritten")))
        self.play(self.look_at(cells, remark, most=3), Appear(self.passing(digits)), seconds=1.3)
        self.play(run.read_to(width + len(cells) // 2), seconds=2.5, fills=True)
        self.play(
            Schedule((0, 0.3, Appear(remark))),
            run.run_to(run.added),
            seconds=2,
        )

    def too_late(self) -> None:
        self.hero.keep()
        self.play(self.pull_back(), self.note("order"), seconds=1.2)
        self.play(self.unlucky_run.run_to(), seconds=3, fills=True)

    def lucky(self) -> None:
        rivals, tracks, shared = self.rivals, self.unlucky_run.timeline.tracks, self.team.shared
        upper = rivals.runs[0].timeline.tracks, rivals.arrays[0].cells
        self.play(Vanish(self.picture(but=[tracks, shared.cells])), seconds=0.4)
        self.play(*map(Morph, (tracks, shared.cells), upper), seconds=1)
        self.play(
            Appear([run.timeline.frame for run in rivals.runs], rivals.totals, rivals.orders),
            Appear([[array.tray, array.cells] for array in rivals.arrays]),
            seconds=0.6,
        )
        self.play(rivals.race(), seconds=5, fills=True)
        self.play(Appear(self.text.figure("race", self.theme.text).at(rivals.between.center)))
        self.linger(1.5, fills=True)

    def barrier(self) -> None:
        gate, shared, run = self.gate, self.team.shared, self.data.guarded
        self.play(Vanish(self.picture()), seconds=0.5)
        shared.stand_at(run, [0] * len(gate.walkers), 0)
        self.play(Appear(shared, gate.code[::2], gate.stations, gate.walkers), seconds=0.6)
        self.play(Appear(gate.code[1], offset=(0, -NEAR)), Stagger(map(Grow, gate.bars)), seconds=1.5)
        self.play(gate.arrive(run.order[0]), self._arrivals(), seconds=4, fills=True)

    def hold(self) -> None:
        gate = self.gate
        self.hero.keep()
        self.play(Pulse(gate.bars[0], self.theme.text), seconds=0.6)
        for warp in self.data.guarded.order[1:-1]:
            self.play(gate.arrive(warp), seconds=2.5, fills=True)

    def release(self) -> None:
        gate, run = self.gate, self.data.guarded
        self.hero.keep()
        self.play(gate.arrive(run.order[-1]), seconds=2)
        self.play(Vanish(gate.bars), seconds=0.4)
        self.play(gate.go_on(), self._total("total"))
        self.play(self.team.shared.scan(run, 0, len(run.totals)), seconds=2, fills=True)
        self.play(self._correct(), seconds=0.5)

    def skipped(self) -> None:
        gate, shared = self.gate, self.team.shared
        self.play(gate.start_again(), Dim(shared), Vanish(gate.stations), Appear(gate.condition()))
        self.play(Appear(gate.bars[:-1]), self._arrivals(), seconds=0.5)
        self.play(gate.skip(), seconds=3, fills=True)
        self.play(
            Recolor([walker[1] for walker in gate.walkers[:-1]], self.theme.waste),
            Appear(gate.verdict()),
        )

    def largest(self) -> None:
        crowd = self.crowd
        self.play(Vanish(self.picture()), seconds=0.5)
        self.play(
            Grow([crowd.first, crowd.own]),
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
        self.play(Draw(self.passing(self.crowd.one_sm())), seconds=1.5, fills=True)

    def lost(self) -> None:
        update, pair = self.update, self.crowd.pair
        self.play(
            Vanish(self.picture(but=pair)),
            self.look_at(pair, update.memory, fill=0.95),
            Appear(update),
            seconds=1.5,
        )
        self.play(update.read(0, 0), update.read(1, 0), seconds=1.5, fills=True)
        for block in (0, 1):
            self.play(update.write(block, 0), seconds=2, fills=True)
        self.play(Appear(self.passing(update.verdict("lost", self.theme.waste))), seconds=0.5)

    def atomic(self) -> None:
        update, pair = self.update, self.crowd.pair
        self.play(
            self.look_at(pair, update.memory, fill=0.95),
            Vanish(update.workings),
            Do(lambda: update.total.set_text("0")),
            Appear(update.verdict("atomic", self.theme.lanes)),
            seconds=0.7,
        )
        for block, seen in enumerate((0, self.data.results[0])):
            self.play(update.read(block, seen), seconds=1, fills=True)
            self.play(update.write(block, seen), seconds=2, fills=True)

    def cluster(self) -> None:
        crowd = self.crowd
        self.play(Vanish(self.picture(but=[crowd.first, crowd.own, crowd.others])), seconds=0.3)
        self.play(self.focus(around(crowd.ring), fill=0.9), self.note(None), Draw(crowd.ring), seconds=1.8)
        self.play(self.term("cluster", crowd.ring, self.theme.link, "above"))
        self.play(crowd.exchange(), seconds=2, fills=True)

    def _total(self, key: str, color: str | None = None) -> Motion:
        shared = self.team.shared
        return self.hero.follow(lambda: shared.total, self.word(key), color or self.theme.lanes)

    def _correct(self) -> Motion:
        return self.hero.show(self.team.shared.total, self.word("goal"), self.theme.lanes)

    def _arrivals(self) -> Motion:
        return self.hero.follow(lambda: self.gate.arrived, self.word("arrived"), self.theme.control)
