"""One addition's trip from memory to a lane and back, with its bytes and FLOP counted."""

from functools import cached_property

from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.feed import Feed
from gpuscenes.kinds.performance.roofline.data import RooflineData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Dim,
    Do,
    Grow,
    InTurn,
    Label,
    Motion,
    Process,
    Send,
    Stage,
    Together,
    View,
    above,
    around,
    below,
    column,
    fit,
    line,
    rect,
    right_of,
    row,
)
from gpuscenes.parts.label import FIGURE, HERO

_MACHINE, _LEDGER = CONTENT.inset(APART, 0).rows((3, 1.25), gap=NEAR)


class Supply(View[RooflineData]):
    def __init__(self, stage: Stage[RooflineData]) -> None:
        super().__init__(stage)
        theme, text = self.theme, self.text
        self._feed = feed = Feed(_MACHINE.inset(0, APART / 2).moved(0, APART / 2), theme)
        self.lanes = VGroup(feed.chip, above(text.heading("arithmetic", theme.lanes), feed.chip))
        self.memory = VGroup(feed.memory, above(text.heading("memory", theme.off_chip), feed.memory))
        self.pipe = VGroup(feed.pipe, above(text.figure("bandwidth", theme.link), feed.pipe))
        self.peak = below(text.figure("lane_peak", theme.lanes), feed.chip, NEAR)

    def deliver(self) -> Motion:
        return self._feed.flow()

    def work(self) -> Motion:
        return Process(lambda share: self._feed.show(1, share))

    @cached_property
    def stored(self) -> list[VGroup]:
        return self._numbers(around(self._feed.memory), self.theme.off_chip)

    @cached_property
    def held(self) -> list[VGroup]:
        return self._numbers(around(self._feed.chip), self.theme.lanes)

    @cached_property
    def done(self) -> VGroup:
        return self._tally("done", self.theme.lanes, self._feed.chip)

    @cached_property
    def moved(self) -> VGroup:
        return self._tally("moved", self.theme.link, self._feed.memory)

    def set_out(self) -> Motion:
        feed = self._feed
        resting = Process(lambda _: feed.show(0, 0))
        return Together(resting, Dim(feed.store, feed.units), Appear(self.stored[:2], self.done, self.moved))

    def fetch(self, number: int) -> Motion:
        return self._trip(self.stored[number], self.held[number], number + 1)

    def add(self) -> Motion:
        flops = self.data.vector_add.flops.to("FLOP")
        return Together(Grow(self.held[2]), Do(lambda: self.done[0].set_text(f"{flops:g}")))

    def store(self) -> Motion:
        return self._trip(self.held[2], self.stored[2], 3)

    @cached_property
    def fraction(self) -> VGroup:
        """Work over bytes, between the two tallies."""
        add, theme = self.data.vector_add, self.theme
        top = Label(f"{add.flops.to('FLOP'):g}", theme.lanes, FIGURE, "bold")
        bottom = Label(f"{add.bytes.to('B'):g}", theme.link, FIGURE, "bold")
        bar = line([(0, 0), (bottom.advance + NEAR, 0)], self.theme.secondary)
        return fit(column(top, bar, bottom, gap=4), self._between.columns((1, 3))[0], "right")

    def name_ratio(self, ratio: Figure) -> Motion:
        value = self.text.figure("ratio", value=ratio)
        names = column(value, self.text.name("intensity"), gap=0, align="left")
        self.ratio = right_of(names, self.fraction)
        return Appear(self.ratio, offset=(-NEAR, 0))

    def divide(self) -> Motion:
        top, bar, bottom = self.fraction
        return InTurn(Together(Send(self.done[0], top), Appear(bar)), Send(self.moved[0], bottom))

    @property
    def _between(self) -> Box:
        return Box.around(_LEDGER.center, around(self.pipe).width, _LEDGER.height)

    def _trip(self, source: VGroup, target: VGroup, trips: int) -> Motion:
        moved = (self.data.element * trips).to("B")
        bend = 0 if trips == 2 else 0.135  # The outer two bow into the pipe.
        return InTurn(Send(source, target, bend=bend), Do(lambda: self.moved[0].set_text(f"{moved:g}")))

    def _numbers(self, room: Box, color: str) -> list[VGroup]:
        cards = [rect(place.inset(APART * 1.5, NEAR), color, radius=10) for place in room.inset(NEAR).rows(3)]
        return [
            VGroup(card, self.text.heading(key, self.theme.background).inside(card))
            for key, card in zip(("first_input", "second_input", "sum"), cards, strict=True)
        ]

    def _tally(self, key: str, color: str, under: VGroup) -> VGroup:
        count = Label("0", color, HERO * 0.7, "bold", tabular=True).at((0, 0), "right")
        return fit(
            row(count, self.text.name(key, self.theme.secondary)),
            Box.around((around(under).center[0], _LEDGER.center[1]), around(under).width, _LEDGER.height),
        )
