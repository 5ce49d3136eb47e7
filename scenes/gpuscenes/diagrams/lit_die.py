"""The package with every lane drawn and lit: the picture that the lecture opens and closes on."""

import math

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpumodel.hardware.gpu import Gpu
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.geometry import CONTENT, Array, Box
from gpuscenes.motion.base import Motion, Process, Schedule
from gpuscenes.motion.presence import Appear, Recolor
from gpuscenes.motion.travel import Flow
from gpuscenes.parts.paint import SHAPES, box_of, faint, layer, paint
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme, rgb

CENTERED = Box.around(CONTENT.center, FULL_SIZE.width, FULL_SIZE.height)
_HALO = 28


class LitDie(VGroup):
    """It starts with one SM at work, the `first`, and `light_up` spreads from there to every lane."""

    def __init__(self, gpu: Gpu, theme: Theme, box: Box = CENTERED) -> None:
        self._theme = theme
        self.die = die = Die(box, gpu, theme)
        paint(die.sms, theme.tint(theme.lanes, 0.12))
        layer(die.l2, SHAPES + 0.1)
        self.lanes = die.lanes()
        self.centers: Array = self.lanes.cells[:, :2] + self.lanes.cells[:, 2:] / 2
        boxes, aim = die.sm_boxes, box.at(0.44, 0.3)
        first = min(range(len(boxes)), key=lambda sm: math.dist(boxes[sm].center, aim))
        self.first = boxes[first]
        self.in_first = np.arange(self.lanes.count) // int(gpu.sm.fp32_lanes) == first
        distance = np.linalg.norm(self.centers - self.first.center, axis=1)
        self._distance = distance / distance.max()
        super().__init__(die, self.lanes)
        self.light(self.in_first)

    def light(self, levels: ArrayLike) -> None:
        """A level for each lane: 0 is idle, 1 is at work, and beyond that it glows whiter."""
        theme = self._theme
        ramp = np.array([rgb(color) for color in (theme.tint(theme.lanes, 0.22), theme.lanes, theme.text)])
        amounts = np.asarray(levels, dtype=float)
        self.lanes.paint(np.column_stack([np.interp(amounts, (0, 1, 2), channel) for channel in ramp.T]))

    def wave(self, progress: float) -> Array:
        """From 0 to 1 for each lane, spreading from the first SM."""
        levels: Array = np.clip((1.25 * progress - self._distance) / 0.25, 0, 1)
        return levels

    def light_up(self) -> Motion:
        """Data streams in, every lane lights, and the die glows."""
        theme, die, silicon = self._theme, self.die, box_of(self.die.silicon)
        halo = [
            rect(
                silicon.inset(-out), stroke=faint(theme.lanes, 0.42 * (1 - out / _HALO) ** 2), radius=12 + out
            )
            for out in range(2, _HALO, 2)
        ]
        middle = np.linalg.norm((self.centers - silicon.center) / (silicon.width, silicon.height), axis=1)
        heat = 1 + 0.65 * np.clip(1 - 1.7 * middle, 0, 1)
        return Schedule(
            (0, 1, Flow(die.memory_routes(), theme.link, spacing=48)),
            (0, 0.8, Process(lambda t: self.light(np.maximum(self.in_first, self.wave(t) * heat)))),
            (0.3, 0.8, Recolor(die.sms, theme.tint(theme.lanes, 0.4))),
            (0.5, 1, Appear(halo)),
            (0.5, 1, Recolor(die.silicon, stroke=theme.lanes)),
        )
