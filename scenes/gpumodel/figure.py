"""A figure: a number with its unit, and the record of where it came from."""

import math
import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeAlias

from gpumodel.errors import ModelError
from gpumodel.units import BYTES, NUMBER, TIME, Dimension, base_unit, parse_quantity, parse_unit

Kind: TypeAlias = Literal[
    "specified", "measured", "derived", "illustrative", "what-if", "chosen", "inherited"
]
Firmness: TypeAlias = Literal["primary", "second-hand", "third-party", "unverified"]
Notation: TypeAlias = Literal["decimal", "binary", "bits", "tokens", "events"]
Operand: TypeAlias = "Figure | float"

_RATE = TIME**-1

# Pint's arithmetic on dimensions is the slowest part of a figure's, and there are few of them.
_product = cache(operator.mul)
_quotient = cache(operator.truediv)


@dataclass(frozen=True)
class Source:
    citation: str
    firmness: Firmness


@dataclass(frozen=True, eq=False)
class Figure:
    """Arithmetic on figures checks units and remembers its operands, so any result can explain itself.

    `value` is in bytes, seconds and FLOP. A whole count works wherever an `int` index does.
    `inherited_from` names the card that lent it, and `solved_from` the stated figure that moved it.
    """

    value: float
    dimension: Dimension = NUMBER
    notation: Notation = "decimal"
    name: str = ""
    kind: Kind = "derived"
    source: Source | None = None
    note: str = ""
    operation: str = ""
    operands: tuple["Figure", ...] = ()
    inherited_from: str = ""
    solved_from: str = ""

    @staticmethod
    def parse(text: str, *, binary: bool = False) -> "Figure":
        """Read `4.8 TB/s`. With `binary`, GB means GiB, as vendors write it."""
        value, dimension = parse_quantity(text, binary=binary)
        notation: Notation = "decimal"
        if dimension == BYTES and (binary or re.search("ib(?!it)", text, re.IGNORECASE)):
            notation = "binary"
        elif dimension == BYTES / TIME and re.search(r"[Bb]it|b\s*/|bps", text):
            notation = "bits"
        elif dimension == _RATE and not re.search("hz|hertz|cycle", text, re.IGNORECASE):
            notation = "tokens" if "tok" in text.lower() else "events"
        return Figure(value, dimension, notation)

    @staticmethod
    def of(value: Operand, unit: str = "") -> "Figure":
        """A figure from a plain number, as in `Figure.of(2, "FLOP")`. A figure is returned as it is."""
        if isinstance(value, Figure):
            return value
        size, dimension = parse_unit(unit)
        return Figure(float(value) * size, dimension)

    def to(self, unit: str) -> float:
        """The plain number in `unit`."""
        size, dimension = parse_unit(unit, binary=self.notation == "binary")
        if dimension != self.dimension:
            raise ModelError(f"{self._described()} cannot be shown in `{unit}`.")
        return self.value / size

    def written(self, notation: Notation) -> "Figure":
        return replace(self, notation=notation)

    def named(self, name: str) -> "Figure":
        if self.name:
            return Figure(self.value, self.dimension, self.notation, name, operation="=", operands=(self,))
        return replace(self, name=name)

    def origins(self) -> Iterator["Figure"]:
        """The given figures that this one follows from."""
        if not self.operands:
            yield self
        for operand in self.operands:
            yield from operand.origins()

    @property
    def illustrative(self) -> bool:
        return any(origin.kind == "illustrative" for origin in self.origins())

    @property
    def stand_in(self) -> bool:
        """Whether it rests on an illustrative figure, or is itself inferred from what was published."""
        if self.operation == "=":
            return self.operands[0].stand_in
        return self.illustrative or (self.kind == "derived" and self.source is not None)

    @property
    def whole(self) -> bool:
        return math.isclose(self.value, round(self.value), rel_tol=1e-12)

    def _described(self) -> str:
        unit = base_unit(self.dimension)
        what = f"a value in {unit}" if unit else "a plain number"
        return f"`{self.name}` ({what})" if self.name else what

    def _alike(self, other: Operand, verb: str) -> "Figure":
        right = Figure.of(other)
        if right.dimension == self.dimension or _bare_zero(right) or _bare_zero(self):
            return right
        raise ModelError(f"Cannot {verb} {self._described()} and {right._described()}: their units differ.")

    def _sum(self, other: Operand, symbol: str, combine: Callable[[float, float], float]) -> "Figure":
        right = self._alike(other, "add" if symbol == "+" else "subtract")
        if _bare_zero(self):
            return _result(combine(0, right.value), right.dimension, right.notation, symbol, self, right)
        notation = self.notation if self.notation == right.notation or _bare_zero(right) else "decimal"
        return _result(combine(self.value, right.value), self.dimension, notation, symbol, self, right)

    def _scaled_notation(self, other: "Figure") -> Notation:
        # A multiple of a capacity is still a capacity; any other product is written in decimal bytes.
        return "binary" if self.notation == "binary" and other.dimension == NUMBER else "decimal"

    def __add__(self, other: Operand) -> "Figure":
        return self._sum(other, "+", operator.add)

    def __radd__(self, other: float) -> "Figure":
        return Figure.of(other) + self

    def __sub__(self, other: Operand) -> "Figure":
        return self._sum(other, "−", operator.sub)

    def __rsub__(self, other: float) -> "Figure":
        return Figure.of(other) - self

    def __neg__(self) -> "Figure":
        return self * -1

    def __mul__(self, other: Operand) -> "Figure":
        right = Figure.of(other)
        notation = right._scaled_notation(self) if self.dimension == NUMBER else self._scaled_notation(right)
        return _result(
            self.value * right.value, _product(self.dimension, right.dimension), notation, "×", self, right
        )

    def __rmul__(self, other: float) -> "Figure":
        return Figure.of(other) * self

    def __truediv__(self, other: Operand) -> "Figure":
        right = Figure.of(other)
        if right.value == 0:
            raise ModelError(f"Cannot divide by {f'`{right.name}`, which is ' if right.name else ''}zero.")
        dimension = _quotient(self.dimension, right.dimension)
        return _result(self.value / right.value, dimension, self._scaled_notation(right), "÷", self, right)

    def __rtruediv__(self, other: float) -> "Figure":
        return Figure.of(other) / self

    def __pow__(self, other: Operand) -> "Figure":
        power = Figure.of(other)
        if power.dimension != NUMBER:
            raise ModelError(f"An exponent must be a plain number, not {power._described()}.")
        try:
            value = math.pow(self.value, power.value)
        except (OverflowError, ValueError) as error:
            raise ModelError(f"{self.value:g} to the power {power.value:g} has no usable value.") from error
        dimension = self.dimension**power.value if power.value else NUMBER
        return _result(value, dimension, "decimal", "^", self, power)

    def rounded(self, how: Literal["floor", "ceil", "round"]) -> "Figure":
        """A whole number from a plain one. Values within rounding error of whole stay where they are."""
        if self.dimension != NUMBER:
            raise ModelError(
                f"`{how}` needs a plain number, not {self._described()}. Divide by a unit first."
            )
        nearest = math.floor(self.value + 0.5)
        exact = {"floor": math.floor(self.value), "ceil": math.ceil(self.value), "round": nearest}[how]
        return _result(float(nearest if self.whole else exact), NUMBER, "decimal", how, self)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Figure | int | float):
            return NotImplemented
        return math.isclose(self.value, self._alike(other, "compare").value, rel_tol=1e-12)

    def __hash__(self) -> int:
        return hash(f"{self.value:.9g}")

    def __lt__(self, other: Operand) -> bool:
        return self != other and self.value < float(other)

    def __le__(self, other: Operand) -> bool:
        return self == other or self.value < float(other)

    def __gt__(self, other: Operand) -> bool:
        return not self <= other

    def __ge__(self, other: Operand) -> bool:
        return not self < other

    def __bool__(self) -> bool:
        return self.value != 0

    def __float__(self) -> float:
        return float(self.value)

    def __index__(self) -> int:
        if not self.whole:
            raise ModelError(f"{self._described()} must be whole here, but it is {self.value:g}.")
        return round(self.value)

    def __int__(self) -> int:
        return self.__index__()


def _bare_zero(figure: Figure) -> bool:
    return figure.value == 0 and figure.dimension == NUMBER and not figure.name


def _result(value: float, dimension: Dimension, notation: Notation, symbol: str, *operands: Figure) -> Figure:
    if not math.isfinite(value):
        raise ModelError("The result is too large to work with.")
    if dimension == _RATE:
        # Only what follows from a frequency is one: bandwidth over bytes is so many a second, not hertz.
        notation = next((each.notation for each in operands if each.dimension == _RATE), "events")
    return Figure(value, dimension, notation, operation=symbol, operands=operands)
