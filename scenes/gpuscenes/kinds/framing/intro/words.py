"""A sentence with a gap, and the scoring of the words that might fill it."""

from manim import VGroup

from gpuscenes.kinds.framing.intro.data import IntroData
from gpuscenes.kit import (
    APART,
    CONTENT,
    NEAR,
    Appear,
    Box,
    Glide,
    Grow,
    InTurn,
    Label,
    Motion,
    Recolor,
    Send,
    Stage,
    Stagger,
    Together,
    Vanish,
    View,
    above,
    box_of,
    fit,
    line,
    rect,
)
from gpuscenes.parts.label import FIGURE, HERO, LARGE, TERM, in_a_row
from gpuscenes.parts.paint import shift
from gpuscenes.widgets.matrix import PrintedMatrix, Shading, written

_SENTENCE, _NAMES, _LISTS, _SCORES = CONTENT.rows((1.2, 0.8, 2.9, 2.3), gap=12)
_TEXT, _WEIGHTS = _LISTS.columns((1, 7), gap=100)
_DROP = 210
"""How much lower the words stand until their lists need the room."""


class Words(View[IntroData]):
    def __init__(self, stage: Stage[IntroData]) -> None:
        super().__init__(stage)
        theme, guess = self.theme, self.data.guess
        self.prompt = [Label(word, theme.text, HERO, "bold") for word in self.data.parameters.prompt.split()]
        self.answer = Label(self.data.answer, theme.lanes, HERO, "bold")
        fit(in_a_row((0, 0), *self.prompt, self.answer, gap=30), _SENTENCE)
        slot = box_of(self.answer)
        self.gap = line([slot.at(0, 1, dy=NEAR), slot.at(1, 1, dy=NEAR)], theme.lanes, 6)
        self.weights = PrintedMatrix(_WEIGHTS, guess.weights, Shading(theme.on_chip), theme, 1, TERM)
        self.summary = PrintedMatrix(_TEXT, guess.text[:, None], Shading(theme.link), theme, 1, TERM)
        self._places = [self.weights.box(None, column) for column in range(len(guess.words))]
        self.names = [
            above(Label(word, theme.text, FIGURE, max_width=place.width - 8), place)
            for word, place in zip(guess.words, self._places, strict=True)
        ]
        self.bars = []
        for place, score in zip(self._places, guess.scores.tolist(), strict=True):
            height = (_SCORES.height - APART) * score / guess.scores.max()
            box = Box(place.left + NEAR, _SCORES.bottom - height, place.width - 2 * NEAR, height)
            self.bars.append(rect(box, theme.tint(theme.lanes, 0.45), radius=4))
        self._aside = CONTENT.center[0] - _WEIGHTS.center[0], _DROP + 1.5 * APART
        shift([self.prompt, self.gap], dy=_DROP)
        shift(self.names, *self._aside)

    def write(self) -> Motion:
        return Stagger(map(Appear, [*self.prompt, self.gap]))

    def offer(self) -> Motion:
        return Stagger(Appear(name, offset=(0, 30)) for name in self.names)

    def make_room(self) -> Motion:
        x, y = self._aside
        return Together(Glide([self.prompt, self.gap], by=(0, -_DROP)), Glide(self.names, by=(-x, -y)))

    def boil_down(self) -> Motion:
        # A long word lands further right, so that it stays in the frame.
        ends = (rect(_TEXT.moved(dx=max(0, word.advance - _TEXT.width) / 2)) for word in self.prompt)
        gathering = Stagger((Send(*pair, absorb=True) for pair in zip(self.prompt, ends, strict=True)), 0.5)
        name = above(self.text.heading("text", self.theme.link), _TEXT)
        return InTurn(gathering, Appear(self.summary, name), shares=(3, 1))

    def list_words(self) -> Motion:
        return Stagger(map(Appear, zip(*self.weights.cells, *self.weights.numbers, strict=True)))

    def score(self) -> Motion:
        """The text's list meets each word's in turn, and the best is picked out."""
        theme, guess = self.theme, self.data.guess
        frame = rect(_TEXT.inset(-3), stroke=theme.link, width=5)
        visitor = rect(self._places[0].inset(-3), stroke=theme.link, width=5)
        times = Label("×", theme.text, 60).at(((_TEXT.right + _WEIGHTS.left) / 2, _TEXT.center[1]))
        name = self.text.name("score", theme.secondary).at((_TEXT.center[0], _SCORES.center[1]))
        visits = [
            Together(
                Glide(visitor, place.center),
                Grow(
                    VGroup(bar, above(Label(written(score, 2), theme.text, LARGE, "mono"), bar, 4)),
                    origin=box_of(bar).at(0.5, 1),
                ),
            )
            for place, bar, score in zip(self._places, self.bars, guess.scores.tolist(), strict=True)
        ]
        chosen = Recolor([self.bars[guess.best], self.names[guess.best]], theme.lanes)
        return InTurn(
            Appear(frame, visitor, times, name),
            *visits,
            Together(Glide(visitor, self._places[guess.best].center), chosen),
        )

    def fill_gap(self) -> Motion:
        return Together(Send(self.names[self.data.guess.best], self.answer), Vanish(self.gap))
