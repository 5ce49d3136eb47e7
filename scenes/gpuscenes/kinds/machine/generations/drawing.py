"""One kernel fans out to three dies, which then line up to be compared."""

from collections.abc import Callable
from dataclasses import replace

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpuscenes.diagrams.die import Die, resting
from gpuscenes.geometry import CONTENT, Box
from gpuscenes.kinds.machine.generations.data import Generation, GenerationsData
from gpuscenes.motion.base import InTurn, Motion, Process, Stagger, Together, ease
from gpuscenes.motion.presence import Appear, Draw, Pulse, Recolor, Vanish
from gpuscenes.motion.travel import Flow, Glide, Morph, Send, Zoom
from gpuscenes.parts.label import BODY, LARGE, SMALL, Label
from gpuscenes.parts.meter import Meter
from gpuscenes.parts.paint import box_of, center_on
from gpuscenes.parts.shapes import arrow, line, panel, rect, rects
from gpuscenes.stage import Stage
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.matrix import Matrix, Shading

_SOURCE, _PTX = Box(80, 160, 860, 290), Box(1090, 160, 750, 290)
_COLUMNS = Box(350, 0, 1490, 0).columns(3, 40)
_LARGE = Box(80, 580, 1760, 345)
_BUS, _BITS, _NAME_RISE, _DIE = 478, 512, 34, 706
_BIT_ROW, _DIE_SIZE = 6, (364, 224)
_FIRST_ROW, _ROW_PITCH, _ROWS = 536, 82, 5


class Drawing(Stage[GenerationsData]):
    def program(self) -> None:
        theme, self.cards = self.theme, self.data.generations
        self.dies, self.names = [], []
        for card, place in zip(self.cards, _LARGE.columns(len(self.cards), 40), strict=True):
            self.dies.append(Die(place, card.gpu, theme))
            words = self.word("card", architecture=card.gpu.architecture, name=card.gpu.short_name)
            name = Label(words, theme.text, BODY, "bold", max_width=_COLUMNS[0].width)
            self.names.append(name.at(place.at(0.5, 0, dy=-_NAME_RISE)))
        self.source = Listing(_SOURCE.inset(0, 12).moved(-26), self.data.source, theme, size=SMALL)
        name = self.label("cuda", theme.secondary, BODY, "bold").at(_SOURCE.at(1, 0, -24, 34), "right")
        self.sheet = center_on(
            [panel(_SOURCE, theme), name, self.source], (CONTENT.center[0], _SOURCE.center[1])
        )
        self.play(Appear(self.sheet), self.note("compiled"))
        arrivals = (Appear(pair, offset=(0, 20)) for pair in zip(self.dies, self.names, strict=True))
        self.play(Stagger(arrivals), seconds=3, fills=True)

    def ptx(self) -> None:
        theme, lines = self.theme, self.data.ptx
        self.play(Glide(self.sheet, _SOURCE.center), seconds=0.8)
        listing = Listing(Box(_PTX.left - 26, _PTX.top + 20, _PTX.width, 200), lines, theme, "text", SMALL)
        self.page = panel(_PTX, theme, theme.control)
        way = [_SOURCE.at(1, 0.5, dx=14), _PTX.at(0, 0.5, dx=-14)]
        more = self.label("ptx_more", theme.secondary, SMALL, count=self.data.ptx_length - len(lines))
        words = [
            self.label("ptx", theme.control, BODY, "bold").at(_PTX.at(1, 0, -24, 34), "right"),
            self.label("compiler", theme.secondary, SMALL, "mono").at(Box.spanning(way).at(0.5, 0, dy=-32)),
        ]
        statement = rect(box_of(self.source.lines[-2]).inset(-8, -6), stroke=theme.control)
        self.play(Draw(arrow(way, theme.secondary), statement), Appear(self.page, words))
        sent = (
            InTurn(
                Send(statement, rect(box_of(row), stroke=theme.control), absorb=True),
                Appear(row),
                shares=(3, 1),
            )
            for row in listing.lines
        )
        self.play(Stagger(sent), seconds=3, fills=True)
        self.play(Appear(more.at(_PTX.at(0, 1, 26, -40), "left")), Vanish(statement), seconds=0.6)

    def machine_code(self) -> None:
        theme, start = self.theme, _PTX.at(0.2, 1)
        self.codes = [
            Matrix(
                replace(column, top=_BITS, height=_BIT_ROW * len(card.bits)),
                card.bits,
                Shading(theme.control),
                theme,
            )
            for card, column in zip(self.cards, _COLUMNS, strict=True)
        ]
        self.ways = [
            [start, (start[0], _BUS), (column.center[0], _BUS), (column.center[0], _BITS - 6)]
            for column in _COLUMNS
        ]
        self.tool = self.label("assembler", theme.secondary, SMALL, "mono").at(
            (_COLUMNS[2].center[0] + 20, _BUS + 2), "left"
        )
        name = self.label("machine_code", theme.control, SMALL).at((80, _BITS + 56), "left")
        small = [Box.around((column.center[0], _DIE + _DIE_SIZE[1] / 2), *_DIE_SIZE) for column in _COLUMNS]
        self.play(self._move_dies(small))
        self.play(Draw(*(line(way, theme.idle) for way in self.ways)), Appear(self.tool, name))
        self.play(InTurn(*map(self._assemble, range(len(self.codes)))), seconds=3.6, fills=True)

    def mismatch(self) -> None:
        theme, place = self.theme, self.codes[-1].box()
        stray = self.codes[0].part(box=replace(place, height=self.codes[0].box().height), color=theme.waste)
        tag = rect(Box.around(box_of(self.dies[-1]).center, 260, 64), theme.background, theme.waste)
        self.refusal = [stray, tag, self.label("refused", theme.waste, BODY, "bold").inside(tag)]
        self.play(Vanish(self.codes[-1], self.tool), seconds=0.6)
        self.play(Send(self.codes[0], stray, bend=0.06), seconds=2, fills=True)
        self.play(Recolor(self.dies[-1].sms, theme.idle), Appear(self.refusal[1:]))

    def driver(self) -> None:
        theme = self.theme
        tool = self.label("driver", theme.text, SMALL, "bold").at(
            (_COLUMNS[2].center[0] + 20, _BUS + 2), "left"
        )
        self.play(Vanish(self.refusal), Appear(tool), Recolor(self.dies[-1].sms, resting(theme)), seconds=0.7)
        self.play(self._assemble(len(self.codes) - 1), seconds=2, fills=True)
        launches = (
            Send(code, die.silicon, absorb=True) for code, die in zip(self.codes, self.dies, strict=True)
        )
        self.play(*launches, seconds=1.2)
        self.play(self._working(theme.lanes), seconds=1.5, fills=True)

    def sms(self) -> None:
        self.rows: list[list[Meter]] = []
        places = [
            replace(column, top=222, height=column.width * _DIE_SIZE[1] / _DIE_SIZE[0]) for column in _COLUMNS
        ]
        self.play(Vanish(self.picture(but=[self.dies, self.names])), self.note("compared"), seconds=0.6)
        tracks = rects(
            (self._track(row, column) for row in range(_ROWS) for column in _COLUMNS), self.theme.panel
        )
        self.play(self._move_dies(places), seconds=1.4)
        self.play(Appear(tracks), seconds=0.3)
        self._compare("sms", lambda card: card.gpu.sms, self.theme.lanes, self._working(self.theme.lanes))

    def capacity(self) -> None:
        stacks = Stagger((Pulse(die.stacks, self.theme.off_chip) for die in self.dies), span=0.6)
        self._compare("capacity", lambda card: card.gpu.memory.capacity, self.theme.off_chip, stacks)

    def bandwidth(self) -> None:
        self._compare("bandwidth", lambda card: card.gpu.memory.bandwidth, self.theme.link, self._streams())

    def tensor(self) -> None:
        self._compare(
            "tensor", lambda card: card.gpu.peak.bf16, self.theme.tensor, self._working(self.theme.tensor)
        )

    def tokens(self) -> None:
        self._compare("tokens", lambda card: card.tokens_per_second, self.theme.link, self._streams())

    def _move_dies(self, places: list[Box]) -> Motion:
        motions: list[Motion] = []
        for die, name, place in zip(self.dies, self.names, places, strict=True):
            (x, y), (to_x, to_y) = box_of(die).at(0.5, 0), place.at(0.5, 0)
            motions += [Zoom(die, box_of(die), place), Glide(name, by=(to_x - x, to_y - y))]
        return Together(*motions)

    def _track(self, row: int, column: Box) -> Box:
        return replace(column, top=_FIRST_ROW + row * _ROW_PITCH + 44, height=18)

    def _assemble(self, number: int) -> Motion:
        flow = Flow([self.ways[number]], self.theme.control, speed=700, spacing=50)
        seed = self.codes[number].part(box=Box.around(self.ways[number][-1], 40, 8))
        return Together(flow, Morph(seed, self.codes[number]))

    def _working(self, color: str) -> Motion:
        return Stagger((Pulse(die.sms, color) for die in self.dies), span=0.7)

    def _streams(self) -> Motion:
        rates = [card.gpu.memory.bandwidth for card in self.cards]
        return Together(
            *(
                Flow(
                    die.memory_routes(),
                    self.theme.link,
                    speed=300 * float(rate / max(rates)),
                    spacing=30,
                    radius=5,
                )
                for die, rate in zip(self.dies, rates, strict=True)
            )
        )

    def _compare(self, key: str, read: Callable[[Generation], Figure], color: str, also: Motion) -> None:
        """A row of bars on one scale, with each value above its bar."""
        theme, top = self.theme, _FIRST_ROW + len(self.rows) * _ROW_PITCH
        values = [read(card) for card in self.cards]
        meters = [Meter(self._track(len(self.rows), column), "", color, theme) for column in _COLUMNS]
        words = [
            Label(printed(value), color, LARGE, "bold").on_baseline((column.left, top + 34))
            for value, column in zip(values, _COLUMNS, strict=True)
        ]
        name = self.label(key, theme.text, BODY, max_width=_COLUMNS[0].left - 100).at((80, top + 34), "left")
        self.rows.append(meters)

        def show(progress: float) -> None:
            for meter, value in zip(meters, values, strict=True):
                meter.show(float(value / max(values)) * min(1, 2 * progress))

        self.play(Appear(name, meters, words), seconds=0.5)
        self.play(Process(show, ease), also, seconds=3, fills=True)
