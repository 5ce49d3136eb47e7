"""The one layout of attention: queries on the left of the square, keys over it, then values and output."""

from typing import Any

import numpy as np
from manim import VGroup, VMobject

from gpumodel.simulators.attention import (
    AttentionInputs,
    StandardTrace,
    TileStep,
    example_inputs,
    standard_attention,
)
from gpuscenes.geometry import Array, to_scene
from gpuscenes.kit import (
    Appear,
    Box,
    Do,
    InTurn,
    Label,
    Motion,
    Replay,
    Stage,
    Together,
    Vanish,
    View,
    above,
    below,
    dashed,
    line,
)
from gpuscenes.parts.shapes import Shape, rect_curves
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import Matrix, Shading

_DEPTH, _GAP = 0.25, 0.06
"""A thin matrix's width, and the gap between matrices, in sides of the square."""
_NAME_ROOM = 56


def color_of(matrix: str, theme: Theme) -> str:
    """By its letter. The scores, S, and their attention weights, P, have one colour wherever they lie."""
    thin = {"Q": theme.control, "K": theme.link, "V": theme.off_chip, "O": theme.lanes}
    return thin.get(matrix, theme.on_chip)


def shading_of(values: Array, color: str) -> Shading:
    """Leaves the few extremes out of the range, so that the rest differ visibly."""
    low, high = np.percentile(values, (4, 97)).tolist()
    return Shading(color, low, high)


def shaded(box: Box, values: Array, matrix: str, theme: Theme) -> Matrix:
    return Matrix(box, values, shading_of(values, color_of(matrix, theme)), theme)


def texture(box: Box, theme: Theme, cells: int = 48) -> Matrix:
    """A square that has too many scores to draw."""
    return shaded(box, standard_attention(example_inputs(cells, 8)).scores, "S", theme)


def stretch(leaf: VMobject, box: Box) -> None:
    leaf.points = to_scene(rect_curves(box, 0))


def hollow(box: Box, color: str) -> Shape:
    """The place of something that is not there."""
    return dashed([box.at(*corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))], color)


def cross(box: Box, color: str) -> VGroup:
    """The mark of what was thrown away."""
    size = 0.3 * min(box.width, box.height)
    mark = Box.around(box.center, size, size)
    return VGroup(*(line([mark.at(0, down), mark.at(1, 1 - down)], color, 3) for down in (0, 1)))


class Board(View[Any]):
    """It fills `room`. With `both`, the square of `weights` stands beside the `square` of scores."""

    def __init__(
        self,
        stage: Stage[Any],
        inputs: AttentionInputs,
        trace: StandardTrace,
        room: Box,
        *,
        both: bool = False,
        named: bool = True,
    ) -> None:
        super().__init__(stage)
        theme, self._trace = self.theme, trace
        widths = (_DEPTH, *[1] * (1 + both), _DEPTH, _DEPTH)
        across, down = sum(widths) + _GAP * (len(widths) - 1), 1 + _DEPTH + _GAP
        side = min(room.width / across, (room.height - 2 * _NAME_ROOM * named) / down)
        top, body = Box.around(room.center, across * side, down * side).rows((_DEPTH, 1), _GAP * side)
        q, *squares, v, o = body.columns(widths, _GAP * side)
        self.q = shaded(q, inputs.q, "Q", theme)
        self.k = shaded(Box(squares[0].left, top.top, side, top.height), inputs.k.T, "K", theme)
        self.v, self.o = shaded(v, inputs.v, "V", theme), shaded(o, trace.output, "O", theme)
        self.square = shaded(squares[0], trace.scores, "S", theme)
        self.weights = shaded(squares[-1], trace.probabilities, "P", theme)
        self.names: dict[str, Label] = {}
        if named:
            self.names = {
                "Q": above(self._name("queries", "Q", side), q, 9, "right" if side > 420 else "center"),
                "K": above(self._name("keys", "K", side), self.k, 9),
                "V": above(self._name("values", "V", side), v, 9, "left"),
                "O": below(self._name("output", "O", side), o, 9),
            }
        self.rim = VGroup(self.q, self.k, self.v, self.o, *self.names.values())

    def _name(self, key: str, letter: str, side: float) -> Label:
        return Label(self.word(key), color_of(letter, self.theme), max(30, side / 13), "bold")

    def matrix(self, letter: str) -> Matrix:
        return dict(zip("QKVOSP", (self.q, self.k, self.v, self.o, self.square, self.weights), strict=True))[
            letter
        ]

    def caption(self, key: str, color: str | None = None, **local: object) -> Label:
        box = self.square.box()
        words = Label(self.word(key, **local), color or self.theme.on_chip, 36, max_width=box.width * 1.3)
        return below(words, box, 9)

    def place(self, step: TileStep) -> Box:
        return self.square.box(step.rows, step.columns)

    def fill(self, letters: str) -> Motion:
        """The square, the output or both are worked out, row by row."""
        values = {"S": self._trace.scores, "P": self._trace.probabilities, "O": self._trace.output}

        def show(row: int) -> None:
            for letter in letters:
                self.matrix(letter).show(values[letter][row], row)

        return Replay(len(self._trace.scores), show)


class Tiling(VGroup):
    """A square that is never stored: an empty frame for each tile, which is crossed out once it is used."""

    def __init__(self, board: Board, steps: tuple[TileStep, ...], theme: Theme) -> None:
        self._board, self._steps = board, steps
        self.frames = [hollow(board.place(step), theme.idle) for step in steps]
        self.crosses = [cross(board.place(step), theme.secondary) for step in steps]
        super().__init__(*self.frames)

    def visit(self, index: int) -> Motion:
        """One tile's scores exist for a moment. Its rows of output follow if it is their last."""
        step, board = self._steps[index], self._board
        patch = board.square.part(step.rows, step.columns).show(step.scores)
        finish = Do(lambda: step.finishes_rows and board.o.show(step.output, step.rows))
        dropped = Together(Vanish(patch), Appear(self.crosses[index]))
        return InTurn(Appear(patch), Motion(), dropped, finish, shares=(1, 2, 1, 0))

    def sweep(self) -> Motion:
        return InTurn(*map(self.visit, range(len(self._steps))))
