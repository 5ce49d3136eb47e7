"""A pair of scales: blocks of bytes on the left pan, and a heap of operations on the right."""

import math

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array, Box, Point
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import center_on
from gpuscenes.parts.shapes import (
    Shape,
    bars_curves,
    dot,
    line,
    line_curves,
    polygon,
    polygon_curves,
    rect,
    rect_curves,
)
from gpuscenes.theme import Theme

PIVOT: Point = (566, 700)
ARM = 280
_SIDE, _PAN, _POST = 176, 400, 62
_STEEPEST = 0.2
_DIAL = 96


def lean(left: float, right: float) -> float:
    """The beam's angle under these weights: above zero when the left pan is lower."""
    return _STEEPEST * math.tanh(2.5 * (left - right) / max(left, right, 1))


class Scales(VGroup):
    """Area stands for time, so a level heap covers as much as the blocks do."""

    def __init__(self, name: Label, theme: Theme) -> None:
        x, y = PIVOT
        empty = np.empty((0, 2))
        angles = np.linspace(-0.5, 0.5, 7)
        marks = [
            line_curves(
                [(x + r * math.sin(a), y - r * math.cos(a)) for r in (_DIAL, _DIAL + (20 if a == 0 else 10))]
            )
            for a in angles
        ]
        stand = polygon(
            [(x - 16, y), (x + 16, y), (x + 50, y + 120), (x - 50, y + 120)], theme.edge, theme.idle
        )
        foot = rect(Box(x - 110, y + 120, 220, 20), theme.edge, theme.idle)
        self.beam = line([PIVOT, PIVOT], theme.secondary, 14)
        self.needle = line([PIVOT, PIVOT], theme.text, 4)
        self.pans = [Shape(empty, theme.idle, theme.idle) for _ in range(2)]
        self.blocks = Shape(empty, theme.tint(theme.off_chip, 0.4), theme.off_chip, 3)
        self.heap = Shape(empty, theme.lanes, width=0)
        self.caption = name
        dial = Shape(np.concatenate(marks), stroke=theme.idle, width=3)
        self.frame = VGroup(stand, foot, dial, *self.pans, self.beam, self.needle, dot(PIVOT, 13, theme.text))
        super().__init__(self.frame, self.blocks, self.heap, name)
        self.show(0, 0, 1)

    def show(self, blocks: float, operations: float, balance: float) -> None:  # type: ignore[override]
        """`balance` operations weigh as much as one block."""
        self.tilt(lean(blocks, operations / balance), blocks, operations, balance)

    def tilt(self, angle: float, blocks: float, operations: float, balance: float, drop: float = 0) -> None:
        """Hold the beam at `angle`, with the blocks `drop` pixels above their pan."""
        (x, y), across, down = PIVOT, ARM * math.cos(angle), ARM * math.sin(angle)
        ends = (x - across, y + down), (x + across, y - down)
        self.beam.set_curves(line_curves(ends))
        self.needle.set_curves(
            line_curves([PIVOT, (x - _DIAL * math.sin(angle), y - _DIAL * math.cos(angle))])
        )
        for pan, (px, py) in zip(self.pans, ends, strict=True):
            top, half = py - _POST, _PAN / 2
            side = [(half, top), (half - 24, top + 14), (7, top + 18), (7, py)]
            pan.set_curves(
                polygon_curves([(px + dx, h) for dx, h in side] + [(px - dx, h) for dx, h in side[::-1]])
            )
        (lx, ly), (rx, ry) = ((px, py - _POST - 2) for px, py in ends)
        count = math.ceil(blocks - 1e-9)
        wide = min(2, max(1, count))
        boxes = [
            Box(lx + (k % 2 - wide / 2) * _SIDE, ly - (k // 2 + 1) * _SIDE - drop, _SIDE, _SIDE).inset(3)
            for k in range(count)
        ]
        self.blocks.set_curves(np.concatenate([np.empty((0, 2)), *(rect_curves(box, 8) for box in boxes)]))
        if boxes and len(self.caption.points):
            center_on(self.caption, boxes[0].center)
        self.heap.set_curves(_heap((rx, ry), operations, _SIDE / math.sqrt(balance)))


def _heap(foot: Point, count: float, side: float) -> Array:
    """Rows of squares, filled from the middle outwards. A fraction of a square is narrower."""
    across = max(1, int((_PAN - 30) / side))
    number = np.arange(math.ceil(count - 1e-9))
    row, turn = np.divmod(number, across)
    column = (turn + 1) // 2 * np.where(turn % 2, 1, -1) - (0.5 if across % 2 else 1)
    size = side * 0.88
    left, top = foot[0] + column * side, foot[1] - (row + 1) * side + 0.06 * side
    return bars_curves(
        np.column_stack([left, top, size * np.minimum(1, count - number), np.full(len(top), size)])
    )
