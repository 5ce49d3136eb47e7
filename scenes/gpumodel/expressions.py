"""The expressions of `${...}`, `claim:`, `when:` and `calc`. They reach the model and nothing else."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import simpleeval

from gpumodel.errors import ModelError, suggestion
from gpumodel.figure import Figure
from gpumodel.node import has_public_name, public_names
from gpumodel.units import PLAIN_NUMBER_PATTERN, SCALE_WORDS

Scope: TypeAlias = Mapping[str, Any]
"""Names and what they stand for. The callable ones are the functions that an expression may call."""

MAX_LENGTH = 1000
# Curly quotes count too, since word processors put them in.
STRING_PATTERN = "\"[^\"]*\"|'[^']*'|[“„][^“”]*[”“]|‘[^’]*’"

_UNIT_WORD = r"(?!(?:and|or|not|if|else|in|is)\b)[A-Za-zµμ]+²?"
_STRING_OR_QUANTITY = re.compile(
    rf"""({STRING_PATTERN})|(?<![\w.])((?>{PLAIN_NUMBER_PATTERN})\s*"""
    rf"""(?:(?:(?:{"|".join(SCALE_WORDS)})\s+(?={_UNIT_WORD}))?{_UNIT_WORD}(?:/(?:s|B|byte)\b(?!\.))?(?![\w(])"""
    rf"""|%(?=\s*(?:$|[-+*/<>=!),]|(?:and|or|if|else)\b))))"""
)
_PASTED_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!="})


def _arithmetic(combine: Callable[[Figure, Figure], Figure]) -> Callable[[Any, Any], Figure]:
    return lambda left, right: combine(as_figure(left), as_figure(right))


def as_figure(value: object) -> Figure:
    if isinstance(value, bool) or not isinstance(value, Figure | int | float):
        raise ModelError(f"Expected a number here, not {describe(value)}.")
    return Figure.of(value)


def describe(value: object) -> str:
    """What a value is, for a message that says it is the wrong thing."""
    if isinstance(value, str):
        return f"the text `{value}`"
    if isinstance(value, bool):
        return "true or false"
    if isinstance(value, Figure | int | float):
        return "a number"
    names = public_names(value)
    return f"a group of values ({', '.join(names)})" if names else "a table of values"


def _floor_divide(left: Figure, right: Figure) -> Figure:
    return (left / right).rounded("floor")


_OPERATORS = {
    ast.Add: _arithmetic(operator.add),
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _arithmetic(operator.truediv),
    ast.Pow: _arithmetic(operator.pow),
    ast.FloorDiv: _arithmetic(_floor_divide),
    ast.Mod: _arithmetic(lambda left, right: left - right * _floor_divide(left, right)),
    ast.USub: lambda value: -as_figure(value),
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_SYNTAX = (ast.UnaryOp, ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.keyword)


def _spelled(typed: str, names: Collection[str]) -> str:
    """Letter case does not matter in names."""
    return typed if typed in names else next((name for name in names if name.lower() == typed.lower()), typed)


def _constant(node: ast.Constant) -> object:
    if isinstance(node.value, str) or (isinstance(node.value, int | float) and math.isfinite(node.value)):
        return node.value
    raise ModelError(f"`{ast.unparse(node)}` is neither a usable number nor text.")


def _names_of(value: object) -> list[str]:
    """A figure's bare value stays out of reach, since it would escape the checking of units."""
    return ["illustrative", "stand_in", "whole"] if isinstance(value, Figure) else public_names(value)


class _Evaluator(simpleeval.SimpleEval):  # type: ignore[misc]
    def __init__(self, scope: Scope) -> None:
        super().__init__(operators=_OPERATORS, functions={}, names={})
        self.scope = scope
        self.read: list[Any] = []
        self.nodes: dict[type, Callable[[Any], Any]] = {kind: self.nodes[kind] for kind in _SYNTAX}
        self.nodes |= {ast.Name: self._name, ast.Attribute: self._attribute, ast.Call: self._call}
        self.nodes[ast.Constant] = _constant

    def _noted(self, value: Any) -> Any:
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, Figure | int | float | str):
            self.read.append(value)
        return value

    def _name(self, node: ast.Name) -> Any:
        if node.id.lower() in ("true", "false"):
            return node.id.lower() == "true"
        if (name := _spelled(node.id, self.scope)) not in self.scope:
            hint = "It needs a `let:` in the storyboard." if name == "my" else suggestion(name, self.scope)
            raise ModelError(f"Unknown name `{node.id}`. {hint}")
        return self._noted(self.scope[name])

    def _attribute(self, node: ast.Attribute) -> Any:
        owner = self._eval(node.value)
        if not isinstance(owner, Figure) and has_public_name(owner, node.attr):
            return self._noted(getattr(owner, node.attr))
        names = _names_of(owner)
        if (name := _spelled(node.attr, names)) not in names:
            prefix = ast.unparse(node.value)
            grouped = names and not isinstance(owner, Figure)
            hint = suggestion(node.attr, names) if grouped else f"`{prefix}` is {describe(owner)}."
            hint = hint.replace("Did you mean `", f"Did you mean `{prefix}.")
            raise ModelError(f"Unknown name `{ast.unparse(node)}`. {hint}")
        return self._noted(getattr(owner, name))

    def _call(self, node: ast.Call) -> Any:
        if not isinstance(node.func, ast.Name):
            raise ModelError(f"`{ast.unparse(node.func)}` is not a function.")
        if node.func.id == "_quantity" and len(node.args) == 1 and isinstance(node.args[0], ast.Constant):
            return Figure.parse(str(node.args[0].value))
        function = self._name(node.func)
        if not callable(function):
            raise ModelError(f"`{node.func.id}` is not a function.")
        arguments = [self._eval(argument) for argument in node.args]
        keywords = dict(self._eval(keyword) for keyword in node.keywords)
        if len(keywords) < len(node.keywords):
            raise ModelError(f"`{node.func.id}` is given one of its arguments twice. Remove one.")
        try:
            return self._noted(function(*arguments, **keywords))
        except TypeError as error:
            raise ModelError(f"`{node.func.id}` cannot take these arguments: {error}.") from error


def _as_python(expression: str) -> str:
    parts = re.split(f"({STRING_PATTERN})", " ".join(expression.strip().splitlines()))
    for code in parts[::2]:
        if grouped := re.search(r"(?<![\w.])\d{1,3}(,\d{3})+(?!\d)", code):
            raise ModelError(
                f"The comma in `{grouped[0]}` is ambiguous in an expression. "
                "Leave it out for one number, or put a space after it for two."
            )
        if "#" in code:
            raise ModelError(f"`{expression}` holds a `#`, which has no meaning in an expression.")
    parts[::2] = [re.sub(r"\s", " ", code).translate(_PASTED_SIGNS) for code in parts[::2]]
    parts[1::2] = [text if text[0] in "\"'" else repr(text[1:-1]) for text in parts[1::2]]
    return _STRING_OR_QUANTITY.sub(lambda match: match[1] or f"_quantity({match[2]!r})", "".join(parts))


@lru_cache(maxsize=4096)
def parse(expression: str) -> ast.expr:
    """Raises `ModelError` for what is not an expression, without looking any name up."""
    if len(expression) > MAX_LENGTH:
        raise ModelError(f"An expression may have at most {MAX_LENGTH} characters.")
    source = _as_python(expression)
    try:
        return ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        hint = (
            "Use `==` to compare." if re.search(r"^[^(]*[^=<>!]=[^=]", expression) else "Check its brackets."
        )
        raise ModelError(f"`{expression}` is not a complete expression. {hint}") from error


def _run(tree: ast.expr, expression: str, evaluator: _Evaluator) -> Any:
    try:
        return evaluator.eval(expression, previously_parsed=tree)
    except simpleeval.InvalidExpression as error:
        hint = "Write numbers without commas." if isinstance(tree, ast.Tuple) else "Powers are written `**`."
        raise ModelError(
            f"`{expression}` uses syntax that expressions lack: they have names, arithmetic, comparisons, "
            f"`and`, `or`, `not` and `a if test else b`. {hint}"
        ) from error
    except (TypeError, OverflowError, RecursionError) as error:
        raise ModelError(f"`{expression}` cannot be worked out: {error}.") from error


def evaluate(expression: str, scope: Scope) -> Any:
    """The value of an expression such as `gpu.memory.capacity / 14 GB`."""
    return _run(parse(expression), expression, _Evaluator(scope))


def values_read(expression: str, scope: Scope) -> list[Any]:
    """Every number and word that working the expression out takes from the scope, in order."""
    return evaluate_noting(expression, scope)[1]


def evaluate_noting(expression: str, scope: Scope) -> tuple[Any, list[Any]]:
    """`evaluate` and `values_read` in one go."""
    evaluator = _Evaluator(scope)
    return _run(parse(expression), expression, evaluator), evaluator.read


def compared_values(expression: str, scope: Scope) -> list[tuple[str, Any]]:
    """Each side of each comparison with its value, to show why a claim failed."""
    sides = [
        side
        for node in ast.walk(parse(expression))
        if isinstance(node, ast.Compare)
        for side in (node.left, *node.comparators)
    ]
    values = []
    for side in sides:
        text = re.sub(r"_quantity\('([^']*)'\)", r"\1", ast.unparse(side))
        try:
            values.append((text, _run(side, text, _Evaluator(scope))))
        except ModelError:
            continue  # The claim short-circuited before this side.
    return values
