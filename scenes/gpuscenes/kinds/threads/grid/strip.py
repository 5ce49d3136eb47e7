"""A row of blocks, each over its own stretch of a long list."""

from functools import cached_property

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from gpumodel.kernels.lists import list_sum
from gpuscenes.geometry import Array
from gpuscenes.kinds.threads.grid.data import GridData, Launch
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Label,
    Motion,
    Process,
    Stage,
    Things,
    View,
    around,
    below,
    box_of,
    dashed,
    fit,
    left_of,
    paint,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import TERM, in_a_row
from gpuscenes.parts.paint import leaves
from gpuscenes.parts.shapes import Shape
from gpuscenes.theme import rgb

WIDE = CONTENT.columns((1, 12), gap=NEAR)[1]
"""What is left for a strip or a timeline beside its names."""
_LARGEST_SUM = 18
_ROOM_FOR_THREADS = 200


def _folded(box: Box, count: int, fold: int) -> Array:
    """Cells that run down each column and then across."""
    columns = count // fold
    gap = 0.2 * min(box.width / columns, box.height / fold)
    return subdivide(box, fold, columns, gap).reshape(fold, columns, 4).transpose(1, 0, 2).reshape(-1, 4)


class Strip(View[GridData]):
    def __init__(self, stage: Stage[GridData], upper: Box, lower: Box) -> None:
        super().__init__(stage)
        theme, given, blocks = self.theme, self.data.parameters, int(self.data.blocks)
        self._length, self._size, self._total = given.length, given.threads, blocks * given.threads
        self._upper, self._fold = upper, 4 if self._total < 300 else 8 if self._total < 900 else 16
        self.sums = Field(_folded(lower, self._total, self._fold)[: self._length], theme.edge)
        self.caption = left_of(Label("c", theme.lanes, TERM, "bold"), lower)
        self.cards = []
        for number, place in enumerate(upper.columns(blocks)):
            frame = rect(place.inset(4, 0), theme.tint(theme.lanes, 0.16), theme.lanes, radius=10)
            self.cards.append(
                VGroup(
                    frame, Label(str(number), theme.text, min(TERM, place.width * 0.55), "bold").inside(frame)
                )
            )
            if place.height > _ROOM_FOR_THREADS:
                head, room = place.inset(TIGHT).rows((1, 3.5))
                self.cards[-1][1].at(head.center)
                self.cards[-1].add(Field(_folded(room, self._size, self._fold), theme.tint(theme.lanes, 0.6)))
        self._stretches = lower.columns(blocks)
        self._edges = [[place.at(1, 0, dy=-6), place.at(1, 1, dy=6)] for place in lower.columns(blocks)[:-1]]
        self.end = Box.spanning([lower.at(0.55, 0, dy=-NEAR), lower.at(1, 1, dy=NEAR)])

    @cached_property
    def inputs(self) -> list[VGroup]:
        lists, color = list_sum(self._length), self.theme.off_chip
        return [
            VGroup(
                Field(
                    _folded(box, self._total, self._fold)[: self._length],
                    self._shade(2 * np.array(values), color),
                ),
                left_of(Label(name, color, TERM, "bold"), box),
            )
            for name, values, box in zip("ab", (lists.a, lists.b), self._upper.rows(2, NEAR), strict=True)
        ]

    def stretch(self, block: int) -> Box:
        return self._stretches[block]

    def count(self, key: str, color: str) -> Label:
        """The line of code that works out how many blocks there are."""
        return Label(self.word(key), color, TERM, "mono").at(self._upper.at(0, 0, dy=-36), "left")

    def lengthen(self, share: float) -> None:
        for field in (leaf for leaf in leaves(self.sums, self.inputs) if isinstance(leaf, Field)):
            field.paint(
                np.column_stack([field.colors[:, :3], np.arange(self._length) <= share * self._length])
            )

    @cached_property
    def cuts(self) -> list[Shape]:
        return [dashed(ends, self.theme.text, 3, 8) for ends in self._edges]

    def show(self, launch: Launch, turn: float) -> None:
        """Each block lights up during its turn, and leaves its sums."""
        theme, done = self.theme, np.clip(turn - np.array(launch.starts), 0, 1)
        filled, empty = np.repeat(done, self._size)[: self._length, None], np.array(rgb(theme.edge))
        self.sums.paint(empty + (self._shade(launch.sums, theme.lanes) - empty) * filled)
        for card, share in zip(self.cards, done, strict=True):
            paint(card[0], theme.tint(theme.lanes, 0.42 if 0 < share < 1 else 0.16))

    def run(self, launch: Launch, since: float, until: float) -> Motion:
        return Process(lambda progress: self.show(launch, since + (until - since) * progress))

    def mark_missed(self, share: float) -> None:
        start, index = self._length - int(self.data.leftover), np.arange(self._length)[:, None]
        marked = (start <= index) & (index < start + share * int(self.data.leftover))
        self.sums.paint(np.where(marked, rgb(self.theme.waste), self.sums.colors[:, :3]))

    def overhang(self) -> Things:
        """The last block's threads that have no position."""
        whole = Box.spanning([box_of(self.sums).at(0, 0), (self._upper.right, box_of(self.sums).bottom)])
        cells = _folded(whole, self._total, self._fold)[self._length :]
        return (
            [Field(cells + np.array([0.3, 0.3, -0.6, -0.6]) * np.tile(cells[:, 2:], 2), self.theme.secondary)]
            if len(cells)
            else []
        )

    def outline(self) -> VGroup:
        ring = rect(around(self.cards, margin=8), stroke=self.theme.control, width=4, radius=14)
        return VGroup(
            ring,
            left_of(
                self.text.heading("grid", self.theme.control, width=WIDE.left - CONTENT.left - NEAR),
                ring,
                TIGHT,
            ),
        )

    def call(self, room: Box) -> list[VGroup | Label]:
        """The line that launches the grid, and then what its two numbers mean."""
        theme = self.theme
        words = (
            ("call", theme.text),
            ("grid_size", theme.control),
            ("block_size", theme.lanes),
            ("arguments", theme.text),
        )
        parts = [Label(self.word(key), color, 84, "mono") for key, color in words]
        code = fit(in_a_row(room.center, *parts, gap=0), room)
        blocks = below(self.text.heading("blocks", theme.control), box_of(parts[1]), NEAR, "right")
        return [
            code,
            blocks,
            below(self.text.heading("threads", theme.lanes), box_of(parts[2]), NEAR + TIGHT / 2, "left"),
        ]

    def _shade(self, values: ArrayLike, color: str) -> Array:
        dark, strength = np.array(rgb(self.theme.background)), np.asarray(values)[:, None] / _LARGEST_SUM
        shade: Array = dark + (np.array(rgb(color)) - dark) * (0.68 + 0.22 * strength)
        return shade
