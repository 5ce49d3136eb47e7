"""Sectors and their floats, drawn alike wherever they appear."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpuscenes.kit import Box
from gpuscenes.parts.shapes import Shape, line_curves, rects
from gpuscenes.theme import Theme


def crossed_out(places: Sequence[Box], theme: Theme) -> VGroup:
    """Floats that were fetched for nobody."""
    strokes = [line_curves([place.at(0.28, 0.72), place.at(0.72, 0.28)]) for place in places]
    return VGroup(
        rects(places, theme.tint(theme.waste, 0.45), radius=3),
        Shape(np.concatenate([np.empty((0, 2)), *strokes]), stroke=theme.waste, width=3),
    )
