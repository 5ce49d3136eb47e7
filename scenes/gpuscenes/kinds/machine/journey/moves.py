"""Motions for looking into the chip, and for showing it at work."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gpuscenes.diagrams.sm import Partition
from gpuscenes.geometry import Array, Box, to_scene
from gpuscenes.motion.base import InTurn, Motion, StageLike, Stagger, ease
from gpuscenes.motion.presence import Pulse
from gpuscenes.parts.exemptions import Exemption, exempt
from gpuscenes.parts.field import Field
from gpuscenes.parts.paint import TEXT, Things, box_of, layer, leaves
from gpuscenes.parts.shapes import Shape, dot_curves
from gpuscenes.theme import Theme, mix, rgb


class Lens(Motion):
    """A zoom of shapes that lands `source` exactly on `target`, stretching where their proportions differ."""

    def __init__(self, things: Things, source: Box, target: Box) -> None:
        self._things = things
        self._scale = np.array([target.width / source.width, target.height / source.height, 1])
        self._from, self._to = to_scene(source.center), to_scene(target.center)

    def begin(self, floor: StageLike, seconds: float) -> None:
        self._hold()

    def jump(self) -> None:
        """Arrive at once, for things that are not on stage yet."""
        self._hold()
        self.update(1)

    def _hold(self) -> None:
        self._offsets = [(leaf, leaf.points - self._from) for leaf in leaves(self._things)]

    def update(self, progress: float) -> None:
        amount = ease(progress)
        scale, whole = self._scale**amount, self._scale[0]
        slide = (scale[0] - 1) / (whole - 1) if abs(whole - 1) > 1e-6 else amount
        center = self._from + (self._to - self._from) * slide
        for leaf, offsets in self._offsets:
            leaf.points = offsets * scale + center


class Ripple(Motion):
    """Bands of `color` cross a field `waves` times, and leave it as it was."""

    def __init__(self, field: Field, color: str, waves: float = 2) -> None:
        self._field, self._color, self._waves = field, np.array([*rgb(color), 1]), waves

    def begin(self, floor: StageLike, seconds: float) -> None:
        self._resting = self._field.colors
        diagonal = self._field.cells[:, :2].sum(axis=1)
        self._phase: Array = (diagonal - diagonal.min()) / max(1, np.ptp(diagonal))

    def update(self, progress: float) -> None:
        crest = np.cos(np.pi * (self._phase - progress * self._waves))[:, None] ** 4
        amount = crest * min(1, 6 * progress, 6 * (1 - progress))
        self._field.paint(self._resting + (self._color - self._resting) * amount)


class Scatter(Motion):
    """A dot of data flies to each target. The sources are dealt round, so one source can serve them all."""

    def __init__(
        self, sources: ArrayLike, targets: ArrayLike, color: str, theme: Theme, radius: float = 9
    ) -> None:
        self._to = np.asarray(targets, dtype=float)
        self._from = np.resize(np.asarray(sources, dtype=float), self._to.shape)
        self._radius = radius
        self._dots = layer(Shape(np.empty((0, 2)), color, theme.background), TEXT + 1)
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


def instruction(partition: Partition, slot: int, targets: Array, theme: Theme) -> Motion:
    """One warp's instruction leaves the scheduler, and a copy reaches each target."""
    slots = centers(partition.warps)
    return Scatter(slots[slot % len(slots)], targets, theme.control, theme)


def issuing(partitions: list[Partition], rounds: int, theme: Theme) -> Motion:
    """Each scheduler drives its own lanes, out of step with the others."""

    def one(partition: Partition, slot: int) -> Motion:
        work = Pulse(partition.lanes, glow(theme.lanes, theme))
        return InTurn(instruction(partition, slot, centers(partition.lanes), theme), work, shares=(3, 2))

    runs = (
        InTurn(*(one(partition, 3 * number + 5 * turn) for turn in range(rounds)))
        for number, partition in enumerate(partitions)
    )
    return Stagger(runs, span=0.8)
