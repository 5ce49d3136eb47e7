"""An SM's shared memory and registers, with the share that each resident block takes."""

from manim import VGroup

from gpuscenes.geometry import Box
from gpuscenes.motion.base import Motion
from gpuscenes.motion.presence import Grow
from gpuscenes.parts.label import Label
from gpuscenes.parts.shapes import Shape, panel, rect
from gpuscenes.theme import Theme

_MOST_OVERFLOW = 1.14


class Store(VGroup):
    """One memory. `slot` cuts it, left to right, into blocks that each take `share` of it."""

    def __init__(self, box: Box, name: Label, color: str, theme: Theme) -> None:
        self.box, self._color, self._theme = box, color, theme
        self.each = Label("", theme.text).at(box.at(0, 1, dy=36), "left")
        super().__init__(panel(box, theme), name.at(box.at(0, 0, dy=-32), "left"), self.each)

    def slot(self, share: float, number: int = 0, *, refused: bool = False) -> Shape:
        color, width = self._theme.waste if refused else self._color, self.box.width * share
        shown = min(width, self.box.width * _MOST_OVERFLOW)
        place = Box(self.box.left + number * width, self.box.top, shown, self.box.height).inset(0, 10)
        return rect(place, self._theme.tint(color, 0.3 if number else 0.75), color, radius=4)

    def fill(self, slot: Shape) -> Motion:
        return Grow(slot, origin=self.box.at(0, 0.5))
