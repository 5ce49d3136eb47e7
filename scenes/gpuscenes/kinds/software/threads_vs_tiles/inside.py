"""One program, opened large: its mask as a stencil, and its tile dealt out to threads."""

from manim import VGroup

from gpuscenes.kinds.software.threads_vs_tiles.data import ThreadsVsTilesData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    TIGHT,
    Appear,
    Box,
    Draw,
    InTurn,
    Label,
    Motion,
    Schedule,
    Send,
    Stage,
    Stagger,
    Together,
    View,
    around,
    arrow,
    box_of,
    fit,
    left_of,
    panel,
    rect,
    right_of,
)
from gpuscenes.parts.label import FIGURE, LARGE
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.theme import Theme

_SIDE, _COLUMNS = CONTENT.inset(NEAR, 0).columns((1, 2.7), NEAR)
_PROGRAM, _, _PLATE, _, _MEMORY = CONTENT.inset(0, 8).rows((2.5, 1.35, 1.4, 0.9, 1.1))


def _card(place: Box, words: object, color: str, theme: Theme) -> VGroup:
    card = rect(place, theme.tint(color, 0.3), color)
    return VGroup(
        card,
        Label(str(words), theme.text, FIGURE + 8, "mono", max_width=place.width - TIGHT).inside(card),
    )


class Stencil(View[ThreadsVsTilesData]):
    """The last tile's stores fall towards memory. `stored` got through the mask, and `stopped` did not."""

    def __init__(self, stage: Stage[ThreadsVsTilesData]) -> None:
        super().__init__(stage)
        theme, data, text = self.theme, self.data, self.text
        number, length = data.programs - 1, data.parameters.length
        self._flags = flags = data.traces[number]["mask"].values
        self._spans = _COLUMNS.columns(len(flags))
        positions = range(number * len(flags), (number + 1) * len(flags))
        values = [
            data.lists.c[i] if flag else self.word("junk") for i, flag in zip(positions, flags, strict=True)
        ]
        upper, lower = _PROGRAM.inset(0, 18).rows(2, TIGHT)
        self.frame = layer(panel(_PROGRAM, theme, theme.lanes, radius=16), BEHIND)
        self.sums = [
            _card(self._place(n, lower), value, theme.on_chip, theme) for n, value in enumerate(values)
        ]
        self.tile = [
            text.heading("program", theme.lanes, number=number).at((_SIDE.left, upper.center[1]), "left"),
            *(_card(self._place(n, upper), i, theme.control, theme) for n, i in enumerate(positions)),
            self._name("i", upper, theme.control),
            self._name("x + y", lower, theme.on_chip),
            *self.sums,
        ]
        ours = [self._place(n, _MEMORY) for n, flag in enumerate(flags) if flag]
        self.memory = [
            self._name("c", _MEMORY, theme.off_chip),
            *(rect(place, stroke=theme.off_chip) for place in ours),
        ]
        if beyond := [self._place(n, _MEMORY) for n, flag in enumerate(flags) if not flag]:
            other = rect(around(*beyond), theme.panel, theme.idle)
            self.memory += [
                other,
                text.name("not_ours", theme.secondary, width=box_of(other).width - TIGHT).inside(other),
            ]
        holes = [self._place(n, _PLATE).inset(-4, 0) for n, flag in enumerate(flags) if flag]
        edges = [
            _COLUMNS.left - TIGHT,
            *(x for hole in holes for x in (hole.left, hole.right)),
            CONTENT.right,
        ]
        solid = (
            Box(a, _PLATE.top, b - a, _PLATE.height) for a, b in zip(edges[::2], edges[1::2], strict=True)
        )
        self.plate = VGroup(
            *(rect(part, theme.tint(theme.control, 0.3), theme.control, radius=2) for part in solid)
        )
        self.rule = self._name(self.word("mask_rule"), _PLATE, theme.control)
        self.gates = []
        for n, (i, flag) in enumerate(zip(positions, flags, strict=True)):
            place, ink = self._place(n, _PLATE), theme.lanes if flag else theme.text
            test = Label(self.word("test", i=i, n=length), ink, LARGE, max_width=place.width - 8)
            self.gates.append(
                VGroup(
                    test.at(place.at(0.5, 0.25)),
                    text.figure("yes" if flag else "no", ink).at(place.at(0.5, 0.68)),
                )
            )
        rest = Box(0, _PLATE.top - lower.height - 4, 0, lower.height)
        self._ends = [
            _card(
                self._place(n, _MEMORY if flag else rest),
                value,
                theme.off_chip if flag else theme.waste,
                theme,
            )
            for n, (flag, value) in enumerate(zip(flags, values, strict=True))
        ]
        self.stored, self.stopped = (
            [end for end, flag in zip(self._ends, flags, strict=True) if bool(flag) == kept]
            for kept in (True, False)
        )

    def cut(self) -> Motion:
        return InTurn(Appear(self.rule, self.plate), Stagger(map(Appear, self.gates)), shares=(1, 2))

    def store(self) -> Motion:
        """All fall together, and the noes get no further than the plate."""
        falls = zip(self._flags, self.sums, self._ends, strict=True)
        return Schedule(*((0, 1 if flag else 0.5, Send(start, end)) for flag, start, end in falls))

    def _place(self, number: int, level: Box) -> Box:
        span = self._spans[number]
        return Box(span.left, level.top, span.width, level.height).inset(span.width / 9, 0)

    def _name(self, words: str, level: Box, color: str) -> Label:
        return Label(words, color, FIGURE, "mono", max_width=_SIDE.width - NEAR).at(
            (_SIDE.right - TIGHT, level.center[1]), "right"
        )


class Block(View[ThreadsVsTilesData]):
    """`dealt` are the tile's numbers, each in the registers of one of the `threads`."""

    def __init__(self, stage: Stage[ThreadsVsTilesData]) -> None:
        super().__init__(stage)
        theme, text, number = self.theme, self.text, self.data.followed
        values = [self.data.lists.a[i] for i in self.data.written(number)]
        count, room = max(1, len(values) // 2), CONTENT.inset(0, TIGHT)
        head, tile, _, floor = room.inset(APART, NEAR).rows((1, 1.4, 1.3, 2.8), TIGHT)
        self.frame = layer(rect(room, theme.panel, theme.lanes, width=3, radius=16), BEHIND)
        self.name = fit(text.figure("program", theme.lanes, number=number), head, "left")
        self.new_name = right_of(text.figure("as_block"), self.name)
        self.verdict = fit(text.heading("by_compiler", theme.link), head, "right")
        places = tile.inset(tile.width / 6, 0).columns(len(values), TIGHT)
        self.tile = [
            _card(place, value, theme.on_chip, theme) for place, value in zip(places, values, strict=True)
        ]
        self.tile_name = left_of(text.heading("tile", theme.on_chip), places[0])
        rooms = floor.columns(count, APART)
        parts = [each.inset(NEAR).rows((2, 1), TIGHT) for each in rooms]
        self.threads = [
            VGroup(
                rect(each, theme.tint(theme.lanes, 0.25), theme.lanes, width=4, radius=16),
                text.heading("thread", number=n).at(parts[n][1].center),
            )
            for n, each in enumerate(rooms)
        ]
        slots = [
            parts[n % count][0].columns(len(values) // count, NEAR)[n // count] for n in range(len(values))
        ]
        self.dealt = [
            _card(slot, value, theme.on_chip, theme) for slot, value in zip(slots, values, strict=True)
        ]
        self.ties = [
            arrow([place.at(0.5, 1, dy=6), (slot.center[0], floor.top - 6)], theme.link, 6)
            for place, slot in zip(places, slots, strict=True)
        ]

    def deal(self) -> Motion:
        moves = zip(self.tile, self.dealt, self.ties, strict=True)
        return InTurn(*(Together(Send(card, place), Draw(tie)) for card, place, tie in moves))
