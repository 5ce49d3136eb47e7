"""The add as each layer writes it: a row of pages, with ribbons that follow its four deeds across them."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpumodel.kernels import sources
from gpuscenes.kinds.software.software_stack.data import SoftwareStackData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Grow,
    InTurn,
    Label,
    Motion,
    Send,
    Stage,
    Stagger,
    View,
    above,
    around,
    arrow,
    box_of,
    ease,
    fit,
    panel,
    polygon,
    rect,
)
from gpuscenes.parts.label import FIGURE, HERO, phrase
from gpuscenes.parts.paint import BEHIND, faint, layer
from gpuscenes.parts.shapes import Shape
from gpuscenes.theme import Theme
from gpuscenes.widgets.lists import Lists

DEEDS = "load", "load", "add", "store"
_GAP, _PAGE = CONTENT.columns((1, 2.75))
_MARKS = "tl.load", "x + y", "tl.store", "ld.global", "add.f32", "st.global", "LDG", "FADD", "STG"
_CODE, _TALLER = 40, 5


def deed_color(deed: str, theme: Theme) -> str:
    return theme.lanes if deed == "add" else theme.off_chip


class Call(View[SoftwareStackData]):
    """The first page: one line of PyTorch over its lists."""

    def __init__(self, stage: Stage[SoftwareStackData]) -> None:
        super().__init__(stage)
        head, line, rows = CONTENT.inset(APART * 3, 0).rows((1, 2.4, 6), NEAR)
        self.name = fit(self.text.heading("pytorch"), head)
        self.code = fit(Label(sources.VECTOR_ADD_PYTORCH, self.theme.text, HERO * 1.2, "mono"), line)
        self.lists = lists = Lists(rows, self.data.lists, self.theme)
        a, b, c = (around(each.cells) for each in (lists.a, lists.b, lists.c))
        self.ends = [a, b, *c.rows(2)]

    def add(self) -> Motion:
        lists = self.lists
        columns = zip(lists.a.items, lists.b.items, lists.c.items, strict=True)
        return Stagger(
            (InTurn(Send(b, c, absorb=True), Send(a, c, absorb=True), Appear(c)) for a, b, c in columns), 0.7
        )


class Page(View[SoftwareStackData]):
    """The lines that load, add or store are written out, in `deeds`. The rest are grey `chores`."""

    def __init__(
        self,
        stage: Stage[SoftwareStackData],
        number: int,
        key: str,
        lines: Sequence[str],
        before: Sequence[Box],
    ) -> None:
        super().__init__(stage)
        theme, across = self.theme, number * CONTENT.width - APART * 3
        self.frame = CONTENT.moved(across)
        (way, _), (head, sheet) = (box.moved(across).rows((1, 7), TIGHT) for box in (_GAP, _PAGE))
        self._head = head
        self.name = fit(self.text.heading(key), head.inset(NEAR, 0), "left")
        self.sheet = layer(panel(sheet, theme), BEHIND - 1)
        pointer = arrow([way.at(0, 0.85), way.at(1, 0.85)], theme.secondary, 4)
        self.tool = VGroup(pointer, above(self.text.name(f"to_{key}", theme.secondary), pointer, 0))
        marks = [next((mark for mark in _MARKS[::-1] if mark in text), "") for text in lines]
        rows = sheet.inset(1, TIGHT).rows([_TALLER if mark else 1 for mark in marks], 6)
        every = list(zip(lines, marks, rows, strict=True))
        self.chores = [
            rect(
                Box(row.left + sheet.width / 6, row.top + 1, len(text) * _CODE * 0.6, row.height - 2),
                theme.idle,
            )
            for text, mark, row in every
            if not mark
        ]
        doing = [each for each in every if each[1]]
        self.ends = [row for _, _, row in doing]
        self.deeds = [self._deed(deed, *each) for deed, each in zip(DEEDS, doing, strict=True)]
        self.ribbons = [
            _ribbon(start, end, faint(deed_color(deed, theme), 0.35))
            for deed, start, end in zip(DEEDS, before, self.ends, strict=True)
        ]

    def _deed(self, deed: str, text: str, mark: str, row: Box) -> VGroup:
        """Its plain name, and its line with the operation picked out."""
        theme, color = self.theme, deed_color(deed, self.theme)
        gutter, room = row.columns((1, 5))
        size = FIGURE - 4 if row.height > 2 * APART else _CODE
        before, _, after = text.partition(mark)
        parts = (" " * len(before) + mark, theme.text), (before + " " * len(mark) + after, theme.secondary)
        code = phrase(*(Label(part, ink, size, "mono").at(room.at(0, 0.5), "left") for part, ink in parts))
        band = layer(rect(row, theme.tint(color, 0.16), radius=0), BEHIND)
        return VGroup(band, fit(self.text.heading(deed, color), gutter.inset(NEAR, 0), "left"), code)

    def remark(self, key: str, count: int) -> Label:
        return fit(
            self.text.name(key, self.theme.secondary, count=count), self._head.columns((1, 2.4))[1], "right"
        )

    def fill_in(self) -> Motion:
        return Stagger(Grow(bar, origin=box_of(bar).at(0, 0.5)) for bar in self.chores)


def _ribbon(start: Box, end: Box, color: str) -> Shape:
    along = np.linspace(0, 1, 24)
    xs, bend = start.right + (end.left - start.right) * along, np.array([ease(t) for t in along])
    upper, lower = (
        np.column_stack([xs, a + (b - a) * bend])
        for a, b in ((start.top, end.top), (start.bottom, end.bottom))
    )
    return layer(polygon([*upper, *lower[::-1]], color), BEHIND)
