"""One cell's arithmetic, written large: its operands fly in from their cells, and its answer flies out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gpuscenes.fonts import text_width
from gpuscenes.kinds.general.arithmetic import Token, Worked
from gpuscenes.kit import Appear, Box, Label, Motion, Schedule, Send, Stagger, Things, rect
from gpuscenes.parts.label import FIGURE, SMALL, phrase
from gpuscenes.parts.paint import layer
from gpuscenes.theme import Theme


class Place(NamedTuple):
    """A cell of the picture, with the size of its digits."""

    box: Box
    color: str
    size: float = FIGURE


class WorkedSum:
    """`rows` has the places of each operand in the picture. A sum too long to read leaves only rings."""

    def __init__(
        self,
        room: Box,
        worked: Worked,
        answer: str,
        goal: Place,
        rows: Mapping[str, Sequence[Place]],
        theme: Theme,
    ) -> None:
        sign = worked.sign_before(answer) if answer.lstrip("−")[:1].isdigit() else "→"
        tokens = [*worked.tokens, Token(f" {sign} "), Token(answer)]
        widths = [text_width(token.text, 1, "bold") for token in tokens]
        size = min(FIGURE, room.height * 0.8, room.width / sum(widths))
        starts = [rows[each.name][each.place] if each.name in rows else None for each in tokens]
        boxes = dict.fromkeys(place.box for place in (*starts, goal) if place)
        self.rings = layer([rect(box, stroke=theme.text, width=5, radius=8) for box in boxes], 0.5)
        self.words: list[Label] = []
        self._arrivals: list[Motion] = []
        self._leaving = Motion()
        x, y = room.at(0.5, 0.5, dx=-size * sum(widths) / 2)
        for token, width, start in zip(tokens, widths, starts, strict=True) if size >= SMALL else ():
            color = goal.color if token is tokens[-1] else start.color if start else theme.text
            label = Label(token.text, color, size, "bold").at((x + width * size / 2, y))
            self.words.append(label)
            self._arrivals.append(Send(_copy(label, start), label) if start else Appear(label))
            x += width * size
        if phrase(*self.words):
            self._leaving = Send(self.words[-1], _copy(self.words[-1], goal), absorb=True)

    @property
    def things(self) -> Things:
        return [self.rings, self.words]

    def work(self, filling: Motion) -> Motion:
        """`filling` brings on the cell that the answer lands in."""
        return Schedule(
            (0, 0.12, Appear(self.rings)),
            (0.1, 0.55, Stagger(self._arrivals[:-1], span=0.7)),
            (0.55, 0.65, self._arrivals[-1] if self._arrivals else Motion()),
            (0.7, 0.95, self._leaving),
            (0.9, 1, filling),
        )


def _copy(label: Label, place: Place) -> Label:
    return Label(label.text, place.color, place.size, "bold").at(place.box.center)
