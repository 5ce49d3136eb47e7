"""The two jobs whose work and bytes are counted: adding lists, and multiplying matrices."""

import math

import numpy as np
from manim import VGroup

from gpumodel.kernels.lists import list_sum
from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Array
from gpuscenes.kinds.performance.intensity.data import IntensityData
from gpuscenes.kinds.performance.intensity.ruler import PICTURE
from gpuscenes.kit import (
    APART,
    NEAR,
    Appear,
    Box,
    Dim,
    Draw,
    InTurn,
    Label,
    Motion,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    above,
    below,
    center_on,
    paint,
    polygon,
    rect,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line_curves, polygon_curves
from gpuscenes.theme import Theme
from gpuscenes.widgets.lists import Lists
from gpuscenes.widgets.matrix import Matrix, Shading

_LISTS = PICTURE.inset(APART / 2, APART).moved(APART / 2, NEAR)
_FINEST, _TILES = 32, 4
# A cube's three edges as seen from a corner: down to the left, down to the right, and straight down.
_EDGES = np.array([(-0.95, 0.4), (0.95, 0.4), (0, 1.0)])
_TALL = 1.8


class Addition(View[IntensityData]):
    def __init__(self, stage: Stage[IntensityData]) -> None:
        super().__init__(stage)
        self.lists = Lists(_LISTS, list_sum(self.data.parameters.length), self.theme)

    def add(self, position: int) -> Motion:
        a, b, c = (row.items[position] for row in (self.lists.a, self.lists.b, self.lists.c))
        return InTurn(Together(Send(a, c, absorb=True), Send(b, c, absorb=True)), Appear(c), shares=(3, 1))

    def single_out(self) -> Motion:
        return Dim(self.lists.a.items[1:], self.lists.b.items[1:])

    @property
    def cells(self) -> VGroup:
        lists = self.lists
        return VGroup(*lists.a.items, *lists.b.items, *lists.c.slots, *lists.c.items)

    def longer(self, factor: int) -> VGroup:
        """The lists `factor` times as long, each folded into several rows, and their length."""
        length, theme = self.data.parameters.length * factor, self.theme
        lists = list_sum(length)
        rows = zip(_LISTS.rows(3, 16), (lists.a, lists.b, lists.c), _colors(theme), strict=True)
        folded = [
            Matrix(box, np.reshape(v, (math.isqrt(factor), -1)), color, theme) for box, v, color in rows
        ]
        return VGroup(*folded, above(self.text.name("length", length=length), _LISTS))


class Product(View[IntensityData]):
    def __init__(self, stage: Stage[IntensityData]) -> None:
        super().__init__(stage)
        side, theme = self.data.parameters.side, self.theme
        lists = list_sum(side * side)
        a, b = (np.reshape(values, (side, side)).astype(float) for values in (lists.a, lists.b))
        self._answer = a @ b
        places = [Box.around(box.center, box.width, box.width) for box in PICTURE.columns(3, APART * 1.2)]
        shadings = [
            Shading(color, 0, each.max()) for each, color in zip((a, b, a @ b), _colors(theme), strict=True)
        ]
        self.matrices = [
            Matrix(*each, theme) for each in zip(places, (a, b, a * np.nan), shadings, strict=True)
        ]
        self.signs = [
            Label(sign, theme.secondary, FIGURE).at(box.at(1, 0.5, dx=APART * 0.6))
            for sign, box in zip("×=", places, strict=False)
        ]
        self.size = above(self.text.name("side", side=side), places[1], NEAR)
        first, second, third = self.matrices
        self.marks = [
            first.outline(theme.text, 0, None, 5),
            second.outline(theme.text, None, 0, 5),
            third.outline(theme.text, 0, 0, 5),
        ]

    def answer(self, number: int) -> None:
        (a, b, c), (row, column) = self.matrices, divmod(number, len(self._answer))
        for mark, box in zip(self.marks, (a.box(row), b.box(None, column), c.box(row, column)), strict=True):
            center_on(mark, box.center)
        c.show(self._answer[row, column], row, column)

    def serve(self) -> tuple[list[Shape], Motion]:
        """One number goes to every answer in its row."""
        (a, _, c), color = self.matrices, self.theme.text
        source = a.outline(color, 0, 0, 6)
        marks = [c.outline(color, 0, column, 5) for column in range(len(self._answer))]
        flights = (
            InTurn(Send(rect(a.box(0, 0), color), mark, bend=0.12, absorb=True), Appear(mark), shares=(4, 1))
            for mark in marks
        )
        return [source, *marks], InTurn(Draw(source), Stagger(flights, span=0.55), shares=(1, 4))


class Cube(VGroup):
    """Every multiply-add of a product, as a cell of a cube whose three visible faces are the matrices.

    `corner` is its far top corner, `edge` its size in pixels, and `side` its cells along an edge.
    """

    def __init__(self, corner: Array, edge: float, side: int, theme: Theme, solid: str = "") -> None:
        inks = (
            zip([solid] * 3, (0.4, 0.6, 0.85), strict=True)
            if solid
            else ((each, 0.42) for each in _colors(theme))
        )
        self.faces = [
            polygon(np.zeros((4, 2)), theme.tint(color, depth), color, width=3) for color, depth in inks
        ]
        self.grid = Shape(np.empty((0, 2)), stroke=theme.background, width=2)
        super().__init__(*self.faces, self.grid)
        self.show(corner, edge, side)

    def show(self, corner: Array, edge: float, side: int) -> None:  # type: ignore[override]
        left, right, down = _EDGES * edge
        cuts, lines = np.linspace(0, 1, min(side, _FINEST) + 1)[1:-1], [np.empty((0, 2))]
        spans = (corner + left, right, down), (corner + right, left, down), (corner, left, right)
        for face, (start, u, v) in zip(self.faces, spans, strict=True):
            face.set_curves(polygon_curves([start, start + u, start + u + v, start + v]))
            lines += [
                line_curves([start + a * cut, start + a * cut + b])
                for a, b in ((u, v), (v, u))
                for cut in cuts
            ]
        self.grid.set_curves(np.concatenate(lines))


class Cubes(View[IntensityData]):
    """The product as a cube, which starts half as large as its room."""

    def __init__(self, stage: Stage[IntensityData]) -> None:
        super().__init__(stage)
        self._room, self._notes = PICTURE.inset(0, 14).moved(dy=6).columns((1.5, 1))
        self._full = self._room.height / _TALL
        self._side = self.data.parameters.side
        self.solid = Cube(self._corner(self._full * 0.8), self._full * 0.8, self._side, self.theme)
        self.start = layer(
            Cube(self._corner(self._full), self._full, 1, self.theme, self.theme.text), IN_FLIGHT
        )
        self.size = self.text.heading("side", side=self._side).at(self._notes.at(0, 0.25), "left")

    def _corner(self, edge: float) -> Array:
        return np.array(self._room.at(0.5, 0.5, dy=-edge * _TALL / 2))

    def show(self, side: int) -> None:
        """The view widens as the cube grows, so the first cube shrinks into its near corner."""
        corner, edge = self._corner(self._full), self._full * self._side / side
        self.solid.show(corner, self._full, side)
        self.start.show(corner + (_EDGES[0] + _EDGES[1]) * (self._full - edge), edge, 1)
        self.size.set_text(self.word("side", side=side))

    def bricks(self) -> list[Cube]:
        """The first cube's multiply-adds, a little apart and back to front."""
        whole, side = self._full * 0.8, self._side
        edge = 0.68 * whole / side
        places = sorted(np.ndindex(side, side, side), key=lambda p: (-p[2], p[0] + p[1]))
        return [
            Cube(
                self._corner(whole) + np.array(p) @ _EDGES * (whole - edge) / (side - 1),
                edge,
                1,
                self.theme,
                self.theme.lanes,
            )
            for p in places
        ]

    def quarters(self) -> Shape:
        """Each face of the doubled cube is four of the first one's."""
        return paint(
            Cube(self._corner(self._full), self._full, 2, self.theme).grid, stroke=self.theme.text, width=4
        )

    def tiles(self) -> list[Shape]:
        """The answer's face, cut into tiles."""
        corner, (left, right, _) = self._corner(self._full), _EDGES * self._full / _TILES
        outline = np.array([(0.08, 0.08), (0.92, 0.08), (0.92, 0.92), (0.08, 0.92)])
        return [
            polygon(corner + (outline + place) @ np.array([left, right]), self.theme.lanes)
            for place in np.ndindex(_TILES, _TILES)
        ]

    def deal(self, tiles: list[Shape]) -> tuple[VGroup, Motion]:
        """The chip with its SMs dark, and a tile going to each of the first few."""
        theme, room = self.theme, self._notes.rows((0.32, 0.58, 0.1))[1]
        die = Die(room, self.gpu, theme, memory=False)
        paint(die.sms, theme.tint(theme.lanes, 0.15))
        busy = [rect(box, theme.lanes, radius=2) for box in die.sm_boxes[: len(tiles)]]
        name = below(self.text.name("tiles", theme.lanes, count=len(tiles)), room, 6)
        dealing = Stagger(Send(tile, sm) for tile, sm in zip(tiles, busy, strict=False))
        return VGroup(die, name, *busy), InTurn(Appear(die), dealing, Appear(name), shares=(1, 4, 1))

    def doubling(self) -> Label:
        before, after = (f"{self.data.product(n * self._side).intensity.to('FLOP/B'):.2f}" for n in (1, 2))
        return self.text.name("doubled", before=before, after=after).at(self._notes.at(0, 0.86), "left")

    def remark(self, key: str, color: str) -> Label:
        return self.text.name(key, color).at(self._notes.at(0, 0.5), "left")

    def notes(self, faces: str, inside: str) -> list[Label]:
        pairs = (faces, self.theme.link, 0.5), (inside, self.theme.lanes, 0.68)
        return [
            self.text.heading(key, color).at(self._notes.at(0, down), "left") for key, color, down in pairs
        ]

    def eighths(self) -> list[Cube]:
        """Eight of the first cube, a little apart and back to front, where the doubled one will be."""
        edge = self._full * 0.43
        places = sorted(np.ndindex(2, 2, 2), key=lambda p: p[0] + p[1] - p[2])
        return [
            Cube(
                self._corner(self._full) + np.array(p) @ _EDGES * (self._full - edge),
                edge,
                self._side,
                self.theme,
                self.theme.lanes,
            )
            for p in places
        ]


def _colors(theme: Theme) -> tuple[str, str, str]:
    return theme.off_chip, theme.off_chip, theme.lanes
