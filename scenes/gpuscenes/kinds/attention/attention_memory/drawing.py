"""The square doubles and doubles, and then fills the card's memory."""

import math

import numpy as np
from manim import VGroup

from gpumodel.figure import Figure
from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.attention.attention_memory.data import MemoryData
from gpuscenes.kinds.attention.board import color_of, shaded, stretch, texture
from gpuscenes.kit import (
    CONTENT,
    Appear,
    Box,
    Draw,
    Flow,
    InTurn,
    Label,
    Morph,
    Motion,
    Process,
    Send,
    Stage,
    Stagger,
    Swap,
    Together,
    Vanish,
    View,
    above,
    arrow,
    below,
    box_of,
    ease,
    left_of,
    rect,
    right_of,
    view,
)
from gpuscenes.parts.field import Field, subdivide
from gpuscenes.parts.paint import BEHIND, IN_FLIGHT, faint, layer
from gpuscenes.parts.shapes import rects, rects_curves
from gpuscenes.widgets.matrix import Matrix

_SIDE = 690
_PLACE = Box(CONTENT.center[0] - _SIDE / 2, CONTENT.bottom - _SIDE - 10, _SIDE, _SIDE)


class Growth(View[MemoryData]):
    """One head's square. It grows out of the frame, and is then brought back into it."""

    def __init__(self, stage: Stage[MemoryData]) -> None:
        super().__init__(stage)
        self.tokens = self.data.parameters.tokens
        self._all = shaded(_PLACE, self.data.scores, "S", self.theme)
        self.square, self.sides = self._first(self.tokens, _PLACE), self._sides()

    def _first(self, tokens: int, box: Box) -> Matrix:
        return self._all.part(range(tokens), range(tokens), box=box)

    def _sides(self) -> list[Label]:
        queries = self.text.heading("query_count", color_of("Q", self.theme), n=self.tokens)
        keys = self.text.heading("key_count", color_of("K", self.theme), n=self.tokens)
        return [left_of(queries, _PLACE), above(keys, _PLACE, 10)]

    def double(self) -> Motion:
        old, sides, halves = (
            self.square,
            self.sides,
            (range(self.tokens), range(self.tokens, 2 * self.tokens)),
        )
        self.tokens *= 2
        large = self._first(self.tokens, Box(_PLACE.left, _PLACE.top, 2 * _SIDE, 2 * _SIDE))
        added = [large.part(rows, columns) for rows in halves for columns in halves][1:]
        self.square, self.sides = self._first(self.tokens, _PLACE), self._sides()
        self.quarters = [
            self.square.outline(self.theme.text, rows, columns) for rows in halves for columns in halves
        ]
        return InTurn(
            Together(Vanish(sides), Stagger((Send(old, each) for each in added), span=0.6)),
            Vanish(old, added),
            Morph(large, self.square),
            Appear(self.sides, self.quarters),
            shares=(3, 0, 2, 1),
        )

    def lengthen(self) -> Motion:
        """What we had shrinks into the corner of the full-size square."""
        old, sides, share = self.square, self.sides, self.tokens / self.data.parameters.full_tokens
        speck = old.part(box=Box(_PLACE.left, _PLACE.top, _SIDE * share, _SIDE * share))
        self.tokens = self.data.parameters.full_tokens
        self.square, self.sides = texture(_PLACE, self.theme, 138), self._sides()
        return InTurn(
            Together(Vanish(sides), Morph(old, speck)),
            Together(Vanish(speck), Morph(self.square.part(box=speck.box()), self.square)),
            Appear(self.sides),
            shares=(2, 3, 1),
        )


class Tank(View[MemoryData]):
    """Every head's two squares, as an area within the card's memory."""

    def __init__(self, stage: Stage[MemoryData]) -> None:
        super().__init__(stage)
        theme, heads = self.theme, self.data.parameters.heads
        halves = _PLACE.rows(2, 10)
        places = [place for half in halves for place in half.packed(heads, 10)]
        self.heads = [texture(places[0], theme, 8).part(box=place) for place in places]
        self.names = [
            left_of(self.text.heading(key, theme.on_chip, width=420), half)
            for key, half in zip(("head_scores", "head_shares"), halves, strict=True)
        ]
        self.held = Field(subdivide(places, 8, 8), np.tile(self.heads[0].field.colors, (len(places), 1)))

    def open(self) -> Motion:
        """The squares shrink to their size within memory."""
        data, theme = self.data, self.theme
        self._side = (_SIDE - 10) / math.sqrt(max(1, float(data.wanted / self.gpu.memory.capacity)))
        whole, self.tokens = self._area(self.gpu.memory.capacity), data.parameters.full_tokens
        self.memory = VGroup(
            layer(rect(whole, theme.tint(theme.off_chip, 0.18), radius=0), BEHIND),
            layer(rect(whole, stroke=theme.off_chip, width=7, radius=0), IN_FLIGHT),
        )
        self.capacity = below(self.text.heading("capacity", theme.off_chip), whole, 8, "left")
        self.spilled = rects([], faint(theme.waste, 0.75))
        start, stop = box_of(self.held), self._area(data.full.standard.footprint)

        def show(amount: float) -> None:
            corners = [
                np.array(start.at(c, c)) * (1 - amount) + np.array(stop.at(c, c)) * amount for c in (0, 1)
            ]
            stretch(self.held, Box.spanning(corners))

        return InTurn(
            Vanish(self.names),
            Swap(self.heads, [self.held, self.spilled]),
            Together(Process(show, ease), Appear(self.memory)),
            Together(Appear(self.capacity), self.grow(self.tokens)),
            shares=(1, 0, 4, 1),
        )

    def _area(self, size: Figure) -> Box:
        side = self._side * math.sqrt(float(size / self.gpu.memory.capacity))
        return Box(_PLACE.left, CONTENT.bottom - 70 - side, side, side)

    def grow(self, tokens: int) -> Motion:
        start, whole = self.tokens, self._area(self.gpu.memory.capacity)

        def show(amount: float) -> None:
            self.tokens = round(start + (tokens - start) * amount)
            held = self._area(self.data.standard_at(self.tokens).footprint)
            stretch(self.held, held)
            over = held.width - whole.width
            spill = [
                Box(held.left, held.top, held.width, over),
                Box(whole.right, whole.top, over, whole.height),
            ]
            self.spilled.set_curves(rects_curves(spill if over > 0.5 else [], 0))

        return Process(show, ease)

    def trials(self) -> list[VGroup]:
        """The real card's longest run, at the size that it took, and the one that failed."""
        ran, failed = self.data.trials[-2:]
        outline = rect(self._area(ran.measured or ran.predicted), stroke=self.theme.text, width=7, radius=0)
        return [
            VGroup(outline, left_of(self.text.heading("ran", n=ran.tokens), outline)),
            VGroup(right_of(self.text.heading("did_not_run", self.theme.waste, n=failed.tokens), self.held)),
        ]

    def trips(self) -> Flow:
        """Between the squares and a `chip` on the left."""
        held = box_of(self.held)
        place = Box(_PLACE.left - 860, CONTENT.bottom - 70 - 360, 520, 360)
        self.chip = Die(place, self.gpu, self.theme, memory=False)
        band = Box(
            place.right, place.bottom - min(max(held.height, 90), place.height), held.left - place.right, 0
        )
        lanes = Box.spanning([band.at(0, 0), (band.right, place.bottom)]).rows(4)
        routes = [[lane.at(n % 2, 0.5), lane.at(1 - n % 2, 0.5)] for n, lane in enumerate(lanes)]
        self.lanes = [arrow(route, self.theme.tint(self.theme.on_chip, 0.7), 6) for route in routes]
        return Flow(routes, self.theme.on_chip, spacing=40, radius=10)


class Drawing(Stage[MemoryData]):
    @view
    def growth(self) -> Growth:
        return Growth(self)

    @view
    def tank(self) -> Tank:
        return Tank(self)

    def square(self) -> None:
        self.play(self.carry_on(square=self.growth.square), self.note("illustrative"), seconds=1.2)
        self.play(Stagger(map(Appear, self.growth.sides)), seconds=1.5, fills=True)
        self.play(self._scores())

    def double(self) -> None:
        self.play(self.growth.double(), seconds=4, fills=True)
        self.passing(self.growth.quarters)
        self.play(self._scores())

    def again(self) -> None:
        self.play(self.growth.double(), seconds=2.5, fills=True)
        self.play(Vanish(self.growth.quarters), seconds=0.3)
        self.play(self.growth.double(), seconds=2.5, fills=True)
        self.passing(self.growth.quarters)
        self.play(self.hero.show(self.word("n_squared"), self.word("scores"), self.theme.on_chip))

    def full_size(self) -> None:
        self.play(self.growth.lengthen(), self.note("not_to_scale"), seconds=4, fills=True)
        self.play(
            self.hero.show(
                self.data.one_head,
                self.word("one_head"),
                self.theme.on_chip,
                working=self.word("one_head_sum"),
            )
        )

    def heads(self) -> None:
        tank, count = self.tank, self.data.parameters.heads
        self.play(Vanish(self.growth.sides), Morph(self.growth.square, tank.heads[0]))
        for squares, name in zip((tank.heads[1:count], tank.heads[count:]), tank.names, strict=True):
            self.play(Stagger(map(Appear, squares)), Appear(name), seconds=2, fills=True)
        self.play(
            self.hero.show(
                self.data.full.standard.scratch, color=self.theme.on_chip, working=self.word("heads_sum")
            )
        )

    def memory(self) -> None:
        self.play(self.tank.open(), self.note("areas"), seconds=3, fills=True)
        self.play(self.look_at(self.tank.memory, self.tank.held, self.tank.capacity, most=1.3))

    def fill(self) -> None:
        tank = self.tank
        self.play(self.hero.follow(lambda: tank.tokens, self.word("tokens")), seconds=0.5)
        self.play(tank.grow(int(self.data.overflow)), seconds=4, fills=True)

    def overflow(self) -> None:
        self.play(self.tank.grow(self.data.beyond), self.pull_back(), seconds=2)
        self.play(self.hero.show(self.data.wanted, self.word("wanted", n=self.data.beyond), self.theme.waste))

    def measured(self) -> None:
        self.play(self.note("measured_note"), seconds=0.5)
        self.play(InTurn(*map(Draw, self.passing(self.tank.trials()))), seconds=4, fills=True)

    def traffic(self) -> None:
        tank = self.tank
        self.play(tank.grow(self.data.parameters.full_tokens), self.note("areas"), seconds=1.2)
        trips = tank.trips()
        self.play(
            Appear(tank.chip, tank.lanes), self.look_at(tank.chip, tank.memory, tank.capacity), seconds=1.2
        )
        self.play(trips, seconds=3, fills=True)

    def _scores(self) -> Motion:
        tokens = self.growth.tokens
        return self.hero.show(
            tokens**2, self.word("scores"), self.theme.on_chip, working=self.word("count_sum", n=tokens)
        )
