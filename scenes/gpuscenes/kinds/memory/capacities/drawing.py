"""One zoom out, in which every area is in proportion to its bytes."""

import math

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpumodel.printing import number_and_unit, printed
from gpuscenes.geometry import Box
from gpuscenes.kinds.memory.capacities.data import CapacitiesData
from gpuscenes.kinds.memory.locator import locate
from gpuscenes.motion.base import InTurn, Motion, Stagger
from gpuscenes.motion.presence import Appear, Draw, Vanish
from gpuscenes.motion.travel import Zoom
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, LARGE, Label, beside
from gpuscenes.parts.paint import box_of, refit
from gpuscenes.parts.shapes import Window, dot, rect
from gpuscenes.stage import Stage
from gpuscenes.widgets.readout import Arithmetic

_VIEW = Box(80, 225, 1270, 700)
_SUM = Box(1400, 380, 440, 400)
_SM_GAP = 0.06
_SPECK_ROOM = 170
_TEXTURE = 16


def _fit(source: Box) -> Box:
    """The largest copy of `source` that stands in the view's bottom left corner."""
    scale = min(_VIEW.width / source.width, _VIEW.height / source.height)
    height = source.height * scale
    return Box(_VIEW.left, _VIEW.bottom - height, source.width * scale, height)


class Drawing(Stage[CapacitiesData]):
    def one_sm(self) -> None:
        theme, held = self.theme, self.data.capacities
        ratio = math.sqrt(held.shared / held.registers)
        first, second = Box(0, -1, 1, 1), Box(1 + _SM_GAP / 2, -ratio, ratio, ratio)
        self.tones = theme.on_chip, theme.tint(theme.on_chip, 0.65)
        self.pair = [rect(box, tone, radius=0) for box, tone in zip((first, second), self.tones, strict=True)]
        refit(self.pair, first.union(second), _fit(first.union(second)))
        boxes = [box_of(square) for square in self.pair]
        self.texture = [
            Field(subdivide(box.inset(4), _TEXTURE, _TEXTURE, 4), theme.tint(tone, 0.45))
            for box, tone in zip(boxes, self.tones, strict=True)
        ]
        self.window = Window(_VIEW.inset(-6), theme)
        self.window.hold(self.pair, self.texture)
        self.put(self.window)
        self.names = [
            self._name("level_registers", held.registers, boxes[0]),
            self._name("level_shared", held.shared, boxes[1]),
        ]
        terms = [(printed(held.registers), "registers"), (f"+ {printed(held.shared)}", "shared")]
        self.sum = self._sum(terms, number_and_unit(held.registers + held.shared), "in_one_sm")
        arrivals = map(Appear, zip(self.pair, self.texture, self.names, strict=True))
        self.play(Stagger(arrivals, 0.7), locate(self, "registers", "shared"), self.note("true_areas"))
        self.play(Stagger(map(Appear, [*self.sum.terms, self.sum.total])), seconds=2, fills=True)

    def whole_chip(self) -> None:
        theme, data, sms = self.theme, self.data, int(self.gpu.sms)
        squares, pair = [box_of(square) for square in self.pair], box_of(self.pair)
        across, up = (side + _SM_GAP * pair.height for side in (pair.width, pair.height))
        columns = math.ceil(math.sqrt(sms * up / across))
        places = [(sm % columns * across, -(sm // columns) * up) for sm in range(sms)]
        self.grids = [
            Field([square.moved(*place) for place in places], tone)
            for square, tone in zip(squares, self.tones, strict=True)
        ]
        side = squares[0].width * math.sqrt(data.capacities.l2 / data.capacities.registers)
        left = box_of(self.grids).right + pair.width / 2
        self.l2 = rect(Box(left, pair.bottom - side, side, side), theme.tint(theme.on_chip, 0.8), radius=0)
        self.chip = VGroup(*self.grids, self.l2)
        self.window.hold(self.chip)
        for grid in self.grids:
            grid.z_index -= 1
        self.play(Vanish(self.names, self.sum), seconds=0.4)
        whole, old = box_of(self.chip), [*self.pair, *self.texture]
        self.play(
            Zoom([self.chip, old], whole, _fit(whole)),
            InTurn(Appear(self.chip), Motion(), Vanish(old), shares=(1, 2, 3)),
            locate(self, "registers", "shared", "l2"),
            seconds=2.6,
            fills=True,
        )
        self.names = [
            self._name("all_sms", data.in_sms, box_of(self.grids)),
            self._name("level_l2", data.capacities.l2, box_of(self.l2)),
        ]
        terms = [(printed(data.in_sms), "in_sms"), (f"+ {printed(data.capacities.l2)}", "l2")]
        self.sum = self._sum(terms, number_and_unit(data.on_chip), "on_chip")
        self.play(Appear(self.names, self.sum), seconds=0.7)
        self.linger(1.5, fills=True)

    def whole_card(self) -> None:
        theme, data = self.theme, self.data
        chip, ratio = box_of(self.chip), float(data.ratio)
        side = box_of(self.l2).width * math.sqrt(data.on_chip / data.capacities.l2)
        room = _VIEW.width - _SPECK_ROOM
        rows = max(1, round(math.sqrt(ratio * _VIEW.height / room)))
        column, row = np.divmod(np.arange(math.ceil(ratio)), rows)
        filled = np.minimum(1, ratio - np.arange(len(row)))
        scale = min(room / (column[-1] + 1), _VIEW.height / rows, _SPECK_ROOM / 3 * side / chip.width) / side
        left = chip.center[0] + _SPECK_ROOM / 2 / scale
        floor = chip.bottom + (_SPECK_ROOM / 4) / scale
        # Each tile is as large as everything on the chip; a hairline of it is left dark to show the grid.
        drawn = 0.94 * side
        tiles = [left + column * side, floor - row * side - filled * drawn, 0 * row + drawn, filled * drawn]
        self.memory = Field(np.column_stack(tiles), theme.tint(theme.off_chip, 0.7))
        self.window.hold(self.memory)
        width, height = _VIEW.width / scale, _VIEW.height / scale
        source = Box(left - _SPECK_ROOM / scale, floor - height, width, height)
        self.play(Vanish(self.names, self.sum), seconds=0.4)
        self.put(self.memory)
        self.play(
            Zoom([self.chip, self.memory], source, _VIEW), locate(self, "memory"), seconds=3, fills=True
        )
        ring = dot(box_of(self.chip).center, 40, stroke=theme.on_chip, width=3)
        speck = beside(self.label("on_chip", theme.on_chip, BODY, "bold"), box_of(ring), "above")
        name = self._name("level_memory", data.capacities.memory, box_of(self.memory), theme.off_chip)
        terms = [(printed(data.capacities.memory), "level_memory"), (f"÷ {printed(data.on_chip)}", "on_chip")]
        self.sum = self._sum(terms, (self.word("ratio"), ""), "as_much", theme.off_chip)
        self.play(Appear(name, self.sum, speck), Draw(ring))
        self.linger(3, fills=True)

    def _name(self, key: str, capacity: Figure, box: Box, color: str | None = None) -> Label:
        words = {"name": self.word(key), "capacity": capacity}
        name = Label(
            self.word("holding", **words), color or self.theme.on_chip, LARGE, "bold", max_width=box.width
        )
        return beside(name, box, "above", 18)

    def _sum(
        self, terms: list[tuple[str, str]], result: tuple[str, str], key: str, color: str | None = None
    ) -> Arithmetic:
        named = [(number, self.word(word)) for number, word in terms]
        return Arithmetic(_SUM, named, result, color or self.theme.on_chip, self.theme, self.word(key))
