"""A warp over a stretch of memory, whose floats come in sectors."""

from functools import cached_property
from itertools import groupby

from manim import VGroup

from gpumodel.kernels.loads import WarpLoad
from gpuscenes.diagrams.warp import Warp, by_mask
from gpuscenes.kinds.memory.coalescing.cells import crossed_out
from gpuscenes.kinds.memory.coalescing.data import FLOAT_BYTES, ROWS, CoalescingData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Become,
    Box,
    InTurn,
    Label,
    Morph,
    Motion,
    Schedule,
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

_BODY, _SIDE = CONTENT.columns((4.6, 1), APART)
_CODE, _WARP, _, _ARRAY, _ = _BODY.rows((1.7, 0.9, 3.5, 8.1, 1.1))
_BIN = Box.spanning([(_SIDE.left, _WARP.top), (_SIDE.right, _ARRAY.bottom)])
_HEAP_COLUMNS = 10
_PADDING = 5


class Sectors(View[CoalescingData]):
    """Addresses run in reading order. `wanted` marks each thread's float, and `fetched` the sectors."""

    def __init__(self, stage: Stage[CoalescingData]) -> None:
        super().__init__(stage)
        theme, threads = self.theme, int(self.gpu.warp_size)
        self._each = each = int(self.data.floats_per_sector)
        self._sectors = [place for row in _ARRAY.rows(ROWS, 8) for place in row.columns(threads // each, 14)]
        self._floats = [cell for place in self._sectors for cell in place.inset(_PADDING).columns(each, 4)]
        self.warp = Warp(_WARP, threads, theme, "done")
        self.cells = Field(self._floats, theme.tint(theme.off_chip, 0.3))
        self.frames = rects(self._sectors, stroke=theme.tint(theme.off_chip, 0.7), radius=8)
        self.names = [
            above(self.text.name("warp", theme.lanes), _WARP, TIGHT, "left"),
            below(self.text.name("array", theme.off_chip), _ARRAY, 4, "left"),
        ]
        self.code = self._code(1)
        self.wanted: list[Shape] = []
        self.fetched: list[VGroup] = []
        self.heap: list[VGroup] = []
        self._rise = _WARP.bottom + TIGHT - _ARRAY.top

    @property
    def body(self) -> Box:
        """All but the bin."""
        return _BODY

    @cached_property
    def bin(self) -> VGroup:
        walls = line([_BIN.at(0, 0), _BIN.at(0, 1), _BIN.at(1, 1), _BIN.at(1, 0)], self.theme.idle, 4)
        return VGroup(walls, below(self.text.name("thrown", self.theme.waste), _BIN, 8))

    def place(self, number: int) -> Box:
        return self._floats[number]

    @property
    def first_sector(self) -> Box:
        return self._sectors[0]

    @property
    def corner(self) -> Box:
        """The first threads and the first two sectors."""
        return self.first_sector.union(self._sectors[1]).union(around(self.names[0])).inset(-NEAR, 0)

    def ask_one(self) -> Motion:
        self.wanted, self.fetched = [self._marker(0)], [self._sector(0, (0,))]
        return InTurn(Send(self.warp.cells[0], self.wanted[0]), Appear(self.fetched))

    def carry_one(self) -> Motion:
        """The unwanted floats end up lying on the next sector."""
        spare = self._floats[self._each + 1 : 2 * self._each]
        return self._carry([0], (0,), [place.moved(0, -place.height - TIGHT) for place in spare])

    def carry(self, load: WarpLoad) -> Motion:
        """Row by row, the sectors go to the warp, and the bin fills with what nobody asked for."""
        across = len(self._sectors) // ROWS
        rows = [list(run) for _, run in groupby(load.touched, lambda sector: sector // across)]
        levels = -(-len(self._floats) // _HEAP_COLUMNS)
        places = _BIN.inset(8).grid(levels, _HEAP_COLUMNS, 3)
        moves = []
        for sectors in rows:
            spare = sum(len(self._unwanted(sector, load.addresses)) for sector in sectors)
            moves.append(self._carry(sectors, load.addresses, [places.pop() for _ in range(spare)]))
        return Stagger(moves, 2 / (len(rows) + 1))

    def aim(self, stride: int, load: WarpLoad) -> Motion:
        """Each thread goes to its float, from the warp or from where it last was. Its sector lights up."""
        old, self.wanted = self.wanted, [self._marker(address) for address in load.addresses]
        stale, self.fetched = self.fetched, [self._sector(sector, load.addresses) for sector in load.touched]
        code, self.code = self.code, self._code(stride)
        heap, self.heap = self.heap, []
        if len(old) == len(self.wanted):
            going: Motion = Stagger(map(Morph, old, self.wanted), 0.7)
        else:
            going = Together(Vanish(old), Stagger(map(Send, self.warp.cells, self.wanted)))
        if code.text == self.code.text:
            self.code = code
        rewriting = Motion() if code is self.code else Swap(code, self.code)
        return InTurn(
            Together(Vanish(stale, self.requests, heap), rewriting, self.warp.turn("done")),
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
                InTurn(
                    Send(self.wanted[n : n + self._each], self.warp.cells[n : n + self._each], absorb=True),
                    self._fed(n + self._each),
                    shares=(4, 1),
                )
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
        frame = rect(self._sectors[sector], stroke=self.theme.link, width=4, radius=8)
        return VGroup(frame, crossed_out(self._unwanted(sector, addresses), self.theme))

    def _unwanted(self, sector: int, addresses: tuple[int, ...]) -> list[Box]:
        floats = range(sector * self._each, (sector + 1) * self._each)
        return [self._floats[index] for index in floats if index * FLOAT_BYTES not in addresses]

    def _fed(self, threads: int) -> Motion:
        return self.warp.turn(by_mask((n < threads for n in range(len(self.warp.cells))), off="done"))

    def _carry(self, sectors: list[int], addresses: tuple[int, ...], landings: list[Box]) -> Motion:
        """A row of sectors rises whole. The threads take their floats, and the rest fall to `landings`."""
        theme, size = self.theme, self._each * FLOAT_BYTES
        rise = self._rise - (self._sectors[sectors[0]].top - _ARRAY.top)
        threads = [n for n, address in enumerate(addresses) if address // size in sectors]
        spare = [place for sector in sectors for place in self._unwanted(sector, addresses)]

        def parts(dy: float) -> list[VGroup]:
            frames = [self._sectors[sector].moved(0, dy) for sector in sectors]
            taken = (self._floats[addresses[n] // FLOAT_BYTES].moved(0, dy) for n in threads)
            return [
                VGroup(rects(frames, theme.background, theme.link, radius=8)),
                VGroup(*(rect(place, theme.lanes, radius=5) for place in taken)),
                crossed_out([place.moved(0, dy) for place in spare], theme),
            ]

        frames, taken, rest = risen = parts(rise)
        self.heap.append(crossed_out(landings, theme))
        splitting = Schedule(
            (0, 0.3, Vanish(frames)),
            (0, 0.05, Vanish(taken)),
            (0, 0.8, Send(taken, [self.warp.cells[n] for n in threads], absorb=True)),
            (0.7, 0.9, self._fed(threads[-1] + 1)),
            (0, 1, Morph(rest, self.heap[-1], bend=0.15)),
        )
        return InTurn(Send(parts(0), risen), splitting)
