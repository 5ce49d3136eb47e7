"""A kernel's lines down the side, a warp's threads across, and the threads' values as bars above."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from manim import VGroup

from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.kinds.threads.simt.data import SimtData
from gpuscenes.kinds.threads.simt.runs import WarpRun
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Dim,
    Do,
    Draw,
    Flow,
    Glide,
    InTurn,
    Label,
    Motion,
    Process,
    Recolor,
    Stage,
    Swap,
    Things,
    Together,
    Vanish,
    View,
    around,
    arrow,
    box_of,
    bracket,
    ease,
    fit,
    line,
    panel,
    polygon,
    rect,
)
from gpuscenes.parts.label import FIGURE, TERM
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, rect_curves
from gpuscenes.widgets.listing import Listing

LOAD, TEST, FIRST_PATH, SECOND_PATH, STORE = range(5)
FEW = 8
"""The threads that fill the table while it is spread out."""
VALUES, _BODY = CONTENT.rows((1, 1.85), gap=NEAR)
_CODE, _LANES = _BODY.columns((1, 2.5), gap=TIGHT)
_LANES = replace(_LANES, width=_LANES.width - TIGHT)
ZERO_LINE = VALUES.at(0, 0.62)[1]
_PIXELS_PER_VALUE = 10


class Values(VGroup):
    """One bar above each of `cells`, rising from the zero line or hanging below it."""

    def __init__(self, cells: Sequence[Box], values: Sequence[float], color: str) -> None:
        self.cells = cells
        self.bars = [rect(cell, color) for cell in cells]
        super().__init__(*self.bars)
        self.set_values(values)

    def set_values(self, values: Sequence[float]) -> None:
        self.values = list(values)
        for bar, cell, value in zip(self.bars, self.cells, values, strict=True):
            reach = value * _PIXELS_PER_VALUE
            bar.set_curves(rect_curves(Box(cell.left, ZERO_LINE - max(0, reach), cell.width, abs(reach)), 3))

    def change(self, values: Sequence[float | None]) -> Motion:
        """Move to new values from those of now. A bar whose new value is None stays."""
        ends = [(old, old if new is None else new) for old, new in zip(self.values, values, strict=True)]
        return Process(lambda share: self.set_values([a * (1 - share) + b * share for a, b in ends]))

    def where(self, mask: Sequence[object]) -> list[Shape]:
        return [bar for bar, chosen in zip(self.bars, mask, strict=True) if chosen]


class Table(View[SimtData]):
    """A row for each line of `run`, all waiting."""

    def __init__(self, stage: Stage[SimtData], run: WarpRun) -> None:
        super().__init__(stage)
        self.run = run
        self.code = Listing(_CODE, run.lines, self.theme, size=42, cursor_width=CONTENT.width)
        self.rows = [
            Warp(place.inset(0, 10), len(run.x), self.theme) for place in _LANES.rows(len(run.lines))
        ]
        self.values = Values(self.rows[0].boxes, run.x, self.theme.off_chip)
        self.caption = self._caption("inputs", self.theme.off_chip)

    def _caption(self, key: str, color: str) -> Label:
        return self.text.heading(key, color, width=_CODE.width).at((_CODE.right - NEAR, ZERO_LINE), "right")

    def rename(self, key: str, color: str) -> Motion:
        old, self.caption = self.caption, self._caption(key, color)
        return Together(Swap(old, self.caption), Recolor(self.values, color))

    def spread(self, amount: float) -> None:
        """At 0 the whole warp fits. At 1 a few threads fill its room, and the rest run off the frame."""
        width = _LANES.width * (len(self.run.x) / FEW) ** amount
        for each in self.rows:
            each.fit(replace(each.box, width=width))
        self.values.cells = self.rows[0].boxes
        self.values.set_values(self.values.values)

    def close_in(self) -> Motion:
        return InTurn(
            Process(self.spread, ease), Do(self.write_values), Appear(self.digits), shares=(3, 0, 1)
        )

    def stand_back(self) -> Motion:
        return InTurn(
            Vanish(self.digits), Process(lambda amount: self.spread(1 - amount), ease), shares=(1, 3)
        )

    @cached_property
    def digits(self) -> list[Label]:
        return [Label("", self.theme.text, TERM, "bold", tabular=True) for _ in range(FEW)]

    def write_values(self) -> None:
        """Each number stands across the zero line from its bar."""
        for digit, cell, value in zip(self.digits, self.values.cells, self.values.values, strict=False):
            place = cell.center[0], ZERO_LINE + (NEAR + TIGHT) * (1 if value > 0 else -1)
            digit.set_text(f"{value:.0f}".replace("-", "−")).at(place)

    @cached_property
    def bits(self) -> list[Label]:
        answers = zip(self.run.issues[TEST].values[:FEW], self.rows[TEST].cells, strict=False)
        return [
            Label(str(int(bool(yes))), self.theme.text, FIGURE, "bold").inside(cell) for yes, cell in answers
        ]

    def thread_columns(self) -> list[VGroup]:
        """A named outline round each thread that is in view."""
        theme, columns = self.theme, []
        for thread, cell in enumerate(self.rows[LOAD].cells[:FEW]):
            name = self.text.caption("numbered", theme.text, number=thread, width=_LANES.width)
            edge = layer(panel(around(self.column(thread)), theme, theme.lanes, radius=8), BEHIND)
            columns.append(VGroup(edge, fit(name, box_of(cell).inset(6))))
        return columns

    def banner(self, number: int, key: str, color: str) -> Motion:
        """Words take the place of a row."""
        self.words = self.text.heading(key, color, width=_LANES.width).at(
            _LANES.rows(len(self.rows))[number].center
        )
        return Swap(self.rows[number], self.words)

    def column(self, thread: int) -> list[Shape]:
        return [each.cells[thread] for each in self.rows]

    def tie(self) -> Shape:
        box = self.rows[0].box
        return bracket(box.at(0, 0, dy=-NEAR), box.at(1, 0, dy=-NEAR), self.theme.lanes)

    def issue(self, number: int) -> Motion:
        """The cursor comes to a line, and the lanes of its mask go to work."""
        earlier = zip(self.rows[:number], self.run.issues, strict=False)
        retiring = (each.turn(by_mask(issue.mask, "done")) for each, issue in earlier)
        lighting = self.rows[number].turn(by_mask(self.run.issues[number].mask))
        return InTurn(Together(self.code.point_at(number), *retiring), lighting)

    def answer(self) -> Motion:
        return self.rows[TEST].turn(by_mask(self.run.issues[TEST].values, "working", "waiting"))

    def keep_bright(self, number: int) -> Motion:
        """Only the bars of the threads that run this line stay bright."""
        pairs = zip(self.values.bars, self.run.issues[number].mask, strict=True)
        return Together(*(Dim(bar, level=1 if active else 0.3) for bar, active in pairs))

    def work(self, number: int) -> Motion:
        return Together(
            self.values.change(self.run.issues[number].values), Process(lambda _: self.write_values())
        )

    def wishes(self) -> list[VGroup]:
        """An arrow from each thread's test to the line that it wants next."""
        return [
            layer(
                arrow([box.at(0.5, 1), self.rows[self._wanted(t)].boxes[t].center], self.theme.text, 4),
                IN_FLIGHT,
            )
            for t, box in enumerate(self.rows[TEST].boxes)
        ]

    def _wanted(self, thread: int) -> int:
        return FIRST_PATH if self.run.issues[FIRST_PATH].mask[thread] else SECOND_PATH

    def story(self, number: int) -> Things:
        """One thread that takes this path: its value, and the cells and lines that it runs."""
        thread, lines = self.run.issues[number].mask.index(True), (LOAD, TEST, number, STORE)
        return [self.values.bars[thread], [(self.rows[n].cells[thread], self.code.lines[n]) for n in lines]]

    def trail(self, number: int) -> list[Shape]:
        """The cells of that thread's story, lit in the order in which it ran them."""
        thread = self.run.issues[number].mask.index(True)
        cells = (box_of(self.rows[n].cells[thread]) for n in (LOAD, TEST, number, STORE))
        return [rect(cell, self.theme.lanes, self.theme.text, width=4) for cell in cells]

    def arrive(self) -> Motion:
        routes = [[(cell.center[0], ZERO_LINE), cell.center] for cell in self.rows[LOAD].boxes]
        return Flow(routes, self.theme.link, speed=30, spacing=60, radius=7)

    @cached_property
    def pointers(self) -> list[Shape]:
        """Each thread's own place in the code."""
        centers = (cell.center for cell in self.rows[TEST].boxes)
        corners = ([(x - 10, y - 15), (x + 13, y), (x - 10, y + 15)] for x, y in centers)
        return [
            layer(polygon(each, self.theme.control, self.theme.background), IN_FLIGHT) for each in corners
        ]

    def part_ways(self) -> Motion:
        return Together(
            *(Glide(each, self.rows[self._wanted(t)].boxes[t].center) for t, each in enumerate(self.pointers))
        )

    def take_turn(self, number: int, share: float) -> Motion:
        """One path runs until this share of it is done, while the other rests."""
        issue, other = self.run.issues[number], FIRST_PATH + SECOND_PATH - number
        so_far = [
            None if end is None else x + (end - x) * share
            for x, end in zip(self.run.x, issue.values, strict=True)
        ]
        resting = self.rows[other].turn(by_mask(self.run.issues[other].mask, "done"))
        switch = Together(self.rows[number].turn(by_mask(issue.mask)), resting)
        return InTurn(switch, self.values.change(so_far), shares=(1, 2))

    def raise_gate(self) -> Motion:
        """The barrier takes the store's place, and the store waits."""
        place = self.rows[STORE].box
        gate = line([place.at(0, 1), place.at(1, 1)], self.theme.control, 8)
        call = Listing(self.code.rows[STORE], [self.word("sync")], self.theme, size=42)
        return Together(Swap(self.code.lines[STORE], call), Draw(gate))

    def gather(self, number: int) -> Motion:
        mask = self.run.issues[number].mask
        places = zip(self.pointers, self.rows[STORE].boxes, mask, strict=True)
        moves = (Glide(pointer, cell.center) for pointer, cell, active in places if active)
        return Together(*moves, self.rows[number].turn(by_mask(mask, "done")))
