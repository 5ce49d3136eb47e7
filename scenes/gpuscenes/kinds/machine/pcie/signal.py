"""Bits on a wire, as a voltage that travels along it."""

import math
from collections.abc import Iterable

import numpy as np

from gpuscenes.geometry import Box
from gpuscenes.motion.base import Motion, Process
from gpuscenes.parts.label import FIGURE, Label
from gpuscenes.parts.shapes import Shape, bars_curves, line_curves

_PATTERN_BITS = 64
_EDGE = 0.07


class Signal(Shape):
    """High is a 1, unless it is `mirrored`. Signals with the same `seed` carry the same bits."""

    def __init__(
        self, box: Box, bit_width: float, color: str, seed: int, *, back: bool = False, mirrored: bool = False
    ) -> None:
        super().__init__(np.empty((0, 2)), stroke=color, width=float(np.clip(box.height / 12, 1.6, 5)))
        self.box, self.bit_width, self.travelled = box, bit_width, 0.0
        self.digits: list[Label] = []
        self._bits = np.random.RandomState(seed).randint(0, 2, _PATTERN_BITS)
        self._direction, self._mirrored = -1 if back else 1, mirrored
        self._wire: Box | None = None
        self.charge = Shape(np.empty((0, 2)), color, width=0)
        self.move_to_distance(0)

    def with_digits(self, color: str) -> list[Label]:
        """The bits' values, which ride above the wire."""
        count = math.ceil(self.box.width / self.bit_width) + 1
        self.digits = [Label("0", color, FIGURE, "mono") for _ in range(count)]
        self.move_to_distance(self.travelled)
        return self.digits

    def on_wire(self, wire: Box) -> Shape:
        """The stretches of this wire that are high."""
        self._wire = wire
        self.move_to_distance(self.travelled)
        return self.charge

    def move_to_distance(self, travelled: float) -> None:
        box, width = self.box, self.bit_width
        shift = self._direction * travelled / width
        slots = math.floor(-shift) + np.arange(-1, math.ceil(box.width / width) + 2)
        bits = self._bits[slots % _PATTERN_BITS]
        starts = box.left + (slots + shift) * width
        xs = (starts[:, None] + np.array([_EDGE, 1 - _EDGE]) * width).ravel()
        ys = np.repeat(box.bottom - box.height * (bits ^ self._mirrored), 2)
        inside = np.concatenate([[box.left], xs[(xs > box.left) & (xs < box.right)], [box.right]])
        self.set_curves(line_curves(np.column_stack([inside, np.interp(inside, xs, ys)])))
        for digit, bit, x in zip(self.digits, bits[1:], starts[1:] + width / 2, strict=False):
            room = min(x - box.left, box.right - x) - 24
            digit.set_text(str(bit) if room > 0 else "").at((x, box.top - 40))
        if wire := self._wire:
            high = starts[bits != self._mirrored]
            spans = np.clip(np.column_stack([high, high + width]), box.left, box.right)
            self.charge.set_curves(bars_curves([(a, wire.top, b - a, wire.height) for a, b in spans]))
        self.travelled = travelled


def running(signals: Iterable[Signal], distance: float) -> Motion:
    """Every signal moves on by `distance` pixels."""
    starts = [(signal, signal.travelled) for signal in signals]

    def show(progress: float) -> None:
        for signal, start in starts:
            signal.move_to_distance(start + distance * progress)

    return Process(show)
