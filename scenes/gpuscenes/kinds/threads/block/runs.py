"""The motions that one run of the sum is made of, on the block and on its timeline."""

from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.block.board import DigitGrid, band
from gpuscenes.kinds.threads.block.data import BlockData, Run
from gpuscenes.motion.base import Do, InTurn, Motion, Replay, Together
from gpuscenes.motion.presence import Appear, Recolor, Vanish
from gpuscenes.motion.travel import Send
from gpuscenes.parts.label import Label
from gpuscenes.parts.paint import center_on, paint
from gpuscenes.parts.shapes import Shape
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.readout import Readout
from gpuscenes.widgets.spans import TimeSpan

WARPS, SHARED, BELOW = band(226, 196), band(456, 202), band(745, 182)
WRITE, BARRIER, ADD = 0, 1, 5


class Runs(Stage[BlockData]):
    width: int
    count: int
    warps: list[Warp]
    held: list[list[Label]]
    shared: DigitGrid
    head: Shape
    code: Listing
    total: Readout
    spans: list[TimeSpan]

    def _of(self, warp: int) -> slice:
        return slice(warp * self.width, (warp + 1) * self.width)

    def _time(self, turn: float) -> float:
        """Each warp's write takes one turn, after one of waiting for memory; the sum takes two."""
        return BELOW.left + BELOW.width * (turn + 1) / (self.count + 3)

    def _span(self, warp: int, start: float, end: float, key: str, color: str) -> TimeSpan:
        row, left = BELOW.rows(self.count, 6)[warp], self._time(start)
        box = Box(left, row.top, self._time(end) - left, row.height).inset(5, 0)
        span = TimeSpan(box, self.word(key), color, self.theme)
        self.spans.append(span)
        return span

    def _sum_span(self, run: Run) -> TimeSpan:
        color = self.theme.waste if run.stale_cells else self.theme.lanes
        return self._span(0, run.adding, run.adding + 2, "sum", color)

    def _fetching(self, run: Run) -> Motion:
        spans = [self._span(w, -1, start, "fetch", self.theme.off_chip) for w, start in enumerate(run.writes)]
        return Together(*(span.widen() for span in spans))

    def _store(self, warp: int) -> Motion:
        cells, theme = self._of(warp), self.theme
        digits = self.shared.digits[cells]

        def rewrite() -> None:
            for digit, held in zip(digits, self.held[warp], strict=True):
                digit.set_text(held.text)

        filled = Recolor(self.shared.cells[cells], theme.tint(theme.on_chip, 0.3), theme.on_chip)
        return InTurn(
            Do(lambda: self.take(digits)), Do(rewrite), Together(Send(self.held[warp], digits), filled)
        )

    def _turn(self, run: Run, warp: int) -> Motion:
        span = self._span(warp, run.writes[warp], run.writes[warp] + 1, "write", self.theme.on_chip)
        arrive = Together(Appear(self.held[warp]), self.warps[warp].turn("done"))
        return InTurn(arrive, Together(self._store(warp), span.widen()), shares=(1, 3))

    def _rest(self) -> None:
        self.warps[0].show("done")
        paint(self.held[0][0], self.theme.text)

    def _reset(self) -> Motion:
        theme, spans, self.spans = self.theme, self.spans, []
        return InTurn(
            Do(self._rest),
            Do(lambda: paint(self.total.show("?").number, theme.lanes)),
            Together(
                Vanish(self.shared.digits, self.held, self.head, spans),
                self.code.point_at(WRITE),
                *(warp.turn("waiting") for warp in self.warps),
            ),
            Do(self.shared.empty),
        )

    def _start_adding(self, row: int) -> Motion:
        def light() -> None:
            self.warps[0].show(by_mask((t == 0 for t in range(self.width)), off="done"))
            paint(self.held[0][0], self.theme.background)
            center_on(self.head, self.shared.boxes[0].center)

        return InTurn(Do(light), Together(Appear(self.head), self.code.point_at(row)))

    def _add(self, run: Run, start: int, stop: int) -> Motion:
        theme, shared, stale = self.theme, self.shared, set(run.stale_cells)

        def read(index: int) -> None:
            cell = start + index
            center_on(self.head, shared.boxes[cell].center)
            color = theme.waste if cell in stale else theme.lanes
            paint(shared.cells[cell], theme.tint(color, 0.35), color)
            if cell in stale:
                self.put(shared.digits[cell].set_text("0"))
                paint(self.total.number, theme.waste)
            self.total.show(f"{run.totals[cell]:,}")

        return Replay(stop - start, read)
