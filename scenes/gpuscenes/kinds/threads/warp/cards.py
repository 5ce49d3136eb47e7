"""Threads across and instructions down: a card for each thread, and then one for them all."""

from functools import cached_property

from manim import VGroup

from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.kinds.threads.warp.data import WarpData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Do,
    InTurn,
    Label,
    Morph,
    Motion,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    Vanish,
    View,
    around,
    fit,
    rect,
)
from gpuscenes.parts.label import FIGURE, TERM
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.parts.shapes import Shape

_FEW = 8
_INSTRUCTIONS = ("first_load", "second_load", "one_add", "one_store")
_LEFT, _RIGHT = CONTENT.inset(0, TIGHT).columns((1, 3.9), gap=APART)
_SHARES = (0.85, *[1] * len(_INSTRUCTIONS))
_HEAD, *_SOURCES = _LEFT.rows(_SHARES, NEAR + 4)
_THREADS, *_ROWS = _RIGHT.rows(_SHARES, NEAR + 4)


class Few(VGroup):
    """Eight numbered threads, large, from `first` on."""

    def __init__(self, view: View[WarpData], first: int) -> None:
        self.threads = range(first, first + _FEW)
        self.row = Warp(_THREADS, _FEW, view.theme, "done")
        self.numbers = self.row.write(self.threads, view.theme.text, TERM)
        super().__init__(self.row, *self.numbers)


class Cards(View[WarpData]):
    def __init__(self, stage: Stage[WarpData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self.caption = fit(self.text.heading("threads", theme.lanes), _HEAD, "right")
        self.few = Few(self, 0)
        self.threads = Warp(_THREADS, int(self.gpu.warp_size), theme, "waiting")
        self.instructions = []
        for key, place in zip(_INSTRUCTIONS, _SOURCES, strict=True):
            card = self._card(place)
            words = Label(self.word(key), theme.text, TERM, "mono", max_width=place.width - NEAR)
            self.instructions.append(VGroup(card, words.inside(card)))
        self.firsts = [self._card(place.columns(_FEW, 8)[0]) for place in _ROWS]
        self.pile = [
            [self._card(cell) for cell in place.columns(len(self.threads.cells), 8)] for place in _ROWS
        ]
        self.slots = [
            rect(cell, stroke=theme.edge, radius=10) for place in _ROWS for cell in place.columns(_FEW, 8)
        ]
        self.issued = 0

    def _card(self, place: Box) -> Shape:
        return rect(place, self.theme.tint(self.theme.control, 0.3), self.theme.control, radius=10)

    def serve_first(self, number: int) -> Motion:
        return InTurn(Appear(self.firsts[number], offset=(-APART, 0)), Do(lambda: self._count(number + 1)))

    def _count(self, issued: int) -> None:
        self.issued = issued

    def widen(self) -> Motion:
        """The few make room for the whole warp."""
        cards = Morph(self.firsts, [cards[0] for cards in self.pile])
        threads = Morph(self.few.row.cells, self.threads.cells[:_FEW])
        return InTurn(
            Vanish(self.few.numbers, self.slots),
            Together(cards, threads),
            Appear(self.threads),
            shares=(1, 3, 1),
        )

    def serve_rest(self) -> Motion:
        each, count = len(self.pile), len(self.threads.cells)

        def serve(issued: int) -> Motion:
            thread, number = divmod(issued, each)

            def point() -> None:
                self.threads.show(by_mask((t == thread for t in range(count)), off="waiting"))
                self._count(issued + 1)

            return InTurn(Do(point), Appear(self.pile[number][thread], offset=(-APART, 0)))

        return InTurn(*map(serve, range(each, each * count)))

    def repeats(self, count: int) -> list[VGroup]:
        plates = [
            rect(Box.around(place.center, 220, 84), self.theme.background, radius=16) for place in _ROWS
        ]
        return [
            VGroup(plate, self.text.figure("times", self.theme.control, count=count).inside(plate))
            for plate in plates
        ]

    def collapse(self) -> Motion:
        """Each row of cards slides into one."""
        rows = zip(self.pile, self.instructions, strict=True)
        return Stagger((Morph(cards, instruction[0]) for cards, instruction in rows), span=0.7)

    @cached_property
    def near(self) -> Few:
        return Few(self, self.data.parameters.thread // _FEW * _FEW)

    def narrow(self) -> Motion:
        kept = [self.threads.cells[thread] for thread in self.near.threads]
        others = [cell for cell in self.threads.cells if cell not in kept]
        return InTurn(Vanish(others), Morph(kept, self.near.row.cells), Appear(self.near), shares=(1, 3, 1))

    @cached_property
    def values(self) -> list[list[VGroup]]:
        """Three rows of registers, and then list c."""
        lists, theme = self.data.lists, self.theme
        rows = zip(
            _ROWS, (lists.a, lists.b, lists.c, lists.c), (*[theme.on_chip] * 3, theme.lanes), strict=True
        )
        return [
            [
                self._value(cell, numbers[t], color)
                for t, cell in zip(self.near.threads, place.columns(_FEW, 8), strict=True)
            ]
            for place, numbers, color in rows
        ]

    @cached_property
    def inputs(self) -> list[list[VGroup]]:
        """Lists a and b in main memory, each cell under the thread that reads it."""
        places = list(zip(self.near.threads, _ROWS[-1].columns(_FEW, 8), strict=True))
        return [
            [self._value(cell, numbers[t], self.theme.off_chip) for t, cell in places]
            for numbers in (self.data.lists.a, self.data.lists.b)
        ]

    def input_name(self, number: int) -> Label:
        words = self.text.heading("in_memory", self.theme.off_chip, name="ab"[number])
        return words.at(_ROWS[-1].at(0.5, 0, dy=-NEAR - TIGHT))

    def _value(self, place: Box, value: int, color: str) -> VGroup:
        cell = rect(place.inset(TIGHT, 6), self.theme.tint(color, 0.25), color, radius=10)
        return VGroup(cell, Label(str(value), self.theme.text, FIGURE, "mono").inside(cell))

    def band(self, number: int) -> Shape:
        """One instruction's reach, over every thread."""
        reach = around(_SOURCES[number], _ROWS[number], margin=8)
        return layer(
            rect(reach, self.theme.tint(self.theme.control, 0.13), self.theme.control, width=3, radius=14),
            BEHIND,
        )

    def effect(self, number: int) -> Motion:
        """Loads reach each thread's register, and the add and the store work on what is there."""
        if number < len(self.inputs):
            return Send(self.inputs[number], self.values[number])
        trips = (
            Send(each[t][0], value[0])
            for each in (self.values[:2], self.values[2:3])[number - len(self.inputs)]
            for t, value in enumerate(self.values[number])
        )
        return InTurn(Together(*trips), Appear(self.values[number]), shares=(3, 1))

    def operands(self, number: int) -> Things:
        """What an instruction reads: for a load, each thread's number."""
        return (self.near, self.near, self.values[:2], self.values[2])[number]

    def own_column(self) -> Things:
        own = self.data.parameters.thread % _FEW
        return [self.near.row.cells[own], self.near.numbers[own], [each[own] for each in self.values]]

    def register_name(self) -> Label:
        return self.text.heading("own_registers", self.theme.on_chip, width=_ROWS[1].width).at(
            _ROWS[1].at(0.5, 0.2)
        )
