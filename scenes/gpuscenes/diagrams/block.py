"""One block: a frame around its warps, stacked as rows."""

from manim import VGroup

from gpuscenes.diagrams.warp import State, Warp, by_mask
from gpuscenes.geometry import Box
from gpuscenes.parts.shapes import rect
from gpuscenes.theme import Theme


class Block(VGroup):
    """The rows fill `box`, and the frame stands `padding` outside it. Spare places are masked."""

    def __init__(
        self,
        box: Box,
        threads: int,
        warp_size: int,
        theme: Theme,
        state: State = "done",
        *,
        gap: float = 12,
        padding: float = 16,
    ) -> None:
        firsts = range(0, threads, warp_size)
        self.frame = rect(box.inset(-padding), theme.panel, theme.secondary, radius=padding)
        self.warps = [
            Warp(row, warp_size, theme, by_mask((first + i < threads for i in range(warp_size)), state))
            for first, row in zip(firsts, box.rows(len(firsts), gap), strict=True)
        ]
        super().__init__(self.frame, *self.warps)
