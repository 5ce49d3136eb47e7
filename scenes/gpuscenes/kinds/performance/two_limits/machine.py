"""The feed, with room to double either half of it."""

from manim import VGroup, VMobject

from gpumodel.printing import printed
from gpuscenes.diagrams.feed import Feed
from gpuscenes.kinds.performance.two_limits.data import Trial, Trials, TwoLimitsData
from gpuscenes.kinds.performance.two_limits.lane import Lane
from gpuscenes.kit import (
    NEAR,
    TIGHT,
    Appear,
    Box,
    Do,
    Glide,
    Label,
    Morph,
    Motion,
    Process,
    Schedule,
    Stage,
    Together,
    Vanish,
    View,
    above,
    around,
    below,
    box_of,
    dashed,
    ease,
    fit,
)
from gpuscenes.parts.label import TERM
from gpuscenes.parts.paint import BEHIND, layer, shift

_CHIP_SHARE = 3 / 13.4
"""Of the width of a feed with two chips."""


class Machine(View[TwoLimitsData]):
    """`room` holds it at its largest. The second chip stands on the left of the first."""

    def __init__(self, stage: Stage[TwoLimitsData], room: Box) -> None:
        super().__init__(stage)
        theme, text = self.theme, self.text
        head, body = room.rows((70, room.height - 70))
        place = body.columns((_CHIP_SHARE, 1 - _CHIP_SHARE), TIGHT)[1]
        self._feed, self._spare = feed, spare = Feed(place, theme), Feed(place, theme)
        self._reach = box_of(feed.chip).width + TIGHT
        shift(spare.chip, -self._reach)
        self._code = Box.around(
            (around(feed.pipe).center[0], head.center[1]), around(feed.pipe).width - NEAR, head.height
        )
        self.lanes = VGroup(feed.chip, above(text.heading("lanes", theme.lanes), feed.chip, 4))
        self.memory = VGroup(
            feed.memory, above(text.heading("memory", theme.off_chip), feed.memory, 4, "right")
        )
        self.pipe = feed.pipe
        # They return from a close-up after what they hold, and must not cover it.
        layer(VGroup(feed.pipe[0], feed.memory[0]), BEHIND - 1)
        self._width, self._doubled = 1.0, False
        self._opened: Lane | None = None

    @property
    def unnamed(self) -> Feed:
        return self._feed

    def _likes(self, lane: Lane) -> list[tuple[VMobject, VMobject]]:
        """Each part of the machine that stays in the close-up, and what it is there."""
        feed = self._feed
        return [(feed.units[0], lane.lane), (feed.pipe[0], lane.pipe), (feed.memory[0], lane.store)]

    @property
    def _rest(self) -> VGroup:
        feed = self._feed
        return VGroup(
            feed.chip[0], *feed.units[1:], *feed.pipe[1:], *feed.store, self.lanes[1], self.memory[1]
        )

    def open(self, lane: Lane) -> Motion:
        """One lane of the many grows to fill the chip's place."""
        self._opened = lane
        growing = Together(*(Morph(part, large) for part, large in self._likes(lane)))
        return Schedule((0.35, 0.8, Vanish(self._rest)), (0.1, 0.9, growing), (0.85, 1, Appear(lane.names)))

    def close(self) -> Motion:
        """The lane, if one is open, shrinks back among the others. Its tallies stay."""
        lane, self._opened = self._opened, None
        if lane is None:
            return Motion()
        shrinking = Together(
            Glide(lane.tallies, by=(self._reach, 0)),
            *(Morph(large, part) for part, large in self._likes(lane)),
        )
        return Schedule(
            (0, 0.2, Vanish(lane.names, lane.contents)),
            (0.15, 0.85, shrinking),
            (0.2, 0.6, Appear(self._rest)),
        )

    def needs(self) -> tuple[VGroup, VGroup]:
        """What the pipe and the lanes each supply, and how fast."""
        theme, text, feed = self.theme, self.text, self._feed
        supplies = (("bytes", "bandwidth", theme.link, feed.pipe), ("work", "peak", theme.lanes, feed.chip))
        first, second = (
            VGroup(name := below(text.heading(key, color), part), below(text.name(rate, factor=1), name, 0))
            for key, rate, color, part in supplies
        )
        return first, second

    def code(self, key: str) -> Label:
        return fit(
            Label(self.word(key), self.theme.text, TERM - 2, "mono", max_width=self._code.width), self._code
        )

    def offers(self) -> list[VGroup]:
        """The outlines of twice the lanes and of twice the pipe."""
        chip, pipe = box_of(self._spare.chip), box_of(self.pipe)
        wide = Box.around(pipe.center, pipe.width - NEAR, 2 * pipe.height)
        outlines = [
            dashed([box.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))], color, 4, 12, 12)
            for box, color in ((chip, self.theme.lanes), (wide, self.theme.link))
        ]
        return [
            VGroup(outline, self.cure(key, outline))
            for key, outline in zip(("more_lanes", "wider_pipe"), outlines, strict=True)
        ]

    def cure(self, key: str, near: VMobject | None = None) -> Label:
        if key == "more_lanes":
            return above(self.text.heading(key, self.theme.lanes), self._spare.chip, 4)
        return below(self.text.heading(key, self.theme.link), near or self.pipe, 4)

    def refit(self, key: str) -> Motion:
        """Become the machine of this trial."""
        start, self._width = self._width, 1.0 + (key == "wider_pipe")
        stop, was, self._doubled = self._width, self._doubled, key == "more_lanes"
        chip = self._spare.chip
        lanes = Appear(chip, offset=(self._reach, 0)) if self._doubled else Vanish(chip) if was else Motion()
        return Together(
            lanes, Process(lambda amount: self._feed.widen(start + (stop - start) * amount), ease)
        )

    def load(self, trial: Trial) -> Motion:
        working = float(trial.lanes_busy) * (1 + self._doubled)

        def show() -> None:
            self._feed.show(float(trial.pipe_busy), min(1, working))
            self._spare.show(float(trial.pipe_busy), max(0, working - 1))

        return Do(show)

    def spin_up(self) -> Motion:
        return Process(lambda amount: self._feed.show(1, amount), ease)

    def flow(self) -> Motion:
        return self._feed.flow()

    def name_cure(self, cure: str) -> Label:
        """Beside the part that was doubled."""
        if cure == "more_lanes":
            return self.cure(cure)
        return below(Label(self.word(cure), self.theme.link, TERM - 8, "bold"), self.pipe, 2)

    def times(self, trials: Trials, cure: str) -> Label:
        """The limit, and the time before and after, in whatever room the cure has left."""
        before, after = printed(trials.as_built.time), printed(getattr(trials, cure).time)
        room = (
            around(self.pipe).moved(0, box_of(self.pipe).height - 6)
            if self._doubled
            else box_of(self._spare.chip)
        )
        limit = self.word("memory_bound" if trials.memory_bound else "compute_bound")
        words = self.word("times", limit=limit, cure=self.word(cure), before=before, after=after)
        return Label(words, self.theme.text, TERM - 10, "bold", max_width=room.width - NEAR).at(room.center)
