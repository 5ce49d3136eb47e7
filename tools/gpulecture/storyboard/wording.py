"""Works out a storyboard's templates and conditions, and turns each failure into a located problem."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from gpulecture.problems import Place
from gpulecture.storyboard.typed_figures import FigureIndex
from gpulecture.storyboard.yaml.decoding import control_character
from gpulecture.storyboard.yaml.nodes import Scalar, Value
from gpulecture.storyboard.yaml.reader import MAX_TEXT, Reader
from gpumodel.errors import ModelError
from gpumodel.expressions import Scope, describe, evaluate, parse, values_read
from gpumodel.templates import Slot, pieces, spoken_pieces

_ALMOST_A_SLOT = re.compile(r"(?:\$\s+\{|\$\(|\$|\{+)\s*((?:gpu|scene|my)\.[\w.]*\w)")


@dataclass(frozen=True)
class Wording:
    """Where `scope` is None, as for a beat that is left out, only the syntax is checked.

    `baseline` is the scope on the unchanged hardware, if anything is changed.
    `hardware` stands in for a `scope` whose scene is at fault, so that other mistakes are still found.
    """

    reader: Reader
    scope: Scope | None = None
    baseline: Scope | None = None
    figures: FigureIndex | None = None
    hardware: Scope | None = None

    @contextmanager
    def reporting(self, place: Place) -> Iterator[None]:
        try:
            yield
        except ModelError as error:
            self.reader.error(place, str(error))

    def filled(self, template: Scalar | None, *, trusted: Iterable[str] = ()) -> str | None:
        """None where it cannot be worked out. `trusted` expressions are left to be filled in later."""
        if template is None:
            return None
        texts: list[str | None] = [None]
        with self.reporting(template.place):
            spoken = spoken_pieces(template.text, self.scope)
            texts = [self._piece(piece, template.place, trusted) for piece in spoken]
        if None in texts:
            return None
        text = "".join(filter(None, texts))
        if problem := control_character(text, template.place):
            self.reader.problems.append(problem)
        if len(text) > MAX_TEXT:
            self.reader.error(
                template.place, f"Filled in, this has over {MAX_TEXT:,} characters. Shorten it."
            )
            return None
        return text

    def line(self, template: Scalar | None) -> str | None:
        """A sentence or a title, with single spaces between its words."""
        text = self.filled(template)
        self.warn_of_typed_figures(template)
        return None if text is None else " ".join(text.split())

    def _piece(self, piece: str | Slot, place: Place, trusted: Iterable[str]) -> str | None:
        if isinstance(piece, str):
            for almost in _ALMOST_A_SLOT.finditer(piece):
                self.reader.warn(
                    place, f"`{almost[1]}` stays as typed. For its value, write `${{{almost[1]}}}`."
                )
            return piece
        with self.reporting(place):
            parse(piece.expression)
            piece.unit_and_digits()
            if piece.expression not in trusted and (scope := self._scope_for(piece.expression)):
                return piece.text(scope)
        return None

    def _scope_for(self, expression: str) -> Scope | None:
        return self.scope or (None if "scene" in expression.lower() else self.hardware)

    def warn_of_typed_figures(self, template: Scalar | None) -> None:
        if template is None or self.figures is None:
            return
        for literal in (piece for piece in valid_pieces(template) if isinstance(piece, str)):
            for typed, name in self.figures.typed_in(literal):
                message = f"`{typed}` looks like a hardware figure, and will not change with the hardware."
                self.reader.warn(template.place, f"{message} Write `${{{name}}}`.")

    def condition(self, value: Value | None, key: str) -> Scalar | None:
        """A `when:` or `claim:` as a bare expression; one wrapped in `${...}` means the same."""
        scalar = self.reader.scalar(value, f"`{key}`")
        if scalar is None:
            return None
        wrapped = re.fullmatch(r"\$\{([^{}]*)\}", scalar.text)
        if not wrapped and "${" in scalar.text:
            self.reader.error(
                scalar.place, f"`{key}` is an expression already. Write its names without `${{ }}`."
            )
            return None
        return Scalar(wrapped[1].strip(), scalar.place) if wrapped else scalar

    def truth(self, condition: Scalar | None) -> bool | None:
        """None where it cannot be worked out."""
        if condition is None:
            return None
        with self.reporting(condition.place):
            parse(condition.text)
            if (scope := self._scope_for(condition.text)) is None:
                return None
            result = evaluate(condition.text, scope)
            if isinstance(result, bool):
                return result
            hint = "Compare it with something, using `<`, `>` or `==`."
            raise ModelError(
                f"`{condition.text}` must be true or false, but it is {describe(result)}. {hint}"
            )
        return None

    def applies(self, when: Value | None) -> bool | None:
        return True if when is None else self.truth(self.condition(when, "when"))

    def reads_a_change(self, expression: str) -> bool:
        """Whether the expression reads any value that differs on the unchanged hardware."""
        if self.scope is None or self.baseline is None:
            return False
        try:
            now, before = values_read(expression, self.scope), values_read(expression, self.baseline)
        except ModelError:
            return True
        return len(now) != len(before) or not all(map(_same, now, before))


def valid_pieces(template: Scalar) -> list[str | Slot]:
    """A template's pieces, or none where `Wording.filled` reports it as malformed."""
    try:
        return pieces(template.text)
    except ModelError:
        return []


def _same(one: str | float, other: str | float) -> bool:
    if isinstance(one, str) or isinstance(other, str):
        return one == other
    return math.isclose(float(one), float(other), rel_tol=1e-9)
