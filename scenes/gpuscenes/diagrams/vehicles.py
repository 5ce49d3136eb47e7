"""The car that stands for a CPU, the bus that stands for a GPU, and their passengers."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpuscenes.geometry import Array, Box, Point, to_pixels
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import Shape, dot, dot_curves, line, line_curves, rect, rect_curves
from gpuscenes.theme import Theme, mix

_PERSON = np.concatenate([dot_curves((0, -0.8), 0.19), rect_curves(Box(-0.26, -0.56, 0.52, 0.56), 0.17)])
_SPOKES = 5


def people_curves(feet: ArrayLike, height: float) -> Array:
    """A figure standing on each point."""
    people: Array = np.asarray(feet, dtype=float).reshape(-1, 1, 2) + _PERSON * height
    return people.reshape(-1, 2)


def _rounded(corners: Sequence[Point], reach: float, fill: str) -> Shape:
    here = np.array(corners, dtype=float)

    def towards(others: Array) -> Array:
        lengths = np.linalg.norm(others - here, axis=1, keepdims=True)
        points: Array = here + (others - here) * np.minimum(0.5, reach / lengths)
        return points

    entries, exits = towards(np.roll(here, 1, axis=0)), towards(np.roll(here, -1, axis=0))
    pieces = [
        [start, (start + 2 * corner) / 3, (stop + 2 * corner) / 3, stop, *line_curves([stop, after])]
        for start, corner, stop, after in zip(entries, here, exits, np.roll(entries, -1, axis=0), strict=True)
    ]
    return Shape(np.array(pieces), fill)


class Vehicle(VGroup):
    """Designed facing right, about the point of road under its middle. `place` puts it in the frame."""

    def __init__(
        self, parts: Sequence[Shape], cabins: Sequence[Box], seats: int, axles: Sequence[float], theme: Theme
    ) -> None:
        self.body = parts[0]
        self.nose = box_of(self.body).right
        self._radius = radius = 19 + 0.02 * (axles[-1] - axles[0])
        self._hubs = np.array([(x, -radius) for x in axles])
        row = math.ceil(seats / len(cabins))
        self._feet = [seat.at(0.5, 1) for cabin in cabins for seat in cabin.columns(row)][:seats]
        self._height = min(cabins[0].height, 1.7 * cabins[0].width / row)
        tyre = mix(theme.edge, theme.idle, 0.3)
        fixed = [
            *parts,
            Shape(people_curves(self._feet, self._height), theme.edge),
            Shape(dot_curves(self._hubs, radius + 4), theme.background),
            Shape(dot_curves(self._hubs, radius), tyre),
            Shape(dot_curves(self._hubs, radius * 0.58), theme.secondary),
        ]
        self._fixed = [(shape, to_pixels(shape.points)) for shape in fixed]
        self.passengers = Shape(np.empty((0, 2)), theme.link)
        self._spokes = Shape(np.empty((0, 2)), stroke=tyre, width=3)
        super().__init__(*fixed, self._spokes, self.passengers)

    def place(self, point: Point, size: float = 1, aboard: int = 0, facing: float = 1) -> Self:
        """`facing` runs from 1, to the right, to -1 as it turns round."""
        stretch = np.array([facing, 1]) * size
        for shape, curves in self._fixed:
            shape.set_curves(curves * stretch + point)
        self.passengers.set_curves(people_curves(self._feet[:aboard], self._height) * stretch + point)
        # Wheels turn at a third of their true rate, at which the spokes would strobe.
        turn = math.copysign(point[0], facing) / (3 * self._radius * size)
        angles = turn + np.arange(_SPOKES) * 2 * math.pi / _SPOKES
        rims = np.column_stack([np.cos(angles), np.sin(angles)]) * self._radius * 0.58
        spokes = np.concatenate([line_curves([hub, hub + rim]) for hub in self._hubs for rim in rims])
        self._spokes.set_curves(spokes * stretch + point)
        return self


def car(seats: int, theme: Theme) -> Vehicle:
    shade = theme.tint(theme.control, 0.6)
    shell = [(-114, -16), (-118, -54), (-92, -58), (-64, -94), (24, -94), (60, -59), (114, -50), (120, -16)]
    parts = [
        _rounded(shell, 16, theme.control),
        _rounded([(-84, -58), (-59, -87), (21, -87), (51, -58)], 7, theme.background),
        line([(-18, -54), (-18, -24), (38, -24), (48, -54)], shade, 2),
        line([(-10, -47), (2, -47)], shade, 3),
        _rounded([(98, -48), (113, -44), (116, -35), (100, -37)], 4, theme.text),
        rect(Box(-117, -49, 10, 12), shade, radius=3),
    ]
    return Vehicle(parts, [Box(-62, -84, 90, 26)], seats, (-70, 74), theme)


def bus(seats: int, theme: Theme) -> Vehicle:
    shade = theme.tint(theme.lanes, 0.55)
    decks = [Box(-168, -96, 288, 38), Box(-168, -150, 288, 38)]
    parts = [
        _rounded([(-180, -16), (-180, -164), (170, -164), (180, -96), (180, -16)], 20, theme.lanes),
        *(rect(deck, theme.background, radius=7) for deck in decks),
        _rounded([(130, -150), (164, -150), (170, -112), (130, -112)], 8, theme.background),
        rect(Box(130, -96, 38, 70), theme.background, radius=6),
        line([(149, -96), (149, -26)], theme.lanes, 3),
        line([(-168, -104), (168, -104)], shade, 3),
        line([(-74, -40), (46, -40)], shade, 3),
        dot((174, -36), 5, theme.text),
    ]
    return Vehicle(parts, [deck.inset(4, 0) for deck in decks], seats, (-112, 84), theme)
