"""Three scales of one picture, in which every area is in proportion to its bytes."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.kinds.memory.capacities.data import PATCH_SIDE, CapacitiesData
from gpuscenes.kit import (
    TIGHT,
    Appear,
    Box,
    Label,
    Motion,
    Process,
    Schedule,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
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
from gpuscenes.parts.shapes import Shape, line_curves, rect_curves
from gpuscenes.theme import rgb

_SIDE = 480
"""Of one SM's registers, at the first scale."""
_RIM = _SIDE / 12
_TILE_SHARE, _COUNTED, _VISITS = 0.92, 0.85, 16


def with_headroom(*things: Things) -> Box:
    """Their box, with room above for names and a little at the sides."""
    box = around(*things)
    return box.inset(-box.width / 30, -box.height / 13).moved(0, -box.height / 15)


def _counting(show: Callable[[float], None]) -> Motion:
    """Keeps in step with a hero that counts."""
    return Schedule((0, _COUNTED, Process(show, ease)))


def _revealing(field: Field, start: Box, *, lifts: bool = False) -> Callable[[float], None]:
    """Shows a share of the cells, those nearest to `start` first. One that `lifts` hides them instead."""
    centers, inks = field.cells[:, :2] + field.cells[:, 2:] / 2, field.colors.copy()
    ranks = np.argsort(np.argsort(np.hypot(*(centers - start.center).T), kind="stable"))

    def show(share: float) -> None:
        inks[:, 3] = (ranks < max(1, share * field.count)) != lifts
        field.paint(inks)

    return show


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
        return [
            layer(self._ruled(square, self.one_patch.width, 3), IN_FLIGHT - 0.2) for square in self._squares
        ]

    @property
    def one_patch(self) -> Box:
        side = PATCH_SIDE * self._side(self.data.number)
        return Box(*self._squares[0].at(0, 0), side, side)

    @property
    def one_number(self) -> Box:
        return self.one_patch.grid(PATCH_SIDE, PATCH_SIDE)[PATCH_SIDE * (PATCH_SIDE + 1) // 2]

    @cached_property
    def numbers(self) -> Field:
        """One patch as single numbers, of which only the white one shows at first."""
        gap = self.one_number.width / 8
        cells = subdivide(self.one_patch.inset(gap / 2), PATCH_SIDE, PATCH_SIDE, gap)
        inks = np.tile([*rgb(self.theme.on_chip), 0], (len(cells), 1))
        inks[PATCH_SIDE * (PATCH_SIDE + 1) // 2] = [*rgb(self.theme.text), 1]
        return layer(Field(cells, inks), IN_FLIGHT)

    def count_numbers(self) -> Motion:
        return _counting(_revealing(self.numbers, self.one_number))

    @cached_property
    def patch_mark(self) -> VGroup:
        rim = rect(self.one_patch.inset(-6), self.theme.text, width=0, radius=0)
        return layer(
            VGroup(rim, rect(self.one_patch, self.theme.background, width=0, radius=0)), IN_FLIGHT - 0.1
        )

    @cached_property
    def uncounted(self) -> Field:
        """A shade over every patch of the SM, which lifts as it is counted."""
        grids = (
            subdivide(box, *[max(1, round(box.width / self.one_patch.width))] * 2) for box in self._squares
        )
        return layer(Field(np.concatenate(list(grids)), self.theme.panel), IN_FLIGHT - 0.3)

    def count_patches(self) -> Motion:
        return _counting(_revealing(self.uncounted, self.one_patch, lifts=True))

    @cached_property
    def sm_mark(self) -> Shape:
        return layer(rect(self._frame.inset(-2 * _RIM), self.theme.text, width=0, radius=0), BEHIND - 0.5)

    def count_chip(self) -> Motion:
        """The SMs are laid out from the first, and then L2 fills, in step with the bytes."""
        sms, whole = float(self.data.in_sms / self.data.on_chip), box_of(self.l2[0])
        grids = [_revealing(grid, Box(*grid.cells[0])) for grid in self.grids]

        def show(share: float) -> None:
            for reveal in grids:
                reveal(min(1, share / sms))
            height = whole.height * max(0, (share - sms) / (1 - sms))
            self.l2[0].set_curves(rect_curves(Box(whole.left, whole.top, whole.width, height), 0))

        return Together(Schedule((0, 0, Appear(self.chip))), _counting(show))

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

    @cached_property
    def packed(self) -> Shape:
        """All the chip's memories as one square."""
        side = _TILE_SHARE * self._side(self.data.on_chip)
        return rect(Box.around(box_of(self.chip).center, side, side), self.theme.on_chip, radius=0)

    def tile_memory(self) -> Motion:
        tiles, theme = self.memory, self.theme

        def lay(share: float) -> None:
            counted = np.arange(tiles.count)[:, None] < share * tiles.count
            tiles.paint(np.where(counted, rgb(theme.tint(theme.off_chip, 0.8)), rgb(theme.panel)))

        return _counting(lay)

    def copy_to_memory(self) -> Motion:
        first = rect(Box(*self.memory.cells[0]), self.theme.off_chip, radius=0)
        return Send(self.packed, first, absorb=True)

    def visit(self) -> Motion:
        """The model's tiles stay lit, as far as memory holds them, and some fly to the chip."""
        tiles, theme = self.memory, self.theme
        count = min(tiles.count, math.ceil(float(self.data.chipfuls)))
        held = np.arange(tiles.count)[:, None] < count
        before, after = tiles.colors[:, :3].copy(), np.where(held, rgb(theme.off_chip), rgb(theme.panel))
        picks = tiles.cells[np.linspace(0, count - 1, _VISITS).astype(int)]
        flights = (Send(rect(Box(*cell), theme.text, radius=0), self.packed, absorb=True) for cell in picks)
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
