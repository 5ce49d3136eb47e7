"""Memory feeding arithmetic through a pipe: the two things that any kernel can run short of."""

from manim import VGroup

from gpuscenes.geometry import Box, Point
from gpuscenes.motion.travel import Flow
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import panel, rect
from gpuscenes.theme import Theme


class Feed(VGroup):
    """Schematic. `store` and `units` are the cells of the memory on the left and the chip on the right."""

    def __init__(self, box: Box, theme: Theme, pipe_height: float = 130) -> None:
        self._theme = theme
        self.memory_box, middle, self.chip_box = box.columns((3, 4.4, 3))
        self.pipe_box = Box.around(middle.center, middle.width, pipe_height)
        self.store = [
            rect(cell, theme.tint(theme.off_chip, 0.45), radius=4)
            for cell in self.memory_box.inset(22).grid(8, 4, gap=8)
        ]
        self.units = [
            rect(cell, theme.tint(theme.lanes, 0.4), radius=5)
            for cell in self.chip_box.inset(22).grid(8, 8, gap=8)
        ]
        self.memory = VGroup(panel(self.memory_box, theme, theme.off_chip), *self.store)
        self.chip = VGroup(panel(self.chip_box, theme, theme.lanes), *self.units)
        self.pipe = layer(rect(self.pipe_box.inset(-4, 0), theme.tint(theme.link, 0.12), theme.link), BEHIND)
        super().__init__(self.pipe, self.memory, self.chip)

    def routes(self, count: int = 4) -> list[list[Point]]:
        return [[row.at(0, 0.5), row.at(1, 0.5)] for row in self.pipe_box.inset(0, 8).rows(count)]

    def flow(self, spacing: float = 46) -> Flow:
        return Flow(self.routes(), self._theme.link, spacing=spacing)
