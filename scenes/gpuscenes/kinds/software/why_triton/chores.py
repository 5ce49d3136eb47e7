"""One block totals a few numbers, which takes all three of CUDA's chores. It runs from the top down."""

from functools import cached_property

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.geometry import between
from gpuscenes.kinds.software.why_triton.data import THREADS, WhyTritonData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Dim,
    Do,
    Draw,
    InTurn,
    Label,
    Motion,
    Process,
    Pulse,
    Recolor,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    above,
    around,
    below,
    box_of,
    dashed,
    ease,
    left_of,
    line,
    paint,
    panel,
    rect,
    right_of,
)
from gpuscenes.parts.label import FIGURE, TERM
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, line_curves
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import NumberRow

# Excerpts, which are shown and never run.
CUDA = {"addresses": "v = x[start + t];", "staging": "s[t] = v;", "barriers": "__syncthreads();"}
_TRITON = "v = tl.load(x + i)", "total = tl.sum(v)"

_NAMES, _WIDE = CONTENT.columns((1, 9.5), NEAR)
_MEMORY, _WIRES, _THREADS, _, _SHARED, _GATE, _TOTAL = _WIDE.inset(0, 8).rows((10, 12, 10, 8, 10, 13, 12))
_CODE = _WIDE.columns(2, 2 * APART)[1]
_EARLY, _LATE = slice(THREADS // 2), slice(THREADS // 2, None)


class Chores(View[WhyTritonData]):
    """The threads are two toy warps. Each stands under the number that it should read."""

    def __init__(self, stage: Stage[WhyTritonData]) -> None:
        super().__init__(stage)
        theme, text, values = self.theme, self.text, self.data.addends
        self._stored = NumberRow(_MEMORY, values, "", theme.off_chip, theme)
        width = self._stored.boxes[THREADS - 1].right - _WIDE.left
        threads, shared, gate, total = (
            Box(row.left, row.top, width, row.height) for row in (_THREADS, _SHARED, _GATE, _TOTAL)
        )
        self._shared = NumberRow(shared, values[:THREADS], "", theme.on_chip, theme)
        self._warp = Warp(threads, THREADS, theme, "done")
        self._warps = [
            rect(around(*self._warp.boxes[half]).inset(-2, -TIGHT), stroke=theme.lanes, width=3, radius=12)
            for half in (_EARLY, _LATE)
        ]
        self.memory = VGroup(*self._stored.items, self._name("memory", theme.off_chip, _MEMORY))
        self.threads = VGroup(self._warp, *self._warps, self._name("threads", theme.lanes, threads))
        self.shared = VGroup(*self._shared.slots, self._name("shared", theme.on_chip, shared))
        self.wires = [line([(0, 0), (0, 1)], theme.link, 5) for _ in range(THREADS)]
        self._aim(0)
        self.held = self._warp.write(values, theme.text, TERM)
        self.staged = self._shared.items
        self.gate = layer(line([gate.at(0, 0.25), gate.at(1, 0.25)], theme.control, 12), IN_FLIGHT)
        self.cell = panel(Box.around(total.center, total.height * 1.6, total.height), theme, theme.lanes)
        self.funnel = [
            layer(line([box.at(0.5, 1), total.at(0.5, 0)], theme.tint(theme.lanes, 0.5), 3), BEHIND)
            for box in self._shared.boxes
        ]
        self.total = VGroup(self.cell, self._answer(str(self.data.total), theme.text))
        self.unknown = self._answer("?", theme.waste)
        levels = [
            Box(_CODE.left, y, _CODE.width, APART)
            for y in np.linspace(_THREADS.top + NEAR, _TOTAL.top - APART, 3)
        ]
        self.lines = {
            key: Listing(level, [CUDA[key]], theme, size=FIGURE).lines[0]
            for key, level in zip(CUDA, levels, strict=True)
        }
        self.names = {
            key: above(text.name(key, theme.secondary, width=_CODE.width - APART), code, 0, "left")
            for key, code in self.lines.items()
        }
        self.triton = Listing(_CODE.rows((2.6, 1.3, 0.7))[1], _TRITON, theme, "python", FIGURE + 4).lines
        self.yours = above(text.heading("yours"), self.triton[0], NEAR, "left")

    def _name(self, key: str, color: str, level: Box) -> Label:
        return left_of(self.text.name(key, color, width=_NAMES.width), level)

    def _answer(self, words: str, color: str) -> Label:
        return Label(words, color, 1.3 * FIGURE, "bold").inside(self.cell)

    def close_up(self, key: str) -> VGroup:
        """A chore's line of CUDA, right beside its rows, for as long as the camera is on them."""
        code = Listing(_CODE, [CUDA[key]], self.theme, size=TERM - 4).lines[0]
        if key == "barriers":
            return right_of(code, self.gate, 2 * NEAR)
        return below(code, around(self._warps) if key == "addresses" else around(self._shared.slots), NEAR)

    @property
    def read_side(self) -> list[Things]:
        """The numbers that are wanted, and the threads under them."""
        return [self._stored.items[:THREADS], self.memory[-1], self.threads]

    def chore(self, key: str) -> list[Things]:
        return [self.lines[key], self.names[key]]

    def _aim(self, closed: float) -> None:
        """Each thread's wire, on its way from every other number to its neighbour's side."""
        cells, size = self._stored.boxes, self.data.per_sector
        places = [far + (near - far) * closed for near, far in enumerate(self.data.scattered[:THREADS])]
        for wire, thread, place in zip(self.wires, self._warp.boxes, places, strict=True):
            end = between(cells[0].at(0.5, 1), cells[-1].at(0.5, 1), place / (len(cells) - 1))
            wire.set_curves(line_curves([thread.at(0.5, 0), end]))
        self._read = set(np.round(places).astype(int).tolist())
        self._wasted = {
            n for n in range(len(cells)) if n // size in {read // size for read in self._read}
        } - self._read

    def _mark(self) -> None:
        theme = self.theme
        for number, cell in enumerate(self._stored.cells):
            color = (
                theme.waste
                if number in self._wasted
                else theme.off_chip
                if number in self._read
                else theme.idle
            )
            paint(cell, theme.tint(color, 0.3), color)

    def _close(self, closed: float) -> None:
        self._aim(closed)
        self._mark()

    def point_out(self) -> Motion:
        """The numbers that this block must total flow towards an answer."""
        flights = (Send(number, self.unknown, absorb=True) for number in self._stored.numbers[:THREADS])
        marks = Stagger(Pulse(cell, stroke=self.theme.text) for cell in self._stored.cells[:THREADS])
        return InTurn(Together(marks, Stagger(flights)), Appear(self.unknown), shares=(4, 1))

    def recede(self) -> Motion:
        return Dim(self._stored.numbers)

    def line_up_at_once(self) -> Motion:
        return Do(lambda: self._close(1))

    def scatter(self) -> Motion:
        return InTurn(Do(lambda: self._aim(0)), Draw(self.wires), Do(self._mark))

    def line_up(self) -> Motion:
        return Process(self._close, ease)

    def load(self) -> Motion:
        return Stagger((Send(*ends) for ends in zip(self._stored.numbers, self.held, strict=False)), 0.7)

    @cached_property
    def promise(self) -> list[Shape]:
        """Faint ways from the threads to the answer."""
        ink = self.theme.tint(self.theme.lanes, 0.5)
        return [
            dashed([box.at(0.5, 1, dy=NEAR), box_of(self.cell).at(0.5, 0)], ink, 3)
            for box in self._warp.boxes
        ]

    @cached_property
    def wall(self) -> VGroup:
        """What keeps one warp from the other's registers."""
        seam = around(*self._warps).inset(0, -NEAR)
        return VGroup(layer(line([seam.at(0.5, 0), seam.at(0.5, 1)], self.theme.waste, 12), IN_FLIGHT))

    def stage(self, threads: slice = slice(None)) -> Motion:
        pairs = list(zip(self._warp.cells, self.held, self.staged, strict=True))[threads]
        return Stagger((Send([cell, number], item) for cell, number, item in pairs), 0.7)

    def jump_the_gun(self) -> Motion:
        """The early warp totals the places that the late one has not filled yet."""
        red, empty = self.theme.waste, self._shared.slots[_LATE]
        reading = Together(
            Recolor([self.funnel[_LATE], empty], stroke=red),
            Recolor(self.cell, stroke=red),
            Appear(self.unknown),
        )
        return InTurn(
            Together(Vanish(self.staged), Appear(self.cell, self.funnel)),
            self.stage(_EARLY),
            reading,
            Motion(),
            shares=(1, 3, 2, 2),
        )

    def meet(self) -> Motion:
        """Half of the threads arrive early, and the gate stays shut until the rest have too."""
        theme = self.theme
        waiting = self._warp.turn(by_mask((n < THREADS // 2 for n in range(THREADS)), "stalled", "done"))
        opening = Together(self._warp.turn("done"), Recolor(self.gate, stroke=theme.lanes))
        mended = (
            Recolor(self.funnel, stroke=theme.tint(theme.lanes, 0.5)),
            Recolor(self.cell, stroke=theme.lanes),
            Recolor(self._shared.slots, stroke=theme.edge),
        )
        shut = Together(Draw(self.gate), Vanish(self.unknown), *mended)
        return InTurn(shut, waiting, self.stage(_LATE), opening, shares=(2, 1, 4, 1))

    def add_up(self) -> Motion:
        flights = (Send(number, self.total[1], absorb=True) for number in self._shared.numbers)
        return InTurn(
            Together(Stagger(flights, 0.3), Appear(self.cell, self.funnel)), Appear(self.total), shares=(4, 1)
        )

    def box_in(self) -> Motion:
        """A case closes round the machinery between the list and its total, and takes over CUDA's lines."""
        color, inner = self.theme.control, around(self._warps, self.shared[:-1], self.gate, margin=TIGHT)
        case = layer(rect(inner, self.theme.tint(color, 0.22), color, width=6, radius=16), BEHIND - 1)
        self.theirs = VGroup(case, right_of(self.text.heading("theirs", color), case, NEAR, "top"))
        lines = list(self.lines.values())
        owners: list[Things] = [self._warps, self._shared.slots, self.gate]
        moving = Stagger(
            Together(Vanish(code), Pulse(owner, stroke=color))
            for code, owner in zip(lines, owners, strict=True)
        )
        emptied = Together(Vanish(self.held, self.staged, self.total[1], self.names.values()), Appear(case))
        return InTurn(emptied, moving, Appear(self.theirs[1]), shares=(1, 3, 2))

    def pass_through(self) -> Motion:
        """The same chores run again, inside the case."""
        return InTurn(
            self.load(),
            self.stage(),
            Pulse(self.gate, stroke=self.theme.text),
            self.add_up(),
            shares=(3, 3, 1, 3),
        )
