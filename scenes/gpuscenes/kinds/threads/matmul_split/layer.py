"""Weights times tokens on the right, and on the left the SMs that take the answer's tiles."""

from functools import cached_property

import numpy as np

from gpuscenes.diagrams.die import Die
from gpuscenes.kinds.threads.matmul_split.data import Split, SplitData
from gpuscenes.kinds.weight_store import overflow
from gpuscenes.kit import (
    NEAR,
    Box,
    Do,
    InTurn,
    Motion,
    Recolor,
    Send,
    Stage,
    Stagger,
    Things,
    Together,
    View,
    above,
    below,
    box_of,
    column,
    rect,
)
from gpuscenes.parts.shapes import Shape, rects
from gpuscenes.widgets.matrix import Matrix, Shading

_DIE, _WEIGHTS = Box(80, 230, 700, 570), Box(850, 230, 570, 570)
_OVERFLOW = Box(84, 825, 692, 36)
_TOKENS_AT, _ANSWER_AT, _WIDEST, _ONE_TOKEN = 1560, 1770, 100, 16
_TEXTURE = 64


def _column(x: float, width: float, share: float = 1) -> Box:
    return Box(x - width / 2, _WEIGHTS.top, width, _WEIGHTS.height * share)


class Layer(View[SplitData]):
    def __init__(self, stage: Stage[SplitData]) -> None:
        super().__init__(stage)
        theme = self.theme
        shades = np.random.default_rng(0).random((_TEXTURE, _TEXTURE))
        self.weights = Matrix(_WEIGHTS, shades, Shading(theme.off_chip, -1, 1.6), theme)
        self.name = above(self.text.name("weights", theme.off_chip, width=_WEIGHTS.width - 60), _WEIGHTS)
        middle = _WEIGHTS.center[1]
        self.signs = [
            self.text.figure("times").at(((_WEIGHTS.right + _TOKENS_AT - _WIDEST / 2) / 2, middle)),
            self.text.figure("equals").at(((_TOKENS_AT + _ANSWER_AT) / 2, middle)),
            above(self.text.name("answer", theme.lanes), _column(_ANSWER_AT, _WIDEST)),
        ]

    @cached_property
    def elsewhere(self) -> Things:
        """A veil over the rows that other GPUs hold."""
        gpus = self.data.parameters.gpus
        if gpus == 1:
            return []
        veil = rect(
            _WEIGHTS.rows((1, gpus - 1))[1].inset(-1), self.theme.panel, self.theme.off_chip, radius=0
        )
        return [veil, self.text.name("others", self.theme.secondary).inside(veil)]


class Prompt(View[SplitData]):
    """The input's columns, and the room for the answer."""

    def __init__(self, stage: Stage[SplitData], tokens: int) -> None:
        super().__init__(stage)
        theme, self.width = self.theme, _WIDEST if tokens > 1 else _ONE_TOKEN
        shades = np.random.default_rng(3).random((_TEXTURE, min(tokens, 12)))
        self.tokens = Matrix(_column(_TOKENS_AT, self.width), shades, Shading(theme.link, -1, 1), theme)
        self.name = above(self.text.name("tokens", theme.link, count=tokens), self.tokens)
        self.blank = rect(_column(_ANSWER_AT, self.width).inset(-3), stroke=theme.lanes, radius=2)


class Chip(View[SplitData]):
    def __init__(self, stage: Stage[SplitData]) -> None:
        super().__init__(stage)
        self.die = Die(_DIE, self.gpu, self.theme, memory=False)
        self.name = self.die.l2_label(self.word("l2"))
        self.spilt = overflow(stage, _OVERFLOW)

    def rest(self) -> Motion:
        return Recolor(self.die.sms, self.theme.tint(self.theme.lanes, 0.16))


class Cut(View[SplitData]):
    """One way to cut the answer into tiles, with the strips of weights that they need."""

    def __init__(self, stage: Stage[SplitData], split: Split, prompt: Prompt, die: Die) -> None:
        super().__init__(stage)
        theme, share = self.theme, 1 / self.data.parameters.gpus
        self._split, self._prompt, self._sms = split, prompt, die.sms
        self._strips = _column(_WEIGHTS.center[0], _WEIGHTS.width, share).rows(split.rows)
        blank = np.zeros((split.rows, split.columns))
        self.answer = Matrix(_column(_ANSWER_AT, prompt.width, share), blank, Shading(theme.lanes), theme)
        thickness = min(7, self._strips[0].height / 2.5)
        edges = [Box(box.left, box.top - thickness / 2, box.width, thickness) for box in self._strips[1:]]
        self.edges = rects(edges, theme.background, radius=0)
        count = self.text.heading("blocks", rows=split.rows, columns=split.columns, blocks=split.blocks)
        self.sums = below(
            column(
                count, self.text.caption("strips", height=split.height, size=split.strip), gap=0, align="left"
            ),
            _WEIGHTS,
            NEAR,
            "left",
        )

    @property
    def busy(self) -> int:
        """The SMs that have been dealt a tile so far."""
        return min(int(self.answer.values.sum()), len(self._sms))

    def first_inputs(self) -> list[Shape]:
        theme, tokens = self.theme, self._prompt.tokens.box().columns(self._split.columns)[0]
        return [
            rect(self._strips[0], theme.off_chip, theme.text, radius=2),
            rect(tokens, theme.link, theme.text, radius=2),
        ]

    def first_tile(self) -> Shape:
        return rect(self.answer.box(0, 0), self.theme.lanes, self.theme.text, radius=2)

    def deal(self) -> Motion:
        """Each block's strip of weights goes to its SM, and its tile is done."""
        theme = self.theme

        def block(number: int) -> Motion:
            (row, across), sm = divmod(number, self._split.columns), self._sms[number % len(self._sms)]
            strip = rect(self._strips[row], theme.off_chip)
            flight = Send(strip, rect(box_of(sm), theme.lanes), absorb=True)
            landed = Together(Recolor(sm, theme.lanes), Do(lambda: self.answer.show(1, row, across)))
            return InTurn(flight, landed, shares=(8, 1))

        return Stagger(map(block, range(self._split.blocks)), span=0.2)
