"""A warp's paths one under another, each as tall as the time that it takes."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from manim import VGroup

from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.geometry import Box
from gpuscenes.motion.base import InTurn, Motion
from gpuscenes.motion.presence import Appear, Dim
from gpuscenes.parts.label import SMALL, Label
from gpuscenes.parts.paint import set_veil
from gpuscenes.parts.shapes import arrow
from gpuscenes.theme import Theme

_SEAM = 4


class Timeline(VGroup):
    """The paths start at the top of `box` and take its width. `heights` are in pixels."""

    def __init__(
        self, box: Box, masks: Sequence[Sequence[bool]], heights: Sequence[float], theme: Theme
    ) -> None:
        self.box = replace(box, height=sum(heights))
        tops = accumulate(heights, initial=box.top)
        self.places = [
            Box(box.left, top, box.width, height).inset(0, _SEAM)
            for top, height in zip(tops, heights, strict=False)
        ]
        self.slabs = [
            Warp(place, len(mask), theme, by_mask(mask))
            for place, mask in zip(self.places, masks, strict=True)
        ]
        super().__init__(*self.slabs)

    def run(self) -> Motion:
        """Each path comes on in turn, growing downwards."""
        set_veil(self, 0)
        turns: list[Motion] = [Appear(self)]
        shares = [0.0]
        for slab, place in zip(self.slabs, self.places, strict=True):
            slab.fit(replace(place, height=_SEAM))
            turns += [Dim(slab, level=1), slab.reshape(place)]
            shares += [0.1 * place.height, place.height]
        return InTurn(*turns, shares=shares)


def time_arrow(x: float, top: float, bottom: float, word: str, theme: Theme) -> VGroup:
    name = Label(word, theme.secondary, SMALL).at((x, top - 24))
    return VGroup(arrow([(x, top + 4), (x, bottom)], theme.secondary), name)
