"""One drawn leaf as the frame check and a tag see it: straight segments, two inks and a bounding box."""

from functools import cached_property

import numpy as np
from manim import VMobject

from gpuscenes.engine.raster import Raster
from gpuscenes.geometry import Array, Box, Point, pixel_bounds, to_pixels
from gpuscenes.parts.exemptions import exemption_of
from gpuscenes.parts.paint import STROKE_PER_PIXEL

_T = np.linspace(0, 1, 5)[:, None]
_BEZIER = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])


def appearance(leaf: VMobject) -> tuple[object, ...]:
    """Equal for two states of a leaf only if they look alike and follow the same rules."""
    return (
        leaf.points.tobytes(),
        leaf.fill_rgbas.tobytes(),
        leaf.stroke_rgbas.tobytes(),
        leaf.stroke_width,
        leaf.z_index,
        leaf.content() if isinstance(leaf, Raster) else None,
        exemption_of(leaf),
    )


class _Path:
    def __init__(self, points: Array) -> None:
        self._points = points.copy()
        self.bounds = pixel_bounds(points)

    @cached_property
    def segments(self) -> tuple[Array, Array]:
        along = _BEZIER @ to_pixels(self._points[: len(self._points) // 4 * 4]).reshape(-1, 4, 2)
        return along[:, :-1].reshape(-1, 2), along[:, 1:].reshape(-1, 2)


class Outline:
    def __init__(self, leaf: VMobject, state: tuple[object, ...] = (), last: "Outline | None" = None) -> None:
        """The geometry of the `last` outline is kept if the leaf has only changed colour."""
        self.leaf = leaf
        self.state = state
        self.exemption = exemption_of(leaf)
        self.fill: Array = leaf.fill_rgbas[0].copy()
        self.stroke: Array = leaf.stroke_rgbas[0].copy()
        if not leaf.stroke_width > 0:
            self.stroke[3] = 0
        self.reach = reach = leaf.stroke_width / STROKE_PER_PIXEL / 2 if self.stroke[3] else 0.0
        self._path: _Path = last._path if last and last.state[:1] == state[:1] else _Path(leaf.points)
        left, top, right, bottom = self._path.bounds
        self.bounds = left - reach, top - reach, right + reach, bottom + reach

    @cached_property
    def box(self) -> Box:
        left, top, right, bottom = self.bounds
        return Box(left, top, right - left, bottom - top)

    def passes_through(self, box: Box) -> bool:
        """Whether the outline itself, with its stroke, enters `box`."""
        box = box.inset(-self.reach)
        starts, ends = self._path.segments
        step = np.where(np.abs(ends - starts) < 1e-9, 1e-9, ends - starts)
        near, far = (np.array(box.at(0, 0)) - starts) / step, (np.array(box.at(1, 1)) - starts) / step
        enter, leave = np.minimum(near, far).max(axis=1), np.maximum(near, far).min(axis=1)
        return bool(np.any((enter <= leave) & (enter <= 1) & (leave >= 0)))

    def surrounds(self, point: Point) -> bool:
        """Whether the fill covers `point`, by the non-zero winding rule that Cairo draws with."""
        starts, ends = (side - np.array(point) for side in self._path.segments)
        left_of_edge = starts[:, 0] * ends[:, 1] - starts[:, 1] * ends[:, 0]
        rising = (starts[:, 1] <= 0) & (ends[:, 1] > 0) & (left_of_edge > 0)
        falling = (starts[:, 1] > 0) & (ends[:, 1] <= 0) & (left_of_edge < 0)
        return bool(rising.sum() != falling.sum())
