"""A sunset over a lake, at any resolution, and square blocks laid over it."""

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpuscenes.geometry import Array, Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme, rgb

_HORIZON = 0.68
_DARK = 0.36


def sunset(width: int, height: int, theme: Theme) -> Array:
    """One colour for each pixel, row by row."""
    x, y = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    water = y > _HORIZON
    x = x + water * 0.012 * np.sin(y * 150)
    y = np.where(water, _HORIZON - (y - _HORIZON) * 1.6, y)
    bands = np.array(
        [rgb(theme.tint(theme.off_chip, 0.7)), rgb(theme.tensor), rgb(theme.control), rgb(theme.on_chip)]
    )
    colors = np.stack([np.interp(y, (0, 0.22, 0.42, 0.62), channel) for channel in bands.T], axis=-1)
    colors[np.hypot((x - 0.62) * width / height, y - 0.38) < 0.13] = (
        np.add(rgb(theme.on_chip), rgb(theme.text)) / 2
    )
    far = np.interp(
        x, (0, 0.12, 0.26, 0.4, 0.58, 0.76, 0.88, 1), (0.48, 0.36, 0.24, 0.45, 0.56, 0.5, 0.38, 0.48)
    )
    colors[y > far + 0.012 * np.sin(x * 70)] = rgb(theme.tint(theme.tensor, 0.48))
    colors[y > 0.6 + 0.05 * np.sin(x * 8 + 4)] = rgb(theme.tint(theme.off_chip, 0.3))
    colors[water] = 0.65 * colors[water] + 0.2 * np.array(rgb(theme.off_chip))
    return colors.reshape(-1, 3)


class Photo(VGroup):
    """The picture, dark at first. `tiles` are its blocks in reading order, and may overhang it."""

    def __init__(
        self, room: Box, size: tuple[int, int], grid: tuple[int, int], side: int, theme: Theme
    ) -> None:
        (width, height), (across, down) = size, grid
        pixel = min(room.width / across, room.height / down) / side
        whole = Box.around(room.center, across * side * pixel, down * side * pixel)
        cells = subdivide(whole, down * side, across * side, pixel / 10)
        row, column = np.divmod(np.arange(len(cells)), across * side)
        inside = (row < height) & (column < width)
        self._colors = sunset(width, height, theme)
        self._block = (row // side * across + column // side)[inside]
        self.pixels = Field(cells[inside], self._colors * _DARK)
        dots = cells[~inside] + np.array([0.25, 0.25, -0.5, -0.5]) * pixel
        self.spare = [Field(dots, theme.idle)] if len(dots) else []
        self.tiles = [rect(box, stroke=theme.lanes, width=3, radius=3) for box in whole.grid(down, across)]
        super().__init__(self.pixels)

    def brighten(self, progress: ArrayLike) -> None:
        """Takes each block's progress, from 0 to 1."""
        self.pixels.paint(self._colors * (_DARK + (1 - _DARK) * np.asarray(progress)[self._block, None]))
