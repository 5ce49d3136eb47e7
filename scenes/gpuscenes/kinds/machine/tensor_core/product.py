"""A matrix product: one cell by hand, the whole as a cube of bricks, and a race to build that cube."""

from functools import partial

import numpy as np

from gpuscenes.kinds.machine.tensor_core.cube import Cube
from gpuscenes.kinds.machine.tensor_core.data import Run, TensorCoreData
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Do,
    Draw,
    InTurn,
    Label,
    Motion,
    Process,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    below,
    center_on,
    line,
    row,
)
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.widgets.matrix import Matrix, Shading

_SIDE, _DIGITS = 440, 68


class OneCell(View[TensorCoreData]):
    """Only the row and the column that are used show their digits."""

    def __init__(self, stage: Stage[TensorCoreData]) -> None:
        super().__init__(stage)
        theme, (left, right) = self.theme, self.data.example
        places = [Box.around(CONTENT.at(across, 0.36), _SIDE, _SIDE) for across in (0.17, 0.5, 0.83)]
        faint = Shading(theme.on_chip, 0, 8 * left.max())
        a, b = Matrix(places[0], left, faint, theme), Matrix(places[1], right, faint, theme)
        c = Matrix(places[2], np.zeros_like(left), Shading(theme.tensor), theme)
        signs = [
            self._digit(sign, theme.secondary).at(CONTENT.at(x, 0.36))
            for sign, x in (("×", 0.335), ("=", 0.665))
        ]
        self.matrices = [a, b, c, *signs]
        self.marks = [
            a.outline(theme.on_chip, 0),
            b.outline(theme.on_chip, None, 0),
            c.outline(theme.tensor, 0, 0),
        ]
        size, answer = len(left), f"{(left @ right)[0, 0]:.0f}"
        self.pairs = [
            [
                self._digit(f"{left[0, k]:.0f}").at(a.box(0, k).center),
                self._digit(f"{right[k, 0]:.0f}").at(b.box(k, 0).center),
            ]
            for k in range(size)
        ]
        self.terms = [
            [
                self._digit(x.text),
                self._digit("×", theme.secondary),
                self._digit(y.text),
                self._digit(" + " if k < size - 1 else " = ", theme.secondary),
            ]
            for k, (x, y) in enumerate(self.pairs)
        ]
        self.total = self._digit(answer, theme.tensor)
        center_on(
            row(*(word for term in self.terms for word in term), self.total, gap=12), CONTENT.at(0.5, 0.85)
        )
        self.answer = self._digit(answer).resize(54).at(c.box(0, 0).center)

    def work(self) -> Motion:
        terms = (
            InTurn(Together(Send(x, first), Send(y, second)), Appear(times, plus), shares=(4, 1))
            for (x, y), (first, times, second, plus) in zip(self.pairs, self.terms, strict=True)
        )
        return InTurn(Stagger(terms), Appear(self.total), Send(self.total, self.answer), shares=(6, 1, 2))

    def _digit(self, text: str, color: str | None = None) -> Label:
        return Label(text, color or self.theme.text, _DIGITS, "bold")


class Bricks(View[TensorCoreData]):
    """The small product's cube, between walls that are A and B."""

    def __init__(self, stage: Stage[TensorCoreData]) -> None:
        super().__init__(stage)
        theme, (left, right) = self.theme, self.data.example
        self._size = len(left)
        self.cube = Cube(CONTENT.at(0.5, 0.57), 320, left, right, theme.tensor, theme, 0.6)
        self.walls = self.cube.walls()
        corners = zip(("first_input", "second_input"), self.cube.beside_walls(), strict=True)
        self.names = [self.text.figure(key, theme.on_chip).at((x, y + 50)) for key, (x, y) in corners]

    def first_stack(self) -> Motion:
        """Each brick is laid where its two numbers' lines meet."""

        def brick(pair: int) -> Motion:
            ends = self.cube.on_walls(0, 0, pair)
            beams = [
                layer(line([end, self.cube.point(0.5, 0.5, pair + 0.5)], self.theme.text, 6), IN_FLIGHT)
                for end in ends
            ]
            return InTurn(Draw(beams), Do(partial(self._stack, pair + 1)), Vanish(beams), shares=(3, 0, 1))

        return InTurn(*map(brick, range(self._size)))

    def the_rest(self) -> Motion:
        return Process(lambda progress: self._stack(self._size + (self._size**3 - self._size) * progress))

    def _stack(self, bricks: float) -> None:
        before = np.arange(self._size**2).reshape(self._size, self._size) * self._size
        self.cube.show(np.clip(round(bricks) - before, 0, self._size))


class Builder(View[TensorCoreData]):
    """One side of the race: a cube that grows by the cycle, inside the outline that it has to fill."""

    def __init__(self, stage: Stage[TensorCoreData], *, tensor: bool) -> None:
        super().__init__(stage)
        theme, room = self.theme, CONTENT.columns(2)[tensor]
        color = theme.tensor if tensor else theme.lanes
        self._run: Run = self.data.on_tensor if tensor else self.data.on_lanes
        name, rate = ("tensor_core", "tensor_rate") if tensor else ("lanes", "lane_rate")
        self.cube = Cube(room.at(0.5, 0.535), 285, *self.data.inputs, color, theme, 0)
        n = self._run.size
        corners = (0, 0, n), (n, 0, n), (n, 0, 0), (n, n, 0), (0, n, 0), (0, n, n), (0, 0, n)
        self.outline = line([self.cube.point(*corner) for corner in corners], theme.idle, 2)
        self.name = self.text.heading(name, color).at(room.at(0.5, 0.04))
        self.rate = below(self.text.name(rate, theme.secondary), self.name, 4)
        self.clock = self.text.figure("clock", color, cycle=0).at(room.at(0.5, 0.965))

    def corner(self, side: int) -> Box:
        """Where a cube with this many bricks a side would stand in this one."""
        return Box.spanning(
            [self.cube.point(x, y, z) for x in (0, side) for y in (0, side) for z in (0, side)]
        )

    def build(self, cycles: int) -> Motion:
        """From the start, for this many cycles or until it is done."""

        def show(progress: float) -> None:
            cycle = min(self._run.cycles, int(progress * cycles))
            self.cube.show(self._run.heights(cycle))
            self.clock.set_text(self.word("clock", cycle=cycle))

        return Process(show)
