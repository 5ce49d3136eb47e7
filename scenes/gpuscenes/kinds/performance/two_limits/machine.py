"""The feed, with room to double either half of it."""

from manim import VGroup, VMobject

from gpumodel.printing import printed
from gpuscenes.diagrams.feed import Feed
from gpuscenes.kinds.performance.two_limits.data import Trial, Trials, TwoLimitsData
from gpuscenes.kit import (
    NEAR,
    TIGHT,
    Appear,
    Box,
    Do,
    Label,
    Motion,
    Process,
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
from gpuscenes.parts.paint import shift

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
        self._width, self._doubled = 1.0, False

    @property
    def unnamed(self) -> Feed:
        return self._feed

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

    def spin_up(self, trial: Trial | None = None) -> Motion:
        """The lanes light, and the pipe settles to what they take."""
        carried, working = (float(trial.pipe_busy), float(trial.lanes_busy)) if trial else (1, 1)
        return Process(lambda amount: self._feed.show(1 + (carried - 1) * amount, working * amount), ease)

    def flow(self) -> Motion:
        return self._feed.flow()

    def name_limit(self, trials: Trials) -> Label:
        """Beside the part that sets the pace."""
        theme, pipe = self.theme, box_of(self.pipe)
        words = self.word("memory_bound" if trials.memory_bound else "compute_bound")
        if trials.memory_bound:
            return below(Label(words, theme.link, TERM - 4, "bold", max_width=pipe.width - NEAR), pipe, 2)
        chips = around(self._spare.chip)
        return above(Label(words, theme.lanes, TERM, "bold", max_width=chips.width), chips, 4)

    def times(self, trials: Trials, cure: str) -> Label:
        """The time before and after, in whatever room the cure has left."""
        before, after = printed(trials.as_built.time), printed(getattr(trials, cure).time)
        room = (
            around(self.pipe).moved(0, box_of(self.pipe).height - 6)
            if self._doubled
            else box_of(self._spare.chip)
        )
        words = self.word("times", cure=self.word(cure), before=before, after=after)
        return Label(words, self.theme.text, TERM - 10, "bold", max_width=room.width - NEAR).at(room.center)
