"""One road: a crowd at its start, a town at its end, and the vehicle that shuttles between them."""

import math

import numpy as np
from manim import VGroup

from gpumodel.simulators.shuttle import Shuttle
from gpuscenes.diagrams.vehicles import Vehicle, people_curves
from gpuscenes.geometry import Array, to_pixels
from gpuscenes.parts.shapes import Shape, dashed, dot_curves, line, line_curves, polygon, polygon_curves
from gpuscenes.theme import Theme, mix

_START, _END = 846, 1534
"""Where a vehicle's nose stops."""
_LEFT, _RIGHT = 80, 1840
_CROWD_WIDTH, _CROWD_HEIGHT = 236, 136
_TURN = 0.07
"""The share of a leg in which a vehicle turns round."""


def _scenery(theme: Theme) -> list[Shape]:
    """Hills and trees, about a road at height zero."""
    xs = np.linspace(330, 1590, 80)
    swell = np.sin(np.linspace(0, math.pi, len(xs))) ** 0.6
    far, near = (swell * (height + 24 * np.sin(xs / wave)) for height, wave in ((104, 97), (52, 141)))
    trees = np.array([430, 790, 850, 1120, 1470, 1520])
    heights = 40 + trees % 23
    trunks = [line_curves([(x, 0), (x, -height)]) for x, height in zip(trees, heights, strict=True)]
    crowns = [
        polygon_curves([(x - 17, -14), (x, -height - 22), (x + 17, -14)])
        for x, height in zip(trees, heights, strict=True)
    ]
    return [
        polygon(np.column_stack([xs, -far]), theme.tint(theme.panel, 0.7)),
        polygon(np.column_stack([xs, -near]), mix(theme.panel, theme.edge, 0.2)),
        Shape(np.concatenate(trunks), stroke=theme.edge, width=5),
        Shape(np.concatenate(crowns), theme.edge),
        line([(_LEFT + 8, 9), (_RIGHT - 8, 9)], theme.edge, 18),
        dashed([(340, 9), (1590, 9)], theme.secondary, 2, 26, 26),
        line([(1584, 0), (1584, -130)], theme.secondary, 4),
        polygon([(1584, -130), (1544, -116), (1584, -102)], theme.text),
        Shape(dot_curves((336, -116), 14), theme.panel, theme.secondary, 4),
        line([(336, 0), (336, -102)], theme.secondary, 4),
    ]


class Road(VGroup):
    """Set `level` or `size`, and the next `show` follows them. Each end has `room` for so many people."""

    def __init__(
        self, shuttle: Shuttle, vehicle: Vehicle, level: float, size: float, theme: Theme, room: int
    ) -> None:
        self.shuttle, self.vehicle, self.level, self.size = shuttle, vehicle, level, size
        self._scenery = [(shape, to_pixels(shape.points)) for shape in _scenery(theme)]
        columns = math.ceil(math.sqrt(room * 1.85))
        rows = math.ceil(room / columns)
        row, column = np.divmod(np.arange(room), columns)
        self._places = np.column_stack([(column + 0.5) * _CROWD_WIDTH / columns, row * _CROWD_HEIGHT / rows])
        self._person = 0.94 * min(_CROWD_HEIGHT / rows, 1.2 * _CROWD_WIDTH / columns)
        self.waiting = Shape(np.empty((0, 2)), theme.secondary)
        self.arrived = Shape(np.empty((0, 2)), theme.link)
        self.ground = VGroup(*(shape for shape, _ in self._scenery), self.waiting, self.arrived)
        super().__init__(self.ground, vehicle)
        self.board(0)

    def board(self, share: float) -> None:
        """Before the start, fill this share of the first load."""
        aboard = round(share * self.shuttle.aboard(0))
        self._draw(_START, 1, self.shuttle.crowd - aboard, aboard, 0)

    def show(self, minute: float) -> None:  # type: ignore[override]
        shuttle = self.shuttle
        legs = shuttle.legs(minute)
        leg = max(0, math.ceil(legs - 1e-9) - 1)
        turned = min(1, (legs - leg) / _TURN) if leg else 1
        facing = (-1) ** leg * -math.cos(math.pi * turned)
        x = _START + (_END - _START) * shuttle.position(minute)
        self._draw(x, facing, shuttle.waiting(minute), shuttle.aboard(minute), shuttle.delivered(minute))

    def _draw(self, x: float, facing: float, waiting: int, aboard: int, arrived: int) -> None:
        for shape, curves in self._scenery:
            shape.set_curves(curves * (1, self.size) + (0, self.level))
        self.vehicle.place((x - self.vehicle.nose * self.size, self.level), self.size, aboard, facing)
        self.waiting.set_curves(self._crowd(_LEFT, waiting))
        self.arrived.set_curves(self._crowd(_RIGHT - _CROWD_WIDTH, arrived))

    def _crowd(self, left: float, count: int) -> Array:
        feet = self._places[:count] * (1, -self.size) + (left, self.level - 3)
        return people_curves(feet, self._person * self.size)
