"""One program at work: the tiles that it holds, beside the arrays."""

from collections.abc import Sequence

import numpy as np
from manim import VGroup

from gpumodel.traces.events import Access
from gpuscenes.fonts import text_width
from gpuscenes.kinds.general.kernel.cells import Cells, Plan, number_texts, packed
from gpuscenes.kinds.general.kernel.data import KernelData
from gpuscenes.kinds.general.kernel.memory import Memory, elided
from gpuscenes.kinds.general.kernel.moments import Held, Moment, computed, places, scalar_text
from gpuscenes.kinds.general.kernel.scenery import Piece
from gpuscenes.kit import (
    NEAR,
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
    Things,
    Together,
    View,
    left_of,
    line,
    panel,
    rect,
)
from gpuscenes.parts.label import BODY, HERO, LARGE, SMALL, TERM
from gpuscenes.parts.paint import BEHIND, layer
from gpuscenes.widgets.listing import code_line

_TITLE, _NAME, _MOST_IN_FLIGHT, _MOST_LIT, _SHORT_VECTOR = 66, 34, 64, 18, 8
_LONGEST_FAN, _FAN = 16, 30


def rooms(room: Box, moment: Moment, data: KernelData) -> list[Box]:
    """The program's room and the arrays'. The arrays shrink while a line leaves them alone."""
    touches = moment.accesses or pointed_at(moment)
    has_vector = any(
        len(each.shown.shape) == 1 and each.shown.size > _SHORT_VECTOR for each in data.operands()
    )
    return room.columns((3.2, 1) if not touches else (1, 1.2) if has_vector else (1.3, 1), 2 * NEAR)


def pointed_at(moment: Moment) -> list[Access]:
    """New pointers, as the loads that they could make; or the access that new offsets or a mask are for."""
    tiles = [each.tile for each in moment.results if each.tile.array and each.tile.data is not None]
    if moment.aim is not None:
        return [moment.aim]
    return [
        Access("load", tile.array, tile, tile.of("bool", np.ones(tile.shape, bool)), tile, (), tile.size)
        for tile in tiles
    ]


class Card(VGroup):
    """A held tile under its name."""

    def __init__(self, held: Held, cells: Cells, name: Label) -> None:
        self.held, self.cells, self.caption = held, cells, name
        super().__init__(cells, name.on_baseline(cells.room.at(0, 0, dx=3, dy=-14)))


class Bench(View[KernelData]):
    def __init__(self, stage: Stage[KernelData], moment: Moment, room: Box, memory: Memory) -> None:
        super().__init__(stage)
        self._moment, self._memory, theme = moment, memory, self.theme
        held = [*moment.inputs, *moment.results]
        size = min(TERM, (room.width - 2 * NEAR) / text_width(moment.working or " ", 1, "mono"))
        has_working = bool(moment.working) and size >= SMALL
        top = _TITLE + 8 + has_working * 1.7 * size
        self._inner = inner = Box.spanning([room.at(0, 0, dx=NEAR, dy=top), room.at(1, 1, dx=-NEAR, dy=-18)])
        zoom = max([1, *(max(Plan(each.tile.shape).extent) / 7 for each in held)])
        plans = [Plan(each.tile.shape, zoom=zoom if each.tile.size == 1 else 1) for each in held]
        sized = [
            (plan, text_width(self._name(each), _NAME, "mono"))
            for plan, each in zip(plans, held, strict=True)
        ]
        split, head = len(moment.inputs), _NAME + 12
        layouts = [
            packed(groups, inner, head, 1.35, 190) for groups in ([sized[:split], sized[split:]], [sized])
        ]
        # Results stand under what they come from, unless that would shrink them much.
        boxes = layouts[
            bool(held) and layouts[0][0].height < min(0.9 * layouts[1][0].height, 84 * sized[0][0].extent[1])
        ]
        self._reduces = split == 1 and self._is_reduction(held, boxes)
        if self._reduces:
            low = min(boxes[1].top + _FAN, inner.bottom - boxes[1].height)
            boxes[1] = Box(boxes[0].center[0] - boxes[1].width / 2, low, boxes[1].width, boxes[1].height)
        crowded = sum(each.tile.size for each in held) > _MOST_LIT
        self.cards = [
            self._card(each, plans[index], box, lit=index >= split or (not crowded and bool(each.access)))
            for index, (each, box) in enumerate(zip(held, boxes, strict=True))
        ]
        self._inputs, self._results = self.cards[:split], self.cards[split:]
        if self._reduces:
            left_of(self.cards[1].caption, boxes[1])
        title = self.text.name("program", theme.lanes, id=", ".join(map(str, moment.program)))
        title.at(room.at(0, 0, dx=NEAR, dy=_TITLE / 2 + 4), "left")
        self.given = self._given(room, room.width - title.advance - 4 * NEAR)
        self.pieces = {
            ":bench": Piece(layer(panel(room, theme), BEHIND), room, slides=True),
            ":program": Piece(title, (title.anchor, title.text)),
            f":given {self.given.text}": Piece(self.given, self.given.anchor),
        }
        if has_working:
            start = room.at(0.5, 0, dx=-text_width(moment.working, size, "mono") / 2, dy=_TITLE + 0.8 * size)
            self.pieces[f":{moment.working}"] = Piece(
                code_line(moment.working, start, size, theme, "python"), start
            )
        for card in self.cards:
            stands = card in self._inputs if card.held.access is None else self._is_stored_as_it_is(card)
            if stands:
                self.pieces[f"={card.held.name}"] = Piece(card, group="tiles")

    @staticmethod
    def _is_reduction(held: Sequence[Held], boxes: Sequence[Box]) -> bool:
        """Whether one short vector stands over the single value that is made of it."""
        if len(held) != 2 or any(each.access for each in held) or held[1].tile.shape:
            return False
        is_short = len(held[0].tile.shape) == 1 and 1 < held[0].tile.size <= _LONGEST_FAN
        return is_short and boxes[1].top > boxes[0].bottom

    @staticmethod
    def _is_stored_as_it_is(card: Card) -> bool:
        return bool(card.held.name and card.held.access and card.held.access.kind != "load")

    def _name(self, held: Held) -> str:
        if held.name or held.access is None:
            return elided(held.name, 22)
        access = held.access
        return self.word(access.kind, array=elided(access.array, 18), operation=access.operation)

    def _card(self, held: Held, plan: Plan, box: Box, *, lit: bool) -> Card:
        theme, tile = self.theme, held.tile
        color = theme.link if tile.array else getattr(theme, held.made_by or "on_chip")
        values = None if tile.values is None else computed(tile.values)
        masked = places(held.access, live=False)[0].tolist() if held.access else [*held.padding]
        filled = held.filled and not (held.access and held.access.kind != "load")
        if (
            values is not None
            and not filled
            and (held.padding or (held.access and held.access.kind != "load"))
        ):
            values[masked] = 0
        if values is not None and tile.dtype == "bool":
            masked, color = np.flatnonzero(values == 0).tolist(), theme.lanes
        cells = Cells(
            box,
            plan,
            values,
            color,
            theme,
            lit=lit,
            digits=tile.dtype != "bool",
            masked=masked,
            filled=filled,
            stray=held.stray,
            resting=0.45,
        )
        return Card(held, cells, Label(self._name(held), color if lit else theme.secondary, _NAME, "mono"))

    def _given(self, room: Box, width: float) -> Label:
        """The turn, and as many of the line's scalars as fit."""
        moment = self._moment
        parts = [self.word("turn", turn=", ".join(str(each + 1) for each in moment.turns))] * bool(
            moment.turns
        )
        parts += [
            f"{name} = {scalar_text(value)}".replace("-", "−") for name, value in moment.scalars.items()
        ]
        while text_width("   ".join(parts), BODY - 4, "mono") > width:
            parts.pop()
        label = Label("   ".join(parts), self.theme.text, LARGE - 2, "mono", max_width=width)
        return label.at(room.at(1, 0, dx=-NEAR, dy=_TITLE / 2 + 4), "right")

    def _carried(self, card: Card) -> Motion:
        """Each live place flies between its cell in the array and its cell in the tile."""
        access, theme = card.held.access, self.theme
        assert access is not None
        array, pairs = self._memory.cells(access), self._memory.reached(access)
        ends: list[tuple[Things, Things]] = []
        if array is not None and 0 < len(pairs) <= _MOST_IN_FLIGHT:
            texts = number_texts(card.cells.values)
            for place, at in pairs:
                color = theme.off_chip if at < array.plan.size else theme.waste
                text = (
                    texts[place]
                    if array.numbers and card.cells.numbers and place not in card.held.stray
                    else ""
                )
                held = theme.waste if place in card.held.stray else theme.on_chip
                ends.append((array.copy_of(at, color, text), card.cells.copy_of(place, held, text)))
        elif (region := self._memory.region(access)) is not None:
            ends.append((rect(region, theme.off_chip), rect(card.cells.room, theme.on_chip)))
        trips = [
            Send(*(pair if access.kind == "load" else pair[::-1]), absorb=True, bend=0.08) for pair in ends
        ]
        return Stagger(trips, span=0.75)

    def _moving(self, *, loads: bool) -> list[Card]:
        return [
            card for card in self.cards if card.held.access and (card.held.access.kind == "load") == loads
        ]

    @property
    def loads(self) -> bool:
        return bool(self._moving(loads=True))

    @property
    def stores(self) -> bool:
        return bool(self._moving(loads=False))

    @property
    def made(self) -> list[Card]:
        return [
            card
            for card in self._results
            if card not in self._moving(loads=True) and not self._is_stored_as_it_is(card)
        ]

    @property
    def spent(self) -> list[Card]:
        """What a loop's next turn has no use for."""
        return [card for card in self.cards if card not in self.made]

    def load(self) -> Motion:
        cards = self._moving(loads=True)
        return Stagger(
            (Schedule((0, 0.9, self._carried(c)), (0.68, 0.9, Appear(c))) for c in cards), span=0.7
        )

    def work(self, replacing: Motion | None = None) -> Motion:
        """What goes in flows together into what comes out."""
        flights = [
            Send(self._ghosts(source), self._ghosts(target), absorb=True)
            for target in self.made
            for source in self._inputs
        ]
        filling = [Together(Appear(card.caption), Stagger(self._cell_by_cell(card))) for card in self.made]
        start = 0.55 if flights else 0.2 * bool(replacing)
        return Schedule(
            (0, 0.7, Together(*flights, self._fan())),
            (start - 0.2 * bool(replacing), start, replacing or Motion()),
            (start, 1, Together(*filling)),
        )

    def _fan(self) -> Motion:
        if not self._reduces:
            return Motion()
        vector, total = (card.cells for card in self.cards)
        count, theme = vector.plan.size, self.theme
        colors = [theme.waste if place in vector.masked else theme.lanes for place in range(count)]
        ends = zip(vector.boxes(np.arange(count)), total.room.columns(count), colors, strict=True)
        return Draw([line([start.at(0.5, 1, dy=4), stop.at(0.5, 0)], color) for start, stop, color in ends])

    def point(self, accesses: Sequence[Access]) -> Motion:
        """Each place of the new tile reaches out to the one that it stands for, in the first array."""
        tile, array = self._results[-1].cells, self._memory.cells(accesses[0])
        if array is None or tile.plan.size != accesses[0].offsets.size or tile.plan.size > _MOST_IN_FLIGHT:
            return Motion()
        ends = ((*tile.boxes([place]), *array.boxes([at])) for place, at in self._memory.reached(accesses[0]))
        outlines = ([rect(box, stroke=self.theme.link, width=4) for box in pair] for pair in ends)
        return Stagger((Send(*pair, absorb=True, bend=0.1) for pair in outlines), span=0.7)

    def _ghosts(self, card: Card) -> Sequence[Things]:
        cells, color = card.cells, getattr(self.theme, card.held.made_by or "on_chip")
        boxes = (
            cells.boxes(np.arange(cells.plan.size)) if cells.plan.size <= _MOST_IN_FLIGHT else [cells.room]
        )
        return [rect(box, stroke=color, width=3) for box in boxes]

    @staticmethod
    def _cell_by_cell(card: Card) -> list[Motion]:
        cells = card.cells
        rest = [Appear(cells.strikes)] if cells.strikes else []
        if cells.strikes and cells.numbers:
            return [Appear(cells)]
        return [*(Appear(shape, cells.numbers[i : i + 1]) for i, shape in enumerate(cells.shapes)), *rest]

    def store(self) -> Motion:
        return InTurn(*map(self._carried, self._moving(loads=False)))

    def verdict(self) -> Label | None:
        """What a line with no tile comes to."""
        taken, theme = self._moment.taken, self.theme
        if self._results or self._moment.accesses or (taken is None and not self._moment.returns):
            return None
        key = "finished" if taken is None else "taken" if taken else "not_taken"
        word = Label(self.word(key), theme.control, LARGE if self.cards else HERO, "bold")
        return word.at(self._inner.at(1, 1, dy=-NEAR), "right") if self.cards else word.at(self._inner.center)
