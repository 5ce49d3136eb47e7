"""A creator's own named values: a storyboard's `let:`, which expressions read as `my.NAME`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from gpumodel.errors import AbsentError, ModelError
from gpumodel.expressions import Scope, evaluate_noting
from gpumodel.figure import Figure
from gpumodel.node import Node
from gpumodel.templates import Slot, fill, pieces

MY = "my"
MAX_CHAIN = 20
MAX_TEXT = 2000
# A figure holds its whole arithmetic, which doubles with each name that reads another twice.
MAX_OPERATIONS = 5000
MAX_NESTING = 100

_STARTS_AS_A_NUMBER = re.compile(r"[-+−–]?\s*\.?\d")
_READS_LIKE_CODE = re.compile(r"\b(?:my|gpu|cpu|server)\.[a-z]|^\w+\(.*\)|^\(.*\d", re.IGNORECASE)


class DefinitionError(ModelError):
    """`name` is the definition at fault, which others may only have read."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return f"`{MY}.{self.name}`: {self.cause}"


class Definitions(Node):
    """Each is worked out when first read, so they may stand in any order."""

    def __init__(self, written: Mapping[str, str], scope: Callable[[], Scope]) -> None:
        self._written = written
        self._scope = scope
        self._values: dict[str, Any] = {}
        self._faults: dict[str, DefinitionError] = {}
        self._chains: dict[str, int] = {}
        self._open: list[str] = []

    def __dir__(self) -> list[str]:
        return list(self._written)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._written:
            raise AttributeError(name)
        if name in self._faults:
            raise self._faults[name].with_traceback(None)
        if name not in self._values:
            try:
                self._values[name] = self._worked_out(name)
            except DefinitionError as error:
                self._faults[name] = error
                raise
        if self._open:
            reader = self._open[-1]
            self._chains[reader] = max(self._chains[reader], self._chains[name] + 1)
        return self._values[name]

    def _worked_out(self, name: str) -> Any:
        too_long = f"Names may build on one another at most {MAX_CHAIN} deep."
        if name in self._open:
            raise self._cycle(self._open[self._open.index(name) :])
        if len(self._open) >= MAX_CHAIN:
            raise DefinitionError(self._open[0], too_long)
        self._open.append(name)
        self._chains[name] = 1
        try:
            value = _value(f"{MY}.{name}", self._written[name], self._scope())
        except (DefinitionError, AbsentError):
            raise
        except ModelError as error:
            raise DefinitionError(name, str(error)) from error
        finally:
            self._open.pop()
        if self._chains[name] > MAX_CHAIN:
            raise DefinitionError(name, too_long)
        return value

    def _cycle(self, names: list[str]) -> DefinitionError:
        """Told from its first definition, wherever it was entered."""
        start = names.index(min(names, key=list(self._written).index))
        ring = [*names[start:], *names[: start + 1]]
        route = " → ".join(f"{MY}.{name}" for name in ring)
        return DefinitionError(ring[0], f"It depends on itself: {route}. Give one of them a value.")


def _value(name: str, text: str, scope: Scope) -> Any:
    match pieces(text):
        case [Slot(expression, ())]:
            return _computed(name, expression, scope)
        case parts if any(isinstance(part, Slot) for part in parts):
            if len(filled := fill(text, scope)) > MAX_TEXT:
                raise ModelError(f"Filled in, this has over {MAX_TEXT:,} characters. Shorten it.")
            return filled
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    if _READS_LIKE_CODE.search(text):
        raise ModelError(f"To work this out, write `${{{text}}}`.")
    if not _STARTS_AS_A_NUMBER.match(text):
        return fill(text, scope)
    try:
        return replace(Figure.parse(text), name=name, kind="chosen")
    except ModelError as error:
        others = 'Arithmetic goes inside `${...}`, and text that starts with a digit inside `${"..."}`.'
        raise ModelError(f"{error} {others}") from error


def _computed(name: str, expression: str, scope: Scope) -> Any:
    value, read = evaluate_noting(expression, scope)
    if callable(value) or isinstance(value, Definitions):
        raise ModelError(f"`{expression}` is not a value.")
    for figure in (each for each in (value, *read) if isinstance(each, Figure)):
        if _is_too_large(figure):
            limits = f"{MAX_OPERATIONS:,} terms, nested {MAX_NESTING} deep"
            raise ModelError(f"Written out in full, its arithmetic may have at most {limits}.")
    if isinstance(value, bool) or not isinstance(value, Figure | int | float):
        return value
    figure = Figure.of(value)
    return replace(figure, name=name, kind="chosen") if not (read or figure.operands) else figure.named(name)


def _is_too_large(figure: Figure) -> bool:
    level, terms, depth = [figure], 0, 0
    while level := [operand for term in level for operand in term.operands]:
        terms, depth = terms + len(level), depth + 1
        if terms > MAX_OPERATIONS or depth > MAX_NESTING:
            return True
    return False
