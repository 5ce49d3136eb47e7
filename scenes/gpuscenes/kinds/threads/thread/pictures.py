"""The code, a row of threads over the lists, and one thread opened up beside them."""

from collections.abc import Sequence
from functools import partial

from manim import VGroup

from gpuscenes.diagrams.warp import Warp
from gpuscenes.fonts import text_width
from gpuscenes.kinds.threads.thread.data import ThreadData, Walk
from gpuscenes.kinds.threads.wires import wire
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Dim,
    Do,
    Draw,
    Glide,
    InTurn,
    Label,
    Morph,
    Motion,
    Recolor,
    Send,
    Stage,
    Stagger,
    Swap,
    Things,
    Together,
    View,
    below,
    box_of,
    bracket,
    dot,
    fit,
    panel,
    rect,
)
from gpuscenes.parts.label import FIGURE, LARGE
from gpuscenes.parts.paint import leaves
from gpuscenes.parts.shapes import Shape
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.lists import Lists

INDEX, GUARD, SUM = 1, 2, 3
_CODE, _BODY = CONTENT.rows((1, 2.05), gap=NEAR)
_THREADS, _, _LISTS = _BODY.inset(APART * 1.5, 0).rows((1, 1.2, 3.4))
_CARD, _MEMORY = _BODY.columns((1.1, 1), gap=APART * 2)
_REGISTERS = ("index_register", "a_register", "b_register", "sum_register")


class Code(View[ThreadData]):
    """The signature, the index, the loop or the guard, and the sum."""

    def __init__(self, stage: Stage[ThreadData]) -> None:
        super().__init__(stage)
        self.listing = self._set(self.data.loop_lines)
        self.lines = self.listing.lines

    def _set(self, source: Sequence[str]) -> Listing:
        opening, arguments, index, *rest = source[:-1]
        lines = [opening + arguments.strip(), index, *filter(str.strip, rest)]
        return Listing(_CODE, lines, self.theme, size=44)

    def rewrite(self, source: Sequence[str], number: int) -> Motion:
        old, self.lines[number] = self.lines[number], self._set(source).lines[number]
        return Swap(old, self.lines[number])

    def unroll(self, source: Sequence[str]) -> Motion:
        """The loop's first value and its test each become a line, and the rest of it goes."""
        old, new = self.data.loop_lines[3], self._set(source).lines
        loop = self.lines[GUARD]
        ink = next(leaf for leaf in leaves(loop) if isinstance(leaf, Label))
        size, pitch, left = ink.size, text_width("m", ink.size, "mono"), ink.anchor[0]

        def piece(words: str, text: str, number: int) -> Label:
            place = left + pitch * text.index(words), self.listing.rows[number].center[1]
            return Label(words, self.theme.text, size, "mono").at(place, "left")

        first, test = (part.strip() for part in old.partition("(")[2].split(";")[:2])
        guard = next(line for line in source if test in line)
        pieces = [piece(first, old, GUARD), piece(test, old, GUARD)]
        places = [piece(first, source[2], INDEX), piece(test, guard, GUARD)]
        self.lines[INDEX : GUARD + 1] = new[INDEX : GUARD + 1]
        return InTurn(
            Swap(loop, pieces),
            InTurn(*map(Morph, pieces, places)),
            Swap(places, new[INDEX : GUARD + 1]),
            shares=(1, 4, 1),
        )

    def loop_and_launch(self) -> tuple[Label, Label, Label]:
        """The loop's line, and under it first a copy and then the launch that has taken its place."""
        upper, lower = _CODE.rows((1, 1.5))
        loop = self.data.loop_lines[3].strip()
        return (
            Label(loop, self.theme.secondary, 52, "mono").at(upper.center),
            Label(loop, self.theme.text, 52, "mono").at(lower.center),
            Label(self.word("launch"), self.theme.lanes, 84, "mono").at(lower.center),
        )

    def remark(self, number: int, key: str) -> Label:
        place = self.listing.rows[number].columns(2)[1]
        return self.text.name(key, self.theme.secondary, width=place.width).at(place.at(0, 0.5), "left")

    def point_at(self, number: int) -> Motion:
        return Together(Appear(self.listing.cursor), self.listing.point_at(number))


class Crew(View[ThreadData]):
    def __init__(self, stage: Stage[ThreadData]) -> None:
        super().__init__(stage)
        self.lists = Lists(_LISTS, self.data.lists, self.theme, gap=TIGHT)
        self.threads = Warp(_THREADS, len(self.data.lists.a), self.theme, "done")
        self.numbers = self.threads.write(range(len(self.threads.cells)), self.theme.text, LARGE + 4)
        self.reaches: list[Shape] = []

    def _reach(self, thread: int, index: int, color: str) -> Shape:
        return wire(self.threads.boxes[thread].at(0.5, 1), self.lists.a.boxes[index].at(0.5, 0), color)

    def go_round(self) -> tuple[VGroup, Motion]:
        """One worker, and its visit to each pair."""
        places, color = self.threads.boxes, self.theme.lanes
        body = rect(places[0], self.theme.tint(color, 0.42))
        counter = Label("0", self.theme.text, LARGE + 4).inside(body)
        worker = VGroup(body, counter, self._reach(0, 0, color))
        trips = (
            InTurn(
                Glide(worker, by=(place.left - places[max(0, i - 1)].left, 0)),
                Do(partial(counter.set_text, str(i))),
                Appear(item),
            )
            for i, (place, item) in enumerate(zip(places, self.lists.c.items, strict=True))
        )
        return worker, InTurn(*trips)

    def reach(self, walks: Sequence[Walk], color: str) -> Motion:
        old, self.reaches = self.reaches, [self._reach(walk.thread, walk.index, color) for walk in walks]
        return Stagger(map(Morph, old, self.reaches) if old else map(Draw, self.reaches), span=0.7)

    def store(self, walks: Sequence[Walk]) -> Motion:
        c = self.lists.c
        trips = (
            InTurn(
                Send(
                    dot(self.threads.boxes[walk.thread].center, 16, self.theme.text),
                    dot(c.boxes[walk.index].center, 16, self.theme.text),
                    absorb=True,
                ),
                Appear(c.items[walk.index]),
                shares=(3, 1),
            )
            for walk in walks
        )
        return Together(*trips)

    def mark_unwritten(self, color: str | None) -> Motion:
        return Recolor(
            self.lists.c.slots[1:],
            self.theme.tint(color, 0.2) if color else self.theme.background,
            color or self.theme.edge,
        )


class Life(View[ThreadData]):
    def __init__(self, stage: Stage[ThreadData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self._head, self._desk, shelf, _ = _CARD.inset(NEAR).rows((1, 1.9, 1.5, 0.7))
        self.card = panel(_CARD, theme, theme.lanes)
        self.registers = [
            panel(place, theme, theme.on_chip) for place in shelf.columns(len(_REGISTERS), NEAR)
        ]
        self.names = [
            below(self.text.name(key, theme.on_chip), each)
            for key, each in zip(_REGISTERS, self.registers, strict=True)
        ]
        _, lists, _ = _MEMORY.rows((1, 4, 0.9))
        self.memory = Lists(lists, self.data.lists, theme, gap=TIGHT)
        self.memory_name = below(self.text.heading("memory", theme.off_chip), lists)
        self.held: list[Label] = []
        self.title = self.work = self.pointer = VGroup()

    def become(self, walk: Walk) -> Motion:
        old: Things = [self.title, self.work, self.held, self.pointer]
        self.held = []
        self.title = VGroup(
            fit(self.text.heading("thread", self.theme.lanes, number=walk.thread), self._head, "left")
        )
        self.work = VGroup()
        return Swap(old, self.title)

    def think(self, key: str, color: str | None = None, **values: object) -> Motion:
        old = self.work
        words = Label(
            self.word(key, **values), color or self.theme.text, 68, "bold", max_width=self._desk.width
        )
        self.work = VGroup(words.at(self._desk.center))
        return Swap(old, self.work)

    def hold(self, register: int, value: int, source: Things) -> Motion:
        self.held.append(
            Label(str(value), self.theme.text, FIGURE + 10, "mono").inside(self.registers[register])
        )
        copy = Label(str(value), self.theme.link, FIGURE + 10, "mono").at(box_of(source).center)
        return Send(copy, self.held[-1])

    def point(self, walk: Walk) -> Motion:
        """The thread's index, over its position in the lists."""
        cell = self.memory.a.boxes[walk.index]
        name = self.text.heading("position", self.theme.lanes, index=walk.index)
        ring = rect(self.memory.column(walk.index).inset(-4), stroke=self.theme.lanes, width=4)
        across = min(cell.center[0], _MEMORY.right - name.advance / 2)
        self.pointer = VGroup(ring, name.at((across, cell.top - 42)))
        return Appear(self.pointer)

    def extent(self) -> VGroup:
        """The positions that the test lets through."""
        box = box_of(self.memory.c.slots)
        span = bracket(box.at(1, 1, dy=NEAR), box.at(0, 1, dy=NEAR), self.theme.control)
        return VGroup(span, below(self.text.heading("length", self.theme.control), span, 4))

    def own_pair(self, walk: Walk) -> Motion:
        """The thread's column is the bright one."""
        rows = self.memory.a, self.memory.b
        return Together(
            *(
                Dim(item, level=1 if i == walk.index else 0.3)
                for each in rows
                for i, item in enumerate(each.items)
            )
        )

    def add(self, walk: Walk) -> Motion:
        """The pair goes to a lane, which is lent for a moment."""
        lane = rect(self._desk.inset(APART * 2, TIGHT), self.theme.lanes, radius=TIGHT)
        name = fit(
            self.text.name("sum_terms", self.theme.lanes, a=walk.a, b=walk.b, sum=walk.sum),
            self._head.columns(2)[1],
            "right",
        )
        total = Label(
            self.word("sum", a=walk.a, b=walk.b, sum=walk.sum),
            self.theme.background,
            68,
            "bold",
            max_width=box_of(lane).width - NEAR,
        )
        old, self.work = self.work, VGroup(lane, name, total.inside(lane))
        operands = Together(*(Send(each, total, absorb=True) for each in self.held[1:]))
        return InTurn(
            Swap(old, [lane, name]),
            operands,
            Appear(total),
            self.hold(3, walk.sum, total),
            shares=(2, 2, 1, 2),
        )

    def store(self, walk: Walk) -> Motion:
        c = self.memory.c
        return InTurn(
            Send(self.held[-1], c.cells[walk.index], absorb=True), Appear(c.items[walk.index]), shares=(4, 1)
        )
