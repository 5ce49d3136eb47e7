"""The add as it is written at each layer, and the ribbons that follow it from one page to the next."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpumodel.kernels import sources
from gpumodel.kernels.compiled import Compiled
from gpumodel.kernels.lists import ListSum
from gpuscenes.fonts import text_width
from gpuscenes.geometry import Box
from gpuscenes.motion.base import ease
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, FIGURE, HERO, SMALL, Label, beside
from gpuscenes.parts.paint import BEHIND, box_of, faint, layer
from gpuscenes.parts.shapes import Shape, panel, polygon, rect
from gpuscenes.theme import Theme, rgb
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.matrix import PrintedMatrix

LEFT, RIGHT = Box(80, 244, 780, 640), Box(1060, 244, 780, 640)
_MOVES = ("tl.load", "tl.store", "ld.global", "st.global", "LDG", "STG")
_ADDS = ("add.f32", "FADD")


class Page(VGroup):
    """A band and its `inks` for each line. Lines that load, add or store have `colors`."""

    def __init__(self, box: Box, rows: Sequence[Box], colors: dict[int, str], theme: Theme) -> None:
        self.colors = colors
        self.sheet = layer(panel(box, theme), BEHIND - 1)
        self.bands = [
            layer(rect(row, theme.tint(colors[n], 0.24) if n in colors else theme.panel, radius=0), BEHIND)
            for n, row in enumerate(rows)
        ]
        self.inks = [VGroup() for _ in rows]
        super().__init__(self.sheet, *self.bands, *self.inks)

    def ribbons(self, page: "Page", links: Sequence[tuple[int, int]], theme: Theme) -> dict[int, Shape]:
        """One for each linked row of the next page. Those that leave one row share its height."""
        found = {}
        for origin, band in enumerate(self.bands):
            rows = [row for source, row in links if source == origin]
            ends = [box_of(page.bands[row]) for row in rows]
            starts = box_of(band).rows([end.height for end in ends]) if rows else []
            for row, start, end in zip(rows, starts, ends, strict=True):
                if row in page.colors:
                    found[row] = _ribbon(start, end, faint(page.colors[row], 0.42))
                else:
                    first, last = (Box.around(box.center, box.width, 4) for box in (start, end))
                    found[row] = _ribbon(first, last, faint(theme.idle, 0.7))
        return found


def _ribbon(start: Box, end: Box, color: str) -> Shape:
    along = np.linspace(0, 1, 24)
    xs, bend = start.right + (end.left - start.right) * along, np.array([ease(t) for t in along])
    upper, lower = (
        np.column_stack([xs, a + (b - a) * bend])
        for a, b in ((start.top, end.top), (start.bottom, end.bottom))
    )
    return layer(polygon([*upper, *lower[::-1]], color), BEHIND)


def _page(texts: Sequence[str], emphasis: float, theme: Theme) -> tuple[Page, list[Box]]:
    """Rows that load, add or store are `emphasis` times as tall as the rest."""
    colors = {
        number: color
        for number, text in enumerate(texts)
        for marks, color in ((_MOVES, theme.off_chip), (_ADDS, theme.lanes))
        if any(mark in text for mark in marks)
    }
    rows = RIGHT.inset(1, 14).rows([emphasis if n in colors else 1 for n in range(len(texts))], 4)
    return Page(RIGHT, rows, colors, theme), rows


def pytorch_page(lists: ListSum, theme: Theme) -> Page:
    rows = Box(LEFT.left + 1, LEFT.top + 250, LEFT.width - 2, LEFT.height - 270).rows(3, 14)
    colors = dict(enumerate((theme.off_chip, theme.off_chip, theme.lanes)))
    page = Page(LEFT, rows, colors, theme)
    page.add(Label(sources.VECTOR_ADD_PYTORCH, theme.text, HERO, "mono").at(LEFT.at(0.5, 0, dy=130)))
    sums = np.add(lists.a, lists.b)
    for number, (name, values) in enumerate(zip("abc", (lists.a, lists.b, sums), strict=True)):
        cells = rows[number].inset(60, 14).moved(40)
        page.inks[number].add(
            beside(Label(name, theme.text, FIGURE, "mono"), cells, "left", 30),
            PrintedMatrix(cells, values, colors[number], theme, size=BODY + 6),
        )
    return page


def triton_page(compiled: Compiled, theme: Theme) -> Page:
    texts = [line.removeprefix("  ") for line in compiled.source.splitlines()]
    page, rows = _page(texts, 1, theme)
    listing = Listing(rows[0].union(rows[-1]).inset(-14, 0).moved(-14), texts, theme, "python")
    for inks, line in zip(page.inks, listing.lines, strict=True):
        inks.add(line)
    return page


def ptx_page(compiled: Compiled, theme: Theme) -> Page:
    texts = [each.text for each in compiled.ptx]
    page, rows = _page(texts, 4.5, theme)
    for number, (text, row) in enumerate(zip(texts, rows, strict=True)):
        x, y = row.at(0, 0.5, dx=24)
        outline = Box(x, y - 4, text_width(text, SMALL, "mono"), 8)
        page.inks[number].add(
            Label(text, theme.text, SMALL, "mono").at((x, y), "left")
            if number in page.colors
            else rect(outline, theme.idle)
        )
    return page


def machine_page(compiled: Compiled, theme: Theme) -> tuple[Page, list[Field]]:
    """Also returns each instruction's row of bits."""
    page, rows = _page([each.text for each in compiled.machine_code], 5.5, theme)
    strips = []
    for number, (each, row) in enumerate(zip(compiled.machine_code, rows, strict=True)):
        bits = np.unpackbits(np.frombuffer(bytes.fromhex(each.bits), np.uint8))[:, None]
        place = row.inset(24, 0)
        if number in page.colors:
            page.inks[number].add(Label(each.text, theme.text, SMALL, "mono").at(place.at(0, 0.33), "left"))
            place = Box(place.left, place.bottom - 24, place.width, 18)
        lit = rgb(page.colors.get(number, theme.secondary))
        strips.append(Field(subdivide(place, 1, len(bits), 1), np.where(bits, lit, rgb(theme.background))))
        page.inks[number].add(strips[-1])
    return page, strips
