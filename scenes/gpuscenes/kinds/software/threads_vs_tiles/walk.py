"""A few lines of a kernel at a time, over the lists, with `i` standing on the positions that it means."""

from collections.abc import Sequence

from manim import VGroup

from gpumodel.kernels.lists import ListSum
from gpumodel.kernels.sources import VECTOR_ADD_CUDA, VECTOR_ADD_TRITON
from gpuscenes.kinds.software.threads_vs_tiles.data import ThreadsVsTilesData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Dim,
    Grow,
    InTurn,
    Label,
    Morph,
    Motion,
    Schedule,
    Send,
    Stage,
    Swap,
    Things,
    Together,
    Vanish,
    View,
    above,
    fit,
    left_of,
    rect,
)
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import Lists, NumberRow

_PAGE, _TABLE = CONTENT.inset(0, 10).moved(0, 10).rows((1, 2.2), 1.5 * NEAR)
_OWNER, _CODE = _PAGE.columns((1, 8))
_INDEX, _LISTS = _TABLE.inset(APART / 2, 8).moved(APART / 2 - 8).rows((1, 3.4), NEAR)
_FOLLOWED = 1


class Walk(View[ThreadsVsTilesData]):
    """`code` is the page that is running, and `reach` the frame round what it works on."""

    def __init__(self, stage: Stage[ThreadsVsTilesData]) -> None:
        super().__init__(stage)
        theme, data = self.theme, self.data
        self.lists = Lists(_LISTS, data.lists, theme)
        self.index = NumberRow(_INDEX, range(data.parameters.length), "i", theme.control, theme)
        self.owners = [fit(self.text.figure(key, theme.lanes), _OWNER, "left") for key in ("cuda", "triton")]
        start, rest, *lines = VECTOR_ADD_CUDA.splitlines()[2:-1]
        cuda = [f"{start.strip()} {rest.strip()}", *(text.removeprefix("  ") for text in lines)]
        triton = [text.strip() for text in VECTOR_ADD_TRITON.splitlines()[2:]]
        self._pages = [
            Listing(_CODE, text, theme, language, FIGURE - 2)
            for text, language in ((cuda, "cuda"), (triton[:3], "python"), (triton[3:], "python"))
        ]
        self.code = self._pages[0]
        self._one, self._tile = [data.runs[_FOLLOWED].index], data.written(data.followed)
        self.reach = self._frame(self._one)
        first, ahead = self.index.boxes[self._tile[0]], self.index.boxes[self._tile[0]].left - _INDEX.left
        words = Label(self.word("start"), theme.control, FIGURE, "mono", max_width=max(1, ahead - APART))
        self.start = [left_of(words, first)] if words.advance < ahead - NEAR else []

    def sums(self, positions: Sequence[int]) -> list[VGroup]:
        return [self.lists.c.items[position] for position in positions]

    def turn_page(self) -> Motion:
        old, self.code = self.code, self._pages[self._pages.index(self.code) + 1]
        return Swap([old, old.cursor], [self.code, self.code.cursor])

    def find_one(self) -> Motion:
        at = self._one[0]
        return self._at(
            0, Appear(self.index.caption, self.reach), Grow(self.index.items[at]), self._pick(self._one)
        )

    def add_one(self) -> Motion:
        return InTurn(self._at(1), self._at(2, self._add(self._one)), shares=(1, 3))

    def change_language(self) -> Motion:
        return Together(self.turn_page(), Swap(*self.owners), Vanish(self.sums(self._one)))

    def find_start(self) -> Motion:
        """The lone position slides to where the tile starts."""
        old, self.reach = self.reach, self._frame(self._tile[:1])
        (cell, number), (new_cell, new_number) = (self.index.items[at[0]] for at in (self._one, self._tile))
        sliding = Schedule(
            (0, 0.15, Vanish(number)), (0, 1, Morph(cell, new_cell)), (0.8, 1, Appear(new_number, self.start))
        )
        return self._at(0, Morph(old, self.reach), sliding, self._pick(self._tile[:1]))

    def count_on(self) -> Motion:
        """It spreads into a whole list of them."""
        old, self.reach = self.reach, self._frame(self._tile)
        first, *rest = (self.index.items[position] for position in self._tile)
        return self._at(
            1,
            Morph(old, self.reach),
            InTurn(Together(*(Send(first[0], each[0]) for each in rest)), Appear(rest), shares=(3, 1)),
            self._pick(self._tile),
        )

    def make_room(self) -> Motion:
        """The tile's part of the lists moves right, and the chip opens beside it."""
        theme, size, whole = self.theme, len(self._tile), self.data.lists
        part = slice(self._tile[0], self._tile[0] + size)
        values, old = ListSum(whole.a[part], whole.b[part]), (self.index, self.lists.a, self.lists.b)
        chip, _, memory = _LISTS.columns((10, 3.4, 10))
        leaving: list[Things] = [
            self.reach,
            self.start,
            self.lists.c.slots,
            self.lists.c.caption,
            *(VGroup(row.caption, *row.items[: part.start], *row.items[part.stop :]) for row in old),
        ]
        self.lists = Lists(memory, values, theme)
        self.index = NumberRow(
            Box(memory.left, _INDEX.top, memory.width, _INDEX.height), self._tile, "i", theme.control, theme
        )
        rooms = zip(
            chip.moved(APART).rows(3, 16), (values.a, values.b, values.c), ("x", "y", "x + y"), strict=True
        )
        self.held = [NumberRow(room, numbers, name, theme.on_chip, theme) for room, numbers, name in rooms]
        self.chip = [
            above(self.text.heading("on_chip", theme.on_chip), chip.moved(APART), NEAR),
            *(VGroup(row.caption, *row.slots) for row in self.held),
        ]
        new = self.index, self.lists.a, self.lists.b
        moving = Together(*(Morph(a.items[part], b.items) for a, b in zip(old, new, strict=True)))
        return InTurn(Vanish(leaving), moving, Appear(self.lists, self.index, self.chip), shares=(1, 3, 1))

    def load(self) -> Motion:
        rows = zip((self.lists.a, self.lists.b), self.held, strict=False)
        return InTurn(*(self._at(n, Send(row.items, held.items)) for n, (row, held) in enumerate(rows)))

    def store(self) -> Motion:
        *inputs, sums = self.held
        adding = Together(
            *(Send(row.cells, sums.cells, absorb=True) for row in inputs),
            Dim(self.lists.a.items, self.lists.b.items),
        )
        return self._at(
            2, InTurn(adding, Appear(sums.items), Send(sums.items, self.lists.c.items), shares=(2, 1, 3))
        )

    def _add(self, positions: Sequence[int]) -> Motion:
        sums = self.sums(positions)
        flights = (
            Send([row.cells[i] for i in positions], [cell for cell, _ in sums], absorb=True)
            for row in (self.lists.b, self.lists.a)
        )
        return InTurn(*flights, Appear(sums), shares=(2, 2, 1))

    def _pick(self, positions: Sequence[int]) -> Motion:
        rows = self.lists.a, self.lists.b
        return Together(
            *(
                Dim(item, level=1) if n in positions else Dim(item)
                for row in rows
                for n, item in enumerate(row.items)
            )
        )

    def _frame(self, positions: Sequence[int]) -> VGroup:
        span = self.index.boxes[positions[0]].union(self.lists.c.boxes[positions[-1]]).inset(-4, -8)
        return VGroup(
            layer(
                rect(span, self.theme.tint(self.theme.control, 0.12), self.theme.control, width=4, radius=12),
                BEHIND,
            )
        )

    def _at(self, line: int, *effects: Motion) -> Motion:
        return InTurn(self.code.point_at(line), Together(*effects), shares=(1, 3))
