"""A column for each thread. The warps carry their numbers down through the code, each at its own pace."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from manim import VGroup

from gpuscenes.kinds.threads.block.data import BlockData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Do,
    Flow,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    View,
    around,
    arrow,
    dashed,
    ease,
    fine,
    paint,
    panel,
    rect,
)
from gpuscenes.parts.label import FIGURE, TERM
from gpuscenes.parts.paint import BEHIND, CLEAR, IN_FLIGHT, faint, layer
from gpuscenes.parts.shapes import Shape, rect_curves, rects
from gpuscenes.theme import mix

COLUMNS = Box(520, 198, 1190, 727)
FRAME = Box(COLUMNS.left - NEAR, 150, COLUMNS.width + 2 * NEAR, 790)
TRAY = Box(COLUMNS.left - TIGHT, 388, COLUMNS.width + 2 * TIGHT, 86)
GATE = Box(COLUMNS.left, 536, COLUMNS.width, 14)
READABLE, DIGIT = 8, 10.5
"""How many cells carry a digit for a camera that comes near, and the digits' size."""

START, FETCHED, WRITTEN, ARRIVED, PAST = range(5)
"""How far a warp has come."""
_ROW_TOPS, _ROW = (344, 344, 476, 510, 558), 22
_LIST, _UNIT, _DROP = 260, 6.6, 8
SHELF = _ROW_TOPS[WRITTEN] - _DROP


def columns(warps: int, width: int) -> list[Box]:
    """Each thread's strip of the picture."""
    return [strip for warp in COLUMNS.columns(warps, 16) for strip in warp.columns(width, 1.8)]


def bars(strips: Sequence[Box], values: Iterable[float], base: float, unit: float = _UNIT) -> list[Box]:
    pairs = zip(strips, values, strict=True)
    return [Box(strip.left, base - unit * value, strip.width, unit * value) for strip, value in pairs]


def threads_at(strips: Sequence[Box], top: float) -> list[Box]:
    return [Box(strip.left, top, strip.width, _ROW) for strip in strips]


def redraw(shape: Shape, boxes: Iterable[Box]) -> None:
    shape.set_curves(np.concatenate([np.empty((0, 2)), *(rect_curves(box, 1.5) for box in boxes)]))


class Numbers(View[BlockData]):
    """List a as bars, as large as it goes."""

    def __init__(self, stage: Stage[BlockData]) -> None:
        super().__init__(stage)
        theme, width, values = self.theme, int(self.gpu.warp_size), self.data.values
        self.rows, self.digits = [], []
        for warp, place in enumerate(CONTENT.inset(APART, TIGHT).rows(int(self.data.warps), NEAR)):
            strips, own = place.columns(width, TIGHT), values[warp * width :][:width]
            heights = bars(strips, own, place.bottom, (place.height - 40) / max(values))
            self.rows.append(rects(heights, theme.off_chip))
            if not warp:
                self.corner = around(*strips[:READABLE], margin=TIGHT)
                for value, bar in zip(own[:READABLE], heights, strict=False):
                    self.digits.append(Label(str(value), theme.text, 34, "bold").at(bar.at(0.5, 0, dy=-24)))


class Team(View[BlockData]):
    def __init__(self, stage: Stage[BlockData]) -> None:
        super().__init__(stage)
        theme, self._width, count = self.theme, int(self.gpu.warp_size), int(self.data.warps)
        self.strips = columns(count, self._width)
        firsts = range(0, len(self.strips), self._width)
        self._own = [self.strips[first:][: self._width] for first in firsts]
        self._values = [self.data.values[first:][: self._width] for first in firsts]
        self._spans = [around(*own) for own in self._own]
        self.names = [
            self.text.name("warp", warp=warp).at(span.at(0.5, 0, dy=-NEAR - 2))
            for warp, span in enumerate(self._spans)
        ]
        self.list_a = [
            rects(bars(own, values, _LIST), theme.off_chip)
            for own, values in zip(self._own, self._values, strict=True)
        ]
        self.list_name = self.text.name("list", theme.off_chip).at((TRAY.left - NEAR, _LIST - NEAR), "right")
        self.warps = [layer(rects(threads_at(own, 0), theme.lanes), IN_FLIGHT) for own in self._own]
        self.carried = [layer(Shape(np.empty((0, 2)), theme.on_chip, width=0), IN_FLIGHT) for _ in firsts]
        self.tray = layer(panel(TRAY, theme, theme.on_chip, radius=8), BEHIND)
        self.cells = rects(
            bars(self.strips, [9.4] * len(self.strips), SHELF), theme.tint(theme.on_chip, 0.04)
        )
        self.shared = VGroup(self.tray, self.cells)
        self.frame = layer(rect(FRAME, stroke=theme.secondary, width=4, radius=NEAR), BEHIND)
        self.gates = [rect(self._gate(span), CLEAR, theme.control, radius=4) for span in self._spans]
        self.upper = Box(FRAME.left, FRAME.top, FRAME.width, TRAY.bottom + NEAR - FRAME.top)
        self.outline = layer(rect(self.upper, stroke=theme.secondary, width=3, radius=NEAR), BEHIND)
        self.stages = [0.0] * count
        for warp in range(count):
            self._stand(warp, START)

    @cached_property
    def code(self) -> list[VGroup]:
        """The fetch, the write, the barrier and the sum, each level with the place where it happens."""
        theme = self.theme
        write, barrier, add = (
            next(line[line.index(part) :] for line in self.data.code if part in line)
            for part in ("s[t] =", "__sync", "sum +=")
        )
        cell, _, source = write.partition(" = ")
        lines = (
            (f"v = {source}", "writers", theme.off_chip, 296),
            (f"{cell} = v;", "shared", theme.on_chip, 412),
            (barrier, "barrier", theme.control, GATE.center[1] - TIGHT),
            (add, "adder", theme.lanes, 650),
        )
        return [
            VGroup(
                Label(text, color, TERM - 4, "mono").at((CONTENT.left, y), "left"),
                self.text.caption(key).at((CONTENT.left, y + 44), "left"),
            )
            for text, key, color, y in lines
        ]

    @property
    def arrived(self) -> int:
        """Threads that have reached the barrier."""
        return self._width * sum(stage >= ARRIVED for stage in self.stages)

    def move(self, warps: Iterable[int], stop: int) -> Motion:
        """These warps go on, or back, to a stage."""
        chosen, starts = list(warps), list[float]()

        def note() -> None:
            starts[:] = self.stages

        def show(progress: float) -> None:
            for warp in chosen:
                self._stand(warp, starts[warp] * (1 - progress) + stop * progress)

        return Schedule((0, 0, Do(note)), (0, 1, Process(show)))

    def move_all(self, stop: int) -> Motion:
        return self.move(range(len(self.warps)), stop)

    def _stand(self, warp: int, stage: float) -> None:
        theme, own, self.stages[warp] = self.theme, self._own[warp], stage
        eased = int(stage) + ease(stage % 1)
        top = float(np.interp(eased, range(len(_ROW_TOPS)), _ROW_TOPS))
        base = float(np.interp(eased, (START, FETCHED, WRITTEN), (_LIST, _ROW_TOPS[FETCHED] - _DROP, SHELF)))
        redraw(self.warps[warp], threads_at(own, top))
        redraw(self.carried[warp], bars(own, self._values[warp], base) if stage else [])
        awake = float(np.interp(eased, (START, FETCHED, ARRIVED, PAST), (0.45, 1, 1, 0.45)))
        paint(self.warps[warp], theme.tint(theme.lanes, awake))
        paint(self.carried[warp], mix(theme.off_chip, theme.on_chip, min(1, eased)))
        paint(self.list_a[warp], theme.tint(theme.off_chip, 1 - 0.6 * min(1, eased)))
        paint(self.gates[warp], faint(theme.control, 1 if stage >= ARRIVED else 0.2))

    def _gate(self, span: Box, closed: float = 1) -> Box:
        return Box(span.left, GATE.top, span.width * closed, GATE.height)

    def open_gates(self) -> Motion:
        def show(progress: float) -> None:
            for gate, span in zip(self.gates, self._spans, strict=True):
                gate.set_curves(rect_curves(self._gate(span, 1 - 0.95 * progress), 4))

        return Process(show, ease)

    @property
    def border(self) -> range:
        """The threads on each side of the first warp's last."""
        return range(max(0, self._width - READABLE), min(self._width + READABLE, len(self.strips)))

    def near_border(self) -> Box:
        strips = around(*(self.strips[thread] for thread in self.border))
        return Box(strips.left, _LIST + 4, strips.width, TRAY.top + NEAR - _LIST)

    def held(self) -> list[Label]:
        """The number that each thread near the border holds."""
        places = threads_at(self.strips, _ROW_TOPS[FETCHED])
        return [
            fine(Label(str(self.data.values[t]), self.theme.background, DIGIT, "mono").at(places[t].center))
            for t in self.border
        ]

    def walls(self) -> VGroup:
        """Lines between the warps, and the reaches that the first of them stops."""
        color, y = self.theme.waste, _ROW_TOPS[FETCHED] + _ROW + TIGHT
        xs = [span.right + 8 for span in self._spans[:-1]]
        reaches = (arrow([(xs[0] + side * APART, y), (xs[0] + side * 4, y)], color, 2) for side in (-1, 1))
        words = fine(Label(self.word("private"), self.theme.on_chip, 16, "bold").at((xs[0], y + NEAR)))
        names = (
            fine(Label(self.word("warp", warp=warp), self.theme.text, 13).at((xs[0] + side * 1.6 * APART, y)))
            for warp, side in enumerate((-1, 1))
        )
        lines = (dashed([(x, _LIST + 6), (x, y + 8)], color, 2, 5, 4) for x in xs)
        return VGroup(*lines, *reaches, *names, words)

    def reach(self) -> Motion:
        """Every warp has a way to the shared memory."""
        xs = (strip.center[0] for strip in self.strips[2::4])
        routes = ([(x, _ROW_TOPS[FETCHED] + _ROW), (x, SHELF)] for x in xs)
        return Flow(routes, self.theme.link, speed=80, spacing=36, radius=4)

    def tray_name(self) -> Label:
        return self.text.figure("shared", self.theme.on_chip).at(self.upper.at(0.5, 1, dy=FIGURE))

    def block_name(self) -> Label:
        return self.text.heading("block").at(self.upper.at(0.5, 0, dy=-1.5 * NEAR))

    def held_up(self) -> Label:
        """A word under the gates of all but the last warp."""
        words = self.text.heading("held_up", self.theme.control, warp=self.data.guarded.order[-1])
        return words.at((around(*self._spans[:-1]).center[0], GATE.bottom + 2 * NEAR))

    def read_early(self) -> Label:
        """A word over the cells of the slower warps."""
        x = around(*self._spans[1:]).center[0]
        return self.text.heading("read_early", self.theme.waste).at((x, TRAY.top - 2 * NEAR))

    @property
    def first_two(self) -> Box:
        """The first two warps and their code, down to the barrier."""
        return Box.spanning([(CONTENT.left, FRAME.top), (self._spans[1].right, GATE.bottom + 2 * NEAR)])

    def still_waiting(self) -> Label:
        """A word over the warps that are slower than the first."""
        x = around(*self._spans[1:]).center[0]
        return self.text.heading("on_the_way", self.theme.off_chip).at((x, (_LIST + _ROW_TOPS[START]) / 2))

    def more_warps(self) -> list[Shape]:
        """The rest of the largest block, in rows over the shared memory."""
        count, across = int(self.data.most_warps) - len(self.warps), len(self.warps)
        room = Box(COLUMNS.left, FRAME.top + TIGHT, COLUMNS.width, TRAY.top - FRAME.top - NEAR)
        rows = room.rows(max(1, -(-count // across)), 4)[::-1]
        return [
            rects(
                bars(
                    self._own[n % across],
                    [1] * self._width,
                    rows[n // across].bottom,
                    min(_ROW, rows[0].height),
                ),
                self.theme.lanes,
            )
            for n in range(count)
        ]
