"""The clock under the machine, to which every trip adds its time."""

from manim import VGroup

from gpuscenes.kinds.memory.fusion.data import OPERATIONS, FusionData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    InTurn,
    Morph,
    Motion,
    Recolor,
    Stage,
    Vanish,
    View,
    dashed,
    left_of,
    rect,
    right_of,
)
from gpuscenes.parts.paint import IN_FLIGHT, layer

_ROOM = Box(CONTENT.left + 180, CONTENT.bottom - 84, 1380, 84)


class Strip(View[FusionData]):
    def __init__(self, stage: Stage[FusionData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self._places = _ROOM.columns(2 * len(OPERATIONS))
        self.name = left_of(self.text.heading("clock"), _ROOM)
        self.blocks = [self._block(n) for n in range(len(self._places))]
        width = _ROOM.width * min(0.1, float(self.data.arithmetic_share)) / len(OPERATIONS)
        self.slivers = [
            layer(
                rect(
                    Box.around(place.at(0, 0.5), width, place.height + NEAR), theme.lanes, width=0, radius=0
                ),
                IN_FLIGHT,
            )
            for place in self._places[1::2]
        ]
        self.total = right_of(self.text.name("whole_time"), _ROOM)

    @property
    def round_sliver(self) -> Box:
        """The middle sliver, between its read and its write."""
        return self._places[2].union(self._places[3])

    def condemn(self) -> Motion:
        return Recolor(
            [card for card, _ in self.blocks[1:-1]], self.theme.tint(self.theme.waste, 0.35), self.theme.waste
        )

    def close_up(self) -> Motion:
        """The trips in between drop out, and the last slides up to the first."""
        (first, *between, last), gone = self.blocks, self._places[2].union(self._places[-1]).inset(4, 0)
        self.blocks = [first, self._block(1)]
        outline = dashed(
            [gone.at(*at) for at in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))], self.theme.idle, 3
        )
        self.saved = VGroup(outline, self.text.name("saved", self.theme.secondary).at(gone.center))
        return InTurn(
            Vanish(between, self.slivers, self.total), Morph(last, self.blocks[1]), Appear(self.saved)
        )

    def _block(self, number: int) -> VGroup:
        card = rect(self._places[number].inset(3, 0), self.theme.tint(self.theme.link, 0.3), self.theme.link)
        return VGroup(card, self.text.name("write" if number % 2 else "read").inside(card))
