"""The middle steps: a block is cut into warps, and a part-filled one wastes lanes."""

import math

from gpumodel.printing import printed
from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.geometry import Box, Point
from gpuscenes.kinds.threads.warp.data import SWEPT_WARPS
from gpuscenes.kinds.threads.warp.sharing import Sharing
from gpuscenes.motion.base import InTurn, Motion, Replay, Stagger
from gpuscenes.motion.presence import Appear, Grow, Pulse, Swap, Vanish
from gpuscenes.motion.travel import Glide, Morph
from gpuscenes.parts.label import FIGURE, LARGE, SMALLEST, Label, beside
from gpuscenes.parts.paint import IN_FLIGHT, center_on, layer
from gpuscenes.parts.shapes import line_curves, rect
from gpuscenes.widgets.chart import Axis, Chart
from gpuscenes.widgets.readout import Readout

_ROWS = Box(230, 210, 1520, 560)
_SMALL_ROWS = Box(230, 165, 1520, 230)
_CHART = Box(230, 480, 1000, 350)
_HEROES: tuple[Point, Point] = (230, 912), (900, 912)
_VERDICT: Point = (1310, 720)


class Filling(Sharing):
    def crowd(self) -> None:
        theme, size = self.theme, self.data.parameters.ragged_size
        self.members = [rect(box, theme.tint(theme.lanes, 0.42)) for box in _ROWS.packed(size, 10)]
        self.numbers = [Label(str(t), theme.text, SMALLEST).inside(m) for t, m in enumerate(self.members)]
        self.headline = self._readout(0, str(size), "threads", theme.lanes)
        self.play(Vanish(self.picture()), self.note("one_block"), seconds=0.6)
        arrivals = (Appear(*pair) for pair in zip(self.members, self.numbers, strict=True))
        self.play(Stagger(arrivals, span=0.3), seconds=3, fills=True)
        self.play(Appear(self.headline), seconds=0.7)

    def cut(self) -> None:
        width, masks = int(self.gpu.warp_size), self.data.ragged_masks
        places = _ROWS.rows(SWEPT_WARPS, 24)
        self.rows = [Warp(place, width, self.theme) for place in places]
        self.names = [
            beside(self.label("warp", number=n), place, "left", 24) for n, place in enumerate(places)
        ]
        self.counts = [
            beside(Label(str(sum(mask)), self.theme.secondary, LARGE), place, "right", 24)
            for mask, place in zip(masks, places, strict=False)
        ]
        self.play(Vanish(self.numbers), seconds=0.5)
        moves = []
        for number, (row, mask) in enumerate(zip(self.rows, masks, strict=False)):
            row.show(by_mask(mask, "done", "waiting"))
            members = self.members[number * width : (number + 1) * width]
            moves.append(Morph(members, row.cells[: len(members)]))
        self.play(Stagger(moves, span=0.55), seconds=3.5, fills=True)
        self.play(Appear(self.names[: len(masks)], self.counts), seconds=0.7)

    def ragged(self) -> None:
        masks = self.data.ragged_masks
        last, spare = self.rows[len(masks) - 1], masks[-1].count(False)
        self.masked = self._readout(1, str(spare), "masked", self.theme.waste)
        self.play(Pulse(last.cells[: sum(masks[-1])], self.theme.lanes), seconds=1.5, fills=True)
        self.play(Appear(last))
        self.play(last.turn(by_mask(masks[-1], "done")), Appear(self.masked), seconds=1.5, fills=True)

    def price(self) -> None:
        theme, data = self.theme, self.data
        cursor = rect(self.rows[0].box.inset(-10), stroke=theme.control, width=4, radius=12)
        self.play(Appear(cursor), seconds=0.4)
        for row, mask in zip(self.rows, data.ragged_masks, strict=False):
            self.play(InTurn(Glide(cursor, row.box.center), row.turn(by_mask(mask))), seconds=0.9, fills=True)
        words = self.word("fill", size=data.parameters.ragged_size, places=data.ragged_places)
        division = Label(f"{words} =", theme.secondary, 72).on_baseline(
            (_HEROES[1][0] - 30, _HEROES[1][1]), "right"
        )
        share = self._readout(1, printed(data.ragged_fill, "%", 2), "useful", theme.lanes)
        self.play(Vanish(cursor), Swap([self.headline, self.masked], [division, share]))

    def sizes(self) -> None:
        theme, fills, width = self.theme, self.data.fills, int(self.gpu.warp_size)
        across = Axis(0, len(fills), self.word("size_axis"), ticks=range(0, len(fills) + 1, width))
        up = Axis(0, 1, ticks=(0, 0.5, 1), text=lambda share: printed(share, "%"))
        self.chart = chart = Chart(_CHART, across, up, theme)
        self.curve = chart.curve([1, 1], [fills[0]] * 2, theme.lanes, 5)
        self.probe = layer(chart.marker(1, fills[0], theme.lanes), IN_FLIGHT)
        self.division = Label("", theme.secondary, FIGURE, tabular=True).on_baseline(
            (_VERDICT[0], _VERDICT[1] - 120)
        )
        self.share = Readout(_VERDICT, "", "", theme.lanes)
        caption = self.label("useful", theme.secondary).on_baseline((_VERDICT[0], _VERDICT[1] + 56))
        places = _SMALL_ROWS.rows(SWEPT_WARPS, 10)
        self.play(Vanish(self.picture(but=self.rows)), seconds=0.4)
        for name, place in zip(self.names, places, strict=True):
            beside(name, place, "left", 24)
        self.play(*(row.reshape(place) for row, place in zip(self.rows, places, strict=True)), seconds=0.8)
        self._resize(1)
        self.play(
            Appear(self.rows, self.names, chart, self.curve, self.probe, self.division, self.share, caption),
            seconds=0.6,
        )

        def grow(step: int) -> None:
            self._resize(step + 1)
            sizes = [1, *range(1, step + 2)]
            self.curve.set_curves(line_curves(chart.pixels(sizes, [fills[size - 1] for size in sizes])))

        self.play(Replay(len(fills), grow), seconds=6, fills=True)

    def worst(self) -> None:
        self.play(self._slide(self.data.worst_size), seconds=2.5)
        spare = [
            cell for row in self.rows for cell, s in zip(row.cells, row.states, strict=True) if s == "masked"
        ]
        self.play(Pulse(spare, self.theme.tint(self.theme.waste, 0.5)), seconds=2.5, fills=True)

    def whole(self) -> None:
        fills = self.data.fills
        full = [size for size, fill in enumerate(fills, start=1) if fill == 1]
        self.peaks = [self.chart.marker(size, 1, self.theme.lanes) for size in full]
        for size, peak in zip(full, self.peaks, strict=True):
            self.play(InTurn(self._slide(size), Grow(peak)), seconds=1.2, fills=True)

    def _slide(self, size: int) -> Motion:
        way = range(self.size, size + 1) if size >= self.size else range(self.size, size - 1, -1)
        return Replay(len(way), lambda step: self._resize(way[step]))

    def _resize(self, size: int) -> None:
        """The rows, the probe and the figures all show a block of this size."""
        width, fill = len(self.rows[0].cells), self.data.fills[size - 1]
        self.size, warps = size, math.ceil(size / width)
        for number, row in enumerate(self.rows):
            states = by_mask(
                (number * width + t < size for t in range(width)),
                off="masked" if number < warps else "waiting",
            )
            if states != row.states:
                row.show(states)
        center_on(self.probe, self.chart.point(size, fill))
        self.division.set_text(self.word("fill", size=size, places=warps * width))
        self.share.show(printed(fill, "%", 2))

    def _readout(self, place: int, number: str, key: str, color: str) -> Readout:
        return Readout(_HEROES[place], number, self.word(key), color, self.theme.secondary)
