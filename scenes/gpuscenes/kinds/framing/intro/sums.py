"""Multiply-adds on screen: a chain of them as a table, two tables side by side, and a card for each lane."""

from collections.abc import Sequence
from functools import partial

from manim import ManimColor, VGroup, VMobject

from gpuscenes.kinds.framing.intro.data import Chain, IntroData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Do,
    Grow,
    InTurn,
    Label,
    Motion,
    Pulse,
    Send,
    Stage,
    Together,
    View,
    below,
    fit,
    rect,
)
from gpuscenes.parts.field import Field
from gpuscenes.parts.label import FIGURE, LARGE, TERM, beside
from gpuscenes.parts.paint import Things, leaves
from gpuscenes.stage.lens import WINDOW
from gpuscenes.theme import Theme
from gpuscenes.widgets.matrix import written

CARD_ROWS, CARD_COLUMNS = 2, 4
_SIGNS = "×+="


def _number(box: Box, value: float, color: str, theme: Theme) -> VGroup:
    cell = rect(box, theme.tint(color, 0.22), color, radius=10)
    return VGroup(cell, Label(written(value, 2), theme.text, TERM, "mono").inside(cell))


class SumTable(VGroup):
    """A row for each step. `names` are the factors', the totals' before and after, and the answer's."""

    def __init__(self, box: Box, steps: Chain, names: Sequence[str], theme: Theme) -> None:
        self._theme = theme
        colors = theme.link, theme.on_chip, theme.secondary, theme.lanes
        places = [row.columns(4, 50) for row in box.rows(len(steps), 22)]
        values = [(step.a, step.b, step.before, step.after) for step in steps]
        self.rows = [
            [_number(*cell, theme) for cell in zip(boxes, row, colors, strict=True)]
            for boxes, row in zip(places, values, strict=True)
        ]
        self.names = [
            beside(Label(name, color, LARGE, "bold"), place, "above", 22)
            for name, color, place in zip(names, colors, places[0], strict=False)
        ]
        self.columns = list(zip(*self.rows, strict=True))
        self.signs = [
            [
                Label(sign, theme.text, LARGE).at(place.at(1, 0.5, dx=25))
                for sign, place in zip(_SIGNS, row, strict=False)
            ]
            for row in places
        ]
        self.answer = VGroup(
            rect(places[-1][-1].inset(-5), stroke=theme.lanes, width=5, radius=14),
            below(Label(names[-1], theme.lanes, TERM, "bold", max_width=box.width), box, NEAR, "right"),
        )
        super().__init__(*self.names, *leaves(self.rows, self.signs), self.answer)

    def work(self, index: int) -> Motion:
        """The last total comes down, and this row's is worked out."""
        a, b, before, after = self.rows[index]
        carry = Send(self.rows[index - 1][3], before) if index else Appear(before)
        return InTurn(Together(carry, Pulse([a[0], b[0]], stroke=self._theme.text)), Grow(after))


class SameSum(View[IntroData]):
    """The pixel's table beside the word's, each under a reminder of its job."""

    def __init__(self, stage: Stage[IntroData], screen: Field, sentence: Things) -> None:
        super().__init__(stage)
        data = self.data
        jobs = (
            (screen, data.marked_sum, ("facing", "light", "so_far", "total", "brightness")),
            (sentence, data.word_sums[data.guess.best], ("text", "word", "so_far", "total", "score_of")),
        )
        self.jobs, self.tables = [], []
        for side, (job, steps, keys) in zip(CONTENT.columns(2, 1.5 * APART), jobs, strict=True):
            top, table, _ = side.rows((3.2, 3.6, 0.01), gap=85)
            self.jobs.append(fit(VGroup(*(leaf.copy() for leaf in leaves(job))), top))
            self.tables.append(SumTable(table, steps, [self.word(key) for key in keys], self.theme))

    def step(self, index: int) -> Motion:
        cells = [cell[0] for table in self.tables for cell in table.rows[index]]
        return Pulse(cells, self.theme.tint(self.theme.lanes, 0.42), self.theme.text)


class Cards(View[IntroData]):
    """A card for each of a few pixels and words. All take their steps together."""

    def __init__(self, stage: Stage[IntroData], screen: Field) -> None:
        super().__init__(stage)
        theme, data = self.theme, self.data
        places = WINDOW.grid(CARD_ROWS, CARD_COLUMNS, NEAR)
        places = sorted(places, key=lambda box: (box.left, box.top))
        half = len(places) // 2
        self._chains = (*data.sample_sums[:half], *data.word_sums[:half])
        colors = [ManimColor(screen.colors[pixel, :3].tolist()).to_hex() for pixel in data.samples[:half]]
        badges: list[VMobject] = [rect(Box(0, 0, APART, APART), color, theme.text) for color in colors]
        badges += [Label(word, theme.text, FIGURE, "bold") for word in data.guess.words[:half]]
        self.frames = [rect(box, theme.tint(theme.lanes, 0.14), theme.lanes, radius=12) for box in places]
        self.badges = [
            fit(badge, box.inset(NEAR).rows(3)[0]) for badge, box in zip(badges, places, strict=True)
        ]
        self.products = [Label("", theme.secondary, LARGE, "mono").at(box.at(0.5, 0.5)) for box in places]
        self.totals = [Label("", theme.lanes, FIGURE, "mono").at(box.at(0.5, 0.76)) for box in places]
        self.writing: Things = [self.badges, self.products, self.totals]
        self._show(0)

    def step(self, index: int) -> Motion:
        return Together(Do(partial(self._show, index)), Pulse(self.frames, stroke=self.theme.text))

    def _show(self, index: int) -> None:
        for chain, product, total in zip(self._chains, self.products, self.totals, strict=True):
            step = chain[index]
            product.set_text(f"+ {written(step.a, 2)} × {written(step.b, 2)}")
            total.set_text(written(step.after, 2))
