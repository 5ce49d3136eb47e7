"""The largest block, and the many others around it."""

from functools import cached_property, partial

import numpy as np
from manim import VGroup

from gpumodel.kernels.lists import list_sum
from gpuscenes.kinds.threads.block.data import BlockData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Do,
    Draw,
    InTurn,
    Label,
    Motion,
    Pulse,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    around,
    arrow,
    box_of,
    dot,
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
        return _FIRST.moved(across * _FIRST.width * _PITCH, down * _FIRST.height * (_PITCH + 0.15))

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

    def total(self) -> VGroup:
        """Main memory, with the one number that every block adds to."""
        theme, middle = self.theme, self._place(_ACROSS // 2 + 1, 0).moved(APART * 3)
        memory = panel(middle.inset(APART, -_FIRST.height * 0.7), theme, theme.off_chip, radius=APART)
        cell = rect(
            middle.inset(APART * 2, APART * 2.5),
            theme.tint(theme.off_chip, 0.4),
            theme.off_chip,
            radius=APART,
        )
        name = fine(Label(self.word("in_memory"), theme.off_chip, 150).at(box_of(memory).at(0.5, 0.8)))
        return VGroup(
            memory, cell, fine(Label("0", theme.text, 220, "bold", tabular=True).inside(cell)), name
        )

    def contribute(self, total: VGroup) -> Motion:
        """One result at a time reaches the total, and its block's shared memory lights as it leaves."""
        theme, blocks = self.theme, [self.first, *self.others]
        running = np.cumsum(np.reshape(list_sum(len(blocks) * self.threads).a, (len(blocks), -1)).sum(axis=1))

        def arrive(value: int) -> None:
            total[2].set_text(f"{value:,}")

        def trip(block: VGroup, value: int) -> Motion:
            ends = (
                dot(box_of(end).at(0.5, down), APART * 1.4, theme.on_chip)
                for end, down in ((block[2], 0.5), (total[1], 0))
            )
            leaving = Together(Send(*ends, absorb=True), Pulse(block[2], theme.on_chip))
            return InTurn(leaving, Do(partial(arrive, value)))

        return Stagger(map(trip, blocks, running.tolist()), span=0.2)

    def exchange(self) -> Motion:
        """Each of two blocks reads the other's shared memory."""
        near, far = box_of(self.first[2]), box_of(self.first[2]).moved(_FIRST.width * _PITCH)
        routes = [near.at(0.5, 0.15), far.at(0.5, 0.15)], [far.at(0.5, 0.85), near.at(0.5, 0.85)]
        self.links = [arrow(route, self.theme.text, 18) for route in routes]
        return Stagger(map(Draw, self.links), span=0.6)
