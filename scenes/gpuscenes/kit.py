"""What nearly every drawing needs, in one import. Widgets and diagrams are imported by name."""

from gpuscenes.geometry import CONTENT, Box, Point
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Replay, Schedule, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Dim, Draw, Grow, Pulse, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Become, Flow, Glide, Morph, Send
from gpuscenes.parts.label import Label, fine
from gpuscenes.parts.layout import (
    APART,
    NEAR,
    TIGHT,
    above,
    around,
    below,
    column,
    fit,
    left_of,
    right_of,
    row,
)
from gpuscenes.parts.paint import Things, box_of, center_on, paint
from gpuscenes.parts.shapes import arrow, bracket, dashed, dot, line, panel, polygon, rect
from gpuscenes.stage import Stage, View, view

__all__ = [
    "APART", "CONTENT", "NEAR", "TIGHT", "Appear", "Become", "Box", "Dim", "Do", "Draw", "Flow", "Glide",
    "Grow", "InTurn", "Label", "Morph", "Motion", "Point", "Process", "Pulse", "Recolor", "Replay",
    "Schedule", "Send", "Stage", "Stagger", "Swap", "Things", "Together", "Vanish", "View", "above", "around",
    "arrow", "below", "box_of", "bracket", "center_on", "column", "dashed", "dot", "ease", "fine", "fit",
    "left_of", "line", "paint", "panel", "polygon", "rect", "right_of", "row", "view",
]  # fmt: skip
