"""One SM: partitions side by side, and the memory that they share below."""

from collections.abc import Sequence
from dataclasses import replace

from manim import VGroup, VMobject

from gpumodel.hardware.gpu import Gpu
from gpuscenes.diagrams.die import FULL_SIZE
from gpuscenes.geometry import Box
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import SMALL, Label
from gpuscenes.parts.paint import box_of
from gpuscenes.parts.shapes import Shape, rect
from gpuscenes.theme import Theme

_HEADING = 44
_PADDING = 10


class Unit(VGroup):
    """A tinted `frame` around `cells`, with `heading` pixels at the top for a name."""

    def __init__(self, box: Box, color: str, theme: Theme, scale: float, heading: float) -> None:
        self.tone = color
        self.frame = rect(box, theme.tint(color, 0.12), color, width=max(1, 2 * scale), radius=8 * scale)
        self._name_at = heading / 2 / box.height
        heading = min(max(0, heading - _PADDING * scale), 0.4 * box.height)
        inner = box.inset(min(_PADDING * scale, 0.15 * box.height))
        self.room = replace(inner, top=inner.top + heading, height=inner.height - heading)
        self.cells: list[VMobject] = []
        super().__init__(self.frame)

    def holding(self, cells: Sequence[VMobject]) -> "Unit":
        self.cells = list(cells)
        self.submobjects = [self.frame, *cells]
        return self

    def name_label(self, text: str, size: float = SMALL) -> Label:
        box = box_of(self.frame)
        label = Label(text, self.tone, size, "bold", max_width=box.width - 16)
        return label.inside(self.frame).at(box.at(0.5, self._name_at))


class Partition(VGroup):
    """A scheduler with a slot for each warp it can hold, registers, lanes and a tensor core."""

    def __init__(
        self, box: Box, gpu: Gpu, theme: Theme, scale: float = 1, *, heading: float = _HEADING
    ) -> None:
        sm = gpu.sm
        self.frame = rect(box, theme.background, theme.idle, width=max(1, 2 * scale), radius=10 * scale)
        places = box.inset(8 * scale).rows((0.85, 1.15, 1.9, 1.25), 8 * scale)
        colors = theme.control, theme.on_chip, theme.lanes, theme.tensor
        self.units = [Unit(*pair, theme, scale, heading) for pair in zip(places, colors, strict=True)]
        self.scheduler, self.registers, self.lane_unit, self.tensor = self.units

        slots = self.scheduler.room.columns(int(sm.max_warps / sm.partitions), 4 * scale)
        self.warps = Field(slots, theme.tint(theme.control, 0.6))
        self.register_cells = _texture([self.registers.room], 4, 16, theme.tint(theme.on_chip, 0.6))
        cells = self.lane_unit.room.packed(int(sm.lanes_per_partition), 5 * scale)
        self.lanes: list[Shape] = [rect(cell, theme.lanes, radius=4 * scale) for cell in cells]
        places = self.tensor.room.columns(3, 30 * scale)
        side = min(places[0].width, places[0].height)
        matrices = [Box.around(place.center, side, side) for place in places]
        self.tensor_cells = _texture(matrices, 4, 4, theme.tint(theme.tensor, 0.7))
        contents: list[Sequence[VMobject]] = [
            [self.warps],
            [self.register_cells],
            self.lanes,
            [self.tensor_cells],
        ]
        super().__init__(self.frame, *(unit.holding(c) for unit, c in zip(self.units, contents, strict=True)))


class Sm(VGroup):
    """Drawn without words, at any size; it looks best about 1.6 times as wide as high.

    `named` leaves room for `names`, which are legible from `die.FULL_SIZE` up. The lanes and the warp slots
    are true counts. The memories' cells are texture, and a tensor core is drawn as three small matrices.
    """

    def __init__(self, box: Box, gpu: Gpu, theme: Theme, *, named: bool = True) -> None:
        scale = min(box.width / FULL_SIZE.width, box.height / FULL_SIZE.height)
        self.frame = rect(box, theme.panel, theme.lanes, width=max(1, 3 * scale), radius=18 * scale)
        upper, lower = box.inset(16 * scale).rows((5, 1), 14 * scale)
        places = upper.columns(int(gpu.sm.partitions), 12 * scale)
        heading = named * _HEADING * box.height / FULL_SIZE.height  # A narrow SM's names are as tall as ever.
        self.partitions = [Partition(place, gpu, theme, scale, heading=heading) for place in places]
        self.shared = Unit(lower, theme.on_chip, theme, scale, heading)
        self.shared_cells = _texture([self.shared.room], 4, 64, theme.tint(theme.on_chip, 0.6))
        self.schedulers = [partition.scheduler for partition in self.partitions]
        self.registers = [partition.registers for partition in self.partitions]
        self.lane_units = [partition.lane_unit for partition in self.partitions]
        self.tensors = [partition.tensor for partition in self.partitions]
        self.lanes = [lane for partition in self.partitions for lane in partition.lanes]
        super().__init__(self.frame, *self.partitions, self.shared.holding([self.shared_cells]))


def names(units: Sequence[Unit], text: str, size: float = SMALL) -> list[Label]:
    """The same name on each unit, as in `names(sm.schedulers, "scheduler")`; none where it cannot fit."""
    labels = [unit.name_label(text, size) for unit in units]
    return labels if labels[0].advance + 8 < box_of(units[0].frame).width else []


def _texture(places: Sequence[Box], rows: int, columns: int, color: str) -> Field:
    gap = 0.2 * min(places[0].width / columns, places[0].height / rows)
    return Field(subdivide(places, rows, columns, gap), color)
