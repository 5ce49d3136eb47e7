"""Workers are added to three jobs, and the mixed one meets its ceiling."""

from gpuscenes.kinds.basics.parallel_limit.data import ParallelLimitData
from gpuscenes.kinds.basics.parallel_limit.job import FLOOR, Job, times
from gpuscenes.kinds.basics.parallel_limit.views import Ceiling, Split
from gpuscenes.kit import Appear, Draw, Morph, Motion, Stage, Swap, Vanish, above, view


class Drawing(Stage[ParallelLimitData]):
    @view
    def wide(self) -> Job:
        return Job(self, self.data.independent, 0, self.text.figure("independent", self.theme.lanes))

    @view
    def second(self) -> Job:
        """The chain while it stands under the independent job."""
        return self._chain()

    @view
    def long(self) -> Job:
        return self._chain()

    @view
    def mixed(self) -> Job:
        name = self.text.figure("mixed", self.theme.control, serial=self.data.share)
        return Job(self, self.data.mixed, self.data.chained, name)

    @view
    def low(self) -> Ceiling:
        return Ceiling(self, self.data.share)

    @view
    def high(self) -> Ceiling:
        return Ceiling(self, self.data.parameters.tuned_serial)

    @view
    def chips(self) -> Split:
        return Split(self)

    def two_jobs(self) -> None:
        reveals = self.wide.reveal(), self.second.reveal(drop=0.58 * FLOOR.height)
        self.play(*map(Appear, (self.wide.name, self.second.name)), seconds=0.4)
        self.play(Appear(self.wide, self.passing(self.second)), *reveals, seconds=3, fills=True)

    def share_independent(self) -> None:
        self._hire(self.wide, self.theme.lanes)
        self.play(Draw(self.wide.saving()), seconds=0.7)

    def share_chain(self) -> None:
        self.switch_to(self.long)
        self.play(Appear(self.long), seconds=0.4)
        self._hire(self.long, self.theme.waste)
        self.play(Appear(self.long.waiting()), seconds=0.5)

    def mixture(self) -> None:
        mixed = self.mixed
        self.switch_to(mixed)
        self.cut_to(mixed.name, mixed.floor, mixed.crew, fill=1, most=0.999)
        self.play(Appear(mixed), mixed.reveal(), seconds=2.5, fills=True)
        self.play(self.hero.show("?×", self.word("guess")), fills=True)

    def share_mixture(self) -> None:
        self.play(self.pull_back(), seconds=0.6)
        self._hire(self.mixed, self.theme.text)
        self.play(Draw(self.passing(self.mixed.saving())), seconds=0.7)

    def ceiling(self) -> None:
        mixed, low = self.mixed, self.low
        crew = above(self.text.heading("all_lanes"), mixed.tally, -mixed.tally.line_box.height, "right")
        self.play(mixed.squeeze(self.data.share), Swap(mixed.tally, crew), seconds=2, fills=True)
        self.play(Appear(low.plot), seconds=0.5)
        self.play(Draw(low.curve), Appear(self.passing(low.crew())), seconds=2, fills=True)
        self.play(Draw(low.roof), self._limit(self.data.share), seconds=1.5, fills=True)

    def shorter_chain(self) -> None:
        mixed, high, serial = self.mixed, self.high, self.data.parameters.tuned_serial
        name = self.text.figure("mixed", self.theme.control, serial=serial).at(mixed.name.anchor, "left")
        low, share = self.low, self.data.share
        high.show(share)
        rescaling = Swap(low.plot, high.plot), Morph([low.curve, low.roof], [high.curve, high.roof])
        self.play(*rescaling, Vanish(mixed.name), seconds=1.2)
        ceiling = self.hero.follow(lambda: times(1 / high.serial), self.word("at_most"), self.theme.control)
        self.play(
            mixed.squeeze(serial),
            high.lift(share, serial),
            Appear(high.before),
            ceiling,
            seconds=3,
            fills=True,
        )
        self.play(Appear(name), seconds=0.5)

    def split(self) -> None:
        chips = self.chips
        self.switch_to(chips)
        self.play(Appear(chips), self.note("schematic"), seconds=0.6)
        self.play(chips.send_chain(), seconds=1.4, fills=True)
        self.play(chips.send_rest(), seconds=1.6, fills=True)
        self.play(chips.talk(), seconds=2, fills=True)

    def _chain(self) -> Job:
        return Job(
            self, self.data.chain, self.data.parameters.tasks, self.text.figure("chain", self.theme.control)
        )

    def _hire(self, job: Job, color: str) -> None:
        self.play(
            job.hire(), self.hero.follow(lambda: job.gain, self.word("as_fast"), color), seconds=4, fills=True
        )

    def _limit(self, serial: float) -> Motion:
        return self.hero.show(
            times(1 / serial),
            self.word("at_most"),
            self.theme.control,
            working=self.word("limit", serial=serial),
        )
