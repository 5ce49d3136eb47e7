"""A block cut into warps, and the share of their places that it fills at each size."""

import math
from functools import cached_property

from gpumodel.printing import printed
from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.kinds.threads.warp.data import SWEPT_WARPS, WarpData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Glide,
    InTurn,
    Label,
    Morph,
    Motion,
    Replay,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    box_of,
    center_on,
    left_of,
    rect,
)
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.widgets.chart import Axis, Chart, plot_in

_ROWS = CONTENT.inset(0, NEAR).columns((1, 9.5), gap=NEAR)[1]
_SMALL_ROWS, _LOWER = _ROWS.inset(0, -NEAR + 6).rows((1, 2.9))
_CHART, VERDICT = _LOWER.moved(-APART * 2).columns((2.6, 1), gap=APART)


class Sawtooth(View[WarpData]):
    def __init__(self, stage: Stage[WarpData]) -> None:
        super().__init__(stage)
        self._width, self._masks = int(self.gpu.warp_size), self.data.ragged_masks
        self._size = self.data.parameters.ragged_size
        places = Box.around(CONTENT.center, _ROWS.height * 1.3, _ROWS.height).packed(self._size, TIGHT)
        self.members = [rect(place, self.theme.tint(self.theme.lanes, 0.42)) for place in places]
        self.rows = [Warp(place, self._width, self.theme) for place in _ROWS.rows(SWEPT_WARPS, NEAR + TIGHT)]
        self.names = [left_of(self.text.name("warp", number=n), each.box) for n, each in enumerate(self.rows)]
        self.last = self.rows[len(self._masks) - 1]

    def line_up(self) -> Motion:
        moves = []
        for number, (each, mask) in enumerate(zip(self.rows, self._masks, strict=False)):
            each.show(by_mask(mask, "done", "waiting"))
            members = self.members[number * self._width :][: self._width]
            moves.append(
                InTurn(Morph(members, each.cells[: len(members)]), Appear(self.names[number]), shares=(4, 1))
            )
        return Stagger(moves, span=0.55)

    def mask_spare(self) -> Motion:
        return InTurn(Appear(self.last), self.last.turn(by_mask(self._masks[-1], "done")))

    def take_turns(self) -> Motion:
        cursor = rect(self.rows[0].box.inset(-10), stroke=self.theme.control, width=4, radius=12)
        pairs = zip(self.rows, self._masks, strict=False)
        turns = (InTurn(Glide(cursor, each.box.center), each.turn(by_mask(mask))) for each, mask in pairs)
        return InTurn(Appear(cursor), InTurn(*turns), Vanish(cursor), shares=(1, 10, 1))

    def make_room(self) -> Motion:
        rows = zip(self.rows, self.names, _SMALL_ROWS.rows(SWEPT_WARPS, TIGHT), strict=True)
        return Together(
            *(
                Together(each.reshape(to), Glide(name, by=(0, to.center[1] - each.box.center[1])))
                for each, name, to in rows
            )
        )

    @cached_property
    def chart(self) -> Chart:
        most = len(self.data.fills)
        across = Axis(0, most, self.word("size_axis"), ticks=range(0, most + 1, self._width))
        return Chart(
            plot_in(_CHART),
            across,
            Axis(0, 1, ticks=(0, 0.5, 1), text=lambda share: printed(share, "%")),
            self.theme,
        )

    @cached_property
    def curve(self) -> Shape:
        return self.chart.curve([1, 1], [self.data.fills[0]] * 2, self.theme.lanes)

    @cached_property
    def probe(self) -> Shape:
        return layer(self.chart.marker(1, self.data.fills[0], self.theme.lanes), IN_FLIGHT)

    def sweep(self, start: int, stop: int) -> Motion:
        """The block grows from one size to another, and draws the curve as it goes."""
        fills = self.data.fills

        def grow(step: int) -> None:
            self.resize(step + 1)
            sizes = [1, *range(1, step + 2)]
            self.curve.set_curves(line_curves(self.chart.pixels(sizes, [fills[size - 1] for size in sizes])))

        return Replay(stop - start, lambda step: grow(start + step))

    def slide_to(self, size: int) -> Motion:
        way = range(self._size, size + 1) if size >= self._size else range(self._size, size - 1, -1)
        return Replay(len(way), lambda step: self.resize(way[step]))

    def resize(self, size: int) -> None:
        """The rows and the probe show a block of this size."""
        self._size, self.share = size, self.data.fills[size - 1]
        for number, each in enumerate(self.rows):
            used = number < math.ceil(size / self._width)
            states = by_mask(
                (number * self._width + t < size for t in range(self._width)),
                off="masked" if used else "waiting",
            )
            if states != each.states:
                each.show(states)
        center_on(self.probe, self.chart.point(size, self.share))

    def working(self) -> Label:
        """The sum behind the share, under the probe."""
        places = math.ceil(self._size / self._width) * self._width
        words = self.text.figure("fill", size=self._size, places=places)
        return words.at(box_of(self.probe).at(0, 1, dy=2 * NEAR), "left")

    def peaks(self) -> dict[int, Shape]:
        full = (size for size, fill in enumerate(self.data.fills, start=1) if fill == 1)
        return {size: self.chart.marker(size, 1, self.theme.lanes) for size in full}
