"""The bytes that one addition moves."""

from manim import VGroup

from gpuscenes.kinds.memory.why_hbm.data import WhyHbmData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Do,
    Draw,
    Grow,
    InTurn,
    Label,
    Motion,
    Send,
    Stage,
    Together,
    View,
    above,
    arrow,
    box_of,
    left_of,
    panel,
    rect,
)
from gpuscenes.parts.label import FIGURE


class OneAdd(View[WhyHbmData]):
    """Two numbers come to a lane and one goes back, a cell for each byte."""

    def __init__(self, stage: Stage[WhyHbmData]) -> None:
        super().__init__(stage)
        theme, size = self.theme, int(self.data.weight_size)
        near, _, far = CONTENT.inset(APART, APART).moved(0, NEAR).columns((5, 3.4, 6.4))
        self.frames = [panel(near, theme, theme.lanes), panel(far, theme, theme.off_chip)]
        self.names = [
            above(self.text.heading("lane", theme.lanes), near),
            above(self.text.heading("memory", theme.off_chip), far),
        ]

        def numbers(room: Box, color: str) -> list[VGroup]:
            rows = room.inset(APART, 2 * NEAR).moved(NEAR).rows(3, APART)
            return [VGroup(*(rect(byte, color, radius=10) for byte in row.columns(size, 8))) for row in rows]

        self.stored, self.held = numbers(far, theme.off_chip), numbers(near, theme.lanes)
        self.signs = [
            left_of(Label(name, theme.text, FIGURE, "mono"), number)
            for name, number in zip("abc+=", [*self.stored, *self.held[1:]], strict=True)
        ]
        self.ways = [
            arrow([(x, box_of(number).center[1]) for x in ends], theme.link, 10)
            for number, ends in zip(
                self.held,
                [(far.left - NEAR, near.right + NEAR)] * 2 + [(near.right + NEAR, far.left - NEAR)],
                strict=True,
            )
        ]
        self.moved = 0

    def add(self) -> Motion:
        ends = [*zip(self.stored[:2], self.held, strict=False), (self.held[2], self.stored[2])]
        a, b, c = (
            InTurn(Together(Draw(way), Send(*pair)), Do(self._count))
            for way, pair in zip(self.ways, ends, strict=True)
        )
        adding = Together(Appear(self.signs[2:]), Grow(self.held[2]))
        return InTurn(a, b, adding, c, Motion(), shares=(2, 2, 1, 2, 2))

    def _count(self) -> None:
        self.moved += len(self.held[0])
