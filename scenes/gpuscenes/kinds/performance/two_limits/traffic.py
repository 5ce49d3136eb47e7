"""The feed at work: packets that cross the pipe or queue in it, and lanes lit as far as they are busy."""

import math

import numpy as np
from manim import VGroup
from numpy.typing import NDArray

from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.performance.two_limits.data import Trial
from gpuscenes.kinds.performance.two_limits.feed import Feed
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, dot_curves, rect_curves
from gpuscenes.theme import Theme, rgb

_ROWS, _COLUMNS = 16, 16
_ROUTES, _RADIUS = 3, 9
_FREE_SPACING, _QUEUED_SPACING = 62, 20
_SPEED = 290


def positions(time: float, served: float, length: float) -> tuple[Array, NDArray[np.bool_]]:
    """Where packets are along a pipe that was full at time 0, and which of them stand in the queue.

    The lanes take `served` of the packets that the pipe could deliver.
    """
    rate = _SPEED / _FREE_SPACING
    number = math.ceil(time * rate * served) + np.arange(math.ceil(length / _QUEUED_SPACING) + 1)
    free = length - (number - time * rate) * _FREE_SPACING
    queued = length - (number - time * rate * served) * _QUEUED_SPACING
    along = np.minimum(free, queued)
    inside = along > 0
    return along[inside], (queued < free - 1e-6)[inside]


class Traffic(VGroup):
    """The chip's box has room for twice its lanes, and the pipe can be twice as wide."""

    def __init__(self, box: Box, theme: Theme) -> None:
        self._theme = theme
        self.feed = feed = Feed(box, theme, pipe_height=box.height * 0.27)
        cells = subdivide(feed.chip_box.inset(18), _ROWS, _COLUMNS, box.height / 90)
        self.lanes = Field(cells, theme.panel)
        self.chip = feed.chip[0]
        self.moving, self.waiting = (Shape(np.empty((0, 2)), c, width=0) for c in (theme.link, theme.waste))
        layer([self.moving, self.waiting], IN_FLIGHT)
        self._lanes = self._pipe = 1.0
        self._radius = min(_RADIUS, feed.pipe_box.height / 9)
        super().__init__(feed.pipe, feed.memory, self.chip, self.lanes, self.moving, self.waiting)
        self.resize(1, 1)

    def resize(self, lanes: float, pipe: float) -> None:
        """Each factor runs from 1 to 2."""
        self._lanes, self._pipe = lanes, pipe
        chip, tube = self.feed.chip_box, self.feed.pipe_box
        self.chip.set_curves(
            rect_curves(Box(chip.left, chip.top, 18 + (chip.width - 18) * lanes / 2, chip.height), 12)
        )
        self.feed.pipe.set_curves(rect_curves(Box.around(tube.center, tube.width + 8, tube.height * pipe)))
        self.light(0, 0)

    def light(self, busy: float, time: float) -> None:
        """Light this share of the lanes, and other ones a moment later."""
        present = np.arange(_ROWS * _COLUMNS) % _COLUMNS < int(_COLUMNS * self._lanes / 2 + 1e-9)
        turn = np.zeros(len(present))
        turn[present] = np.random.RandomState(int(time * 2.5)).permutation(present.sum())
        glow = np.clip(busy * present.sum() - turn, 0, 1)[:, None]
        dark, bright = (np.array(rgb(self._theme.tint(self._theme.lanes, s))) for s in (0.26, 1))
        self.lanes.paint(np.column_stack([dark + (bright - dark) * glow, present]))

    def run(self, trial: Trial, time: float) -> None:
        tube, routes = self.feed.pipe_box, _ROUTES * int(self._pipe + 1e-9)
        dots: list[list[Array]] = [[np.empty((0, 2))], [np.empty((0, 2))]]
        for route in range(routes):
            y = tube.center[1] + (route - (routes - 1) / 2) * tube.height / (_ROUTES + 0.3)
            along, queued = positions(time + 0.13 * route, float(trial.pipe_busy), tube.width)
            radius = self._radius * np.minimum(1, np.minimum(along, tube.width - along) / (2 * self._radius))
            centers = np.column_stack([tube.left + along, np.full(len(along), y)])
            for curves, chosen in zip(dots, (~queued, queued), strict=True):
                curves.append(dot_curves(centers[chosen], radius[chosen]))
        for shape, curves in zip((self.moving, self.waiting), dots, strict=True):
            shape.set_curves(np.concatenate(curves))
        self.light(float(trial.lanes_busy), time)

    def stop(self) -> None:
        for shape in (self.moving, self.waiting):
            shape.set_curves(np.empty((0, 2)))
