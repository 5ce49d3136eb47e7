"""One SM's warp slots, registers and shared memory, as blocks take them up."""

import numpy as np
from manim import VGroup

from gpumodel.hardware.gpu import Gpu
from gpumodel.kernels.occupancy import Occupancy
from gpuscenes.diagrams.die import FULL_SIZE
from gpuscenes.diagrams.sm import Sm
from gpuscenes.geometry import Array, Box
from gpuscenes.parts.field import Field
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.theme import Theme, rgb
from gpuscenes.widgets.spans import bars_curves

RESOURCES = ("warps", "registers", "shared")
TRACKS = [Box(1380, top, 460, 46) for top in (210, 380, 550)]


def shares(fit: Occupancy, gpu: Gpu) -> Array:
    """How much of each resource one block takes."""
    needs = fit.warps_per_block, fit.registers_per_block, fit.shared_per_block
    totals = gpu.sm.max_warps, gpu.sm.registers, gpu.sm.shared_memory
    return np.array([float(need / total) for need, total in zip(needs, totals, strict=True)])


def _across(field: Field) -> Array:
    """Each cell's place from left to right, between 0 and 1."""
    cells, box = field.cells, box_of(field)
    return (cells[:, 0] + cells[:, 2] / 2 - box.left) / box.width


class Room(VGroup):
    """As a group it is the three gauges. Neighbouring blocks differ in shade."""

    def __init__(self, gpu: Gpu, theme: Theme) -> None:
        self._theme = theme
        self.sm = sm = Sm(FULL_SIZE, gpu, theme)
        self.colors = theme.control, theme.on_chip, theme.on_chip
        parts, slots = len(sm.partitions), int(gpu.sm.max_warps)
        self._cells = [
            [
                (p.warps, (np.arange(p.warps.count) * parts + i + 0.5) / slots)
                for i, p in enumerate(sm.partitions)
            ],
            [(p.register_cells, _across(p.register_cells)) for p in sm.partitions],
            [(sm.shared_cells, _across(sm.shared_cells))],
        ]
        self.tracks = [rect(track, theme.panel, theme.edge) for track in TRACKS]
        self.bars = [Shape(np.empty((0, 2)), color, width=0) for color in self.colors]
        super().__init__(*self.tracks, *self.bars)

    def show(self, each: Array, blocks: float) -> None:  # type: ignore[override]
        """`blocks` blocks are present, and take `each` of every resource. A fraction is still arriving."""
        present = np.arange(np.ceil(blocks))
        for share, fields, color, track, bar in zip(
            each, self._cells, self.colors, TRACKS, self.bars, strict=True
        ):
            tones = np.array([rgb(self._theme.tint(color, strength)) for strength in (1, 0.68, 0.22)])
            for field, place in fields:
                field.paint(tones[np.where(place < share * blocks, (place // share) % 2, 2).astype(int)])
            width = share * track.width
            bar.set_curves(
                bars_curves(
                    [
                        (
                            track.left + k * width + 2,
                            track.top + 4,
                            width * min(1, blocks - k) - min(4, width / 3),
                            track.height - 8,
                        )
                        for k in present
                    ]
                )
            )
