"""Two GPUs: the model that they share, and the two ways between them."""

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Box, Point
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import IN_FLIGHT, box_of, layer
from gpuscenes.parts.shapes import Shape, rect, rects_curves
from gpuscenes.theme import Theme, rgb

WIDE_PLACES = Box(80, 265, 840, 517), Box(1000, 265, 840, 517)
PLACES = Box(80, 220, 560, 345), Box(1280, 220, 560, 345)
HOST = Box.around((960, 670), 190, 150)
DIRECT_WAY: list[Point] = [PLACES[0].at(1, 0.56), PLACES[1].at(0, 0.56)]
HOST_WAYS: tuple[list[Point], ...] = (
    [PLACES[0].at(0.5, 1), (PLACES[0].center[0], HOST.center[1]), HOST.at(0, 0.5)],
    [HOST.at(1, 0.5), (PLACES[1].center[0], HOST.center[1]), PLACES[1].at(0.5, 1)],
)


def numbers(box: Box, count: int, color: str, theme: Theme, seed: int = 0) -> Field:
    """A row of cells in assorted shades, which stands for many numbers."""
    shades = np.random.RandomState(seed).uniform(0.35, 1, count)
    return Field(box.columns(count, 4), [rgb(theme.tint(color, shade)) for shade in shades])


class Level(Shape):
    """How full a GPU's memory is, as a level in each of its stacks."""

    def __init__(self, die: Die, theme: Theme) -> None:
        super().__init__(np.empty((0, 2)), theme.off_chip, width=0)
        self._die = die

    def fill_to(self, share: float) -> None:
        rooms = [box_of(stack).inset(4) for stack in self._die.stacks]
        filled = [Box(r.left, r.bottom - r.height * share, r.width, r.height * share) for r in rooms]
        self.set_curves(rects_curves(filled if share else [], 3))


class Payload(VGroup):
    """Data on the left GPU, and the place on the right one that its copy fills."""

    def __init__(self, down: float, text: str, theme: Theme) -> None:
        self.cells: list[Field] = []
        self._inks = np.array([rgb(theme.edge), rgb(theme.link)])
        parts = []
        for place in PLACES:
            frame = rect(Box.around(place.at(0.5, down), 290, 88), theme.background, theme.link, radius=10)
            words, room = box_of(frame).inset(12).columns((1, 1.1), 8)
            self.cells.append(Field(room.grid(6, 12, 3), theme.link))
            name = Label(text, theme.text, 38, "bold", max_width=words.width).at(words.center)
            parts += [layer(frame, IN_FLIGHT), layer(self.cells[-1], IN_FLIGHT), name]
        super().__init__(*parts)
        self.deliver(0)

    def deliver(self, share: float) -> None:
        copy = self.cells[1]
        by_column = np.arange(copy.count).reshape(12, 6).T.ravel()
        copy.paint(self._inks[(by_column < share * copy.count).astype(int)])
