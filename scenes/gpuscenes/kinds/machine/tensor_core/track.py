"""One side of the race: a cube of multiply-adds that fills as the cycles pass."""

import math

from manim import VGroup

from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.machine.tensor_core.cube import Cube
from gpuscenes.kinds.machine.tensor_core.data import Run
from gpuscenes.parts.label import BODY, HERO, LARGE, Label
from gpuscenes.parts.paint import paint
from gpuscenes.parts.shapes import panel
from gpuscenes.theme import Theme

_EDGE = 268
_WALLS_APART = 0.5


class Track(VGroup):
    """`words` are its name, its rate, the unit of time, and the names of the two matrices."""

    def __init__(
        self, box: Box, a: Array, b: Array, run: Run, words: list[str], color: str, theme: Theme
    ) -> None:
        self._run, self._cycle = run, 0
        self.frame = paint(panel(box, theme, color), theme.tint(color, 0.06))
        self.cube = Cube(box.at(0.5, 1, dy=-_EDGE - 20), _EDGE, a, b, color, theme, _WALLS_APART)
        left, right, (name, rate, unit, *inputs) = box.left + 36, box.right - 36, words
        self.cycles = Label("0", color, HERO, "bold", tabular=True)
        labels = [
            Label(name, color, LARGE + 6, "bold", max_width=480).on_baseline((left, box.top + 64)),
            Label(rate, theme.text, BODY, max_width=480).on_baseline((left, box.top + 112)),
            self.cycles.on_baseline((right, box.top + 108), "right"),
            Label(unit, theme.secondary, BODY, max_width=140).on_baseline((right, box.top + 150), "right"),
            *(
                Label(letter, theme.on_chip, LARGE, "bold").at((x + side * 30, y - _EDGE / 2))
                for letter, side, (x, y) in zip(inputs, (-1, 1), self.cube.beside_walls(), strict=True)
            ),
        ]
        super().__init__(self.frame, *self.cube.walls(), self.cube, *labels)

    def show(self, cycle: float) -> None:  # type: ignore[override]
        """The product after this many cycles."""
        reached = min(self._run.cycles, math.ceil(cycle))
        if reached != self._cycle:
            self._cycle = reached
            self.cycles.set_text(str(reached))
            self.cube.show(self._run.heights(reached))
