"""Weights times tokens on the left, and the SMs that take its tiles on the right."""

import numpy as np
from manim import VMobject

from gpuscenes.diagrams.die import Die
from gpuscenes.geometry import Box
from gpuscenes.kinds.threads.matmul_split.data import Split, SplitData
from gpuscenes.motion.base import Do, InTurn, Motion, Stagger, Together
from gpuscenes.motion.presence import Appear, Draw, Recolor, Swap, Vanish
from gpuscenes.motion.travel import Morph, Send
from gpuscenes.parts.label import BODY, FIGURE, LARGE, beside
from gpuscenes.parts.shapes import rect, rects
from gpuscenes.stage import Stage
from gpuscenes.widgets.matrix import Matrix, Shading
from gpuscenes.widgets.readout import Readout

_WEIGHTS, _DIE = Box(80, 220, 560, 560), Box(1100, 170, 740, 610)
_TOKENS_AT, _ANSWER_AT, _WIDEST, _ONE_TOKEN = 765, 965, 110, 14
_TEXTURE = 64


class Drawing(Stage[SplitData]):
    def product(self) -> None:
        theme, split = self.theme, self.data.prompt
        self.die = Die(_DIE, self.gpu, theme, memory=False)
        self.places, self.idle = self.die.sm_boxes, theme.tint(theme.lanes, 0.2)
        shades = np.random.default_rng(0).random((_TEXTURE, _TEXTURE))
        self.weights = Matrix(_WEIGHTS, shades, Shading(theme.off_chip, -1, 1.2), theme)
        self.width = min(_WIDEST, _WEIGHTS.width * self.data.parameters.tokens / self.data.parameters.width)
        self.tokens = Matrix(self._column(_TOKENS_AT), shades[:, :8], theme.link, theme)
        self.blank = rect(self._column(_ANSWER_AT), theme.panel, theme.lanes, radius=2)
        self.count = self.label("tokens", theme.link, BODY, "bold", count=self.data.parameters.tokens)
        signs = (("times", 675), ("equals", 865))
        words = [
            beside(self.label("weights", theme.off_chip, BODY, "bold"), _WEIGHTS, "above", 22),
            beside(self.count, self.tokens.box(), "above", 22),
            beside(self.label("answer", theme.lanes, BODY, "bold"), self._column(_ANSWER_AT), "above", 22),
            *(self.label(key, theme.text, FIGURE).at((x, _WEIGHTS.center[1])) for key, x in signs),
        ]
        self.split = split
        self.play(
            Appear(self.weights, words[0], self.die, self.die.l2_label(self.word("l2"))), self.note("note")
        )
        self.play(
            Appear(self.tokens, words[1], words[3], offset=(30, 0)),
            Recolor(self.die.sms, self.idle),
            fills=True,
        )
        self.play(Send(self.tokens, self.blank), Appear(words[2], words[4]), seconds=1.5, fills=True)

    def one_block(self) -> None:
        theme, split = self.theme, self.split
        self.answer = self._tiles(split)
        self.sums = self._cut(split)
        strips = [
            rect(_WEIGHTS.rows(split.rows)[0], theme.off_chip, theme.text, radius=2),
            rect(self.tokens.box().columns(split.columns)[0], theme.link, theme.text, radius=2),
        ]
        self.headline = Readout((_DIE.left, 900), "1", self.word("busy"), theme.lanes)
        self.play(Swap(self.blank, self.answer), Appear(self.sums))
        self.play(Draw(*strips))
        self.play(*(Send(strip, self.die.sms[0], absorb=True) for strip in strips), seconds=1.5, fills=True)
        self.play(Recolor(self.die.sms[0], theme.lanes), Appear(self.headline), seconds=0.4)
        self.play(
            Send(self.die.sms[0], rect(self.answer.box(0, 0), theme.lanes), absorb=True), Vanish(strips)
        )
        self.answer.show(1, 0, 0)

    def deal(self) -> None:
        self._deal(self.split, of_weights=False)

    def one_token(self) -> None:
        self.width = _ONE_TOKEN
        old, self.tokens = self.tokens, self.tokens.part(None, 0, box=self._column(_TOKENS_AT))
        self.count.set_text(self.word("tokens", count=1))
        self._recut(self.data.single, Morph(old, self.tokens))

    def thinner(self) -> None:
        self._recut(self.data.thin)

    def _recut(self, split: Split, *also: Motion) -> None:
        old = [self.answer, *self.sums]
        self.answer, self.sums = self._tiles(split), self._cut(split)
        self.headline.show("0")
        self.play(Swap(old, [self.answer, self.sums]), Recolor(self.die.sms, self.idle), *also)
        self._deal(split, of_weights=True)

    def _deal(self, split: Split, *, of_weights: bool) -> None:
        """Each block goes to its SM: as its tile, or as the strip of weights that it reads."""
        theme, sms, strips = self.theme, self.die.sms, _WEIGHTS.rows(split.rows, 1)

        def block(number: int) -> Motion:
            row, column = divmod(number, split.columns)
            source = strips[row] if of_weights else self.answer.box(row, column)
            sm = number % len(sms)
            flight = Send(
                rect(source, theme.off_chip if of_weights else theme.lanes),
                rect(self.places[sm], theme.lanes),
                absorb=True,
            )
            counted = Do(
                lambda: (self.answer.show(1, row, column), self.headline.show(str(min(number + 1, len(sms)))))
            )
            return InTurn(flight, Together(Recolor(sms[sm], theme.lanes), counted), shares=(8, 1))

        self.play(Stagger(map(block, range(split.blocks)), span=0.2), seconds=4, fills=True)

    def _column(self, x: float) -> Box:
        return Box.around((x, _WEIGHTS.center[1]), self.width, _WEIGHTS.height)

    def _tiles(self, split: Split) -> Matrix:
        return Matrix(
            self._column(_ANSWER_AT),
            np.zeros((split.rows, split.columns)),
            Shading(self.theme.lanes),
            self.theme,
        )

    def _cut(self, split: Split) -> list[VMobject]:
        """The lines between the strips of weights, and the arithmetic."""
        edges = [Box(strip.left, strip.top - 1, strip.width, 2) for strip in _WEIGHTS.rows(split.rows)[1:]]
        blocks = self.label(
            "blocks", size=LARGE, face="bold", rows=split.rows, columns=split.columns, blocks=split.blocks
        )
        strips = self.label("strips", self.theme.secondary, height=split.height)
        return [
            rects(edges, self.theme.background, radius=0),
            blocks.on_baseline((_WEIGHTS.left, 855)),
            strips.on_baseline((_WEIGHTS.left, 905)),
        ]
