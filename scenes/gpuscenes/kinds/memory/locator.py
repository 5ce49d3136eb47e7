"""The memory hierarchy in miniature, in the header, to say which level is meant.

A kind adds `**LEVEL_LABELS` to its labels. Its drawing plays `locate(self, "l2")` in the first step,
and again whenever the level changes.
"""

from typing import Any

from manim import VGroup

from gpuscenes.diagrams.hierarchy import level_color, squares
from gpuscenes.diagrams.levels import LEVELS, Level
from gpuscenes.geometry import Box
from gpuscenes.motion.base import Motion, Together
from gpuscenes.motion.presence import Appear, Recolor, Swap
from gpuscenes.parts.label import SMALLEST, Label
from gpuscenes.parts.paint import TEXT, layer, paint
from gpuscenes.parts.shapes import line, rect
from gpuscenes.stage import Stage

LOCATOR = Box(1120, 52, 270, 52)
"""Clear of a title of 31 characters with its what-if badge, and of a note of 32."""

_LOCATOR_SIDES = (28, 28, 40, 52)
_LOCATOR_GAPS = (12, 12, 34, 50)


class Locator(VGroup):
    """The hierarchy in miniature. The levels that are meant are filled and named; the rest are hollow."""

    def __init__(self, stage: Stage[Any]) -> None:
        self._word, self._theme = stage.word, stage.theme
        theme = stage.theme
        lanes = Box(LOCATOR.left, LOCATOR.center[1] - 18, 14, 36)
        self._places = dict(zip(LEVELS, squares(lanes, _LOCATOR_SIDES, _LOCATOR_GAPS), strict=True))
        self.lanes = rect(lanes, theme.tint(theme.lanes, 0.7), radius=3)
        self.stores = {level: rect(place, width=3, radius=4) for level, place in self._places.items()}
        self.wire = line([lanes.at(1, 0.5), self._places["memory"].at(0, 0.5)], theme.idle, 2)
        self.caption = Label("", theme.secondary)
        self.marked: tuple[Level, ...] = ()
        for level, store in self.stores.items():
            paint(store, *self._inks(level))
        super().__init__(self.wire, self.lanes, *self.stores.values())
        # A layer of its own keeps the drawing order the same when the picture starts afresh.
        layer(self, TEXT + 3)

    def mark(self, *levels: Level) -> Motion:
        marked = tuple(level for level in LEVELS if level in levels)
        if marked == self.marked:
            return Motion()
        old, self.marked = self.caption, marked
        self.caption = layer(self._caption(), TEXT + 4)
        lit = (Recolor(store, *self._inks(level)) for level, store in self.stores.items())
        return Together(*lit, Swap(old, self.caption) if old.text else Appear(self.caption))

    def _inks(self, level: Level) -> tuple[str, str]:
        color = level_color(level, self._theme)
        return (color, color) if level in self.marked else (self._theme.panel, self._theme.tint(color, 0.7))

    def _caption(self) -> Label:
        theme, marked = self._theme, self.marked
        group = {LEVELS: "levels_all", LEVELS[:-1]: "levels_on_chip"}.get(marked)
        text = self._word(group) if group else " · ".join(self._word(f"level_{level}") for level in marked)
        colors = {level_color(level, theme) for level in marked}
        label = Label(text, colors.pop() if len(colors) == 1 else theme.secondary, SMALLEST)
        places = [self._places[level] for level in marked or LEVELS]
        return label.at(((places[0].left + places[-1].right) / 2, LOCATOR.bottom + 22))


def locate(stage: Stage[Any], *levels: Level) -> Motion:
    """Mark these levels in the header. The first call brings the locator on, and it stays as a fixture."""
    locator = next((fixture for fixture in stage.fixtures if isinstance(fixture, Locator)), None)
    if locator is None:
        stage.fixtures.append(locator := Locator(stage))
    marking = locator.mark(*levels)
    stage.fixtures.append(locator.caption)
    return Together(Appear(locator), marking)
