"""One SM's warp slots, registers and shared memory, as blocks take them up."""

import numpy as np
from manim import VGroup

from gpumodel.kernels.occupancy import Occupancy
from gpuscenes.diagrams.sm import Sm
from gpuscenes.geometry import Array
from gpuscenes.kinds.threads.waves.data import WavesData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Become,
    Box,
    InTurn,
    Label,
    Motion,
    Process,
    Recolor,
    Send,
    Stage,
    Stagger,
    Swap,
    Things,
    Together,
    View,
    above,
    ease,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import LARGE
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, rects_curves

RESOURCES = ("warps", "registers", "shared")
_SM = CONTENT.inset(0, TIGHT)
_OVERHANG = 360
WITH_OVERHANG = _SM.union(_SM.moved(_OVERHANG))
"""The SM, and as much of a refused block as the camera takes in."""
_TRACKS = [
    place.rows((1, 1.7))[1] for place in _SM.inset(APART * 0.7, NEAR + TIGHT).rows(len(RESOURCES), NEAR)
]
_NAMED_FROM = 160
"""The width at which a block's share has room for its name."""


class Room(View[WavesData]):
    def __init__(self, stage: Stage[WavesData]) -> None:
        super().__init__(stage)
        theme = self.theme
        colors = theme.control, theme.on_chip, theme.on_chip
        self.frame = layer(rect(_SM, theme.panel, theme.lanes, width=4, radius=NEAR), BEHIND - 1)
        self.gauges = [
            VGroup(
                layer(rect(track, theme.background, theme.idle, radius=10), BEHIND),
                above(self.text.heading(key, color), track, TIGHT, "left"),
            )
            for key, color, track in zip(RESOURCES, colors, _TRACKS, strict=True)
        ]
        cells = subdivide(_TRACKS[0].inset(2, 8), 1, int(self.gpu.sm.max_warps), 5)
        stores = (subdivide(track.inset(2, 8), 4, 64, 5) for track in _TRACKS[1:])
        self.places = [
            Field(each, theme.tint(color, 0.25)) for each, color in zip((cells, *stores), colors, strict=True)
        ]
        self.sm = Sm(_SM.inset(APART * 4, 0), self.gpu, theme, named=False)
        parts = self.sm.partitions
        self.stores = [[p.warps for p in parts], [p.register_cells for p in parts], [self.sm.shared_cells]]
        self.bars = [Shape(np.empty((0, 2)), color, width=0) for color in colors]
        self.names = [
            [Label("", theme.background, LARGE, "bold") for _ in range(int(track.width // _NAMED_FROM))]
            for track in _TRACKS
        ]
        self.remarks = [VGroup() for _ in RESOURCES]
        self.blocks = 0

    def unfold(self, resource: int) -> Motion:
        """One kind of the SM's parts gathers into a gauge."""
        return Become(self.stores[resource], self.places[resource])

    def capacity(self, resource: int) -> Motion:
        return self.remark(resource, self.text.heading(f"{RESOURCES[resource]}_total", self.theme.text))

    def shares(self, fit: Occupancy) -> Array:
        """How much of each resource one block takes."""
        sm, needs = self.gpu.sm, (fit.warps_per_block, fit.registers_per_block, fit.shared_per_block)
        return np.array(
            [
                float(need / total)
                for need, total in zip(needs, (sm.max_warps, sm.registers, sm.shared_memory), strict=True)
            ]
        )

    def show(self, each: Array, blocks: Array | float) -> None:
        """So many blocks are present, and take `each` of every resource. A fraction is still arriving."""
        counts = np.broadcast_to(blocks, len(RESOURCES))
        self.blocks = int(counts.max() + 1e-9)
        for share, count, track, bar, names in zip(each, counts, _TRACKS, self.bars, self.names, strict=True):
            width = share * track.width
            places = [
                Box(track.left + k * width, track.top, width * min(1, count - k), track.height)
                for k in range(int(np.ceil(count)))
            ]
            bar.set_curves(rects_curves([place.inset(min(4, place.width / 5), 6) for place in places], 8))
            for k, name in enumerate(names):
                whole = k + 1 <= count + 1e-9 and width >= _NAMED_FROM
                name.set_text(self.word("block_name", letter=chr(ord("A") + k)) if whole else "")
                name.at((track.left + (k + 0.5) * width * whole, track.center[1]))

    def take(self, resource: int) -> Motion:
        each, order = self.shares(self.data.fit), np.arange(len(RESOURCES))
        return Process(lambda progress: self.show(each, np.clip(resource + progress - order, 0, 1)), ease)

    def fill(self) -> Motion:
        each, most = self.shares(self.data.fit), int(self.data.fit.blocks_per_sm)
        return Process(lambda progress: self.show(each, 1 + (most - 1) * progress))

    def swell(self) -> Motion:
        before, after, most = (
            self.shares(self.data.fit),
            self.shares(self.data.greedy),
            int(self.data.fit.blocks_per_sm),
        )

        def show(progress: float) -> None:
            each = before + (after - before) * progress
            self.show(each, min(most, int(1 / each[-1] + 1e-9)))

        return Process(show)

    def remark(self, resource: int, words: Label) -> Motion:
        old, self.remarks[resource] = (
            self.remarks[resource],
            VGroup(above(words, _TRACKS[resource], TIGHT, "right")),
        )
        return Swap(old, words)

    def need(self, resource: int, fit: Occupancy) -> Motion:
        words = self.word(f"{RESOURCES[resource]}_need", fit=fit)
        given = self.data.parameters
        if RESOURCES[resource] == "registers" and fit.registers_per_block == given.threads * given.registers:
            words = self.word("registers_sum", fit=fit)
        if RESOURCES[resource] == "shared":
            words += " " + self.word(
                "shared_parts", asked=fit.shared_per_block - self.gpu.block.reserved_shared_memory
            )
        return self.remark(resource, Label(words, self.theme.text, LARGE, max_width=_SM.width * 0.68))

    def limits(self, fit: Occupancy) -> Motion:
        """How many blocks each resource has room for. What runs out is marked."""
        motions = []
        for resource, key in enumerate(RESOURCES):
            count = getattr(fit.limits, key)
            tight = count == fit.blocks_per_sm
            words = self.text.heading(
                "room", self.theme.waste if tight else self.theme.secondary, count=count
            )
            edge = Recolor(self.gauges[resource][0], stroke=self.theme.waste if tight else self.theme.idle)
            motions.append(Together(self.remark(resource, words), edge))
        return Stagger(motions, span=0.6)

    def refused(self, fit: Occupancy) -> list[VGroup]:
        """One block more, where it would hang over the end of what has run out."""
        overhangs = []
        for key, share, track in zip(RESOURCES, self.shares(fit), _TRACKS, strict=True):
            if getattr(fit.limits, key) == fit.blocks_per_sm:
                width = share * track.width
                place = Box(track.left + int(fit.blocks_per_sm) * width, track.top, width, track.height)
                body = layer(rect(place.inset(4, 6), self.theme.waste, radius=8), IN_FLIGHT)
                beyond = Box(_SM.right + TIGHT, place.top, _OVERHANG - TIGHT, place.height)
                overhangs.append(
                    VGroup(body, above(self.text.heading("refused", self.theme.waste), beyond, TIGHT))
                )
        return overhangs

    def seats(self) -> tuple[Things, Motion]:
        """Below the first gauge, every slot by its scheduler, and the resident warps taking theirs."""
        theme, sm, fit = self.theme, self.gpu.sm, self.data.fit
        room, rows = _TRACKS[1].union(_TRACKS[2]).inset(0, -NEAR).moved(0, -NEAR), int(sm.partitions)
        grid = room.grid(rows, int(sm.max_warps) // rows, TIGHT)
        places = sorted(grid, key=lambda place: (place.left, place.top))
        empty = [
            rect(place, theme.tint(theme.control, 0.12), theme.tint(theme.control, 0.4)) for place in places
        ]
        taken = [
            rect(place, theme.control) for place in places[: int(fit.blocks_per_sm * fit.warps_per_block)]
        ]
        sources = (rect(Box(*cell), theme.control) for cell in self.places[0].cells)
        return [empty, taken], InTurn(Appear(empty), Stagger(map(Send, sources, taken)), shares=(1, 5))

    def gauge(self, resource: int) -> Things:
        return [
            self.gauges[resource],
            self.places[resource],
            self.bars[resource],
            self.names[resource],
            self.remarks[resource],
        ]
