"""One stack's dies, flat on a board and then piled beside the GPU, and the package with every stack."""

import math
from functools import cached_property

import numpy as np
from manim import VGroup

from gpumodel.printing import printed
from gpuscenes.diagrams.dram import PIXELS_PER_GIGABIT
from gpuscenes.diagrams.hbm_solids import CloseUp, Package, Spread
from gpuscenes.diagrams.wires import Traffic
from gpuscenes.geometry import between
from gpuscenes.kinds.memory.bandwidth_sum import BandwidthSum
from gpuscenes.kinds.memory.hbm.data import HbmData
from gpuscenes.kinds.memory.hbm.section import Section
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Draw,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Pulse,
    Recolor,
    Schedule,
    Stage,
    Stagger,
    Together,
    View,
    above,
    around,
    box_of,
    dashed,
    ease,
    fine,
    line,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import rect_curves
from gpuscenes.theme import rgb
from gpuscenes.widgets.bars import Amount, Bars

MARGIN = Box(1390, 340, 450, 330)
"""Beside the solids, for the hero or a close-up."""
_WIRE_ENDS = Box(90, 226, 660, 170)


class Tower(View[HbmData]):
    def __init__(self, stage: Stage[HbmData]) -> None:
        super().__init__(stage)
        theme, text, counts = self.theme, self.text, (int(self.data.hbm.dies), int(self.gpu.sms))
        self.spread, self.near = Spread(*counts, theme), CloseUp(*counts, theme)
        self.flat_names = [
            text.heading("gpu", theme.lanes).at(box_of(self.spread.chip).at(0.62, 0, dy=-44)),
            above(text.heading("dies", theme.off_chip), self.spread.floor, 0, "right"),
        ]
        self.names = [
            text.heading("gpu", theme.lanes).at(box_of(self.near.chip).at(0.6, 0, dy=-58)),
            text.heading("dies", theme.off_chip).at(box_of(self.near.stack).at(0.7, 0, dy=-36)),
        ]

    def trickle(self) -> Motion:
        return Traffic(self.spread.wires, self.theme.text, speed=220, size=11)

    def pile(self) -> Motion:
        spread, near = self.spread, self.near
        lifts = (
            Morph(flat, piled, bend=-0.15) for flat, piled in zip(spread.dies, near.stack.dies, strict=True)
        )
        return Schedule(
            (0, 1, Stagger(lifts, 0.35)),
            (0, 0.15, Appear(near.stack.base)),
            (0, 0.5, Morph(spread.chip, near.chip)),
            (0, 1, Morph(spread.floor, near.board)),
        )

    @cached_property
    def section(self) -> Section:
        return Section(MARGIN, len(self.near.stack.dies), self.theme)

    @cached_property
    def lens(self) -> VGroup:
        """A frame round the dies that the section cuts, with a ray to it."""
        source = box_of([slab[0] for slab in self.near.stack.dies[-3:]]).inset(20, -10)
        ray = line([source.at(1, 0.5), MARGIN.at(0, 0.5)], self.theme.text, 2)
        return layer(VGroup(rect(source, stroke=self.theme.text), ray), IN_FLIGHT)

    @property
    def crossing(self) -> Box:
        """Where the wires show between the die and the stack."""
        return box_of(self.near.wires).union(around(self.engraving))

    @cached_property
    def engraving(self) -> Label:
        """The interposer's name on its edge, for the close-up."""
        edge = box_of(self.near.interposer[0])
        return fine(self.text.heading("interposer").resize(0.6 * edge.height).at(edge.at(0.6, 0.5)))

    @cached_property
    def pin_rates(self) -> Bars:
        theme, data = self.theme, self.data
        kinds = ("gddr_wire", data.gddr, theme.secondary), ("hbm_wire", data.hbm, theme.link)
        rates = [
            Amount(self.word(key), system.pin_rate, color, lambda rate: printed(rate, "Gbit/s"))
            for key, system, color in kinds
        ]
        return Bars(Box(_WIRE_ENDS.left, CONTENT.top + NEAR, _WIRE_ENDS.width, 300), rates, theme)

    @cached_property
    def ends(self) -> list[Field]:
        """The wires of a GDDR chip and of a stack, seen end on."""
        few, many = int(self.data.gddr.wires), int(self.data.hbm.wires)
        columns = math.ceil(math.sqrt(max(few, many) * 4))
        pitch, top, fields = min(_WIRE_ENDS.width / columns, 12), _WIRE_ENDS.top, []
        for count in (few, many):
            grid = Box(_WIRE_ENDS.left, top, pitch * columns, pitch * math.ceil(count / columns))
            fields.append(
                Field(
                    subdivide(grid, math.ceil(count / columns), columns, 0.3 * pitch)[:count], self.theme.link
                )
            )
            top = grid.bottom + 86
        return fields

    @cached_property
    def end_names(self) -> list[Label]:
        keys = ("chip_wires", self.theme.secondary), ("stack_wires", self.theme.link)
        return [
            above(self.text.name(*key), ends, 6, "left") for key, ends in zip(keys, self.ends, strict=True)
        ]

    @cached_property
    def cut(self) -> VGroup:
        """A line across the interposer's wires, tied to their ends."""
        front, back = (self.near.view.point(500, depth) for depth in (50, 350))
        tie = dashed([between(front, back, 0.35), box_of(self.ends[1]).at(0.85, 1, dy=8)], self.theme.text)
        return VGroup(line([front, back], self.theme.text, 5), tie)

    def count_ends(self) -> Motion:
        ends, theme = self.ends[1], self.theme

        def show(share: float) -> None:
            lit = np.arange(ends.count) < round(share * ends.count)
            ends.paint(np.where(lit[:, None], rgb(theme.link), rgb(theme.panel)))

        return Schedule((0, 0.15, Appear(ends, self.end_names[1])), (0, 0.85, Process(show, ease)))

    def descend(self) -> Motion:
        return Traffic([self.near.stack.vias], self.theme.text, speed=_speed(self.data), spacing=150, size=14)

    def descend_in_section(self) -> Motion:
        return Traffic([self.section.vias], self.theme.text, speed=_speed(self.data), spacing=150, size=18)

    def traffic(self) -> Motion:
        return Together(
            self.descend(), Traffic([self.near.wires], self.theme.text, speed=_speed(self.data), spacing=150)
        )


class Stacks(View[HbmData]):
    def __init__(self, stage: Stage[HbmData]) -> None:
        super().__init__(stage)
        system = self.data.hbm
        self.solids = Package(
            int(system.devices), int(system.sites), int(system.dies), int(self.gpu.sms), self.theme
        )
        self.name = above(self.text.figure("hbm", self.theme.off_chip), MARGIN, APART, "left")

    @cached_property
    def sum(self) -> BandwidthSum:
        return BandwidthSum(self, self.data.hbm, Box.spanning([MARGIN.at(0, 0, dy=-NEAR), CONTENT.at(1, 1)]))

    def add_up(self) -> Motion:
        """Each term is written while what it counts lights up."""
        solids, white = self.solids, self.theme.text
        counted = (
            Pulse([stack.dies[-1] for stack in solids.stacks], white),
            Pulse(solids.wires, stroke=white),
            Motion(),
        )
        terms = (Together(Appear(term), each) for term, each in zip(self.sum.terms, counted, strict=True))
        return InTurn(*terms, Appear(self.sum.total, self.name), Motion(), shares=(1, 1, 1, 1, 4))

    def idle_lanes(self) -> Motion:
        return Recolor(self.solids.chip[-2], self.theme.tint(self.theme.lanes, 0.14))

    def grow_from(self, near: CloseUp) -> Motion:
        solids = self.solids
        first, *others = solids.stacks
        shrinking = map(
            Morph, (near.interposer, near.chip, near.stack), (solids.interposer, solids.chip, first)
        )
        landing = Stagger(Appear(stack, offset=(0, -70)) for stack in others)
        return InTurn(Together(*shrinking), landing, Draw(solids.wires), shares=(4, 3, 2))

    def traffic(self) -> Motion:
        return Traffic(self.solids.wires, self.theme.text, speed=_speed(self.data), spacing=45, size=6)

    @cached_property
    def meter(self) -> VGroup:
        place = Box(MARGIN.left, MARGIN.bottom, MARGIN.width, 56)
        return VGroup(rect(place, self.theme.tint(self.theme.off_chip, 0.4)), rect(place, self.theme.link))

    def fill_meter(self) -> Motion:
        full, share = box_of(self.meter[0]), float(self.data.measured_share)

        def show(amount: float) -> None:
            self.meter[1].set_curves(
                rect_curves(Box(full.left, full.top, full.width * share * amount, full.height))
            )

        return Schedule((0, 0.15, Appear(self.meter)), (0, 0.85, Process(show, ease)))

    def read(self) -> Motion:
        floors = zip(*(stack.dies[::-1] for stack in self.solids.stacks), strict=True)
        return Schedule((0, 0.85, InTurn(*(Pulse(floor, self.theme.text) for floor in floors))))


def _speed(data: HbmData) -> float:
    return PIXELS_PER_GIGABIT * data.hbm.pin_rate.to("Gbit/s")
