"""The memory hierarchy: the lanes, then each level along one wire."""

import math
from collections.abc import Sequence

import numpy as np
from manim import VGroup
from numpy.typing import NDArray

from gpuscenes.diagrams.levels import LEVELS, Level, PerLevel
from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import line, panel, rect
from gpuscenes.theme import Theme, rgb

_BYTES_AT_NO_SIZE = 512
_GAP_SHARES = (1, 1.2, 2.2, 2.9)


def level_color(level: Level, theme: Theme) -> str:
    return theme.off_chip if level == "memory" else theme.on_chip


class Store(VGroup):
    """One level of memory. Its `cells` are texture, `pitch` pixels apart."""

    def __init__(self, box: Box, level: Level, theme: Theme, pitch: float = 24) -> None:
        self.box, self.tone = box, level_color(level, theme)
        self.frame = panel(box, theme, self.tone, radius=pitch / 2)
        room = box.inset(min(pitch / 2, box.width / 6, box.height / 6))
        rows, columns = (max(1, round(side / pitch)) for side in (room.height, room.width))
        self.cells = Field(subdivide(room, rows, columns, pitch / 5), theme.tint(self.tone, 0.5))
        super().__init__(self.frame, self.cells)


class Lanes(VGroup):
    """The arithmetic that the levels feed. Its `cells` are texture too."""

    def __init__(self, box: Box, theme: Theme, pitch: float = 32) -> None:
        self.box = box
        self.frame = panel(box, theme, theme.lanes)
        room = box.inset(12)
        rows, columns = (max(1, round(side / pitch)) for side in (room.height, room.width))
        self.cells = Field(subdivide(room, rows, columns, pitch / 5), theme.lanes)
        self._theme = theme
        super().__init__(self.frame, self.cells)

    def light(self, share: float) -> None:
        light_lanes(self.cells, share, self._theme)


def light_lanes(lanes: Field, share: float, theme: Theme, turn: int = 0, run: int = 1) -> NDArray[np.intp]:
    """Light this share of the lanes in scattered runs, and say which. Each `turn` passes the work on."""
    runs = math.ceil(lanes.count / run)
    fed = round(share * lanes.count)
    places = (np.random.default_rng(0).permutation(runs) + turn * math.ceil(fed / run)) % runs
    lit = (places[:, None] * run + np.arange(run)).ravel()[: lanes.count] < fed
    lanes.paint(np.where(lit[:, None], rgb(theme.lanes), rgb(theme.tint(theme.lanes, 0.26))))
    return np.flatnonzero(lit)


class Hierarchy(VGroup):
    """Lanes, then the levels along one wire, as squares whose sides grow with the logarithm of capacity.

    Drawn without words. `sm` and `chip` are the frames round what lies in one SM and on the chip.
    """

    def __init__(self, box: Box, capacities: PerLevel, theme: Theme) -> None:
        sizes = [max(2, math.log2(capacities.of(level).value / _BYTES_AT_NO_SIZE)) for level in LEVELS]
        unit = min(0.82 * box.height / max(sizes), 0.66 * box.width / sum(sizes))
        sides = [size * unit for size in sizes]
        lanes = Box(box.left + 60, box.center[1] - 0.2 * box.height, 90, 0.4 * box.height)
        gap = (box.right - lanes.right - sum(sides)) / sum(_GAP_SHARES)
        places = squares(lanes, sides, [gap * share for share in _GAP_SHARES])
        self.lanes = Lanes(lanes, theme)
        self.stores = {level: Store(at, level, theme) for level, at in zip(LEVELS, places, strict=True)}
        self.wires = {
            level: line([near.at(1, 0.5), far.at(0, 0.5)], theme.tint(theme.link, 0.5), 8)
            for level, near, far in zip(LEVELS, [lanes, *places], places, strict=False)
        }
        self.chip_box = Box(box.left, box.top, places[2].right + gap - box.left, box.height)
        top = box.top + 0.12 * box.height
        self.sm_box = Box(box.left + 28, top, places[1].right + gap - box.left - 28, 0.76 * box.height)
        self.chip = rect(self.chip_box, theme.background, theme.idle, radius=18)
        self.sm = rect(self.sm_box, theme.panel, theme.tint(theme.lanes, 0.6), radius=16)
        for depth, things in enumerate([VGroup(*self.wires.values()), self.sm, self.chip]):
            layer(things, BEHIND - depth)
        super().__init__(self.chip, self.sm, *self.wires.values(), self.lanes, *self.stores.values())


def squares(lanes: Box, sides: Sequence[float], gaps: Sequence[float]) -> list[Box]:
    places = [lanes]
    for side, gap in zip(sides, gaps, strict=True):
        places.append(Box(places[-1].right + gap, lanes.center[1] - side / 2, side, side))
    return places[1:]
