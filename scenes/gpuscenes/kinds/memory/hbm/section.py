"""A cut through some dies of a stack, magnified to show the vias inside them."""

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.wires import Bundle
from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.shapes import Shape, dot_curves, rect
from gpuscenes.theme import Theme

_MOST_DIES, _VIAS = 3, 4


class Section(VGroup):
    """Each die has cells on both sides of its vias, and a bump of solder under each via."""

    def __init__(self, box: Box, dies: int, theme: Theme) -> None:
        slices = box.inset(22, 30).rows(min(dies, _MOST_DIES), 22)
        columns = box.left + box.width * np.linspace(0.37, 0.63, _VIAS)
        sides = [piece.inset(10).columns((1, 1.25, 1))[side] for piece in slices for side in (0, 2)]
        self.silicon = VGroup(
            rect(box, theme.panel, theme.idle, radius=14),
            *(rect(piece, theme.tint(theme.off_chip, 0.3), radius=3) for piece in slices),
            Field(subdivide(sides, 3, 10, 4), theme.tint(theme.off_chip, 0.85)),
        )
        self.vias = Bundle([[(x, slices[0].top + 8), (x, box.bottom - 14)] for x in columns], theme.link, 14)
        joints = [(x, piece.bottom + 11) for piece in slices for x in columns]
        self.bumps = Shape(dot_curves(joints, 13), theme.secondary, width=0)
        super().__init__(self.silicon, self.vias, self.bumps)
