"""Two GPUs: the model that they share, and the results that they trade."""

import math
from functools import cached_property

import numpy as np

from gpuscenes.diagrams.die import FULL_SIZE, Die
from gpuscenes.kinds.machine.nvlink.data import NvlinkData
from gpuscenes.kit import (
    CONTENT,
    Box,
    Label,
    Morph,
    Motion,
    Process,
    Pulse,
    Stage,
    Stagger,
    Things,
    Together,
    View,
    above,
    box_of,
    ease,
    fine,
    rect,
)
from gpuscenes.motion.base import StageLike
from gpuscenes.parts.field import Field
from gpuscenes.parts.paint import IN_FLIGHT, layer, refit
from gpuscenes.parts.shapes import Shape, rects_curves
from gpuscenes.theme import Theme, rgb

PLACES = [
    Box(x, CONTENT.top + 60, 600, 600 * FULL_SIZE.height / FULL_SIZE.width)
    for x in (CONTENT.left, CONTENT.right - 600)
]
GAP = Box.spanning([PLACES[0].at(1, 0), PLACES[1].at(0, 1)]).inset(24, 0)
"""The room between the two."""
_SLABS = 20


def numbers(box: Box, count: int, color: str, theme: Theme, seed: int) -> Field:
    """A row of cells in assorted shades, which stands for many numbers."""
    shades = np.random.RandomState(seed).uniform(0.4, 1, count)
    return Field(box.columns(count, box.height / 8), [rgb(theme.tint(color, shade)) for shade in shades])


class Level(Shape):
    """How full a GPU's memory is, as a level in each of its stacks."""

    def __init__(self, die: Die, theme: Theme) -> None:
        super().__init__(np.empty((0, 2)), theme.off_chip, width=0)
        self._rooms = [box_of(stack).inset(2) for stack in die.stacks]

    def fill_to(self, share: float) -> None:
        filled = [Box(r.left, r.bottom - r.height * share, r.width, r.height * share) for r in self._rooms]
        self.set_curves(rects_curves(filled if share else [], 3))


class Pair(View[NvlinkData]):
    def __init__(self, stage: Stage[NvlinkData]) -> None:
        super().__init__(stage)
        self.dies = [Die(place, self.gpu, self.theme) for place in PLACES]
        self.chip = self.dies[0]
        self.levels = [Level(die, self.theme) for die in self.dies]

    @cached_property
    def stack_names(self) -> list[Label]:
        large = Die(FULL_SIZE, self.gpu, self.theme)
        names = large.stack_labels(self.word("memory_kind"), self.word("stack_capacity"))
        for name in names:
            name.resize(name.size * 1.12)
        refit([names, large.stacks], FULL_SIZE, PLACES[0])
        return fine(names)

    @cached_property
    def slabs(self) -> list[Field]:
        """The model's weights, from the top down."""
        pile = Box(PLACES[0].right + 50, PLACES[0].top, 220, PLACES[0].height)
        rows = enumerate(pile.rows(_SLABS, 2.5))
        return [layer(numbers(row, 12, self.theme.off_chip, self.theme, n), IN_FLIGHT) for n, row in rows]

    @cached_property
    def model_name(self) -> Label:
        return above(self.text.caption("model", self.theme.text), self.slabs, 6)

    @property
    def _fitting(self) -> int:
        return math.floor(_SLABS / float(self.data.memories_needed))

    def work(self, gpu: int = 0) -> Motion:
        across = sorted(self.dies[gpu].sms, key=lambda sm: round(float(sm.points[0, 0]), 3))
        return Stagger(
            (Pulse(across[n : n + 12], self.theme.lanes) for n in range(0, len(across), 12)), span=0.5
        )

    def load(self) -> Motion:
        return Together(self._pour(self.slabs[: self._fitting], 0), Process(self.levels[0].fill_to))

    def left_over(self) -> Things:
        rest = box_of(self.slabs[self._fitting :]).inset(-5)
        words = above(self.text.name("left_over", self.theme.waste), rest, 6)
        return [
            rect(rest, stroke=self.theme.waste, width=4),
            words,
            above(self.text.caption("full", self.theme.off_chip), self.chip.stacks[0], 18),
        ]

    def share_out(self) -> Motion:
        half = float(self.data.memories_needed) / 2

        def even_out(amount: float) -> None:
            self.levels[0].fill_to(1 - amount + half * amount)
            self.levels[1].fill_to(half * amount)

        return Together(self._pour(self.slabs[self._fitting :], 1), Process(even_out, ease))

    @cached_property
    def halves(self) -> list[Label]:
        return [above(self.text.name("half", self.theme.off_chip), place, 6) for place in PLACES]

    def _pour(self, slabs: list[Field], gpu: int) -> Motion:
        stacks = self.dies[gpu].stacks
        return Stagger((_Sink(slab, stacks[n % len(stacks)]) for n, slab in enumerate(slabs)), span=0.25)


class _Sink(Morph):
    """The source flies into the target, and is gone."""

    def _arrive(self, floor: StageLike) -> None:
        pass
