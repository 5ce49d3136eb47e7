"""The package as a solid under its cooler, which tilts down to become the plan of the die."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Array, to_pixels, to_scene
from gpuscenes.kinds.machine.journey.chip import DIE_LAYER
from gpuscenes.kit import Box, Motion, Process, Recolor, Schedule, Stage, Vanish, View, box_of, ease, paint
from gpuscenes.parts.exemptions import Exemption, exempt
from gpuscenes.parts.paint import layer, leaves
from gpuscenes.parts.shapes import Shape, polygon_curves
from gpuscenes.theme import mix

_TURN, _PITCH, _SHRINK, _DROP = math.radians(17), math.radians(55), 0.06, 30
_BOARD, _TOP, _PLATE, _FIN, _LIFT = 34, 56, 26, 150, 420
"""Heights, which are exaggerated."""
_FINS, _DIES_IN_A_STACK = 26, 5


class Solid(View[Any]):
    def __init__(self, stage: Stage[Any], die: Die) -> None:
        super().__init__(stage)
        theme, whole = self.theme, box_of(die.package)
        self._center, self._die = np.array(whole.center), die
        self._faces: list[tuple[Shape, Array]] = []
        self._cooler_faces: list[tuple[Shape, Array]] = []
        raised = set(leaves(die.chip, die.stacks))
        self._flat = [(leaf, leaf.points, _TOP * (leaf in raised)) for leaf in leaves(die)]
        layer([die.package, die.wires, die.unused], DIE_LAYER - 0.4)
        self.walls = layer(self._sides(whole.inset(6), -_BOARD, 0, theme.edge, self._faces), DIE_LAYER - 0.6)
        self.towers: list[Shape] = []
        for part in sorted([die.silicon, *die.stacks], key=lambda each: box_of(each).at(0, 0)):
            cuts = np.linspace(0, _TOP, 2 if part is die.silicon else _DIES_IN_A_STACK + 1)
            for low, high in pairwise(cuts):
                sides = layer(self._sides(box_of(part), low, high, theme.idle, self._faces), DIE_LAYER - 0.2)
                (self.walls if part is die.silicon else self.towers).extend(sides)
        self.cooler = self._block(whole.inset(20), _TOP, _TOP + _PLATE)
        for fin in whole.inset(70, 40).columns(_FINS, 44):
            self.cooler += self._block(Box(fin.left, fin.top, 10, fin.height), _TOP + _PLATE, _TOP + _FIN)
        paint([die.sms, die.disabled, die.l2, die.stacks], theme.edge, theme.edge)
        self._pose(1)

    def lift_cooler(self) -> Motion:
        def rise(amount: float) -> None:
            exempt(self.cooler, Exemption.IN_FLIGHT)
            self._place(self._cooler_faces, 1, _LIFT * amount)

        return Schedule((0, 1, Process(rise, ease)), (0.4, 0.9, Vanish(self.cooler)))

    def light_die(self, color: str) -> Motion:
        return Recolor([self._die.sms, self._die.disabled, self._die.l2], color, color)

    def light_stacks(self) -> list[Motion]:
        theme = self.theme
        tops = [Recolor(top, theme.tint(theme.off_chip, 0.7), theme.off_chip) for top in self._die.stacks]
        return [Recolor(self.towers, theme.tint(theme.off_chip, 0.6)), *tops]

    def lay_flat(self) -> Motion:
        turning = Process(lambda amount: self._pose(1 - amount), ease)
        plain = Recolor(self._die.stacks, self.theme.tint(self.theme.off_chip, 0.2))
        return Schedule((0, 1, turning), (0.4, 1, plain), (0.85, 1, Vanish(self.walls, self.towers)))

    def _pose(self, tilt: float) -> None:
        for leaf, points, height in self._flat:
            leaf.points = to_scene(self._seen(to_pixels(points), height, tilt)) if tilt else points
        self._place(self._faces, tilt)
        self._place(self._cooler_faces, tilt)

    def _place(self, faces: list[tuple[Shape, Array]], tilt: float, lift: float = 0) -> None:
        for shape, corners in faces:
            shape.set_curves(polygon_curves(self._seen(corners[:, :2], corners[:, 2] + lift, tilt)))

    def _seen(self, points: Array, height: ArrayLike, tilt: float) -> Array:
        (x, y), turn, pitch = (points - self._center).T, _TURN * tilt, _PITCH * tilt
        across, depth = x * math.cos(turn) - y * math.sin(turn), x * math.sin(turn) + y * math.cos(turn)
        down = depth * math.cos(pitch) - np.asarray(height) * math.sin(pitch) + _DROP * tilt
        seen: Array = np.column_stack([across, down]) * (1 - _SHRINK * tilt) + self._center
        return seen

    def _sides(
        self, box: Box, low: float, high: float, color: str, into: list[tuple[Shape, Array]]
    ) -> list[Shape]:
        """The front and the right, which are all that can be seen."""
        for start, end, shade in ((box.at(0, 1), box.at(1, 1), 0), (box.at(1, 1), box.at(1, 0), 0.35)):
            face = Shape(np.empty((0, 2)), mix(color, self.theme.background, shade), self.theme.background, 1)
            into.append((face, np.array([(*start, low), (*end, low), (*end, high), (*start, high)])))
        return [face for face, _ in into[-2:]]

    def _block(self, box: Box, low: float, high: float) -> list[Shape]:
        sides = self._sides(box, low, high, self.theme.idle, self._cooler_faces)
        top = Shape(np.empty((0, 2)), self.theme.secondary, width=0)
        corners = [(*box.at(*corner), high) for corner in ((0, 0), (1, 0), (1, 1), (0, 1))]
        self._cooler_faces.append((top, np.array(corners)))
        return [*sides, top]
