"""One warp: a row with a cell for each of its threads."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import Literal, Self, TypeAlias

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array, Box, to_pixels
from gpuscenes.motion.base import Motion, StageLike, ease
from gpuscenes.motion.presence import blend_inks
from gpuscenes.parts.label import SMALL, SMALLEST, Label, beside
from gpuscenes.parts.paint import CLEAR, box_of, inks_of, rgba, set_inks
from gpuscenes.parts.shapes import Shape, line_curves, rect, rect_curves
from gpuscenes.theme import Theme

State: TypeAlias = Literal["working", "done", "waiting", "masked", "stalled"]
"""Bright, dim, a faint outline, hollow and struck, and tinted in the colour of waste."""
States: TypeAlias = State | Sequence[State]
"""One state for every thread, or a state for each."""

_STRIKE_SHARE = 0.5


def by_mask(mask: Iterable[object], on: State = "working", off: State = "masked") -> list[State]:
    return [on if active else off for active in mask]


def _inks(state: State, theme: Theme) -> Array:
    done = theme.tint(theme.lanes, 0.42)
    fill, stroke = {
        "working": (theme.lanes, theme.lanes),
        "done": (done, done),
        "waiting": (CLEAR, theme.edge),
        "masked": (CLEAR, theme.idle),
        "stalled": (theme.tint(theme.waste, 0.3), theme.tint(theme.waste, 0.7)),
    }[state]
    return np.array([rgba(fill), rgba(stroke)])


class Warp(VGroup):
    """`threads` cells that fill `box`, folded into `rows` where one row would be too long.

    `boxes` are the cells' first places. The warp itself may be moved and zoomed, and still change state.
    """

    def __init__(
        self, box: Box, threads: int, theme: Theme, states: States = "waiting", *, rows: int = 1
    ) -> None:
        columns = math.ceil(threads / rows)
        pitch = min(box.width / columns, box.height / rows)
        self.box, self._grid = box, (rows, columns)
        self.boxes = box.grid(rows, columns, gap=min(8, pitch / 6))[:threads]
        self.cells = [rect(cell, width=min(2, pitch / 12), radius=min(6, pitch / 7)) for cell in self.boxes]
        # One shape holds every strike, which halves the leaves of a picture of many warps.
        self.strikes = Shape(np.empty((0, 2)), stroke=theme.waste, width=min(4, pitch / 8))
        self.states: list[State] = []
        self._theme = theme
        super().__init__(*self.cells, self.strikes)
        self.show(states)

    def show(self, states: States) -> Self:  # type: ignore[override]
        """Change at once."""
        self.states = self.each(states)
        inks = {state: _inks(state, self._theme) for state in set(self.states)}
        for cell, state in zip(self.cells, self.states, strict=True):
            set_inks(cell, inks[state])
        self.strike([state == "masked" for state in self.states])
        return self

    def turn(self, states: States) -> Motion:
        """Change smoothly."""
        return _Turn(self, self.each(states))

    def fit(self, box: Box) -> Self:
        """Fill another box at once, keeping the corners round. `box` and `boxes` follow."""
        rows, columns = self._grid
        pitch = box.width / columns
        self.box, self.boxes = box, box.grid(rows, columns, gap=min(8, pitch / 6))[: len(self.cells)]
        for cell, place in zip(self.cells, self.boxes, strict=True):
            cell.set_curves(rect_curves(place, min(6, pitch / 7)))
        self.strike([state == "masked" for state in self.states])
        return self

    def reshape(self, box: Box) -> Motion:
        """Fill another box smoothly, starting from `self.box`."""
        return _Reshape(self, box)

    def write(self, texts: Iterable[object], color: str, size: float = SMALLEST) -> list[Label]:
        """A short text for each cell, such as its thread's value."""
        pairs = zip(texts, self.cells, strict=False)
        return [Label(str(text), color, size).inside(cell) for text, cell in pairs]

    def each(self, states: States) -> list[State]:
        return [states] * len(self.cells) if isinstance(states, str) else list(states)

    def strike(self, lengths: Sequence[float]) -> None:
        """Draw this share of each cell's strike."""
        curves = [np.empty((0, 2))]
        for cell, length in zip(self.cells, lengths, strict=True):
            if length:
                corners = to_pixels(cell.points)
                low, high = corners.min(axis=0), corners.max(axis=0)
                reach = np.array([(high[0] - low[0]) * _STRIKE_SHARE * length / 2, 0])
                curves.append(line_curves([(low + high) / 2 - reach, (low + high) / 2 + reach]))
        self.strikes.set_curves(np.concatenate(curves))

    def ticks(self, first: int = 0, marks: int = 4) -> list[Label]:
        """A few thread numbers above the row, counted from `first`, and always the last."""
        count = len(self.cells)
        chosen = sorted({*(mark * count // marks for mark in range(marks)), count - 1})
        color = self._theme.secondary
        return [beside(Label(str(first + i), color, SMALL), box_of(self.cells[i]), "above") for i in chosen]


class _Turn(Motion):
    def __init__(self, warp: Warp, states: list[State]) -> None:
        self._warp, self._states = warp, states

    def _look(self) -> tuple[list[Array], Array]:
        struck = np.array([state == "masked" for state in self._warp.states], dtype=float)
        return [inks_of(cell) for cell in self._warp.cells], struck

    def begin(self, floor: StageLike, seconds: float) -> None:
        before, self._struck_before = self._look()
        self._warp.show(self._states)
        after, self._struck_after = self._look()
        blends = zip(self._warp.cells, before, after, strict=True)
        self._blends = [(cell, start, stop) for cell, start, stop in blends if (start != stop).any()]

    def update(self, progress: float) -> None:
        amount = ease(progress)
        for cell, start, stop in self._blends:
            set_inks(cell, blend_inks(start, stop, amount))
        self._warp.strike((self._struck_before * (1 - amount) + self._struck_after * amount).tolist())


class _Reshape(Motion):
    def __init__(self, warp: Warp, box: Box) -> None:
        self._warp, self._stop = warp, np.array(astuple(box))

    def begin(self, floor: StageLike, seconds: float) -> None:
        self._start = np.array(astuple(self._warp.box))

    def update(self, progress: float) -> None:
        amount = ease(progress)
        self._warp.fit(Box(*(self._start * (1 - amount) + self._stop * amount).tolist()))
