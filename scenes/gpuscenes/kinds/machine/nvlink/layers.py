"""A small model between the two GPUs, and what crosses when every layer is cut in two."""

from itertools import pairwise, product

import numpy as np

from gpuscenes.geometry import Array
from gpuscenes.kinds.machine.nvlink.data import NvlinkData
from gpuscenes.kinds.machine.nvlink.pair import GAP
from gpuscenes.kit import (
    Appear,
    Flow,
    InTurn,
    Label,
    Motion,
    Point,
    Process,
    Recolor,
    Stage,
    Together,
    Vanish,
    View,
    above,
    dot,
    ease,
    fine,
    panel,
)
from gpuscenes.parts.paint import BEHIND, center_on, layer
from gpuscenes.parts.shapes import Shape, line_curves

_LAYERS, _HALF = 4, 3
_WORDS = 22


class Layers(View[NvlinkData]):
    """Each number of a layer needs all of the layer before. `crossing` are the needs that span the cut."""

    def __init__(self, stage: Stage[NvlinkData]) -> None:
        super().__init__(stage)
        theme, bands = self.theme, GAP.rows(_LAYERS)
        sides = GAP.columns(2, 0.3 * GAP.width)
        self._whole = np.array([[box.center for box in band.columns(2 * _HALF + 2)[2:]] for band in bands])
        self._cut = np.array(
            [
                [(box.center[0], band.center[1]) for side in sides for box in side.columns(_HALF)]
                for band in bands
            ]
        )
        self.own, self.crossing = (
            layer(Shape(np.empty((0, 2)), stroke=theme.idle, width=1.3), BEHIND) for _ in sides
        )
        self.numbers = [[dot((0, 0), 17, theme.panel, theme.lanes) for _ in band] for band in self._whole]
        self.names = [
            fine(Label(self.word("result", layer=number), theme.text, _WORDS).at(band.at(0.02, 0.5), "left"))
            for number, band in enumerate(bands, 1)
        ]
        self._sides = sides
        self._lay_out(0)

    def cut(self) -> Motion:
        """The halves draw apart, each to its own GPU."""
        theme = self.theme
        self.owners = [
            [
                layer(panel(side, theme), BEHIND - 1),
                fine(above(Label(self.word("owner", gpu_number=number), theme.lanes, 26, "bold"), side, 2)),
            ]
            for number, side in enumerate(self._sides, 1)
        ]
        parting = Together(Process(self._lay_out, ease), Appear(self.owners))
        return InTurn(
            Together(Vanish(self.names), Recolor(self.numbers, theme.panel)), parting, shares=(1, 3)
        )

    def work_out(self, number: int) -> Motion:
        return Recolor(self.numbers[number], self.theme.lanes)

    def pass_on(self, number: int, *, swapping: bool = False) -> Motion:
        """One layer's numbers go to the next: all of them, or only those that must cross."""
        if swapping:
            return Flow(
                self._needs(self._cut[number : number + 2], True),
                self.theme.text,
                speed=200,
                spacing=260,
                radius=4,
            )
        rows = self._whole[number : number + 2]
        return Flow(
            [*self._needs(rows, True), *self._needs(rows, False)],
            self.theme.lanes,
            speed=150,
            spacing=150,
            radius=3,
        )

    def _lay_out(self, apart: float) -> None:
        places = self._whole + (self._cut - self._whole) * apart
        for numbers, row in zip(self.numbers, places.tolist(), strict=True):
            for number, place in zip(numbers, row, strict=True):
                center_on(number, place)
        for shape, crossing in ((self.own, False), (self.crossing, True)):
            shape.set_curves(np.concatenate([line_curves(way) for way in self._needs(places, crossing)]))

    @staticmethod
    def _needs(rows: Array, crossing: bool) -> list[list[Point]]:
        return [
            [before[source], after[target]]
            for before, after in pairwise(rows.tolist())
            for source, target in product(range(2 * _HALF), repeat=2)
            if (source // _HALF != target // _HALF) == crossing
        ]
