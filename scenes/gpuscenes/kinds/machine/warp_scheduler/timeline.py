"""A scheduler's warps in rows, beside the state of each in every cycle and their trips to memory."""

from collections.abc import Callable

import numpy as np
from manim import VGroup

from gpumodel.simulators.warp_issue import IssueTrace, WarpState
from gpuscenes.diagrams.warp import State, Warp
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Array, Box
from gpuscenes.kinds.machine.warp_scheduler.board import MEMORY, SCHEDULER, Board
from gpuscenes.parts.label import SMALL, Label, beside
from gpuscenes.parts.paint import BEHIND, CLEAR, layer, paint
from gpuscenes.parts.shapes import Shape, dot_curves, line_curves, rect, rect_curves
from gpuscenes.theme import Theme

_BOTTOM, _TALLEST, _ROW = 752, 412, 260
_OUTCOMES = Box(MEMORY.left, 850, MEMORY.width, 62)
_THREADS: dict[WarpState, State] = {"issued": "working", "ready": "done", "stalled": "stalled"}


def mark(shape: Shape, state: WarpState | None, theme: Theme) -> Shape:
    """Issued is solid, ready is hollow, and stalled is a dark tint, so that colour is not the only sign."""
    fill, stroke = {
        "issued": (theme.lanes, theme.lanes),
        "ready": (CLEAR, theme.tint(theme.lanes, 0.7)),
        "stalled": (theme.tint(theme.waste, 0.3), CLEAR),
        None: (theme.panel, CLEAR),
    }[state]
    return paint(shape, fill, stroke)


class Timeline(VGroup):
    """The first `cycles` cycles of a trace. The fewer its warps and cycles, the larger each is drawn."""

    def __init__(
        self, board: Board, trace: IssueTrace, cycles: int, word: Callable[..., str], theme: Theme
    ) -> None:
        self._board, self.trace, self._theme = board, trace, theme
        warps = len(trace.states[0])
        height = min(_TALLEST, _ROW * warps**0.5)
        self._grid = Box(MEMORY.left, _BOTTOM - height, MEMORY.width, height)
        bands = self._grid.rows(warps, 14 if warps > 2 else 24)
        self._homes = [Box(220, band.top, 400, band.height) for band in bands]
        threads = len(board.executing.cells)
        self.warps = [Warp(home, threads, theme, "done", rows=1 if warps > 2 else 4) for home in self._homes]
        self.homes = layer([rect(home, theme.background, radius=4) for home in self._homes], BEHIND)
        names = [
            Label(word("warp_name", warp=warp), theme.text, SMALL).at((100, home.center[1]), "left")
            for warp, home in enumerate(self._homes)
        ]
        self.cells = [[mark(rect(box, radius=4), None, theme) for box in b.columns(cycles, 4)] for b in bands]
        self._slots = _OUTCOMES.columns(cycles, 4)
        self.outcomes = [mark(rect(box, radius=4), None, theme) for box in self._slots]
        self._loads = [
            cycle
            for cycle, warp in enumerate(trace.issued[:-1])
            if warp is not None and trace.states[cycle + 1][warp] == "stalled"
        ]
        self._name_cells(word)
        self.strikes = Shape(line_curves([]), stroke=theme.waste, width=4)
        self.trips = Shape(line_curves([]), stroke=theme.tint(theme.link, 0.7), width=3)
        self.packets = Shape(line_curves([]), theme.link)
        self.pointer = rect(self._row(0), width=4, radius=10)
        self._cycles = -1
        self.traces = [self.strikes, self.trips, self.packets, self.pointer, *self._names]
        super().__init__(
            *self.homes,
            *self.warps,
            *names,
            *(VGroup(*row) for row in self.cells),
            *self.outcomes,
            *self.traces,
        )

    def show(self, time: float, wait: int) -> int:  # type: ignore[override]
        """The run at this time, in cycles, where a trip to memory takes `wait`. Returns the cycles begun."""
        cycles = min(len(self.outcomes), int(np.ceil(time)))
        trips = [self._trip(load, wait, time) for load in self._loads if load + 1 < time]
        self.trips.set_curves(np.concatenate([line_curves([]), *map(line_curves, trips)]))
        away = [trip[-1] for trip, load in zip(trips, self._loads, strict=False) if time < load + 1 + wait]
        self.packets.set_curves(dot_curves(away, 11))
        if cycles != self._cycles:
            self._mark_cycles(cycles)
        return cycles

    def _mark_cycles(self, cycles: int) -> None:
        trace, theme = self.trace, self._theme
        for cycle in range(max(0, min(self._cycles, cycles)), max(self._cycles, cycles)):
            run = cycle < cycles
            for row, state in zip(self.cells, trace.states[cycle], strict=True):
                mark(row[cycle], state if run else None, theme)
            mark(self.outcomes[cycle], "issued" if run and trace.issued[cycle] is not None else None, theme)
        self._cycles = cycles
        for cycle, (name, text) in enumerate(zip(self._names, self._texts, strict=True)):
            name.set_text(text if cycle < cycles else "")
        lost = [box for box, warp in zip(self._slots[:cycles], trace.issued, strict=False) if warp is None]
        strokes = [line_curves([box.at(0.2, 0.5), box.at(0.8, 0.5)]) for box in lost]
        self.strikes.set_curves(np.concatenate([line_curves([]), *strokes]))
        states, chosen = trace.states[max(0, cycles - 1)], trace.issued[max(0, cycles - 1)]
        for warp, state in zip(self.warps, states, strict=True):
            warp.show(_THREADS[state])
        self._board.show(states)
        paint(self.pointer, stroke=CLEAR if chosen is None else theme.control)
        self.pointer.set_curves(rect_curves(self._row(chosen or 0), 10))

    def _name_cells(self, word: Callable[..., str]) -> None:
        """Where the first warp's cells are wide enough, each says what happens in its cycle."""
        theme, issued = self._theme, self.trace.issued[: len(self.outcomes)]
        keys = [
            "waiting" if w is None else "load" if c in self._loads else "add" for c, w in enumerate(issued)
        ]
        self._texts = [word(key) for key in keys]
        if max(text_width(text, SMALL, "mono") for text in self._texts) + 12 > self._slots[0].width:
            self._texts = []
        self._names = [
            Label("", theme.text if warp is None else theme.background, SMALL, "mono").inside(cell)
            for _, warp, cell in zip(self._texts, issued, self.cells[0], strict=False)
        ]

    def _trip(self, load: int, wait: int, time: float) -> Array:
        """An arch from the load's cycle up to memory, and down to the last cycle of the wait."""
        shares = np.linspace(0, min(1, (time - load - 1) / wait), 25)
        xs = self._grid.left + (load + 0.5 + shares * (wait + 0.5)) * self._grid.width / len(self.outcomes)
        rise = (self._grid.top - MEMORY.bottom - 8) * 4 * shares * (1 - shares)
        return np.column_stack([np.minimum(xs, self._grid.right), self._grid.top - 8 - rise])

    def _row(self, warp: int) -> Box:
        home = self._homes[warp]
        return Box(SCHEDULER.left + 10, home.top - 6, SCHEDULER.width - 20, home.height + 12)


def key(state: WarpState, name: Label, place: Box, theme: Theme) -> VGroup:
    return VGroup(mark(rect(place, radius=4), state, theme), beside(name, place, "right", 20))
