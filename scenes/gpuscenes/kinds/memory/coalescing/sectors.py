"""A warp over a stretch of memory, whose floats come in sectors."""

from functools import cached_property

from manim import VGroup

from gpumodel.kernels.loads import WarpLoad
from gpuscenes.diagrams.warp import Warp
from gpuscenes.kinds.memory.coalescing.data import FLOAT_BYTES, ROWS, CoalescingData
from gpuscenes.kit import (
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Become,
    Box,
    Draw,
    InTurn,
    Label,
    Morph,
    Motion,
    Send,
    Stage,
    Stagger,
    Swap,
    Together,
    Vanish,
    View,
    above,
    around,
    arrow,
    below,
    box_of,
    bracket,
    line,
    rect,
)
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import FIGURE
from gpuscenes.parts.paint import IN_FLIGHT, layer
from gpuscenes.parts.shapes import Shape, rects

_CODE, _WARP, _, _ARRAY, _ = CONTENT.rows((1.7, 1, 2.7, 8.8, 1.1))
_PADDING = 5


class Sectors(View[CoalescingData]):
    """Addresses run in reading order. `wanted` marks each thread's float, and `fetched` the sectors."""

    def __init__(self, stage: Stage[CoalescingData]) -> None:
        super().__init__(stage)
        theme, threads = self.theme, int(self.gpu.warp_size)
        self._each = each = int(self.data.floats_per_sector)
        self._sectors = [place for row in _ARRAY.rows(ROWS, 8) for place in row.columns(threads // each, 14)]
        self._floats = [cell for place in self._sectors for cell in place.inset(_PADDING).columns(each, 4)]
        self.warp = Warp(_WARP, threads, theme, "working")
        self.cells = Field(self._floats, theme.tint(theme.off_chip, 0.3))
        self.frames = rects(self._sectors, stroke=theme.tint(theme.off_chip, 0.7), radius=8)
        self.names = [
            above(self.text.name("warp", theme.lanes), _WARP, TIGHT, "left"),
            below(self.text.name("array", theme.off_chip), _ARRAY, 4, "left"),
        ]
        self.code = self._code(1)
        self.wanted: list[Shape] = []
        self.fetched: list[VGroup] = []

    def place(self, number: int) -> Box:
        return self._floats[number]

    @property
    def first_sector(self) -> Box:
        return self._sectors[0]

    @property
    def corner(self) -> Box:
        """The first thread and the first sector."""
        return (
            self.first_sector.union(box_of(self.warp.cells[0])).union(around(self.names[0])).inset(-NEAR, 0)
        )

    def ask_one(self) -> Motion:
        self.wanted, self.fetched = [self._marker(0)], [self._sector(0, (0,))]
        return InTurn(Send(self.warp.cells[0], self.wanted[0]), Draw(self.fetched))

    def aim(self, stride: int, load: WarpLoad) -> Motion:
        """Each thread goes to its float, from the warp or from where it last was. Its sector lights up."""
        old, self.wanted = self.wanted, [self._marker(address) for address in load.addresses]
        stale, self.fetched = self.fetched, [self._sector(sector, load.addresses) for sector in load.touched]
        code, self.code = self.code, self._code(stride)
        if len(old) == len(self.wanted):
            going: Motion = Stagger(map(Morph, old, self.wanted), 0.7)
        else:
            going = Together(Vanish(old), Stagger(map(Send, self.warp.cells, self.wanted)))
        if code.text == self.code.text:
            self.code = code
        rewriting = Motion() if code is self.code else Swap(code, self.code)
        return InTurn(
            Together(Vanish(stale, self.requests), rewriting),
            going,
            Stagger(map(Appear, self.fetched)),
            shares=(1, 5, 3),
        )

    @cached_property
    def requests(self) -> list[Shape]:
        """A line from each thread to the float under it."""
        ends = (
            (box_of(cell).at(0.5, 1, dy=6), self.place(n).at(0.5, 0, dy=-TIGHT))
            for n, cell in enumerate(self.warp.cells)
        )
        return [line(pair, self.theme.link) for pair in ends]

    @cached_property
    def merged(self) -> list[VGroup]:
        """One wide arrow for each sector, up to the threads that it serves."""
        arrows, ink = [], self.theme.link
        for first in range(0, len(self.warp.cells), self._each):
            served = box_of(self.warp.cells[first : first + self._each]).moved(0, NEAR)
            stem = arrow([(served.center[0], _ARRAY.top - 8), served.at(0.5, 1, dy=6)], ink, 14)
            arrows.append(VGroup(stem, bracket(served.at(1, 1), served.at(0, 1), ink)))
        return arrows

    def merge(self) -> Motion:
        runs = (self.requests[n : n + self._each] for n in range(0, len(self.requests), self._each))
        return Together(*map(Become, runs, self.merged))

    def deliver(self) -> Motion:
        """Sector by sector, the floats go up to their threads."""
        runs = range(0, len(self.wanted), self._each)
        return InTurn(
            *(
                Send(self.wanted[n : n + self._each], self.warp.cells[n : n + self._each], absorb=True)
                for n in runs
            )
        )

    @property
    def gap(self) -> Box:
        """The free room between the warp and memory."""
        return Box.around(_ARRAY.at(0.5, 0), NEAR, 1)

    def stride_mark(self, stride: int) -> VGroup:
        span = bracket(
            self.place(0).at(0.5, 0, dy=-NEAR), self.place(stride).at(0.5, 0, dy=-NEAR), self.theme.text
        )
        return VGroup(span, above(self.text.heading("stride", stride=stride), span, 0, "left"))

    def _code(self, stride: int) -> Label:
        words = self.word("load") if stride == 1 else self.word("strided_load", stride=stride)
        return Label(words, self.theme.text, FIGURE, "mono").at(_CODE.at(0.5, 0.35))

    def _marker(self, address: int) -> Shape:
        return layer(rect(self._floats[address // FLOAT_BYTES], self.theme.lanes, radius=5), IN_FLIGHT)

    def _sector(self, sector: int, addresses: tuple[int, ...]) -> VGroup:
        floats = range(sector * self._each, (sector + 1) * self._each)
        unwanted = (self._floats[index] for index in floats if index * FLOAT_BYTES not in addresses)
        frame = rect(self._sectors[sector], stroke=self.theme.link, width=4, radius=8)
        return VGroup(frame, rects(unwanted, self.theme.tint(self.theme.waste, 0.55), radius=3))
