"""Two pages of code at a time, with ribbons that follow the add from each into the next, and then the die."""

from collections.abc import Sequence
from itertools import pairwise, product

from manim import VGroup

from gpumodel.kernels import sources
from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Box
from gpuscenes.kinds.software.software_stack import pages
from gpuscenes.kinds.software.software_stack.data import SoftwareStackData
from gpuscenes.kinds.software.software_stack.pages import LEFT, RIGHT, Page
from gpuscenes.motion.base import InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Pulse, Recolor, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.label import BODY, LARGE, SMALL, SMALLEST, Label, beside
from gpuscenes.parts.paint import Things, box_of
from gpuscenes.parts.shapes import arrow, panel, rect, rects
from gpuscenes.stage import Stage

_STOPS = {"pytorch": 150, "triton": 520, "ptx": 900, "machine_code": 1380, "chip": 1765}
_ROUTE_Y = 196
_DIE = Box(940, 264, 900, 600)
_OURS, _LIBRARY = Box(80, 244, 780, 290), Box(80, 560, 780, 360)
_KERNEL_SHAPES = tuple(product((2, 3, 4), (2, 3, 4, 6)))
_CHOSEN = 6


class Drawing(Stage[SoftwareStackData]):
    def to_triton(self) -> None:
        theme = self.theme
        self.stops = {
            key: self.label(key, theme.text, BODY, "bold").at((x, _ROUTE_Y)) for key, x in _STOPS.items()
        }
        self.page = pages.pytorch_page(self.data.lists, theme)
        self.between: Things = []
        self.play(Appear(self.stops["pytorch"], self.page), seconds=0.6)
        self.play(Stagger(Pulse(band, stroke=theme.text) for band in self.page.bands), fills=True)
        triton = pages.triton_page(self.data.compiled, theme)
        self._translate(
            "triton", triton, list(zip(self.page.colors, triton.colors, strict=True)), self.word("triton")
        )

    def to_ptx(self) -> None:
        compiled = self.data.compiled
        self.play(self._turn(), self.note("compiled"), seconds=0.9)
        links = [(each.line, row) for row, each in enumerate(compiled.ptx)]
        caption = self.word("instructions", count=len(links))
        self._translate("ptx", pages.ptx_page(compiled, self.theme), links, caption)

    def to_machine_code(self) -> None:
        self.play(self._turn(), seconds=0.9)
        page, self.bits = pages.machine_page(self.data.compiled, self.theme)
        caption = self.word("bits", count=len(self.bits), width=self.bits[0].count)
        self._translate("machine_code", page, list(zip(self.page.colors, page.colors, strict=True)), caption)
        lit = (Pulse(page.bands[row], stroke=self.theme.text) for row in page.colors)
        self.play(InTurn(*lit), seconds=1.8, fills=True)

    def to_chip(self) -> None:
        theme = self.theme
        self.die = die = Die(_DIE, self.gpu, theme)
        self.sms = die.sms
        self.play(self._turn(), self.note("schematic"), seconds=0.8)
        self.play(Appear(die, die.l2_label(self.word("l2"))), self._reach("chip"), seconds=0.5)
        self.play(self._run(LEFT, theme.lanes), seconds=1.3, fills=True)

    def library(self) -> None:
        theme = self.theme
        rows = self._under_heading(_OURS).rows(len(self.bits), 1)
        packed = [
            Field(subdivide(row, 1, strip.count, 1), strip.colors)
            for row, strip in zip(rows, self.bits, strict=True)
        ]
        cells = self._under_heading(_LIBRARY).grid(3, 4, 10)
        kernels = [self._kernel(cell, shape) for cell, shape in zip(cells, _KERNEL_SHAPES, strict=True)]
        name = self.label("library", theme.tensor, BODY, "bold").at(_LIBRARY.at(1, 0, -24, 40), "right")
        calls = [
            Label(text, theme.text, LARGE, "mono").at(box.at(0, 0, 24, 40), "left")
            for text, box in ((sources.VECTOR_ADD_PYTORCH, _OURS), (sources.MATMUL_PYTORCH, _LIBRARY))
        ]
        words = [ink for inks in self.page.inks for ink in inks if isinstance(ink, Label)]
        self.play(Vanish(words, self.page.bands, self.caption), seconds=0.3)
        frame = panel(_OURS, theme).set_z_index(self.page.sheet.z_index)
        self.play(Morph(self.bits, packed), Morph(self.page.sheet, frame), seconds=0.7)
        self.play(Appear(panel(_LIBRARY, theme), kernels, name, calls), seconds=0.6)
        self.play(Stagger(Pulse(each[0], stroke=theme.tensor) for each in kernels), seconds=1.2, fills=True)
        self.play(Recolor(kernels[_CHOSEN][0], stroke=theme.text), seconds=0.4)
        landing = rect(Box.around(_DIE.center, 120, 60))
        self.play(Send(kernels[_CHOSEN][1], landing, absorb=True), seconds=1)
        self.play(self._run(_LIBRARY, theme.tensor), seconds=2.5, fills=True)

    def _turn(self) -> Motion:
        """The newest page moves over to the left, and what was there goes."""
        return InTurn(Vanish(self.between), Glide(self.page, by=(LEFT.left - RIGHT.left, 0)), shares=(1, 2))

    def _reach(self, key: str) -> Motion:
        before = next(first for first, second in pairwise(_STOPS) if second == key)
        start, end = box_of(self.stops[before]).right + 20, box_of(self.stops[key]).left - 20
        tool = self.label(f"to_{key}", self.theme.secondary, SMALLEST).at(((start + end) / 2, _ROUTE_Y - 28))
        way = arrow([(start, _ROUTE_Y), (end, _ROUTE_Y)], self.theme.lanes, 4)
        return Together(Draw(way), Appear(tool, self.stops[key]))

    def _translate(self, key: str, page: Page, links: Sequence[tuple[int, int]], caption: str) -> None:
        """Each link joins a row of the page on the left to a row of this one."""
        ribbons = self.page.ribbons(page, links, self.theme)
        rows = (
            Appear(ribbons.get(row, []), band, inks)
            for row, (band, inks) in enumerate(zip(page.bands, page.inks, strict=True))
        )
        self.caption = beside(Label(caption, self.theme.secondary, SMALL), RIGHT, "below", 20)
        page.add(self.caption)
        self.play(self._reach(key), Appear(page.sheet, self.caption), seconds=0.5)
        self.play(Stagger(rows, span=0.3), seconds=2, fills=True)
        self.between, self.page = [self.page, list(ribbons.values())], page

    def _under_heading(self, box: Box) -> Box:
        return Box(box.left + 24, box.top + 78, box.width - 48, box.height - 96)

    def _kernel(self, box: Box, shape: tuple[int, int]) -> VGroup:
        """A matrix kernel, shown as the tile that it is tuned for."""
        theme, (rows, columns), pitch = self.theme, shape, box.height / 5
        tile = Box.around(box.center, columns * pitch, rows * pitch).grid(rows, columns, 3)
        return VGroup(
            rect(box, theme.background, theme.idle), rects(tile, theme.tint(theme.tensor, 0.8), radius=2)
        )

    def _run(self, source: Box, color: str) -> Motion:
        top, bottom = max(source.top, _DIE.top), min(source.bottom, _DIE.bottom)
        gap = Box(source.right, top, _DIE.left - source.right, bottom - top)
        ways = [[row.at(0, 0.5), row.at(1, 0.5)] for row in gap.rows(6)]
        across = sorted(self.sms, key=lambda sm: round(float(sm.points[0, 0]), 3))
        groups = [across[first : first + 6] for first in range(0, len(across), 6)]
        return Together(
            Flow(ways, color, speed=120, spacing=28, radius=5), Stagger(Recolor(g, color) for g in groups)
        )
