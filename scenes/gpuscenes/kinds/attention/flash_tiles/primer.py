"""Attention in a few pictures, for a viewer who has not met it."""

import math
from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.attention.board import ASIDE
from gpuscenes.parts.label import LARGE, SMALL, SMALLEST, Label
from gpuscenes.parts.paint import faint
from gpuscenes.parts.shapes import Shape, dot, line_curves, rect
from gpuscenes.theme import Theme

_RING = Box(260, 225, 1400, 640)
_LIST = Box(ASIDE.left + 190, 222, ASIDE.width - 190, 700)


class Ring(VGroup):
    """The words round an ellipse, and for each a fan of lines to all the others."""

    def __init__(self, words: Sequence[str], theme: Theme) -> None:
        turns = [2 * math.pi * (index / len(words) - 0.375) for index in range(len(words))]
        places = [_RING.at(0.5 + math.cos(turn) / 2, 0.5 + math.sin(turn) / 2) for turn in turns]
        self.words = [Label(word, theme.text, LARGE) for word in words]
        for label, turn, (x, y) in zip(self.words, turns, places, strict=True):
            label.at((x + math.cos(turn) * (label.advance / 2 + 36), y + math.sin(turn) * 44))
        self.dots = [dot(place, 9, theme.off_chip) for place in places]
        self.fans = [
            Shape(
                np.concatenate([line_curves([start, end]) for end in places if end != start]),
                stroke=faint(theme.on_chip, 0.2),
            )
            for start in places
        ]
        super().__init__(*self.fans, *self.dots, *self.words)


class WordList:
    """The words in a column beside the board, with room for figures on their right."""

    def __init__(self, words: Sequence[str], theme: Theme) -> None:
        self._theme = theme
        self.box = _LIST
        self.rows = _LIST.rows(len(words))
        self._size = SMALL if len(words) <= 20 else SMALLEST
        self.words = [
            Label(word, theme.text, self._size).at(row.at(0, 0.5, dx=-24), "right")
            for word, row in zip(words, self.rows, strict=True)
        ]

    def heading(self, label: Label) -> Label:
        return label.at(_LIST.at(0, 0, dy=-32), "left")

    def bars(self, values: Array) -> list[Shape]:
        """Bars from zero, which lies as far left as the lowest value allows."""
        low = min(0, values.min())
        scale = (_LIST.width - 110) / (max(0, values.max()) - low)
        boxes = (
            Box(row.left + (min(0, value) - low) * scale, row.top, max(2, abs(value) * scale), row.height)
            for value, row in zip(values.tolist(), self.rows, strict=True)
        )
        return [rect(box.inset(0, 0.16 * box.height), self._theme.on_chip, radius=3) for box in boxes]

    def figures(self, texts: Sequence[str]) -> list[Label]:
        return [
            Label(text, self._theme.secondary, self._size, tabular=True).at(row.at(1, 0.5), "right")
            for text, row in zip(texts, self.rows, strict=True)
        ]
