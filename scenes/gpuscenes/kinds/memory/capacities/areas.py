"""Three scales of one picture, in which every area is in proportion to its bytes."""

import math
from functools import cached_property

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.kinds.memory.capacities.data import CapacitiesData
from gpuscenes.kit import (
    TIGHT,
    Box,
    Label,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    Stagger,
    Things,
    View,
    above,
    around,
    below,
    box_of,
    ease,
    rect,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.theme import rgb

_SIDE = 480
"""Of one SM's registers, at the first scale."""
_RIM = _SIDE / 12
_TILE_SHARE, _PATCHES, _REACH, _VISITS = 0.92, 16, 30, 16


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
                below(
                    self.text.name(
                        "holding",
                        self.theme.on_chip,
                        name=self.word(key),
                        capacity=size,
                        width=box.width + _RIM,
                    ),
                    box,
                    _RIM + TIGHT,
                )
                for (key, size), box in zip(words, self._squares, strict=True)
            ),
        ]

    @cached_property
    def patches(self) -> list[Shape]:
        """Rules that cut the SM's two memories into equal patches."""
        return [self._ruled(square, _SIDE / _PATCHES, 3) for square in self._squares]

    @property
    def one_patch(self) -> Box:
        return self._squares[0].grid(_PATCHES, _PATCHES)[_PATCHES * (_PATCHES + 1) // 2]

    @property
    def one_number(self) -> Box:
        side = self._side(self.data.number)
        return Box(*self.one_patch.center, side, side)

    @cached_property
    def numbers(self) -> VGroup:
        """The registers round one patch as single numbers, with one of them picked out."""
        one, theme = self.one_number, self.theme
        room = one.inset(-_REACH * one.width)
        cells = subdivide(room.inset(one.width / 12), 2 * _REACH + 1, 2 * _REACH + 1, one.width / 6)
        shades = np.random.default_rng(0).uniform(0.35, 0.75, (len(cells), 1))
        inks = shades * rgb(theme.on_chip) + (1 - shades) * rgb(theme.background)
        inks[len(cells) // 2] = rgb(theme.text)
        return layer(VGroup(rect(room, theme.background, width=0, radius=0), Field(cells, inks)), IN_FLIGHT)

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
        square = rect(place, self.theme.tint(self.theme.on_chip, 0.8), radius=0)
        return VGroup(square, self._ruled(place, max(_SIDE, side / 64), 12))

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

        return Schedule((0, 0.15, Send(self.l2[0], first, absorb=True)), (0.15, 0.85, Process(lay, ease)))

    def visit(self) -> Motion:
        """The model's tiles stay lit, as far as memory holds them, and some fly to the chip."""
        tiles, theme = self.memory, self.theme
        count = min(tiles.count, math.ceil(float(self.data.chipfuls)))
        held = np.arange(tiles.count)[:, None] < count
        before, after = tiles.colors[:, :3].copy(), np.where(held, rgb(theme.off_chip), rgb(theme.panel))
        chip = rect(box_of(self.chip), theme.on_chip, radius=0)
        picks = tiles.cells[np.linspace(0, count - 1, _VISITS).astype(int)]
        flights = (Send(rect(Box(*cell), theme.text, radius=0), chip, absorb=True) for cell in picks)
        picking = Process(lambda share: tiles.paint(before + (after - before) * share), ease)
        return Schedule((0, 0.2, picking), (0.25, 1, Stagger(flights, 0.15)))

    def _ruled(self, square: Box, pitch: float, width: float) -> Shape:
        marks = np.arange(0, square.width + pitch / 100, pitch)
        down = ([square.at(0, 0, dx=x), square.at(0, 1, dx=x)] for x in marks)
        across = ([square.at(0, 0, dy=y), square.at(1, 0, dy=y)] for y in marks)
        rules = np.concatenate([line_curves(ends) for ends in (*down, *across)])
        return Shape(rules, stroke=self.theme.background, width=width)

    def _side(self, capacity: Figure) -> float:
        return _SIDE * math.sqrt(capacity / self.data.capacities.registers)
