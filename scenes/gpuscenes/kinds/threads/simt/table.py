"""A kernel's lines down the side, a warp's threads across, and the threads' values as bars above."""

from collections.abc import Sequence

from manim import VGroup

from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.simt.runs import WarpRun
from gpuscenes.motion.base import Do, InTurn, Motion, Process, Together
from gpuscenes.motion.presence import Appear
from gpuscenes.parts.label import LARGE, SMALL, Label, beside
from gpuscenes.parts.paint import paint, shift
from gpuscenes.parts.shapes import rect, rect_curves
from gpuscenes.theme import Theme
from gpuscenes.widgets.listing import Listing

LANES = Box(490, 392, 1270, 400)
ZERO_LINE = 276
_PIXELS_PER_VALUE = 7


class Bars(VGroup):
    """One bar above each of `cells`, rising from the zero line or hanging below it."""

    def __init__(self, cells: Sequence[Box], values: Sequence[float], color: str) -> None:
        self._cells = cells
        self.bars = [rect(cell, color) for cell in cells]
        super().__init__(*self.bars)
        self.set_values(values)

    def set_values(self, values: Sequence[float]) -> None:
        self.values = list(values)
        for bar, cell, value in zip(self.bars, self._cells, values, strict=True):
            reach = value * _PIXELS_PER_VALUE
            place = Box(cell.left, ZERO_LINE - max(0, reach), cell.width, abs(reach))
            bar.set_curves(rect_curves(place, 3))

    def change(self, values: Sequence[float | None]) -> Motion:
        """Move to new values from those of now. A bar whose new value is None stays."""
        ends = [(old, old if new is None else new) for old, new in zip(self.values, values, strict=True)]
        return Process(lambda share: self.set_values([a * (1 - share) + b * share for a, b in ends]))

    def where(self, mask: Sequence[object]) -> VGroup:
        return VGroup(*(bar for bar, chosen in zip(self.bars, mask, strict=True) if chosen))


class Table(VGroup):
    """A row for each line of `run`, all waiting. `words` head the thread numbers and the busy counts."""

    def __init__(self, run: WarpRun, words: tuple[str, str], theme: Theme) -> None:
        self.run, self._theme = run, theme
        code = Box(70, LANES.top, LANES.left - 70, LANES.height)
        self.listing = Listing(code, run.lines, theme, size=34, cursor_width=1780)
        places = [row.inset(0, 9) for row in LANES.rows(len(run.lines))]
        self.rows = [Warp(place, len(run.x), theme) for place in places]
        self.columns = self.rows[0].boxes
        self.bars = Bars(self.columns, run.x, theme.off_chip)
        self.counts = [
            beside(Label(str(issue.active), theme.secondary, LARGE), place, "right", 24)
            for issue, place in zip(run.issues, places, strict=True)
        ]
        self.digits: dict[int, list[Label]] = {}
        ticks = shift(self.rows[0].ticks(), dy=-6)
        y = places[0].top - 22 - SMALL * 0.36
        self.heading = VGroup(
            *ticks,
            Label(words[0], theme.secondary, SMALL).at((LANES.left - 20, y), "right"),
            Label(words[1], theme.secondary, SMALL).at((LANES.right + 18, y), "left"),
        )
        super().__init__(self.listing, self.heading, *self.rows, self.bars)

    def column(self, thread: int) -> Box:
        cell = self.columns[thread].inset(-3)
        return Box(cell.left, LANES.top, cell.width, LANES.height)

    def issue(self, line: int) -> Motion:
        """The cursor comes to a line, and the lanes of its mask go to work."""
        issue = self.run.issues[line]
        count = paint(self.counts[line], self._theme.lanes)
        arrive = Together(self.listing.point_at(line), *(self._retire(n) for n in range(line)))
        return InTurn(arrive, Together(self.rows[line].turn(by_mask(issue.mask)), Appear(count)))

    def write(self, line: int) -> list[Label]:
        """What each thread got on a line, for the cells of that line once they are working."""
        values = (f"{value:.0f}" for value in self.run.issues[line].values)
        self.digits[line] = self.rows[line].write(values, self._theme.background)
        return self.digits[line]

    def _retire(self, line: int) -> Motion:
        def dim() -> None:
            self.rows[line].show(by_mask(self.run.issues[line].mask, "done"))
            paint(self.digits.get(line, []), self._theme.text)
            paint(self.counts[line], self._theme.secondary)

        return Do(dim)
