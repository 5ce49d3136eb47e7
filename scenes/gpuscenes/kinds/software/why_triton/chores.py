"""One block totals a few numbers, which takes all three of CUDA's chores. It runs from the top down."""

from typing import Literal

import numpy as np
from manim import VGroup

from gpuscenes.diagrams.warp import Warp
from gpuscenes.geometry import between
from gpuscenes.kinds.software.why_triton.data import THREADS, WhyTritonData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Box,
    Dim,
    Do,
    Draw,
    Grow,
    InTurn,
    Label,
    Motion,
    Process,
    Pulse,
    Recolor,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    around,
    below,
    ease,
    fit,
    left_of,
    line,
    paint,
    panel,
    rect,
)
from gpuscenes.parts.label import BODY, TERM
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import line_curves
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import NumberRow

# Excerpts, which are shown and never run.
CUDA = {"addresses": "v = x[start + t];", "staging": "s[t] = v;", "barriers": "__syncthreads();"}
_TRITON = "v = tl.load(x + i)", "total = tl.sum(v)"

_NAMES, _MACHINE, _CODE = CONTENT.columns((1.5, 8.6, 6.6), NEAR)
_HEAD, _MEMORY, _WIRES, _THREADS, _, _SHARED, _GATE, _TOTAL = _MACHINE.rows((8, 7, 13, 7, 7, 9, 13, 11))


class Chores(View[WhyTritonData]):
    def __init__(self, stage: Stage[WhyTritonData]) -> None:
        super().__init__(stage)
        theme, text, values = self.theme, self.text, self.data.addends
        self._stored = NumberRow(_MEMORY, values, "", theme.off_chip, theme)
        self._shared = NumberRow(_SHARED, values[:THREADS], "", theme.on_chip, theme)
        self._warp = Warp(_THREADS, THREADS, theme, "done")
        self.memory = VGroup(*self._stored.items, self._name("memory", theme.off_chip, _MEMORY))
        self.threads = VGroup(self._warp, self._name("threads", theme.lanes, _THREADS))
        self.shared = VGroup(*self._shared.slots, self._name("shared", theme.on_chip, _SHARED))
        self.wires = [line([(0, 0), (0, 1)], theme.link) for _ in range(THREADS)]
        self._aim(0)
        self.held = self._warp.write(values, theme.text, TERM)
        self.staged = self._shared.items
        self.gate = line([_GATE.at(0, 0.3), _GATE.at(1, 0.3)], theme.control, 8)
        cell = panel(Box.around(_TOTAL.center, _TOTAL.height * 1.3, _TOTAL.height), theme, theme.lanes)
        self.total = VGroup(cell, Label(str(self.data.total), theme.text, TERM, "mono").inside(cell))
        self.yours = fit(
            text.heading("yours"), Box(_CODE.left + APART, _HEAD.top, _CODE.width, _HEAD.height), "left"
        )
        levels = _WIRES, _SHARED.moved(0, -_SHARED.height), _GATE.moved(0, NEAR)
        self.lines = {key: self._code(CUDA[key], "cuda", y) for key, y in zip(CUDA, levels, strict=True)}
        self.names = {
            key: above(text.name(key, theme.secondary, width=_CODE.width - APART), code, 0, "left")
            for key, code in self.lines.items()
        }
        self.triton = [
            self._code(code, "python", y) for code, y in zip(_TRITON, (_WIRES, _GATE), strict=True)
        ]

    def _name(self, key: str, color: str, level: Box) -> Label:
        return left_of(self.text.caption(key, color, width=_NAMES.width), level)

    def _code(self, code: str, language: Literal["cuda", "python"], level: Box) -> VGroup:
        room = Box.around((_CODE.center[0], level.center[1]), _CODE.width, APART)
        return Listing(room, [code], self.theme, language, 54).lines[0]

    def close_up(self, key: str) -> VGroup:
        """A chore's line of CUDA, right beside its rows, for as long as the camera is on them."""
        code = Listing(_MACHINE, [CUDA[key]], self.theme, size=BODY + 4).lines[0]
        if key == "addresses":
            return above(code, _MEMORY, NEAR)
        return below(code, _SHARED, NEAR) if key == "staging" else below(code, self.gate, NEAR, "left")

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

    def point_out(self) -> Motion:
        """The numbers that this block must total."""
        return Stagger(Pulse(cell, stroke=self.theme.text) for cell in self._stored.cells[:THREADS])

    def recede(self) -> Motion:
        return Dim(self._stored.numbers)

    def line_up_at_once(self) -> Motion:
        return Do(lambda: (self._aim(1), self._mark()))

    def scatter(self) -> Motion:
        return InTurn(Do(lambda: self._aim(0)), Draw(self.wires), Do(self._mark))

    def line_up(self) -> Motion:
        return Process(lambda closed: (self._aim(closed), self._mark()), ease)

    def load(self) -> Motion:
        return Stagger((Send(*ends) for ends in zip(self._stored.numbers, self.held, strict=False)), 0.7)

    def stage(self, threads: slice = slice(None)) -> Motion:
        pairs = list(zip(self._warp.cells, self.held, self.staged, strict=True))[threads]
        return Stagger((Send([cell, number], item) for cell, number, item in pairs), 0.7)

    def meet(self) -> Motion:
        """Half of the threads arrive early, and the gate stays shut until the rest have too."""
        early, late = slice(THREADS // 2), slice(THREADS // 2, None)
        waiting = self._warp.turn(["stalled"] * (THREADS // 2) + ["done"] * (THREADS // 2))
        opening = Together(self._warp.turn("done"), Recolor(self.gate, stroke=self.theme.lanes))
        shut = Together(Vanish(self.staged), Recolor(self.gate, stroke=self.theme.control))
        return InTurn(shut, self.stage(early), waiting, self.stage(late), opening, shares=(1, 3, 2, 5, 1))

    def add_up(self) -> Motion:
        flights = (Send(number, self.total[1], absorb=True) for number in self._shared.numbers)
        return InTurn(Stagger(flights, 0.7), Grow(self.total), shares=(3, 1))

    def box_in(self) -> Motion:
        """The machinery between the list and its total becomes the compiler's."""
        color, inner = self.theme.control, [self.threads, self.shared, self.gate]
        cover = layer(
            rect(around(inner, margin=TIGHT * 1.5), self.theme.tint(color, 0.1), color, radius=16), BEHIND
        )
        name = self.text.heading("theirs", color, width=around(self.total).left - CONTENT.left - NEAR)
        self.theirs = VGroup(cover, below(name, cover, TIGHT, "left"))
        return Together(Draw(self.theirs), Dim(self.wires))
