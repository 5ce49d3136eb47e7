"""The package in an oblique view. On its floor, x runs to the right and y away from the viewer."""

import math
from dataclasses import dataclass

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpuscenes.diagrams.wires import Bundle
from gpuscenes.geometry import Array, Box, Point
from gpuscenes.parts.paint import layer
from gpuscenes.parts.shapes import Shape, polygon, polygon_curves
from gpuscenes.theme import Theme

FLOOR_LAYER, WIRE_LAYER, VIA_LAYER = -0.9, -0.5, 0.9
_PILE_LAYER, _LEVEL_STEP = 0.5, 0.001
_LINES, _VIAS = 30, 7


@dataclass(frozen=True)
class View:
    """`slant` is how far right and up a point moves for each pixel of depth."""

    origin: Point
    slant: Point

    def at(self, points: ArrayLike, height: float = 0) -> Array:
        x, depth = np.moveaxis(np.asarray(points, dtype=float), -1, 0)
        across, up = x + depth * self.slant[0], depth * self.slant[1] + height
        return np.stack([self.origin[0] + across, self.origin[1] - up], axis=-1)

    def point(self, x: float, depth: float, height: float = 0) -> Point:
        across, down = self.at((x, depth), height).tolist()
        return across, down

    def face(self, place: Box, height: float) -> Array:
        return self.at([place.at(0, 0), place.at(1, 0), place.at(1, 1), place.at(0, 1)], height)

    def slab(
        self, place: Box, base: float, thickness: float, color: str, light: float, theme: Theme
    ) -> VGroup:
        """Its front, right and top faces."""
        low, high = self.face(place, base), self.face(place, base + thickness)
        faces = (
            ([low[0], low[1], high[1], high[0]], 0.68),
            ([low[1], low[2], high[2], high[1]], 0.46),
            (high, 1),
        )
        return VGroup(
            *(polygon(corners, theme.tint(color, light * shade), width=0) for corners, shade in faces)
        )

    def floor(self, place: Box, color: str, light: float, theme: Theme) -> VGroup:
        return layer(self.slab(place, -32, 32, color, light, theme), FLOOR_LAYER)

    def chip(self, place: Box, sms: int, theme: Theme) -> VGroup:
        # One grid for every shape of die, so that the SMs keep their places when the view changes.
        columns = math.ceil(math.sqrt(sms))
        front, l2, back = place.inset(16).rows((3.3, 1, 3.3), 10)
        grid = [
            cell for half in (front, back) for cell in half.grid(math.ceil(sms / columns / 2), columns, 8)
        ][:sms]
        cells = [polygon_curves(self.face(cell, 28)) for cell in grid]
        tiles = Shape(np.concatenate(cells), theme.tint(theme.lanes, 0.7), width=0)
        cache = polygon(self.face(l2, 28), theme.tint(theme.on_chip, 0.7), width=0)
        return VGroup(*self.slab(place, 0, 28, theme.lanes, 0.3, theme), tiles, cache)

    def wires(self, place: Box, to_x: float, theme: Theme, lines: int = _LINES) -> Bundle:
        """From under the middle of `place`, sideways."""
        depths = place.top + place.height * np.linspace(0.08, 0.92, lines)
        routes = self.at([[(place.center[0], depth), (to_x, depth)] for depth in depths])
        width = min(2, 0.4 * place.height * self.slant[1] / lines)
        return layer(Bundle(routes, theme.tint(theme.link, 0.8), width), WIRE_LAYER)


class Stack(VGroup):
    """DRAM dies on a base die, `height` pixels in all. The dies rise through the layers from `z_index`."""

    def __init__(
        self, view: View, place: Box, dies: int, height: float, theme: Theme, z_index: float = _PILE_LAYER
    ) -> None:
        pitch = height / (dies + 1)
        thickness = min(26, 0.55 * pitch)
        self.base = view.slab(place, 0, 1.2 * thickness, theme.secondary, 0.75, theme)
        lights = np.linspace(0.95, 0.6, dies)[::-1]
        self.dies = [
            view.slab(place, pitch * level, thickness, theme.off_chip, light, theme)
            for level, light in enumerate(lights, 1)
        ]
        for level, slab in enumerate([self.base, *self.dies]):
            layer(slab, z_index + level * _LEVEL_STEP)
        columns = place.left + place.width * np.linspace(0.16, 0.84, _VIAS)
        ends = (pitch * dies + thickness, 0.5 * thickness)
        routes = [[view.point(x, place.top, end) for end in ends] for x in columns]
        self.vias = layer(Bundle(routes, theme.link, 5), VIA_LAYER)
        super().__init__(self.base, *self.dies)


class Spread(VGroup):
    """The dies of one stack laid flat on a circuit board, each on its own few wires."""

    def __init__(self, dies: int, sms: int, theme: Theme) -> None:
        view = View((90, 880), (0.3, 0.86))
        self.floor = view.floor(Box(0, 0, 1500, 760), theme.idle, 0.36, theme)
        self.chip = view.chip(chip := Box(40, 170, 400, 420), sms, theme)
        columns = math.ceil(dies / 2)
        cells = Box(600, 40, 860, 680).grid(2, columns, 40)[:dies]
        places = [Box.around(cell.center, min(cell.width, 260), 240) for cell in cells]
        self.dies = [
            layer(view.slab(place, 0, 20, theme.off_chip, 0.85, theme), _PILE_LAYER + level * _LEVEL_STEP)
            for level, place in enumerate(places, 1)
        ]
        self.wires = []
        for number, place in enumerate(places):
            row, column = divmod(number, columns)
            lane = chip.center[1] + (2 * row - 1) * (8 + 50 * (1 - (column + 0.5) / columns))
            turns = [(place.center[0], place.center[1]), (place.center[0], lane), (chip.right, lane)]
            self.wires.append(layer(Bundle(view.at([turns]), theme.link, 3), WIRE_LAYER))
        super().__init__(self.floor, *self.wires, self.chip, *self.dies)


class CloseUp(VGroup):
    """One stack beside the GPU's die."""

    def __init__(self, dies: int, sms: int, theme: Theme) -> None:
        self.view = view = View((90, 830), (0.7, 0.52))
        chip, place = Box(30, 40, 370, 320), Box(680, 40, 280, 320)
        self.board = view.floor(floor := Box(0, 0, 990, 400), theme.idle, 0.36, theme)
        self.interposer = view.floor(floor, theme.secondary, 0.32, theme)
        self.chip = view.chip(chip, sms, theme)
        self.stack = Stack(view, place, dies, min(410, 60 * (dies + 1)), theme)
        self.wires = view.wires(place, chip.right, theme)
        super().__init__(self.interposer, self.wires, self.chip, self.stack)


class Package(VGroup):
    """Every stack, on both sides of the die. The first is at the front on the right."""

    def __init__(self, stacks: int, sites: int, dies: int, sms: int, theme: Theme) -> None:
        view = View((90, 870), (0.27, 0.72))
        self.interposer = view.floor(Box(0, 0, 1040, 800), theme.secondary, 0.32, theme)
        self.chip = view.chip(chip := Box(300, 30, 440, 740), sms, theme)
        down = math.ceil(sites / 2)
        rights, lefts = (Box(x, 30, 166, 740).rows(down, 100) for x in (830, 44))
        places = [rights[0], *lefts, *rights[1:]]
        self.stacks: list[Stack] = []
        self.wires: list[Bundle] = []
        for place in places[:stacks]:
            right = place.left > chip.left
            z_index = (0.45 if right else -0.1) - 0.04 * place.top / (740 / down)
            self.stacks.append(
                Stack(view, place, dies, min(100, 14 * (dies + 1), 300 / down), theme, z_index)
            )
            self.wires.append(view.wires(place, chip.center[0], theme, max(6, _LINES * 2 // (down + 1))))
        super().__init__(self.interposer, *self.wires, self.chip, *self.stacks)
