"""What stays in place while warps come and go: the scheduler and its slots, the lanes, and memory."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import VGroup

from gpumodel.simulators.warp_issue import WarpState
from gpuscenes.diagrams.warp import Warp
from gpuscenes.geometry import Array, Box
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import BODY, Label
from gpuscenes.parts.paint import BEHIND, layer, rgba
from gpuscenes.parts.shapes import panel
from gpuscenes.theme import Theme

SCHEDULER = Box(80, 160, 560, 610)
MEMORY = Box(680, 160, 800, 68)
_SLOTS = Box(100, 232, 520, 76)
_LANES = Box(80, 790, 560, 140)


def slot_colors(states: Sequence[WarpState], slots: int, theme: Theme) -> Array:
    """A colour for each of a scheduler's slots. The warps take the first ones."""
    inks = {
        "issued": theme.lanes,
        "ready": theme.tint(theme.lanes, 0.42),
        "stalled": theme.tint(theme.waste, 0.55),
    }
    colors = [inks[state] for state in states] + [theme.background] * (slots - len(states))
    return np.array([rgba(color) for color in colors])


class Board(VGroup):
    def __init__(self, slots: int, threads: int, word: Callable[..., str], theme: Theme) -> None:
        self._theme = theme
        self.frame = layer(panel(SCHEDULER, theme, theme.control), BEHIND - 1)
        self.slots = Field(_SLOTS.columns(slots, 8), theme.background)
        self.executing = Warp(Box(100, 850, 520, 62), threads, theme)
        self.memory = panel(MEMORY, theme, theme.off_chip)
        words = [
            Label(word("scheduler"), theme.control, BODY, "bold").at(SCHEDULER.at(0.5, 0, dy=34)),
            Label(word("sent"), theme.lanes, BODY, "bold").at(_LANES.at(0.5, 0, dy=30)),
            Label(word("memory"), theme.off_chip, BODY, "bold").inside(self.memory),
            Label(word("time"), theme.secondary).at((MEMORY.right, 818), "right"),
            Label(word("outcome"), theme.secondary).at((MEMORY.left, 818), "left"),
        ]
        lanes = panel(_LANES, theme, theme.lanes)
        super().__init__(self.frame, self.slots, lanes, self.executing, self.memory, *words)

    def show(self, states: Sequence[WarpState]) -> None:  # type: ignore[override]
        """One cycle, given each warp's state in it."""
        self.slots.paint(slot_colors(states, self.slots.count, self._theme))
        self.executing.show("working" if "issued" in states else "waiting")
