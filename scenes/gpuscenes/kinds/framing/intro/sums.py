"""Multiply-adds on screen: a chain of them as a table, and one at a time on a lane's card."""

from collections.abc import Sequence

from manim import VGroup, VMobject

from gpuscenes.geometry import Box
from gpuscenes.kinds.framing.intro.data import Chain
from gpuscenes.motion.base import InTurn, Motion, Together
from gpuscenes.motion.presence import Appear, Grow, Pulse
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import BODY, LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import leaves
from gpuscenes.parts.shapes import line, rect
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import written

_SIGNS = "×+="


def _number(box: Box, value: float, color: str, theme: Theme) -> VGroup:
    cell = rect(box, theme.tint(color, 0.22), color, radius=10)
    return VGroup(cell, Label(written(value, 2), theme.text, LARGE, "mono").inside(cell))


class SumTable(VGroup):
    """A row for each step. `columns` holds the two factors, the total before and the total after."""

    def __init__(self, box: Box, steps: Chain, names: Sequence[str], theme: Theme) -> None:
        self._theme = theme
        colors = theme.link, theme.on_chip, theme.secondary, theme.lanes
        places = [row.columns(4, 50) for row in box.rows(len(steps), 22)]
        values = [(step.a, step.b, step.before, step.after) for step in steps]
        self.rows = [
            [_number(*cell, theme) for cell in zip(boxes, row, colors, strict=True)]
            for boxes, row in zip(places, values, strict=True)
        ]
        self.names = [
            beside(Label(name, color, BODY, "bold"), place, "above", 22)
            for name, color, place in zip(names, colors, places[0], strict=True)
        ]
        self.columns = list(zip(*self.rows, strict=True))
        self.slots = [rect(place, stroke=theme.edge, radius=10) for row in places for place in row]
        self.signs = [
            [
                Label(sign, theme.text, LARGE).at(place.at(1, 0.5, dx=25))
                for sign, place in zip(_SIGNS, row, strict=False)
            ]
            for row in places
        ]
        super().__init__(*self.names, *leaves(self.rows, self.signs))

    def work(self, index: int) -> Motion:
        """The last total comes down, and this row's is worked out."""
        a, b, before, after = self.rows[index]
        carry = Send(self.rows[index - 1][3], before) if index else Appear(before)
        return InTurn(Together(carry, Pulse([a[0], b[0]], stroke=self._theme.text)), Grow(after))


class SumCard(VGroup):
    """One lane's work, under a `badge` that says whose sum it is."""

    def __init__(self, box: Box, steps: Chain, badge: VMobject, theme: Theme) -> None:
        self._steps = steps
        self.frame = rect(box, theme.tint(theme.lanes, 0.14), theme.lanes, radius=12)
        colors = theme.link, theme.on_chip, theme.secondary, theme.lanes
        self.lines = [
            Label("", color, size, "mono").at(box.at(0.5, down, dx=56), "right")
            for color, size, down in zip(colors, (*[SMALL] * 3, 36), (0.33, 0.48, 0.63, 0.86), strict=True)
        ]
        rule = line([box.at(0.5, 0.735, dx=-60), box.at(0.5, 0.735, dx=60)], theme.idle, 2)
        self.writing = VGroup(badge, rule, *self.lines)
        super().__init__(self.frame, self.writing)
        self.advance_to(0)

    def advance_to(self, index: int) -> None:
        step = self._steps[index]
        values = step.a, step.b, step.before, step.after
        for label, sign, value in zip(self.lines, ("", "× ", "+ ", ""), values, strict=True):
            label.set_text(sign + written(value, 2))
