"""A shaded picture, and one of its pixels taken apart."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from manim import VGroup

from gpumodel.simulators.shading import light_from, shade
from gpuscenes.geometry import Array
from gpuscenes.kinds.framing.intro.data import FIRST_LIGHT, LAST_LIGHT, IntroData
from gpuscenes.kinds.framing.intro.sums import SumTable
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    Appear,
    Box,
    Draw,
    Grow,
    InTurn,
    Motion,
    Process,
    Stage,
    Stagger,
    Together,
    View,
    around,
    arrow,
    ease,
    line,
    paint,
    panel,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import faint, refit
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.stage.lens import WINDOW
from gpuscenes.theme import Theme, mix, rgb

_ZOOM, _ARROW = 3, 290
_SCENE, _PLATE = WINDOW.columns((1, 1.05))
_PIXEL = _SCENE.at(0.42, 0.62)


def shader(data: IntroData, theme: Theme) -> Callable[[float], Array]:
    """The picture's colours, with the light at any angle."""
    columns, rows = data.parameters.columns, data.rows
    floor = mix(theme.edge, theme.off_chip, 0.12), mix(theme.secondary, theme.off_chip, 0.3)
    palette = [rgb(color) for color in (theme.panel, *floor, theme.tensor, theme.waste, theme.link)]
    return lambda angle: shade(columns, rows, light_from(angle), palette)


class Picture(View[IntroData]):
    """What belongs to the close-up is laid out as the viewer sees it, and then shrunk into `close_up`."""

    def __init__(self, stage: Stage[IntroData]) -> None:
        super().__init__(stage)
        data = self.data
        self._shader = shader(data, self.theme)
        self.screen = Field(subdivide(CONTENT, data.rows, data.parameters.columns), self.theme.panel)
        self._pixel = Box(*self.screen.cells[data.marked])
        x, y = np.subtract(self._pixel.center, np.subtract(_PIXEL, WINDOW.center) / _ZOOM)
        self.close_up = Box.around((x, y), WINDOW.width / _ZOOM, WINDOW.height / _ZOOM)

    def scan(self) -> Motion:
        colors, order = self._shader(FIRST_LIGHT), np.arange(self.data.pixels)[:, None] / self.data.pixels
        blank, glow = np.array(rgb(self.theme.panel)), np.array(rgb(self.theme.lanes))

        def show(progress: float) -> None:
            age = (1.03 * progress - order) / 0.03
            fresh = colors + (glow - colors) * np.clip(1 - age, 0, 1) ** 2
            self.screen.paint(np.where(age <= 0, blank, fresh))

        return Together(Process(show), InTurn(Appear(self.screen), Motion(), shares=(1, 12)))

    def swing_light(self) -> Motion:
        return Process(
            lambda t: self.screen.paint(self._shader(FIRST_LIGHT + (LAST_LIGHT - FIRST_LIGHT) * t)), ease
        )

    @cached_property
    def table(self) -> SumTable:
        names = [self.word(key) for key in ("facing", "light", "so_far", "total", "brightness")]
        table = SumTable(_PLATE.inset(1.5 * NEAR, 130), self.data.marked_sum, names, self.theme)
        refit(table, WINDOW, self.close_up)
        return table

    def mark(self) -> Motion:
        pixel, box = self._pixel, CONTENT
        xs, ys = np.arange(box.left, box.right, pixel.width), np.arange(box.top, box.bottom, pixel.height)
        ends = [[(x, box.top), (x, box.bottom)] for x in xs] + [[(box.left, y), (box.right, y)] for y in ys]
        grid = Shape(
            np.concatenate(list(map(line_curves, ends))), stroke=faint(self.theme.background, 0.3), width=1
        )
        plate = refit(panel(_PLATE, self.theme), WINDOW, self.close_up)
        ring = rect(pixel.inset(-1.5), stroke=self.theme.text, width=3, radius=1)
        return Together(Appear(grid, plate), Grow(ring))

    def point(self, factor: int) -> Motion:
        """An arrow leaves the pixel, and its three numbers fill a column of the table."""
        theme, table = self.theme, self.table
        key, color = (("facing", theme.link), ("light", theme.on_chip))[factor]
        right, up = ((step.a, step.b)[factor] for step in self.data.marked_sum[:2])
        way = np.array([right, -up])
        start, tip, end = (tuple(_PIXEL + way * reach) for reach in (24, _ARROW - 20, _ARROW))
        name = self.text.heading(key, color).at(tuple(end + way * (90, 60)))
        pointer = VGroup(line([start, tip], theme.background, 9), arrow([start, end], color, 8))
        paint(pointer[1][0], width=4.8)
        plate = rect(around(name).inset(-14, -4), theme.background, radius=10)
        refit([pointer, plate, name], WINDOW, self.close_up)
        numbers = Stagger(Appear(cell, offset=(-20, 0)) for cell in table.columns[factor])
        return InTurn(
            Together(Draw(pointer), Appear(plate, name)), Together(Appear(table.names[factor]), numbers)
        )
