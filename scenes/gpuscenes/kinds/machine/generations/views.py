"""One kernel on its way to three dies, and the three lined up to be compared."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from gpumodel.figure import Figure
from gpumodel.printing import printed
from gpumodel.units import NUMBER
from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.machine.generations.data import Generation, GenerationsData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Flow,
    Glide,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Pulse,
    Replay,
    Schedule,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    View,
    above,
    arrow,
    below,
    box_of,
    center_on,
    ease,
    line,
    paint,
    panel,
    rect,
    right_of,
)
from gpuscenes.parts.label import BODY, FIGURE, SMALL
from gpuscenes.parts.meter import Meter
from gpuscenes.widgets.listing import Listing
from gpuscenes.widgets.matrix import Matrix, Shading

_SOURCE, _PTX = Box(80, 160, 860, 280), Box(1090, 160, 750, 280)
_COLUMNS = CONTENT.columns(3, APART)
_BUS, _BITS, _BIT_ROW = 496, 524, 5
_DIES = [Box.around((column.center[0], 760), 376, 232) for column in _COLUMNS]
_HEADING, _TABLE = CONTENT.rows((1, 11))
_READING = 380


class Cards(View[GenerationsData]):
    def __init__(self, stage: Stage[GenerationsData], places: Sequence[Box]) -> None:
        super().__init__(stage)
        gpus = [card.gpu for card in self.data.generations]
        self.dies = [Die(place, gpu, self.theme) for gpu, place in zip(gpus, places, strict=True)]
        self.names = [
            self.text.name(
                "card", architecture=gpu.architecture, name=gpu.short_name, width=_COLUMNS[0].width
            )
            for gpu in gpus
        ]

    def light(self, color: str, *, memory: bool = False) -> Motion:
        return Stagger((Pulse(die.stacks if memory else die.sms, color) for die in self.dies), span=0.7)

    def stream(self) -> Motion:
        """At speeds in proportion to the bandwidths."""
        rates = [card.gpu.memory.bandwidth for card in self.data.generations]
        speeds = [300 * float(rate / max(rates)) for rate in rates]
        return Together(
            *(
                Flow(die.memory_routes(), self.theme.link, speed=speed, spacing=30, radius=5)
                for die, speed in zip(self.dies, speeds, strict=True)
            )
        )


class Toolchain(View[GenerationsData]):
    """The source, its PTX, and over each die the bits that were compiled for it."""

    def __init__(self, stage: Stage[GenerationsData]) -> None:
        super().__init__(stage)
        theme = self.theme
        self.cards = Cards(stage, _DIES)
        for name, place in zip(self.cards.names, _DIES, strict=True):
            below(name, place, 6)
        self._code = Listing(_SOURCE.inset(0, 12).moved(-26), self.data.source, theme, size=SMALL)
        self.source = [
            panel(_SOURCE, theme),
            self._title("cuda", theme.secondary, _SOURCE.moved(0, _SOURCE.height - 72)),
            self._code,
        ]
        center_on(self.source, (CONTENT.center[0], _SOURCE.center[1]))
        start = _PTX.at(0.5, 1)
        self._ways = [
            [start, (start[0], _BUS), (x, _BUS), (x, _BITS - 6)] for x, _ in (box.center for box in _DIES)
        ]

    @cached_property
    def page(self) -> list[Things]:
        theme = self.theme
        more = self.text.caption("ptx_more", count=self.data.ptx_length - len(self.data.ptx))
        return [
            panel(_PTX, theme, theme.control),
            self._title("ptx", theme.control, _PTX),
            more.at(_PTX.at(0, 1, 26, -34), "left"),
            self._listing,
        ]

    @cached_property
    def compiler(self) -> Things:
        way = [_SOURCE.at(1, 0.5, dx=14), _PTX.at(0, 0.5, dx=-14)]
        return [arrow(way, self.theme.secondary), above(self.text.caption("compiler"), Box.spanning(way))]

    @cached_property
    def _listing(self) -> Listing:
        return Listing(
            Box(_PTX.left - 26, _PTX.top + 16, _PTX.width, 200), self.data.ptx, self.theme, "text", BODY
        )

    def make_room(self) -> Motion:
        return Glide(self.source, _SOURCE.center)

    def compile(self) -> Motion:
        """The statement that adds becomes its instructions, one by one."""
        color, rows = self.theme.control, self._listing.lines
        statement = rect(box_of(self._code.lines[-2]).inset(-8, -6), stroke=color)
        sent = (
            InTurn(Send(statement, rect(box_of(row), stroke=color), absorb=True), Appear(row), shares=(3, 1))
            for row in rows
        )
        return InTurn(Appear(self.compiler, self.page[:-1]), Stagger(sent), shares=(1, 4))

    @cached_property
    def codes(self) -> list[Matrix]:
        return [
            Matrix(
                replace(column, top=_BITS, height=_BIT_ROW * len(card.bits)),
                card.bits,
                Shading(self.theme.control),
                self.theme,
            )
            for card, column in zip(self.data.generations, _COLUMNS, strict=True)
        ]

    @cached_property
    def wires(self) -> Things:
        name = self.text.caption("machine_code", self.theme.control).at(
            (_DIES[0].center[0], _BUS - 28), "left"
        )
        return [*(line(way, self.theme.idle) for way in self._ways), name]

    def tool(self, key: str) -> Label:
        """What translates the PTX."""
        return self.text.caption(key, self.theme.text).at((_DIES[-1].center[0] + NEAR, _BUS - 12), "left")

    def assemble(self, number: int) -> Motion:
        code, way = self.codes[number], self._ways[number]
        flow = Flow([way], self.theme.control, speed=700, spacing=50)
        return Together(flow, Morph(code.part(box=Box.around(way[-1], 40, 8)), code))

    @cached_property
    def stray(self) -> Matrix:
        """The oldest card's bits, over the newest."""
        oldest = self.codes[0]
        return oldest.part(
            box=replace(self.codes[-1].box(), height=oldest.box().height), color=self.theme.waste
        )

    @cached_property
    def refusal(self) -> Things:
        plate = rect(Box.around(_DIES[-1].center, 300, 76), self.theme.background, self.theme.waste)
        return [plate, self.text.heading("refused", self.theme.waste).inside(plate)]

    def launch(self) -> Motion:
        """Each die gets the bits that were compiled for it."""
        return Together(
            *(
                Send(code, die.silicon, absorb=True)
                for code, die in zip(self.codes, self.cards.dies, strict=True)
            )
        )

    def _title(self, key: str, color: str, box: Box) -> Label:
        return self.text.name(key, color).at(box.at(1, 0, -NEAR, 36), "right")


class Parade(View[GenerationsData]):
    """The dies side by side, each over its count of SMs."""

    def __init__(self, stage: Stage[GenerationsData]) -> None:
        super().__init__(stage)
        places = [
            Box.around(column.center, column.width, column.width / 1.6) for column in CONTENT.columns(3, NEAR)
        ]
        self.cards = Cards(stage, places)
        self.counts = [Label("0", self.theme.lanes, FIGURE, "bold", tabular=True) for _ in places]
        for name, count, place in zip(self.cards.names, self.counts, places, strict=True):
            above(name, place)
            below(count, place, NEAR)

    def spread(self) -> Motion:
        """Blocks take one SM after another, at the same pace on each die."""
        dies, unit = self.cards.dies, self.word("sms")

        def take(number: int) -> None:
            for die, count in zip(dies, self.counts, strict=True):
                paint(die.sms[number : number + 1], self.theme.lanes)
                count.set_text(f"{min(number + 1, len(die.sms))} {unit}")

        return Replay(max(len(die.sms) for die in dies), take)


class Lineup(View[GenerationsData]):
    """A row for each card, with room for a bar beside its die."""

    def __init__(self, stage: Stage[GenerationsData]) -> None:
        super().__init__(stage)
        rows = _TABLE.rows(3, NEAR / 2)
        places = [replace(row, width=row.height * 1.6) for row in rows]
        self.cards = Cards(stage, places)
        left = places[0].right + APART
        self.tracks = [Box(left, row.center[1] - 10, CONTENT.right - _READING - left, 84) for row in rows]
        for name, track in zip(self.cards.names, self.tracks, strict=True):
            above(name, track, align="left")


class Measure(View[GenerationsData]):
    """One figure of each card, as bars on one scale. The scale reaches at `least` so far.

    Where `read` gives None, the weights do not fit.
    """

    def __init__(
        self,
        stage: Stage[GenerationsData],
        lineup: Lineup,
        key: str,
        read: Callable[[Generation], Figure | None],
        color: str,
        least: Figure | None = None,
    ) -> None:
        super().__init__(stage)
        theme, tracks = self.theme, lineup.tracks
        self._values = [read(card) for card in self.data.generations]
        known = [value for value in self._values if value is not None]
        self._most = max([*known, least] if least else known, default=Figure.of(1))
        self.heading = self.text.heading(key, color).at((tracks[0].left, _HEADING.center[1]), "left")
        self.meters = [Meter(track, "", color, theme, FIGURE) for track in tracks]
        self.misses = [
            self.text.name("too_big", theme.waste).at(track.at(0, 0.5, dx=NEAR), "left")
            for track, value in zip(tracks, self._values, strict=True)
            if value is None
        ]
        self._tracks = tracks

    def grow(self) -> Motion:
        def show(share: float) -> None:
            for meter, value in zip(self.meters, self._values, strict=True):
                if value is not None:
                    shown, is_count = value * share, value.dimension == NUMBER
                    meter.show(
                        float(shown / self._most), printed(shown.rounded("round") if is_count else shown)
                    )

        return Schedule(
            (0, 0.15, Appear(self.heading, self.meters, self.misses)),
            (0, 0.5, Process(show, ease)),
        )

    def model(self) -> Things:
        """An outline as long as the weights on each bar, filled with waste where it passes the bar's end."""
        size, spilt = self.data.size, []
        share = float(size / self._most)
        for track, capacity in zip(self._tracks, self._values, strict=True):
            if capacity is not None and capacity < size:
                held = float(capacity / self._most)
                spilt.append(rect(track.columns((held, share - held, 1 - share))[1], self.theme.waste))
        return [spilt, self._outlines([share] * len(self._tracks), "model", self.theme.text)]

    def bandwidths(self) -> Things:
        """The bandwidths' bars, in outline."""
        rates = [card.gpu.memory.bandwidth for card in self.data.generations]
        return self._outlines([float(rate / max(rates)) for rate in rates], "bandwidth", self.theme.link) * (
            not self.misses
        )

    def _outlines(self, shares: Sequence[float], key: str, color: str) -> list[Things]:
        boxes = [
            replace(box, width=box.width * share).inset(-4)
            for box, share in zip(self._tracks, shares, strict=True)
        ]
        swatch = right_of(rect(Box(0, 0, 56, 32), stroke=color, width=4), self.heading, APART)
        name = right_of(self.text.name(key, color), swatch)
        return [*(rect(box, stroke=color, width=4) for box in boxes), swatch, name]
