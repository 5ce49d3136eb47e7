"""The one large number on screen: the one that is being spoken."""

from collections.abc import Callable
from typing import TypeAlias

from manim import VGroup

from gpumodel.figure import Figure, Operand
from gpumodel.printing import number_and_unit
from gpuscenes.fonts import CAP_HEIGHT, text_width
from gpuscenes.geometry import CONTENT, SAFE_AREA, Box
from gpuscenes.motion.base import InTurn, Motion, Process, Schedule, StageLike, ease
from gpuscenes.motion.presence import Appear, Vanish
from gpuscenes.parts.header import HEADER_LAYER
from gpuscenes.parts.label import BODY, FIGURE, HERO, SMALL, SMALLEST, TERM, Label, phrase
from gpuscenes.parts.layout import APART, NEAR, TIGHT, Place, around, column, fit
from gpuscenes.parts.paint import layer, leaves
from gpuscenes.stage.director import Director

Value: TypeAlias = "Operand | str"
"""A figure, or text such as "16×" or "3 of 8"."""

_IN_HEADER = 92
_BASELINE = SAFE_AREA.top + 5 + _IN_HEADER * CAP_HEIGHT
_FARTHEST_FROM_ITS_OBJECT = 150


class Hero:
    """It stands in the header, unless `near` a thing or `at` a box that a view keeps clear for it.

    It retires when the next step begins. `words` say what it is, and `working` is the sum that gives it,
    such as "80 GB ÷ 4 TB/s", which the frame check verifies.
    """

    def __init__(self, director: Director) -> None:
        self._director = director
        self._card: _Card | None = None

    def show(
        self,
        value: Value,
        words: str = "",
        color: str | None = None,
        *,
        working: str = "",
        unit: str | None = None,
        digits: int | None = None,
        near: "Place | None" = None,
        at: Box | None = None,
    ) -> Motion:
        """Bring on a number, in place of any other."""
        return self._arrive(
            _Card(_parts(value, unit, digits), words, working, color, self._director), near, at
        )

    def count(
        self,
        start: Operand,
        end: Operand,
        words: str = "",
        color: str | None = None,
        *,
        working: str = "",
        unit: str | None = None,
        digits: int | None = None,
        near: "Place | None" = None,
        at: Box | None = None,
    ) -> Motion:
        """Count up or down to a number, in its unit, over the move. The working comes when it is true."""
        last = _parts(end, unit, digits)
        card = _Card(last, words, working, color, self._director)
        first, whole = Figure.of(start) if start else Figure.of(end) * 0, Figure.of(end).whole and not last[1]

        def show(amount: float) -> None:
            value = first + (Figure.of(end) - first) * amount
            kept = last[1] if Figure.of(end).dimension or unit else None
            card.read(
                last if amount == 1 else _parts(round(float(value)) if whole else value, kept or unit, digits)
            )

        arriving = self._arrive(card, near, at, working_late=True)
        return Schedule((0, 1, arriving), (0, 0.85, Process(show, ease)))

    def follow(
        self,
        source: Callable[[], Value],
        words: str = "",
        color: str | None = None,
        *,
        unit: str | None = None,
        digits: int | None = None,
        at: Box | None = None,
    ) -> Motion:
        """Show what `source` returns in every frame, such as a view's count of what it has drawn so far."""
        card = _Card(_parts(source(), unit, digits), words, "", color, self._director)
        card.number.add_updater(lambda _: card.read(_parts(source(), unit, digits)))
        return self._arrive(card, None, at)

    def keep(self) -> None:
        """Let the last step's hero stay for this one. Call it before the step's first move."""
        if self._card:
            self._director.keep(self._card)

    def retire(self) -> Motion:
        """Take it off before the step ends."""
        card, self._card = self._card, None
        return Vanish(card or ())

    def _arrive(
        self, card: "_Card", near: "Place | None", at: Box | None, *, working_late: bool = False
    ) -> Motion:
        director, old = self._director, self._card
        extras = VGroup()
        if at is not None:
            fit(card.stacked(), at)
        elif near is not None:
            tag = director.tag(card.stacked(), near, ignoring=old or (), reserve=False)
            if tag.covers or tag.gap > _FARTHEST_FROM_ITS_OBJECT:
                near = None
            else:
                extras = VGroup(*(leaf for leaf in leaves(tag) if leaf not in leaves(card)))
                director.reserve(card)
        if at is None and near is None:
            director.pin(layer(card.in_header(director.header_right + APART), HEADER_LAYER))
        card.add(*extras)
        self._card = director.passing(card)
        director.read_hero = lambda: card.text if director.is_shown(card) else ""
        rest = [leaf for leaf in leaves(card) if not working_late or leaf is not card.working]
        coming: Motion = _Promptly(Appear(rest))
        if old is not None and director.will_stay(old):
            coming = _Promptly(InTurn(Vanish(old), Appear(rest)))
        return Schedule((0, 0.85, coming), (0.85, 1, Appear(card.working)))


class _Promptly(Schedule):
    """Takes half a second, however long the move."""

    def __init__(self, motion: Motion) -> None:
        self._motion = motion

    def begin(self, floor: StageLike, seconds: float) -> None:
        super().__init__((0, min(0.8, 0.5 / max(seconds, 1e-6)), self._motion))
        super().begin(floor, seconds)


def _parts(value: Value, unit: str | None, digits: int | None) -> tuple[str, str]:
    number, shown_unit = (
        (value, unit or "") if isinstance(value, str) else number_and_unit(value, unit, digits)
    )
    return (number + shown_unit, "") if shown_unit in ("%", "×") else (number, shown_unit)


class _Card(VGroup):
    def __init__(
        self, parts: tuple[str, str], words: str, working: str, color: str | None, director: Director
    ):
        theme = director.theme
        self._color = color or theme.text
        self._leftward = False
        self.number = Label(parts[0], self._color, HERO, "bold", tabular=True)
        self.unit = Label(parts[1], self._color, TERM, "bold")
        self.words = Label(words, theme.text, BODY + 2)
        self.working = Label(working, theme.secondary, BODY)
        vars(self.working)["printed_sum"] = (working,), self.text
        super().__init__(*phrase(self.number, self.unit), self.words, self.working)

    @property
    def text(self) -> str:
        return f"{self.number.text} {self.unit.text}".strip()

    def read(self, parts: tuple[str, str]) -> None:
        if parts != (self.number.text, self.unit.text):
            x, y = self.number.anchor
            if self._leftward:
                x += self._unit_room()
            self.number.set_text(parts[0])
            self.unit.set_text(parts[1])
            self._stand(x, y + self.number.size * CAP_HEIGHT / 2)

    def _unit_room(self) -> float:
        return self.unit.advance + self.number.size / 8 if self.unit.text else 0

    def _stand(self, x: float, baseline: float) -> None:
        """`x` is the left end, or in the header the right end, so that a counter grows into free room."""
        if self._leftward:
            self.number.on_baseline((x - self._unit_room(), baseline), "right")
            self.unit.on_baseline((x, baseline), "right")
        else:
            self.number.on_baseline((x, baseline))
            self.unit.on_baseline((x + self.number.advance + self.number.size / 8, baseline))

    def stacked(self) -> "_Card":
        self._stand(0, 0)
        lines = [self.working, VGroup(self.number, self.unit), self.words]
        column(
            *(line for line in lines if any(len(leaf.points) for leaf in leaves(line))), gap=0, align="left"
        )
        return self

    def in_header(self, left: float) -> "_Card":
        """The number, and then its words over its working, against the right margin."""
        self._leftward = True
        notes = [label for label in (self.words, self.working) if label.text]
        room = CONTENT.right - left - NEAR - TIGHT
        for size, note_size in ((_IN_HEADER, BODY + 2), (84, SMALL), (68, SMALLEST), (FIGURE, SMALLEST)):
            figure = text_width(self.number.text, size, "bold") + text_width(
                self.unit.text, size * 0.46, "bold"
            )
            width = max((text_width(label.text, note_size) for label in notes), default=-NEAR)
            if figure + width <= room:
                break
        self.number.resize(size)
        self.unit.resize(max(SMALLEST, size * 0.46))
        for row, label in enumerate(reversed(notes)):
            label.resize(note_size).on_baseline((CONTENT.right - width, _BASELINE - row * 1.25 * note_size))
        self._stand(around(notes).left - NEAR if notes else CONTENT.right, _BASELINE)
        return self
