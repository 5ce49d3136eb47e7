"""The largest block, and the many others around it."""

import math
from functools import cached_property

import numpy as np
from manim import VGroup

from gpuscenes.kinds.threads.block.data import BlockData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Draw,
    Label,
    Motion,
    Stage,
    Stagger,
    View,
    above,
    around,
    arrow,
    box_of,
    fine,
    panel,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.theme import rgb

_ACROSS, _DOWN, _PITCH = 5, 3, 1.1
_FIRST = CONTENT.inset(APART * 4, TIGHT)


class Crowd(View[BlockData]):
    def __init__(self, stage: Stage[BlockData]) -> None:
        super().__init__(stage)
        self._warps, self._width = int(self.data.most_warps), int(self.gpu.warp_size)
        self.first = self._block(_FIRST)
        self.own = fine(self.text.name("own", self.theme.on_chip, width=_FIRST.width / 6)).inside(
            self.first[2]
        )
        self.show(0)

    def _block(self, box: Box) -> VGroup:
        theme = self.theme
        left, right = box.inset(NEAR).columns((4, 1), NEAR)
        cells = subdivide(
            left, self._warps, self._width, min(left.height / self._warps, left.width / self._width) / 5
        )
        frame = rect(box, theme.panel, theme.secondary, width=4, radius=NEAR)
        return VGroup(frame, Field(cells, theme.tint(theme.lanes, 0.7)), panel(right, theme, theme.on_chip))

    def show(self, share: float) -> None:
        least = int(self.data.warps)
        warps = round(least + (self._warps - least) * share)
        present = np.repeat(np.arange(self._warps) < warps, self._width)[:, None]
        self.first[1].paint(
            np.where(present, rgb(self.theme.tint(self.theme.lanes, 0.7)), rgb(self.theme.edge))
        )
        self.threads = warps * self._width

    @cached_property
    def others(self) -> list[VGroup]:
        steps = sorted(
            np.ndindex(_ACROSS, _DOWN), key=lambda at: np.hypot(at[0] - _ACROSS // 2, at[1] - _DOWN // 2)
        )
        return [
            self._block(self._place(across - _ACROSS // 2, down - _DOWN // 2)) for across, down in steps[1:]
        ]

    def _place(self, across: int, down: int) -> Box:
        return _FIRST.moved(across * _FIRST.width * _PITCH, down * _FIRST.height * (_PITCH + 0.3))

    @cached_property
    def ring(self) -> VGroup:
        return VGroup(
            rect(
                around(_FIRST, self._place(1, 0), margin=APART * 0.8),
                stroke=self.theme.link,
                width=9,
                radius=APART,
            )
        )

    @cached_property
    def pair(self) -> list[VGroup]:
        """The first block, and its neighbour on the right."""
        beside = self._place(1, 0).center
        return [self.first, min(self.others, key=lambda block: math.dist(box_of(block).center, beside))]

    def one_sm(self) -> VGroup:
        """An SM round as many of the pair as it has room for."""
        room = int(self.gpu.sm.max_warps) // self._warps
        place = around(self.pair[: max(1, room)], margin=APART * 0.8)
        name = fine(Label(self.word("one_sm"), self.theme.text, 130, "bold"))
        return VGroup(rect(place, stroke=self.theme.text, width=16, radius=APART), above(name, place, TIGHT))

    def exchange(self) -> Motion:
        """Each of two blocks reads the other's shared memory."""
        near, far = box_of(self.first[2]), box_of(self.first[2]).moved(_FIRST.width * _PITCH)
        routes = [near.at(0.5, 0.15), far.at(0.5, 0.15)], [far.at(0.5, 0.85), near.at(0.5, 0.85)]
        self.links = [arrow(route, self.theme.text, 18) for route in routes]
        return Stagger(map(Draw, self.links), span=0.6)
