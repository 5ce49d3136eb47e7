"""Writes out an array expression cell by cell, as in `5 + 2`. It reads a syntax tree, and runs no code."""

import ast
import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gpumodel.errors import ModelError
from gpuscenes.kinds.general.digits import computed, number_texts

MOST_CELLS, _MOST_TOKENS = 64, 80
_ATOM = 9
_SIGNS: dict[type, tuple[str, int, Callable[[Any, Any], Any]]] = {
    ast.BitOr: ("or", 1, np.logical_or), ast.BitAnd: ("and", 1, np.logical_and),
    ast.Lt: ("<", 2, operator.lt), ast.LtE: ("≤", 2, operator.le), ast.Gt: (">", 2, operator.gt),
    ast.GtE: ("≥", 2, operator.ge), ast.Eq: ("==", 2, operator.eq), ast.NotEq: ("≠", 2, operator.ne),
    ast.Add: ("+", 3, operator.add), ast.Sub: ("−", 3, operator.sub), ast.Mult: ("×", 4, operator.mul),
    ast.Div: ("÷", 4, operator.truediv), ast.FloorDiv: ("//", 4, operator.floordiv),
    ast.Mod: ("%", 4, operator.mod),
}  # fmt: skip
_FUNCTIONS: dict[str, tuple[str, int, Callable[..., Any]]] = {
    **{name: (name, 1, getattr(np, name)) for name in ("exp", "exp2", "log", "sqrt", "abs")},
    "maximum": ("max", 2, np.maximum), "minimum": ("min", 2, np.minimum), "where": ("where", 3, np.where),
}  # fmt: skip
_FOLDS = ("sum", "max", "min")


class Token(NamedTuple):
    """A piece of a sum. A value that is read from a cell has that array's `name`, and its `place` there."""

    text: str
    name: str = ""
    place: int = 0


@dataclass(frozen=True)
class Worked:
    """One cell's arithmetic. `seen` is what a viewer gets from the digits as they are printed."""

    tokens: tuple[Token, ...]
    value: float
    seen: float
    rank: int = _ATOM

    @property
    def sources(self) -> list[Token]:
        return [token for token in self.tokens if token.name]

    def sign_before(self, answer: str) -> str:
        """`=` only if the printed operands give the printed answer."""
        printed, places = _read(answer, self.seen), len(answer.partition(".")[2])
        return "≈" if math.isfinite(printed) and abs(printed - self.seen) > 0.501 * 10**-places else "="


Table: TypeAlias = NDArray[Any]
"""An array of `Worked`."""


def _read(text: str, otherwise: float) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return otherwise


def _table(cells: Sequence[Worked], shape: tuple[int, ...]) -> Table:
    return np.array(cells, dtype=object).reshape(shape)


def given(name: str, values: NDArray[Any], texts: Sequence[str] = ()) -> Table:
    """An operand. Without a name it stands for no cell of the picture."""
    flat = values.astype(float).ravel()
    cells = [
        Worked((Token(text, name, place),), value, _read(text, value))
        for place, (value, text) in enumerate(zip(flat.tolist(), texts or number_texts(flat), strict=True))
    ]
    return _table(cells, values.shape)


def values_of(table: Table) -> NDArray[np.float64]:
    return computed(np.array([each.value for each in table.flat]))


def _applied(
    function: Callable[..., Any], cells: Sequence[Worked], tokens: Iterable[Token], rank: int
) -> Worked:
    if len(tokens := tuple(tokens)) > _MOST_TOKENS:
        raise ModelError("It is too long to write out.")
    with np.errstate(all="ignore"):
        value = float(function(*(np.float32(each.value) for each in cells)))
        seen = float(function(*(np.float64(each.seen) for each in cells)))
    return Worked(tokens, 0 if abs(value) < np.finfo(np.float32).tiny else value, seen, rank)


def _bracketed(cell: Worked, is_needed: bool) -> tuple[Token, ...]:
    return (Token("("), *cell.tokens, Token(")")) if is_needed else cell.tokens


def _joined(sign: type, left: Worked, right: Worked) -> Worked:
    text, rank, function = _SIGNS[sign]
    is_weaker = right.rank < rank + (sign is not ast.Add)
    after = _bracketed(right, is_weaker or (rank > 2 and right.tokens[0].text.startswith("−")))
    return _applied(
        function, (left, right), (*_bracketed(left, left.rank < rank), Token(f" {text} "), *after), rank
    )


def _called(name: str, function: Callable[..., Any], *cells: Worked) -> Worked:
    inside = [token for cell in cells for token in (Token(", "), *cell.tokens)][1:]
    return _applied(function, cells, (Token(f"{name}("), *inside, Token(")")), _ATOM)


def _each(function: Callable[..., Worked], *tables: Table) -> Table:
    spread = np.broadcast_arrays(*tables)
    if spread[0].size > MOST_CELLS:
        raise ModelError("It has too many cells to write out.")
    return _table(
        [function(*cells) for cells in zip(*(t.flat for t in spread), strict=True)], spread[0].shape
    )


def _folded(name: str, cells: Iterable[Worked]) -> Worked:
    if name == "sum":
        return reduce(partial(_joined, ast.Add), cells)
    return _called(name, lambda *values: getattr(np, name)(values), *cells)


class Reader:
    """With `keeps_folds`, a reduction to one value within a longer expression is set aside in `folds`."""

    def __init__(self, known: Mapping[str, Table], *, keeps_folds: bool = False) -> None:
        self._known, self._keeps_folds = known, keeps_folds
        self.folds: dict[str, Worked] = {}

    def read(self, source: str) -> Table:
        """An expression, or the value that a statement assigns or stores. Raises `ModelError`."""
        try:
            match ast.parse(source.strip()).body:
                case [ast.AugAssign(target, sign, value)]:
                    node: ast.expr = ast.BinOp(target, sign, value)
                case [ast.Expr(ast.Call(ast.Attribute(attr="store"), [_, node, *_]))]:
                    pass
                case [ast.Assign(value=node) | ast.Expr(node)]:
                    pass
                case _:
                    raise ModelError("It is not one expression.")
            self._whole = node
            return self._value(node)
        except ModelError:
            raise
        except (SyntaxError, RecursionError, MemoryError, OverflowError):
            raise ModelError("It cannot be read as arithmetic.") from None
        except (ValueError, IndexError, TypeError):
            raise ModelError("Its lengths or arguments do not fit together.") from None

    def _value(self, node: ast.expr) -> Table:
        match node:
            case ast.Name(name) if name in self._known:
                return self._known[name]
            case ast.Constant(int() | float() as value):
                return given("", np.array(value), [f"{value:g}"])
            case ast.Call(ast.Name("float"), [ast.Constant(str() as text)]):
                return given("", np.array(float(text)))
            case ast.UnaryOp(ast.USub(), operand):
                return _each(_negated, self._value(operand))
            case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]) if type(sign) in _SIGNS:
                return _each(partial(_joined, type(sign)), self._value(left), self._value(right))
            case ast.Subscript(operand, index):
                return np.asarray(self._value(operand)[_index(index)], dtype=object)
            case ast.Attribute(operand, "T") | ast.Call(ast.Attribute(attr="trans"), [operand]):
                return self._value(operand).T
            case ast.Call(ast.Attribute(operand, "to")):
                return self._value(operand)
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name)):
                return self._call(name, node)
        raise ModelError(f"`{ast.unparse(node)}` is not a known row, a number or plain arithmetic.")

    def _call(self, name: str, node: ast.Call) -> Table:
        if name in ("arange", "program_id"):
            numbers = ", ".join(str(int(self._value(each).item().value)) for each in node.args)
            if (found := self._known.get(f"{name}({numbers})")) is not None:
                return found
        if name in _FUNCTIONS and len(node.args) == _FUNCTIONS[name][1]:
            shown, _, function = _FUNCTIONS[name]
            return _each(partial(_called, shown, function), *map(self._value, node.args))
        if name in _FOLDS:
            return self._fold(name, node)
        if name == "dot":
            left, right, *totals = map(self._value, node.args)
            cells = [
                _folded("sum", map(partial(_joined, ast.Mult), row, column))
                for row in left
                for column in right.T
            ]
            return _each(
                lambda *terms: _folded("sum", terms), *totals, _table(cells, (len(left), len(right.T)))
            )
        raise ModelError(f"`{name}` is none of {', '.join((*_FUNCTIONS, *_FOLDS))}.")

    def _fold(self, name: str, node: ast.Call) -> Table:
        options = {each.arg: ast.literal_eval(each.value) for each in node.keywords}
        table = self._value(node.args[0])
        axis = ast.literal_eval(node.args[1]) if node.args[1:] else options.get("axis")
        rows = table.ravel() if axis is None else np.moveaxis(table, axis, -1)
        folded = _table([_folded(name, row) for row in rows.reshape(-1, rows.shape[-1])], rows.shape[:-1])
        if self._keeps_folds and not folded.shape and node is not self._whole:
            key = f"{name}{'′' * len(self.folds)}"
            self.folds[key] = folded.item()
            return given(key, values_of(folded).reshape(()))
        return np.expand_dims(folded, axis or 0) if options.get("keep_dims") else folded


def _negated(cell: Worked) -> Worked:
    inside = _bracketed(cell, cell.rank < _ATOM or cell.tokens[0].text.startswith("−"))
    return _applied(operator.neg, [cell], (Token("−"), *inside), _ATOM)


def _index(node: ast.expr) -> Any:
    if isinstance(node, ast.Tuple):
        return tuple(map(_index, node.elts))
    if isinstance(node, ast.Slice):
        return slice(*(each and ast.literal_eval(each) for each in (node.lower, node.upper, node.step)))
    return ast.literal_eval(node)
