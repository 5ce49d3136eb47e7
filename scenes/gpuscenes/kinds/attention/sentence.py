"""A sentence in which one word looks at all the others."""

from collections.abc import Sequence
from typing import Any

from gpuscenes.geometry import Array
from gpuscenes.kinds.attention.board import color_of
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Draw,
    Label,
    Morph,
    Motion,
    Recolor,
    Stage,
    Stagger,
    Together,
    View,
    around,
    fit,
    line,
    row,
)
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape, arc_points


class Sentence(View[Any]):
    def __init__(self, stage: Stage[Any], words: Sequence[str], asker: int) -> None:
        super().__init__(stage)
        self._asker, self._others = asker, [index for index in range(len(words)) if index != asker]
        self.words = [Label(word, self.theme.text, 84, "bold") for word in words]
        fit(row(*self.words, gap=38), CONTENT.rows((4, 1))[1])
        self.arcs = [self._arc(other, self.theme.idle, 4) for other in self._others]

    def _arc(self, other: int, color: str, width: float) -> Shape:
        start, end = (around(self.words[index]).at(0.5, 0, dy=-16) for index in (self._asker, other))
        reach = end[0] - start[0]
        height = min(0.75 * abs(reach), 250 + 0.3 * abs(reach))
        return layer(line(arc_points(start, end, height / reach), color, width), BEHIND)

    def write(self) -> Motion:
        return Stagger(map(Appear, self.words))

    def ask(self) -> Motion:
        asking = Recolor(self.words[self._asker], color_of("Q", self.theme))
        return Together(asking, Stagger(map(Draw, self.arcs), span=0.6))

    def weigh(self, weights: Array) -> Motion:
        """Each arc takes the thickness of its attention weight."""
        color, most = color_of("P", self.theme), weights.max()
        thin = self.arcs
        self.arcs = [self._arc(other, color, 2 + 30 * weights[other] / most) for other in self._others]
        best = int(weights.argmax())
        return Together(*map(Morph, thin, self.arcs), Recolor(self.words[best], color))
