"""A grid, a block, a warp and a thread, each enlarged from the one before."""

from collections.abc import Sequence

from manim import VGroup

from gpuscenes.diagrams.block import Block
from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Grow,
    InTurn,
    Label,
    Motion,
    Together,
    box_of,
    column,
    fit,
    paint,
    polygon,
    rect,
)
from gpuscenes.parts.paint import BEHIND, faint, layer
from gpuscenes.theme import Theme

_WORDS, _PICTURES = CONTENT.inset(0, 6).columns((1, 1.9), gap=NEAR)
_LEVELS = _PICTURES.rows((2, 2.4, 0.9, 1.4), gap=APART * 0.85)


class Nesting(VGroup):
    """`words` holds a name and a remark for each level, from the grid down."""

    def __init__(
        self, blocks: int, threads: int, warp_size: int, words: Sequence[tuple[Label, Label]], theme: Theme
    ) -> None:
        grid, block, warp, thread = _LEVELS
        cells = [
            rect(place, theme.tint(theme.lanes, 0.3), theme.idle) for place in grid.packed(blocks, 8, 1.5)
        ]
        chosen = min(
            cells,
            key=lambda cell: abs(box_of(cell).center[0] - grid.center[0]) + grid.bottom - box_of(cell).bottom,
        )
        team = Block(block.inset(block.width / 4, 10), threads, warp_size, theme, gap=5, padding=10)
        one = Warp(
            warp, warp_size, theme, by_mask((t == warp_size // 2 for t in range(warp_size)), off="done")
        )
        single = rect(
            Box.around(thread.center, thread.height * 0.8, thread.height), theme.lanes, radius=TIGHT
        )
        paint(chosen, theme.lanes)
        self._details = chosen, team.warps[-1].show("working"), one.cells[warp_size // 2]
        self.levels = [VGroup(*cells), team, one, single]
        self.words = [
            fit(
                column(name, remark, gap=0, align="left"),
                Box.around((_WORDS.center[0], place.center[1]), _WORDS.width, 2 * APART),
                "left",
            )
            for (name, remark), place in zip(words, _LEVELS, strict=True)
        ]
        self.beams = [
            layer(
                polygon([near.at(0, 1), near.at(1, 1), far.at(1, 0), far.at(0, 0)], faint(theme.text, 0.12)),
                BEHIND,
            )
            for near, far in zip(map(box_of, self._details), map(box_of, self.levels[1:]), strict=True)
        ]
        super().__init__(*self.levels, *self.words, *self.beams)

    def open_out(self) -> Motion:
        inner = zip(self._details, self.levels[1:], self.words[1:], self.beams, strict=True)
        openings = (
            Together(Grow(level, origin=box_of(detail).center), Appear(words, beam))
            for detail, level, words, beam in inner
        )
        return InTurn(Appear(self.levels[0], self.words[0]), *openings)
