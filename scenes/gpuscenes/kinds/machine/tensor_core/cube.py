"""A matrix product as a cube of bricks, one for each multiply-add."""

import math

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpuscenes.geometry import Array, Point
from gpuscenes.parts.shapes import Shape, polygon_curves
from gpuscenes.theme import Theme

# Rows run down to the left, columns down to the right, and the pairs of a cell's sum run upward.
_AXES = np.array([(-math.sqrt(3) / 2, 0.5), (math.sqrt(3) / 2, 0.5), (0, -1)])
_SQUARE = polygon_curves([(0, 0), (1, 0), (1, 1), (0, 1)])
_LEVEL, _LIKE_A, _LIKE_B = [0, 1], [2, 0], [1, 2]
_SHADES = 6


class Cube(VGroup):
    """The bricks, on a floor that is the answer. `corner` is the floor's far corner, `edge` is in pixels.

    A stands to the left and B to the right, `apart` edges away, so a brick lines up with its two numbers.
    """

    def __init__(
        self, corner: Point, edge: float, a: Array, b: Array, color: str, theme: Theme, apart: float
    ) -> None:
        self._size = size = len(a)
        self._corner, self._axes = np.array(corner), _AXES * edge / size
        self._a, self._b, self._theme = a, b, theme
        self._away, self._seam = -apart * size, min(3, edge / size / 12)
        self._sums = np.cumsum(a[:, None, :] * b.T[None], axis=2)
        self.tops = [self._shape(theme.tint(color, share)) for share in np.linspace(0.7, 1, _SHADES)]
        self.sides = [self._shape(theme.tint(color, share)) for share in (0.62, 0.42)]
        self.floor = self._shape(theme.edge)
        self.floor.set_curves(self._faces([(i, j, 0) for i, j in np.ndindex(size, size)], _LEVEL))
        super().__init__(self.floor, *self.sides, *self.tops)
        self.show(np.zeros((size, size), int))

    def point(self, row: float, column: float, pair: float) -> Point:
        x, y = self._corner + np.array([row, column, pair]) @ self._axes
        return x, y

    def walls(self) -> list[list[Shape]]:
        """A and B, each in a few shapes: one for each value."""
        walls = []
        for (places, plane), values in zip(self._wall_places(), (self._a, self._b), strict=True):
            shapes = []
            for value in np.unique(values):
                shapes.append(self._shape(self._theme.tint(self._theme.on_chip, 0.7 * value / values.max())))
                shapes[-1].set_curves(self._faces(places[values.ravel() == value], plane))
            walls.append(shapes)
        return walls

    def on_walls(self, row: int, column: int, pair: int) -> tuple[Point, Point]:
        """The middles of the two numbers that one brick multiplies."""
        return self.point(row + 0.5, self._away, pair + 0.5), self.point(self._away, column + 0.5, pair + 0.5)

    def beside_walls(self) -> tuple[Point, Point]:
        """The lowest outer corner of A, and of B."""
        return self.point(self._size, self._away, 0), self.point(self._away, self._size, 0)

    def show(self, heights: ArrayLike) -> None:  # type: ignore[override]
        """Stack this many bricks on each cell. No stack may be taller than one behind it."""
        stacks = np.asarray(heights)
        solid = np.arange(self._size) < stacks[..., None]
        for axis, (side, plane) in enumerate(zip(self.sides, (_LIKE_B, _LIKE_A), strict=True)):
            exposed = np.argwhere(np.diff(solid.astype(int), axis=axis, append=0) < 0)
            side.set_curves(self._faces(exposed + np.eye(3)[axis], plane))
        rows, columns = np.nonzero(stacks)
        tops = np.column_stack([rows, columns, stacks[rows, columns]])
        answer = self._sums[..., -1]
        so_far = self._sums[rows, columns, tops[:, 2] - 1]
        shades = np.clip((so_far - answer.min()) / (np.ptp(answer) + 1) * _SHADES, 0, None).astype(int)
        for shade, top in enumerate(self.tops):
            top.set_curves(self._faces(tops[shades == shade], _LEVEL))

    def _wall_places(self) -> list[tuple[Array, list[int]]]:
        first, second = np.divmod(np.arange(self._size**2), self._size)
        away = np.full(len(first), self._away)
        return [
            (np.column_stack([first, away, second]), _LIKE_A),
            (np.column_stack([away, second, first]), _LIKE_B),
        ]

    def _faces(self, places: ArrayLike, plane: list[int]) -> Array:
        starts = self._corner + np.reshape(places, (-1, 1, 3)) @ self._axes
        faces: Array = starts + _SQUARE @ self._axes[plane]
        return faces.reshape(-1, 2)

    def _shape(self, fill: str) -> Shape:
        return Shape(np.empty((0, 2)), fill, self._theme.background, self._seam)
