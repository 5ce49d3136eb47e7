"""Which SM runs which block when, under the strip of blocks."""

from manim import VGroup

from gpuscenes.kinds.threads.grid.data import GridData, Launch
from gpuscenes.kinds.threads.grid.strip import Strip
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Glide,
    Motion,
    Schedule,
    Send,
    Stage,
    Together,
    View,
    above,
    around,
    arrow,
    below,
    box_of,
    line,
    panel,
    rect,
)
from gpuscenes.widgets.timeline import Span, Timeline

STRIP, LOWER = CONTENT.inset(0, TIGHT).rows((1, 1.7), gap=APART * 0.7)
_FIRST, _SECOND = LOWER.rows((1, 2.7), gap=NEAR)


class Schedules(View[GridData]):
    """The run in order stays on top, and each other run takes the room beneath it."""

    def __init__(self, stage: Stage[GridData], strip: Strip) -> None:
        super().__init__(stage)
        self._strip, self._count = strip, int(self.data.blocks)
        self.ordered = self.timeline(
            self.data.in_order, room=Box.around(LOWER.center, LOWER.width, _FIRST.height * 1.3)
        )

    def timeline(self, launch: Launch, *, room: Box = _SECOND) -> Timeline:
        turns = enumerate(zip(launch.places, launch.starts, strict=True))
        spans = [Span(sm, start, start + 1, self.theme.lanes, str(block)) for block, (sm, start) in turns]
        names = [self.word("sm", sm=sm) for sm in range(launch.sms)]
        return Timeline(room, names, spans, self.theme, self._count)

    def lift(self) -> Motion:
        return Glide(self.ordered, by=(0, _FIRST.center[1] - box_of(self.ordered.tracks).center[1]))

    def run(self, launch: Launch, timeline: Timeline) -> Motion:
        """Each block drops onto its SM's track as its turn begins."""
        drops = [
            (
                max(0, start - 0.3) / launch.turns,
                (start + 0.6) / launch.turns,
                Send(card[0], rect(timeline.place(sm, start, start + 1), self.theme.lanes), absorb=True),
            )
            for card, sm, start in zip(self._strip.cards, launch.places, launch.starts, strict=True)
        ]
        return Together(
            timeline.run_to(launch.turns), self._strip.run(launch, 0, launch.turns), Schedule(*drops)
        )

    def second_kernel(self, timeline: Timeline, launch: Launch) -> VGroup:
        room = around(*(timeline.place(sm, launch.turns, self._count) for sm in range(launch.sms)))
        after = Box(room.left + NEAR, room.top, min(room.width - NEAR, LOWER.width / 3), room.height)
        card = panel(after, self.theme, self.theme.lanes)
        name = self.text.heading("second", width=after.width - NEAR).inside(card)
        return VGroup(
            line([room.at(0, 0, dx=TIGHT), room.at(0, 1, dx=TIGHT)], self.theme.control, 8), card, name
        )


class Deadlock(View[GridData]):
    """The first block holds the only SM and needs the last, which needs that SM."""

    def __init__(self, stage: Stage[GridData]) -> None:
        super().__init__(stage)
        theme = self.theme
        seat, gap, outside = LOWER.inset(APART, NEAR).columns((1, 2, 1))
        frame = panel(seat, theme)
        self.sm = [frame, self.text.heading("sm", sm=0).at(seat.at(0.5, 0.11))]
        self.first, self.last = (
            self._block(Box.around(place.at(0.5, 0.58), 260, 260), number)
            for place, number in ((seat, 0), (outside, int(self.data.blocks) - 1))
        )
        there = arrow([gap.at(0.03, 0.4), gap.at(1.03, 0.4)], theme.waste, 8)
        back = arrow([gap.at(1.03, 0.72), gap.at(0.03, 0.72)], theme.waste, 8)
        self.waits = [
            [there, above(self.text.heading("stuck", theme.waste, width=gap.width - APART), there)],
            [back, below(self.text.heading("no_room", theme.waste, width=gap.width - APART), back)],
        ]

    def _block(self, place: Box, number: int) -> VGroup:
        frame = rect(place, self.theme.tint(self.theme.lanes, 0.16), self.theme.lanes, radius=16)
        return VGroup(frame, self.text.heading("numbered", number=number).inside(frame))
