"""Motions that show the chip at work."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gpuscenes.geometry import Array
from gpuscenes.motion.base import Motion, StageLike, ease
from gpuscenes.parts.exemptions import Exemption, exempt
from gpuscenes.parts.field import Field
from gpuscenes.parts.paint import TEXT, box_of, layer
from gpuscenes.parts.shapes import Shape, dot_curves
from gpuscenes.theme import Theme, mix


class Scatter(Motion):
    """A dot of data flies to each target. The sources are dealt round, so one source can serve them all."""

    def __init__(self, sources: ArrayLike, targets: ArrayLike, color: str, radius: float = 9) -> None:
        self._to = np.asarray(targets, dtype=float)
        self._from = np.resize(np.asarray(sources, dtype=float), self._to.shape)
        self._radius = radius
        self._dots = layer(Shape(np.empty((0, 2)), color, width=0), TEXT + 1)
        exempt(self._dots, Exemption.IN_FLIGHT)

    def begin(self, floor: StageLike, seconds: float) -> None:
        floor.put(self._dots)

    def update(self, progress: float) -> None:
        radius = self._radius * min(1, 8 * progress, 8 * (1 - progress))
        self._dots.set_curves(dot_curves(self._from + (self._to - self._from) * ease(progress), radius))

    def end(self, floor: StageLike) -> None:
        floor.take(self._dots)


def centers(thing: Field | Sequence[Shape]) -> Array:
    """The middle of each cell of a field, or of each shape."""
    if isinstance(thing, Field):
        return thing.cells[:, :2] + thing.cells[:, 2:] / 2
    return np.array([box_of(shape).center for shape in thing])


def glow(color: str, theme: Theme) -> str:
    """A part's colour at the moment when it works."""
    return mix(color, theme.text, 0.6)
