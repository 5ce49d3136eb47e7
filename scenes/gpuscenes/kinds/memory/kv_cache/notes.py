"""What a sentence leaves behind: a key and a value for each token, in each layer."""

import numpy as np
from manim import VGroup

from gpuscenes.geometry import Array
from gpuscenes.kinds.memory.kv_cache.data import NEW_WORDS, CacheData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Become,
    Box,
    Draw,
    Flow,
    Glide,
    InTurn,
    Label,
    Motion,
    Process,
    Pulse,
    Schedule,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    below,
    box_of,
    bracket,
    ease,
    left_of,
    line,
    panel,
    rect,
)
from gpuscenes.parts.field import subdivide
from gpuscenes.parts.shapes import Shape, arc_points, rects, rects_curves

_NAMES = 210
_NARROWEST = 8
_VECTOR = 3, 4


class Notes(View[CacheData]):
    def __init__(self, stage: Stage[CacheData]) -> None:
        super().__init__(stage)
        theme, texts = self.theme, self.data.parameters.sentence.split()
        room = Box(CONTENT.left + _NAMES, CONTENT.top, CONTENT.width - _NAMES, CONTENT.height)
        _, row, keys, values, _ = room.rows((220, 90, 150, 150, 60), NEAR)
        self._given = len(texts) - NEW_WORDS
        self._cells = row.columns(len(texts), 14)
        self._room = Box(room.left, CONTENT.top + 130, room.width, CONTENT.height - 200)
        self.words = [self._token(text, cell) for text, cell in zip(texts, self._cells, strict=True)]
        rng = np.random.default_rng(0)
        self.keys = [self._vector(cell, rng, 1) for cell in keys.columns(len(texts), 14)]
        self.values = [self._vector(cell, rng, 0.6) for cell in values.columns(len(texts), 14)]
        self.names = [
            left_of(self.text.heading(key, theme.control), box)
            for key, box in (("key", keys), ("value", values))
        ]
        kept = keys.union(values).inset(-10)
        self.kept = VGroup(rect(kept, stroke=theme.control, width=3, radius=14))
        self.kept.add(below(self.text.heading("cache", theme.control), kept, 14))
        self.cursor = rect(self._cells[self._given - 1].inset(-4), stroke=theme.lanes, width=5, radius=14)
        self.arcs = [line(route, theme.link, 3) for route in self._routes(self._given - 1)]
        self.stack = Shape(self._stack_curves(len(texts)), theme.tint(theme.control, 0.5), width=0)
        self.one_token = Shape(self._stack_curves(len(texts), first_only=True), theme.control, width=0)
        side = bracket(self._room.at(0, 1, dx=-NEAR), self._room.at(0, 0, dx=-NEAR), theme.secondary)
        self.depth = VGroup(side, left_of(self.text.name("layers", width=_NAMES - APART), side))
        self.tokens = len(texts)
        self.length = below(self.text.heading("tokens", count=len(texts)), self._room, 14)

    def _token(self, text: str, cell: Box) -> VGroup:
        holder = panel(cell, self.theme)
        return VGroup(holder, Label(text, self.theme.text, 44, max_width=cell.width - 14).inside(holder))

    def _vector(self, cell: Box, rng: np.random.Generator, strength: float) -> VGroup:
        """Its shades are texture."""
        theme, places = self.theme, cell.inset(6).grid(*_VECTOR, 5)
        shades = rng.integers(3, size=len(places))
        return VGroup(
            rects(
                [place for place, shade in zip(places, shades, strict=True) if shade == each],
                theme.tint(theme.control, strength * (0.5 + 0.25 * each)),
            )
            for each in set(shades.tolist())
        )

    def _routes(self, newest: int) -> list[list[tuple[float, float]]]:
        end = self._cells[newest].at(0.5, 0, dy=-8)
        return [arc_points(cell.at(0.5, 0, dy=-8), end, 0.17) for cell in self._cells[:newest]]

    def _stack_curves(self, tokens: float, *, first_only: bool = False) -> Array:
        """Tokens that are too narrow to tell apart are drawn as one band a layer."""
        room, layers = self._room, self.data.parameters.layers
        pitch = room.width / tokens
        rows = subdivide(room, layers, 1, gap=min(4, room.height / layers / 3))
        if pitch < _NARROWEST:
            return rects_curves(rows, 0)
        gap = min(14, (pitch - _NARROWEST) / 4)
        lefts = room.left + pitch * np.arange(1 if first_only else np.ceil(tokens))
        cells = np.repeat(rows, len(lefts), axis=0)
        cells[:, 0] = np.tile(lefts, layers)
        cells[:, 2] = np.minimum(pitch - gap, room.right - cells[:, 0])
        return rects_curves(cells, 0)

    @property
    def so_far(self) -> Box:
        """The given words, with the arcs over them."""
        return box_of(self.words[: self._given], self.arcs)

    @property
    def with_pairs(self) -> Box:
        return self.so_far.union(box_of(self.names, self.values[0]))

    def write_prompt(self) -> Motion:
        words = Stagger(Appear(word, offset=(0, 8)) for word in self.words[: self._given])
        return InTurn(words, Appear(self.cursor), shares=(3, 1))

    def reach_back(self) -> Motion:
        return Stagger(map(Draw, reversed(self.arcs)), 0.6)

    def gather(self, newest: int = 0) -> Motion:
        return Flow(self._routes(newest or self._given - 1), self.theme.link, speed=420)

    def leave(self, vectors: list[VGroup], name: Label) -> Motion:
        pairs = zip(self.words[: self._given], vectors, strict=False)
        return Together(
            Appear(name), Stagger((Become(word[0].copy(), vector) for word, vector in pairs), 0.5)
        )

    def write_on(self) -> Motion:
        """Each new token comes from reading every pair so far, and then leaves a pair of its own."""
        turns = []
        for new in range(self._given, len(self.words)):
            earlier = zip(self.keys[:new], self.values, strict=False)
            lighting = Stagger((Pulse(pair, self.theme.link) for pair in earlier), 0.5)
            reading = Together(lighting, self.gather(new - 1))
            arriving = Together(Appear(self.words[new]), Glide(self.cursor, self._cells[new].center))
            adding = Appear(self.keys[new], self.values[new], offset=(0, -20))
            turns.append(InTurn(reading, arriving, adding, shares=(3, 1, 1)))
        return InTurn(*turns)

    def deepen(self) -> Motion:
        lift = self._room.top - NEAR - self._cells[0].bottom
        return Schedule(
            (0, 0.25, Vanish(self.names, self.kept, self.cursor)),
            (0.1, 0.6, Glide(self.words, by=(0, lift))),
            (0.3, 1, Become([self.keys, self.values], self.stack)),
            (0.8, 1, Appear(self.depth)),
        )

    def lengthen(self) -> Motion:
        first, last = len(self.words), float(self.data.opening_tokens)

        def show(share: float) -> None:
            tokens = first * (last / first) ** share
            self.tokens = round(tokens)
            self.stack.set_curves(self._stack_curves(tokens))
            self.length.set_text(self.word("tokens", count=self.tokens))

        return Schedule((0, 0.15, Vanish(self.words, self.one_token)), (0.1, 1, Process(show, ease)))
