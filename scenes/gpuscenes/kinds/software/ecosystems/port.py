"""One program's way from CUDA to HIP: its lines, and then its threads."""

import math

from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.kinds.software.ecosystems.data import EcosystemsData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Glide,
    InTurn,
    Label,
    Motion,
    Recolor,
    Send,
    Stage,
    Stagger,
    Swap,
    Together,
    View,
    above,
    below,
    box_of,
    panel,
    rect,
    row,
)
from gpuscenes.parts.label import HERO, TERM
from gpuscenes.widgets.listing import Listing

_SIDES = CONTENT.inset(0, APART * 1.4).columns(2, APART)
_LANES_IN_A_ROW = 8


class Port(View[EcosystemsData]):
    def __init__(self, stage: Stage[EcosystemsData]) -> None:
        super().__init__(stage)
        theme, data = self.theme, self.data
        self.pages = [
            VGroup(
                panel(side, theme),
                above(Label(platform.parts[0], color, TERM + 8, "bold"), side, TIGHT, "left"),
            )
            for platform, side, color in zip(data.platforms, _SIDES, (theme.lanes, theme.text), strict=False)
        ]
        self.source, self._copied, self._ported = (
            Listing(side.inset(0, NEAR), lines, theme, size=TERM)
            for side, lines in zip(
                (*_SIDES, _SIDES[1]),
                (data.program, data.program, (*data.ported, data.program[-1])),
                strict=True,
            )
        )

    def copy(self) -> Motion:
        return Stagger(Send(*pair) for pair in zip(self.source.lines[:-1], self._copied.lines, strict=False))

    def rename(self) -> Motion:
        changed = [n for n, line in enumerate(self.data.ported) if line != self.data.program[n]]
        old, new = self._copied.lines, self._ported.lines
        return InTurn(*(InTurn(Swap(old[n], new[n]), Recolor(new[n], self.theme.lanes)) for n in changed))

    def turn_back(self) -> Motion:
        """The line of assembly sets out, meets a wall, and leaves a gap on the other side."""
        theme, line = self.theme, self.source.lines[-1]
        here, there = (listing.rows[-1].inset(TIGHT, 6) for listing in (self.source, self._copied))
        hole = rect(there, theme.tint(theme.waste, 0.15), theme.waste)
        self.gap = VGroup(hole, self.text.heading("rewrite", theme.waste).inside(hole))
        wall = rect(
            Box.around((CONTENT.center[0], here.center[1]), 10, here.height + NEAR), theme.waste, radius=3
        )
        reach = here.right - box_of(line).right
        setting_out = Together(Glide(line, by=(reach, 0)), Appear(wall))
        return InTurn(Recolor(line, theme.waste), setting_out, Glide(line, by=(-reach, 0)), Appear(self.gap))


class Groups(View[EcosystemsData]):
    """The same threads in one of NVIDIA's groups of lanes, and in one of AMD's."""

    def __init__(self, stage: Stage[EcosystemsData]) -> None:
        super().__init__(stage)
        theme, data, size = self.theme, self.data, self.gpu.warp_size
        cards = (
            (data.platforms[0].vendor, size, size, 1),
            (self.word("rival_card"), data.rival_warp, data.rival_lanes, float(data.used)),
        )
        self.groups, self.captions, self.shares = [], [], []
        for side, (vendor, threads, lanes, used) in zip(_SIDES, cards, strict=True):
            room, rows = (
                side.inset(APART, 0).rows((8, 1))[0].moved(0, -NEAR),
                math.ceil(int(lanes) / _LANES_IN_A_ROW),
            )
            box = Box(room.left, room.top, room.width, room.height * float(lanes / data.rival_lanes))
            self.groups.append(Warp(box, int(lanes), theme, rows=rows))
            self.captions.append(above(self.text.heading("group", vendor=vendor, threads=threads), room))
            share = Label(
                printed(used, "%", 2),
                theme.lanes if used == 1 else theme.waste,
                TERM if used == 1 else HERO * 0.8,
                "bold",
            )
            self.shares.append(below(row(share, self.text.name("used")), room, NEAR))

    def cross(self) -> Motion:
        ours, theirs = self.groups
        filled = [lane < len(ours.cells) for lane in range(len(theirs.cells))]
        crossing = Stagger(
            Send(cell, lane, absorb=True) for cell, lane in zip(ours.cells, theirs.cells, strict=False)
        )
        arriving = InTurn(Motion(), theirs.turn(by_mask(filled, off="waiting")))
        return InTurn(Together(crossing, arriving), theirs.turn(by_mask(filled)), shares=(3, 1))
