"""A sunset over a lake, at any resolution, and square blocks laid over it."""

from functools import cached_property

import numpy as np

from gpuscenes.geometry import Array
from gpuscenes.kinds.threads.grid.data import GridData
from gpuscenes.kit import (
    APART,
    CONTENT,
    TIGHT,
    Appear,
    Box,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    Vanish,
    View,
    box_of,
    center_on,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.theme import Theme, rgb

_HORIZON = 0.68
_DARK = 0.5
_PICTURE, BESIDE = CONTENT.inset(0, TIGHT).columns((2.8, 1), gap=APART)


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


class Photo(View[GridData]):
    """The picture, dark at first. `tiles` are its blocks in reading order, and may overhang it."""

    def __init__(self, stage: Stage[GridData]) -> None:
        super().__init__(stage)
        given, theme, across, down = (
            self.data.parameters,
            self.theme,
            int(self.data.across),
            int(self.data.down),
        )
        side, pixel = given.side, min(_PICTURE.width / across, _PICTURE.height / down) / given.side
        whole = Box.around(_PICTURE.center, across * side * pixel, down * side * pixel)
        cells = subdivide(whole, down * side, across * side, pixel / 10)
        y, x = np.divmod(np.arange(len(cells)), across * side)
        inside = (y < given.image_height) & (x < given.image_width)
        self._colors = sunset(given.image_width, given.image_height, theme)
        self._block = (y // side * across + x // side)[inside]
        self.pixels = Field(cells[inside], self._colors * _DARK)
        dots = cells[~inside] + np.array([0.25, 0.25, -0.5, -0.5]) * pixel
        self.spare = [Field(dots, theme.idle)] if len(dots) else []
        self.tiles = [rect(box, stroke=theme.lanes, width=3, radius=3) for box in whole.grid(down, across)]

    @cached_property
    def place(self) -> Label:
        return self.text.heading("place", column=0, row=0).at(BESIDE.at(0, 0.5), "left")

    def brighten(self) -> Motion:
        order, across = self.data.tile_order, int(self.data.across)
        turns = np.argsort(order)[self._block, None]
        cursor = rect(box_of(self.tiles[order[0]]), stroke=self.theme.text, width=8)

        def show(progress: float) -> None:
            block = order[min(len(order) - 1, int(progress * len(order)))]
            center_on(cursor, box_of(self.tiles[block]).center)
            self.place.set_text(self.word("place", column=block % across, row=block // across))
            self.pixels.paint(
                self._colors * (_DARK + (1 - _DARK) * np.clip(progress * len(order) - turns, 0, 1))
            )

        return Schedule(
            (0, 0.05, Appear(cursor, self.place)), (0, 0.95, Process(show)), (0.95, 1, Vanish(cursor))
        )

    @cached_property
    def video(self) -> Field:
        """A frame of video round the picture, with a cell of the same size for each block."""
        (across, down), tile = self.data.video_grid, box_of(self.tiles[0])
        box = Box.around(box_of(self.tiles).center, across * tile.width, down * tile.height)
        return layer(
            Field(subdivide(box, down, across, 0.16 * tile.width), sunset(across, down, self.theme) * 0.8),
            BEHIND,
        )
