"""Three scales of one picture, in which every area is in proportion to its bytes."""

import math
from functools import cached_property

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.kinds.memory.capacities.data import CapacitiesData
from gpuscenes.kit import (
    Box,
    Label,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    Things,
    View,
    above,
    around,
    box_of,
    ease,
    rect,
)
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape
from gpuscenes.theme import contrast, rgb

_SIDE = 480
"""Of one SM's registers, at the first scale."""
_RIM = _SIDE / 12
_TILE_SHARE = 0.92


def with_headroom(*things: Things) -> Box:
    """Their box, with room above for names and a little at the sides."""
    box = around(*things)
    return box.inset(-box.width / 30, -box.height / 13).moved(0, -box.height / 15)


class Areas(View[CapacitiesData]):
    def __init__(self, stage: Stage[CapacitiesData]) -> None:
        super().__init__(stage)
        theme, held = self.theme, self.data.capacities
        self._tones = theme.on_chip, theme.tint(theme.on_chip, 0.65)
        side = self._side(held.shared)
        self._squares = Box(0, -_SIDE, _SIDE, _SIDE), Box(_SIDE + _RIM, -side, side, side)
        self._frame = around(*self._squares, margin=_RIM)
        self.pair = [rect(box, tone, radius=0) for box, tone in zip(self._squares, self._tones, strict=True)]
        self.sm = VGroup(
            layer(rect(self._frame, theme.tint(theme.lanes, 0.3), theme.lanes, radius=24), BEHIND), *self.pair
        )

    def holding(self, key: str, capacity: Figure, color: str | None = None) -> Label:
        return self.text.heading(
            "holding", color or self.theme.on_chip, name=self.word(key), capacity=capacity
        )

    def sm_names(self) -> list[Label]:
        held = self.data.capacities
        words = (("level_registers", held.registers), ("level_shared", held.shared))
        return [
            above(self.text.heading("one_sm", self.theme.lanes), self._frame),
            *(
                self._on(square, self.word("holding", name=self.word(key), capacity=size))
                for (key, size), square in zip(words, self.pair, strict=True)
            ),
        ]

    @cached_property
    def grids(self) -> list[Field]:
        """Every SM's frame, its registers, and its shared memory and L1."""
        sms, across, up = int(self.gpu.sms), self._frame.width + _RIM, self._frame.height + _RIM
        columns = math.ceil(math.sqrt(sms * up / across))
        places = [(-(sm % columns) * across, sm // columns * up) for sm in range(sms)]
        kinds = zip(
            (self._frame, *self._squares), (self.theme.tint(self.theme.lanes, 0.3), *self._tones), strict=True
        )
        return [
            layer(Field([box.moved(*place) for place in places], tone), BEHIND - 1) for box, tone in kinds
        ]

    @cached_property
    def l2(self) -> VGroup:
        side, sms = self._side(self.data.capacities.l2), box_of(self.grids)
        place = Box(sms.right + _SIDE, sms.center[1] - side / 2, side, side)
        return VGroup(rect(place, self.theme.tint(self.theme.on_chip, 0.8), radius=0))

    @cached_property
    def chip(self) -> VGroup:
        return VGroup(*self.grids, self.l2)

    @cached_property
    def memory(self) -> Field:
        """Tiles that each equal the whole chip. The last is cut to what is left over."""
        ratio, side, chip = float(self.data.ratio), self._side(self.data.on_chip), box_of(self.chip)
        rows = max(1, round(math.sqrt(ratio / 2.1)))
        column, row = np.divmod(np.arange(math.ceil(ratio)), rows)
        drawn, filled = _TILE_SHARE * side, np.minimum(1, ratio - np.arange(len(row)))
        left, top = chip.right + side * (0.5 + rows / 8), chip.center[1] - side * rows / 2
        return Field(
            np.column_stack([left + column * side, top + row * side, 0 * row + drawn, filled * drawn]),
            self.theme.panel,
        )

    def tile_memory(self) -> Motion:
        """The chip's memories merge into the first tile, and the rest are counted out."""
        tiles, theme = self.memory, self.theme
        first = rect(Box(*tiles.cells[0]), theme.on_chip, radius=0)

        def lay(share: float) -> None:
            inks = np.where(
                np.arange(tiles.count)[:, None] < share * tiles.count,
                rgb(theme.tint(theme.off_chip, 0.8)),
                rgb(theme.panel),
            )
            inks[0] = rgb(theme.on_chip)
            tiles.paint(inks)

        return Schedule((0, 0.15, Send(self.l2, first, absorb=True)), (0.15, 0.85, Process(lay, ease)))

    def _on(self, square: Shape, words: str) -> Label:
        room = 0.85 * box_of(square).width
        inks = self.theme.background, self.theme.text
        ink = max(inks, key=lambda each: contrast(rgb(each), square.fill_rgbas[0, :3]))
        return Label(words.replace(" · ", "\n"), ink, FIGURE, "bold", max_width=room).inside(square)

    def _side(self, capacity: Figure) -> float:
        return _SIDE * math.sqrt(capacity / self.data.capacities.registers)
