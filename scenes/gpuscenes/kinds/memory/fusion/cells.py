"""The first few numbers of a list, and the line of code that works on them."""

from collections.abc import Sequence
from itertools import pairwise

from manim import VGroup

from gpuscenes.kinds.memory.fusion.data import FusionData
from gpuscenes.kit import CONTENT, Appear, Box, InTurn, Label, Motion, Send, Stage, Swap, View, left_of, rect
from gpuscenes.parts.label import FIGURE, LARGE
from gpuscenes.theme import Theme

_CELL = 94


def cells(values: Sequence[int], room: Box, color: str, theme: Theme) -> VGroup:
    cards = [rect(box, theme.tint(color, 0.3), color) for box in room.columns(len(values), 6)]
    numbers = (
        Label(str(value).replace("-", "\N{MINUS SIGN}"), theme.text, LARGE, "bold").inside(card)
        for value, card in zip(values, cards, strict=True)
    )
    return VGroup(*cards, *numbers)


def digits(numbers: VGroup) -> list[Label]:
    return [leaf for leaf in numbers if isinstance(leaf, Label)]


class Line(View[FusionData]):
    """The line of code, with the list that it takes and the list that it gives."""

    def __init__(self, stage: Stage[FusionData]) -> None:
        super().__init__(stage)
        theme, stages = self.theme, self.data.stages
        self.code = Label(self.word("code"), theme.text, FIGURE, "mono", max_width=1000).at(CONTENT.center)
        middle = Box.around(CONTENT.center, _CELL * len(stages[0]), 0.9 * _CELL)
        self.given = cells(stages[0], middle.moved(0, -1.3 * _CELL), theme.off_chip, theme)
        self.steps = [cells(values, middle.moved(0, 1.3 * _CELL), theme.off_chip, theme) for values in stages]
        self.names = [left_of(self.text.heading(f"list_{n}"), each) for n, each in enumerate(self.steps)]
        self.given_name = left_of(self.text.heading("list_0"), self.given)

    def work(self) -> Motion:
        states = list(zip(self.steps, self.names, strict=True))
        changes = (InTurn(Motion(), Swap(old, new)) for old, new in pairwise(states))
        return InTurn(InTurn(Send(self.given, self.steps[0]), Appear(self.names[0])), *changes)
