"""The whole launch in each language: who owns which sums."""

from collections.abc import Sequence

from manim import VGroup

from gpuscenes.diagrams.warp import Warp
from gpuscenes.kinds.software.threads_vs_tiles.data import ThreadsVsTilesData
from gpuscenes.kinds.software.tiled_lists import struck
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    InTurn,
    Label,
    Motion,
    Recolor,
    Stage,
    Stagger,
    Swap,
    View,
    around,
    fit,
    panel,
    rect,
    row,
)
from gpuscenes.parts.label import LARGE, TERM
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.widgets.lists import NumberRow

_HALVES = CONTENT.inset(12, 10).moved(0, 8).rows(2, APART)


class Side(View[ThreadsVsTilesData]):
    """A heading, a row of owners, and the list c under them."""

    def __init__(
        self, stage: Stage[ThreadsVsTilesData], half: int, name: str, count: int, owners: str
    ) -> None:
        super().__init__(stage)
        data, theme, size = self.data, self.theme, self.data.parameters.block
        self._head, self._level, sums = _HALVES[half].rows((2, 3, 3), NEAR)
        self._row = NumberRow(sums, data.lists.c + (0,) * data.past_end, "", theme.lanes, theme)
        self._length = len(data.lists.c)
        self._cells = [
            Box(box.left, self._level.top, box.width, self._level.height) for box in self._row.boxes
        ]
        self._spans = [
            a.union(b) for a, b in zip(self._cells[::size], self._cells[size - 1 :: size], strict=True)
        ]
        self.name = fit(self.text.heading(name, theme.lanes), self._head, "left")
        self.count = VGroup(Label(str(count), theme.text, TERM + 20, "bold"), self.text.name(owners))
        row(self.name, self.count[0], gap=APART * 0.7)
        row(*self.count)
        self.places = self._row.slots[: self._length]

    def sums(self, positions: Sequence[int]) -> list[VGroup]:
        return [self._row.items[position] for position in positions]

    def write(self, positions: Sequence[int]) -> Motion:
        return Appear(self.sums(positions), offset=(0, -NEAR))

    def ending(self, key: str, flags: Sequence[object]) -> VGroup:
        """The last tile's test, and the places that it strikes out."""
        first, y = len(self._cells) - len(flags), self._head.center[1]
        tests = [
            Label(
                self.word("test", i=i, n=self._length),
                self.theme.lanes if flag else self.theme.waste,
                LARGE,
                max_width=self._cells[i].width - 12,
            ).at((self._cells[i].center[0], y))
            for i, flag in enumerate(flags, first)
        ]
        name = Label(self.word(key), self.theme.control, LARGE + 4, "mono")
        test = VGroup(name.at((self._cells[first].left - NEAR, y), "right"), *tests)
        return VGroup(test, *(struck(box, self.theme) for box in self._row.boxes[self._length :]))

    @property
    def last_tile(self) -> Box:
        return around(self._spans[-1], self._row.boxes[-1], margin=4)

    def verdict(self, key: str) -> Motion:
        words = fit(self.text.name(key), self._head.moved(around(self.count).left - self._head.left), "left")
        return Swap(self.count, words)


class Threads(Side):
    def __init__(self, stage: Stage[ThreadsVsTilesData]) -> None:
        super().__init__(stage, 0, "cuda", stage.data.threads, "threads")
        self.owners = [Warp(cell.inset(cell.width / 7, 14), 1, self.theme, "done") for cell in self._cells]
        self.blocks = layer(
            [rect(span, self.theme.panel, self.theme.secondary, radius=16) for span in self._spans], BEHIND
        )

    def run(self, positions: Sequence[int]) -> Motion:
        runs = self.data.runs
        return Stagger(
            InTurn(
                self.owners[i].turn("working" if runs[i].stores else "masked"),
                self.write([i][: runs[i].stores]),
            )
            for i in positions
        )


class Programs(Side):
    def __init__(self, stage: Stage[ThreadsVsTilesData]) -> None:
        super().__init__(stage, 1, "triton", stage.data.programs, "programs")
        self.owners = []
        for number, span in enumerate(self._spans):
            frame = panel(span, self.theme, self.theme.lanes, radius=16)
            name = Label(
                self.word("program", number=number), self.theme.text, LARGE + 4, max_width=span.width - NEAR
            )
            self.owners.append(VGroup(frame, name.inside(frame)))

    def run(self, number: int) -> Motion:
        lit = Recolor(self.owners[number][0], self.theme.tint(self.theme.lanes, 0.4))
        return InTurn(lit, self.write(self.data.written(number)))
