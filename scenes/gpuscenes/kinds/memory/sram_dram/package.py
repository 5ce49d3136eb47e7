"""The package with its two memories, and the dive from it into one cell."""

import math

from manim import VGroup

from gpumodel.printing import as_sold
from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.kinds.memory.sram_dram.data import SramDramData
from gpuscenes.kit import (
    APART,
    CONTENT,
    Appear,
    Box,
    Flow,
    Label,
    Motion,
    Recolor,
    Schedule,
    Stage,
    Together,
    Vanish,
    View,
    box_of,
    column,
    fit,
    paint,
    rect,
)
from gpuscenes.parts.label import FIGURE, TERM
from gpuscenes.parts.paint import BEHIND, layer, leaves, refit
from gpuscenes.parts.shapes import rects
from gpuscenes.stage.lens import WINDOW

_MAGNIFIED = 50
_SPACING = 1.14


class Package(View[SramDramData]):
    def __init__(self, stage: Stage[SramDramData]) -> None:
        super().__init__(stage)
        self.chip = Die(FULL_SIZE, self.gpu, self.theme)
        self._notes = Box.spanning([FULL_SIZE.at(1, 0.12, APART), CONTENT.at(1, 0.88)]).rows(2)

    def name(self, key: str, *, on_chip: bool) -> Motion:
        """Light one of the memories, and write its name and size beside the package."""
        theme, room = self.theme, self._notes[not on_chip]
        part, color = ([self.chip.l2], theme.on_chip) if on_chip else (self.chip.stacks, theme.off_chip)
        name = Label(self.word(key), color, TERM, "bold", max_width=room.width)
        size = Label(
            as_sold(self.word("cache_size" if on_chip else "memory_size")), color, 1.7 * FIGURE, "bold"
        )
        words = fit(column(name, size, gap=0, align="left"), room, "left")
        return Together(Recolor(part, theme.tint(color, 0.7)), Appear(words, offset=(20, 0)))

    def traffic(self) -> Motion:
        return Flow(self.chip.memory_routes(), self.theme.link, spacing=50, radius=9)


class Dive(View[SramDramData]):
    """The package made so large that one cell of a memory is `cell`. `start` shows it at its usual size."""

    def __init__(self, stage: Stage[SramDramData], cell: Box, *, on_chip: bool) -> None:
        super().__init__(stage)
        theme = self.theme
        self.giant = die = Die(FULL_SIZE, self.gpu, theme)
        paint(die.l2, theme.tint(theme.on_chip, 0.7))
        paint(die.stacks, theme.tint(theme.off_chip, 0.7))
        part, color = (die.l2, theme.on_chip) if on_chip else (die.stacks[-1], theme.off_chip)
        window, middle = rect(WINDOW), box_of(part).center
        refit([die, window], Box.around(middle, 1, 1), Box.around(cell.center, _MAGNIFIED, _MAGNIFIED))
        for leaf in leaves(layer(die, BEHIND - 2)):
            leaf.stroke_width *= math.sqrt(_MAGNIFIED)
        self.start = box_of(window)
        room, across, down = box_of(part), cell.width * _SPACING, cell.height * _SPACING
        columns, rows = int(room.width / across / 2 - 0.6), int(room.height / down / 2 - 0.6)
        places = (
            cell.moved(x * across, y * down)
            for x in range(-columns, columns + 1)
            for y in range(-rows, rows + 1)
        )
        self.array = layer(VGroup(rects(places, theme.panel, radius=16)), BEHIND - 1)
        self.panel = layer(rect(cell, theme.panel, color, radius=16), BEHIND)

    def open(self) -> Motion:
        """On the way in, the cells show and then all but one fade."""
        return Schedule(
            (0, 0.35, Appear(self.array, self.panel)),
            (0.6, 0.9, Vanish(self.giant)),
            (0.9, 1, Vanish(self.array)),
        )

    def close(self) -> Motion:
        return Schedule(
            (0, 0.1, Appear(self.array)),
            (0.1, 0.4, Appear(self.giant)),
            (0.65, 1, Vanish(self.array, self.panel)),
        )
