"""Workers are added to three jobs, and the mixed one meets its ceiling."""

from gpuscenes.kinds.basics.parallel_limit.data import ParallelLimitData
from gpuscenes.kinds.basics.parallel_limit.job import FLOOR, Job, times
from gpuscenes.kinds.basics.parallel_limit.views import Ceiling, Copies, Split
from gpuscenes.kit import Appear, Become, Draw, Morph, Motion, Stage, Stagger, Swap, Vanish, view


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
    def copies(self) -> Copies:
        return Copies(self, self.mixed.name)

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
        self.play(
            Appear(self.wide, self.passing(self.second)),
            Draw(self.passing(self.wide.time_arrow())),
            *reveals,
            seconds=3,
            fills=True,
        )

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
        self.play(Appear(mixed), mixed.reveal(), seconds=2.5, fills=True)
        waiting = Stagger(Appear(each, offset=(-40, 0)) for each in self.passing(mixed.applicants()))
        self.play(waiting, self.hero.show("?×", self.word("guess")), seconds=2, fills=True)

    def share_mixture(self) -> None:
        self._hire(self.mixed, self.theme.text)
        self.play(Draw(self.passing(self.mixed.saving())), seconds=0.7)

    def ceiling(self) -> None:
        mixed, copies, low = self.mixed, self.copies, self.low
        self.play(mixed.squeeze(), Vanish(mixed.tally), seconds=1.5, fills=True)
        crew = mixed.floor, mixed.idle, mixed.rest, mixed.crew, mixed.links
        self.play(Become(mixed.chain, copies.chain), Vanish(crew), Appear(copies.whole), seconds=0.8)
        self.play(copies.lay(), Appear(low.plot), Draw(low.curve), seconds=3, fills=True)
        self.play(
            Draw(low.roof),
            Appear(self.passing(low.crew())),
            self._limit(self.data.share),
            seconds=1.5,
            fills=True,
        )

    def shorter_chain(self) -> None:
        low, high, share, serial = self.low, self.high, self.data.share, self.data.parameters.tuned_serial
        high.show(share)
        rescaling = Swap(low.plot, high.plot), Morph([low.curve, low.roof], [high.curve, high.roof])
        self.play(*rescaling, Vanish(self.copies.counts), seconds=1.2)
        ceiling = self.hero.follow(lambda: times(1 / high.serial), self.word("at_most"), self.theme.control)
        self.play(
            self.copies.shrink(serial),
            high.lift(share, serial),
            Appear(high.before),
            ceiling,
            seconds=3,
            fills=True,
        )
        self.play(Appear(high.before_name), seconds=0.5)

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
