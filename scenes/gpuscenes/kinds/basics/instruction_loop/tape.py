"""A tape of instructions that passes under a reading head, over the clock's square wave."""

import math

import numpy as np
from manim import VGroup

from gpumodel.simulators.tiny_processor import PHASES, ProcessorTrace
from gpuscenes.diagrams.adder import Adder, plus_curves
from gpuscenes.geometry import Box, to_scene
from gpuscenes.parts.label import LARGE, Label
from gpuscenes.parts.paint import BEHIND, layer, leaves, set_veil
from gpuscenes.parts.shapes import Shape, line_curves, rect, rects_curves
from gpuscenes.theme import Theme

_PITCH = 160
_SMALL_PITCH = 92
_STREAK_ROWS = 9
_HEAD = 3.5
"""How many instructions fit to the left of the head's centre."""


def color_of(operation: str, theme: Theme) -> str:
    return theme.lanes if operation == "add" else theme.control


def card(trace: ProcessorTrace, index: int, box: Box, theme: Theme) -> VGroup:
    operation, _, operand = trace.words(trace.program[index])
    color = color_of(operation, theme)
    return VGroup(
        rect(box, theme.tint(color, 0.3 if operation == "add" else 0.14), color, radius=10),
        Label(operation, color, LARGE, "mono").at(box.at(0.5, 0.32)),
        Label(operand, theme.text, LARGE, "mono").at(box.at(0.5, 0.7)),
    )


class Tape:
    """`box` holds the cards; the wave runs under it."""

    def __init__(self, box: Box, trace: ProcessorTrace, theme: Theme) -> None:
        self.box = box
        self._head_x = box.left + _HEAD * _PITCH
        home = Box.around((self._head_x, box.center[1]), _PITCH - 12, box.height)
        self.cards = [card(trace, index, home, theme) for index in range(len(trace.program))]
        self._homes = [[(leaf, leaf.points) for leaf in leaves(each)] for each in self.cards]
        self.wave = Shape(np.empty((0, 2)), stroke=theme.control, width=3)
        x, y = home.at(0.5, 0, dy=-10)
        self.head = VGroup(
            layer(rect(home.inset(-6, -18), theme.idle, theme.text, width=3, radius=14), BEHIND),
            Adder(Box.around((x, y - 56), 120, 84), theme),
        )
        self.blur = [
            Shape(np.empty((0, 2)), stroke=theme.tint(color, 0.7), width=7)
            for color in (theme.control, theme.lanes)
        ]
        self.show(0)

    def smear(self, distance: float) -> None:
        """Too fast to follow, the cards become streaks, which have run this many pixels."""
        streaks = []
        for number, row in enumerate(self.box.rows(_STREAK_ROWS)):
            period = 380 + number * 67 % 200
            starts = np.arange(0, self.box.width + period, period) - (distance + number * 151) % period
            xs = np.clip(np.column_stack([starts, starts + 0.7 * period]), 0, self.box.width) + self.box.left
            streaks.append(np.concatenate([line_curves([(x, row.center[1]) for x in ends]) for ends in xs]))
        for first, shape in enumerate(self.blur):
            shape.set_curves(np.concatenate(streaks[first::2]))

    def show(self, position: float, strength: float = 1) -> None:
        """Put the instruction at `position` under the head. Cards fade out at the tape's ends."""
        for index, (each, homes) in enumerate(zip(self.cards, self._homes, strict=True)):
            x = self._head_x + (index - position) * _PITCH
            room = min(x - self.box.left, self.box.right - x) / _PITCH
            veil = strength * min(1, max(0, (room - 0.2) / 0.3))
            set_veil(each, round(veil, 6))
            offset = to_scene((x if veil else self._head_x, 0)) - to_scene((self._head_x, 0))
            for leaf, points in homes:
                leaf.points = points + offset if veil else points[:0]
        half = _PITCH / len(PHASES) / 2
        edges = np.arange(-2, math.ceil(self.box.width / half) + 3) * half - position * _PITCH % (2 * half)
        xs = np.clip(np.repeat(edges, 2)[1:-1], 0, self.box.width) + self.box.left
        ys = self.box.bottom + 34 + 34 * (np.arange(len(xs)) // 2 % 2)
        self.wave.set_curves(line_curves(np.column_stack([xs, ys])))
        set_veil(self.wave, strength)


class SmallTapes:
    """A tape in each of `rows`, all moving together. Of the cards, only the additions are marked."""

    def __init__(self, rows: list[Box], trace: ProcessorTrace, theme: Theme) -> None:
        self._rows = rows
        self._adds = [instruction.operation == "add" for instruction in trace.program]
        inks = {"fill": theme.tint(theme.control, 0.3)}, {"fill": theme.lanes}, {"stroke": theme.background}
        self.strips = [[Shape(np.empty((0, 2)), **ink, width=5) for ink in inks] for _ in rows]
        self.show(0)

    def show(self, position: float) -> None:
        """After this many instructions have run off the left end."""
        row = self._rows[0]
        cards: dict[bool, list[Box]] = {False: [], True: []}
        for index in range(int(position), int(position + row.width / _SMALL_PITCH) + 1):
            x = row.left + (index - position) * _SMALL_PITCH
            low, high = max(row.left, x), min(row.right, x + _SMALL_PITCH - 8)
            if high > low:
                cards[self._adds[index % len(self._adds)]].append(Box(low, 0, high - low, row.height))
        signs = [plus_curves(box.center, min(box.width, box.height) / 4) for box in cards[True]]
        outlines = rects_curves(cards[False]), rects_curves(cards[True]), np.concatenate(signs)
        for strip, each in zip(self.strips, self._rows, strict=True):
            for shape, curves in zip(strip, outlines, strict=True):
                shape.set_curves(curves + np.array([0, each.top]))
