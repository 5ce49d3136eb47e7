"""An SM's shared memory and registers, with the share that each resident block takes."""

from gpumodel.kernels.tiling import Tiling
from gpuscenes.kinds.performance.tiled_matmul.data import TiledMatmulData
from gpuscenes.kinds.performance.tiled_matmul.real import RIGHT
from gpuscenes.kit import APART, Box, Label, Stage, View, above, below, panel, rect
from gpuscenes.parts.shapes import Shape

_MOST_OVERFLOW = 1.14


class Budget(View[TiledMatmulData]):
    def __init__(self, stage: Stage[TiledMatmulData]) -> None:
        super().__init__(stage)
        room = RIGHT.columns((1, _MOST_OVERFLOW - 1))[0]
        self.boxes = [half.inset(0, APART * 1.1) for half in room.rows(2, APART / 2)]
        self._colors = self.theme.on_chip, self.theme.lanes
        self.stores = [
            [panel(box, self.theme), above(self.text.heading(key, color), box, 4, "left")]
            for key, box, color in zip(
                ("shared_total", "registers_total"), self.boxes, self._colors, strict=True
            )
        ]
        self.slots: list[Shape] = []
        self.needs: list[Label] = []

    def admit(self, block: Tiling, number: int) -> list[Shape]:
        """One more block's slot in each memory. One that is too large spills over, in red."""
        sm, resident, slots = self.gpu.sm, block.occupancy, []
        shares = resident.shared_per_block / sm.shared_memory, resident.registers_per_block / sm.registers
        limits = resident.limits.shared, resident.limits.registers
        for box, share, limit, own in zip(self.boxes, map(float, shares), limits, self._colors, strict=True):
            color = own if limit else self.theme.waste
            place = Box(
                box.left + number * share * box.width,
                box.top,
                min(share, _MOST_OVERFLOW) * box.width,
                box.height,
            )
            slots.append(
                rect(place.inset(0, 10), self.theme.tint(color, 0.3 if number else 0.75), color, radius=4)
            )
        self.slots += slots
        return slots

    def state(self, block: Tiling) -> list[Label]:
        words = (
            self.text.name("shared_each", size=block.shared),
            self.text.name("registers_each", registers=block.registers),
        )
        self.needs = [below(each, box, 4, "left") for each, box in zip(words, self.boxes, strict=True)]
        return self.needs
