"""The curve that joins a thread to what it works on."""

import numpy as np

from gpuscenes.geometry import Point
from gpuscenes.parts.shapes import Shape


def wire(start: Point, end: Point, color: str, width: float = 4) -> Shape:
    """It leaves and arrives upright."""
    middle = (start[1] + end[1]) / 2
    return Shape(np.array([start, (start[0], middle), (end[0], middle), end]), stroke=color, width=width)
