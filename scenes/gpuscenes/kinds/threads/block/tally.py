"""Thread 0 walks along the shared array, and its sum rises behind it."""

from collections.abc import Iterable, Sequence

import numpy as np
from manim import VGroup

from gpuscenes.kinds.threads.block.data import BlockData, Run
from gpuscenes.kinds.threads.block.team import COLUMNS, DIGIT, SHELF, TRAY, Team, bars, redraw
from gpuscenes.kit import (
    NEAR,
    Box,
    Do,
    Label,
    Motion,
    Process,
    Schedule,
    Stage,
    View,
    above,
    around,
    below,
    center_on,
    fine,
    line,
    paint,
    rect,
)
from gpuscenes.parts.label import BODY, FIGURE
from gpuscenes.parts.paint import IN_FLIGHT, faint, layer
from gpuscenes.parts.shapes import Shape, line_curves

_WALK, _RISE = 606, 270


def stairs(strips: Sequence[Box], totals: Sequence[int], goal: int) -> list[Box]:
    """A bar for the sum after each cell. The tallest fits a sum of `goal`."""
    return bars(strips[: len(totals)], totals, COLUMNS.bottom, _RISE / goal)


class Tally(View[BlockData]):
    """`total` is the sum of the cells read so far."""

    def __init__(self, stage: Stage[BlockData], team: Team) -> None:
        super().__init__(stage)
        theme, self._strips, self._goal = self.theme, team.strips, self.data.guarded.total
        self.rising, self.flat, self.missed = (
            Shape(np.empty((0, 2)), color, width=0)
            for color in (theme.tint(theme.lanes, 0.6), theme.tint(theme.waste, 0.6), faint(theme.waste, 0.4))
        )
        self.beam = layer(line([(0, 0), (0, 1)], theme.text, 2), IN_FLIGHT)
        self.eye = layer(rect(self._cell(0).inset(-1), stroke=theme.text, width=1.5, radius=2), IN_FLIGHT)
        self.body = layer(rect(Box(0, 0, 80, 44), theme.lanes, radius=10), IN_FLIGHT)
        self.sum = Label("0", theme.background, BODY, "bold", tabular=True)
        self.trail = VGroup(self.rising, self.flat, self.missed)
        self.name = fine(Label(self.word("walker"), theme.text, 16))
        self.walker = VGroup(self.beam, self.eye, self.body, self.sum, self.name)
        self._run = self.data.guarded
        self._show(0)

    def _cell(self, index: int) -> Box:
        strip = self._strips[index]
        return Box(strip.left, TRAY.top + 18, strip.width, SHELF - TRAY.top - 18)

    def _show(self, read: int) -> None:
        run, self._read, stale = self._run, read, set(self._run.stale_cells)
        steps = stairs(self._strips, run.totals[:read], self._goal)
        redraw(self.rising, (step for cell, step in enumerate(steps) if cell not in stale))
        redraw(self.flat, (step for cell, step in enumerate(steps) if cell in stale))
        redraw(self.missed, (self._cell(cell) for cell in range(read) if cell in stale))
        cell = self._cell(max(0, read - 1))
        x, self.total = cell.center[0], f"{run.totals[read - 1] if read else 0:,}"
        self.beam.set_curves(line_curves([(x, cell.bottom), (x, _WALK - 22)]))
        center_on(self.eye, cell.center)
        paint(center_on(self.body, (x, _WALK)), self.theme.waste if read - 1 in stale else self.theme.lanes)
        self.sum.set_text(self.total).at((x, _WALK))
        self.name.at((x + 2 * NEAR, _WALK), "left")

    def scan(self, run: Run, stop: int | None = None) -> Motion:
        """Thread 0 goes on until it has read so many cells, or all."""
        starts, end = [0], len(run.totals) if stop is None else stop

        def begin() -> None:
            self._run, starts[0] = run, self._read

        def show(progress: float) -> None:
            self._show(round(starts[0] + (end - starts[0]) * progress))

        return Schedule((0, 0, Do(begin)), (0, 1, Process(show)))

    def rewind(self) -> Motion:
        return self.scan(self._run, 0)

    def near(self, cells: range) -> Box:
        """Some cells, and thread 0 under them."""
        strips = around(*(self._strips[cell] for cell in cells))
        return Box(strips.left, TRAY.top, strips.width, _WALK + NEAR - TRAY.top)

    def digits(self, run: Run, cells: Iterable[int]) -> list[Label]:
        """What this run finds in some cells."""
        found, theme = np.diff([0, *run.totals]), self.theme
        return [
            fine(
                Label(str(found[cell]), theme.waste if cell in run.stale_cells else theme.text, DIGIT, "mono")
            ).at(self._cell(cell).at(0.5, 0, dy=-9))
            for cell in cells
        ]

    def remark(self, cell: int) -> Label:
        """A word under the cells from this one on, for a camera that is near."""
        words = Label(self.word("unwritten"), self.theme.waste, 18, "bold")
        return fine(words.at(self._cell(cell).at(0, 1, dy=NEAR + 8), "left"))

    def record(self, run: Run) -> VGroup:
        """The outline of a run's sum, with its total at the end."""
        color = self.theme.lanes if run.total == self._goal else self.theme.waste
        tops = [step.at(0.5, 0) for step in stairs(self._strips, run.totals, self._goal)]
        total = Label(f"{run.total:,}", color, FIGURE, "bold").at((COLUMNS.right + NEAR, tops[-1][1]), "left")
        return VGroup(layer(line(tops, color, 4), IN_FLIGHT), total)

    def before(self, record: VGroup) -> Label:
        """Says which run an old total came from, on the side that has more room."""
        beside = above if self.data.early.total < self._goal * 0.4 else below
        return beside(self.text.caption("no_barrier", self.theme.waste), record[1])

    def verdict(self) -> Label:
        place = COLUMNS.at(0, 1, dx=NEAR, dy=-_RISE * 0.75)
        return Label(self.word("race"), self.theme.waste, 84, "bold").at(place, "left")
