"""Checks a printed sum as a viewer would: from the printed operands, within their rounding."""

import ast
import math
import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from gpumodel.errors import ModelError
from gpumodel.printing import number_text
from gpumodel.units import NUMBER, SCALE_WORDS, TIME, Dimension, parse_unit

_NUMBER = r"[-−]?(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
_WORD = r"[A-Za-zµμ][A-Za-zµμ/-]*+²?(?![\d(])"
_OPERAND = re.compile(rf"(?<![\w.])({_NUMBER})(%|(?: {_WORD}){{0,4}})")
_FACTOR = rf"\(*{_NUMBER}(?:%|(?: {_WORD}){{0,4}})\)*"
_CHAIN = rf"{_FACTOR}(?:(?:\s[×÷+−-]\s|/){_FACTOR})"
_NOT_MID_SUM = r"(?<![\w.,√^/(])(?<![×÷+−*/^-]\s)"
_SUM = re.compile(rf"{_NOT_MID_SUM}({_CHAIN}++)\s*[=≈]\s*({_CHAIN}*+)(?![\w^²³]|\s[×÷+−^]\s)")
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-"})
_OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_CALENDAR = {"day": 86_400, "week": 7 * 86_400, "year": 365.25 * 86_400}
_LONGEST = 400


@dataclass(frozen=True)
class _Range:
    """All that a printed value may stand for, in base units. `size` is that of its printed unit."""

    low: float
    value: float
    high: float
    dimension: Dimension = NUMBER
    size: float = 1


def _unit(words: list[str]) -> tuple[float, Dimension]:
    """A word that is no unit, such as `lanes`, only says what is counted."""
    scale = SCALE_WORDS.get(words[0], 1) if words else 1
    word = next(iter(words[scale > 1 :]), "")
    if seconds := _CALENDAR.get(word.removesuffix("s")):
        return scale * seconds, TIME
    try:
        size, dimension = parse_unit(word)
    except ModelError:
        return scale, NUMBER
    return scale * size, dimension


def _operand(number: str, words: str, *, is_result: bool) -> _Range:
    """Printing drops trailing zeros, so an operand is taken to have at least two digits."""
    size, dimension = _unit(words.split())
    written = Decimal(number.replace(",", "").translate(_SIGNS))
    last_place = min(int(written.normalize().as_tuple().exponent), written.adjusted() - 1)
    if is_result:
        last_place = min(last_place, 0) if "." in number else max(last_place, 0)
    is_count = size == 1 and "." not in number and (abs(written) < 100 or not number.endswith("0"))
    slack = 0 if is_count and not is_result and "[time]" not in dimension else 10.0**last_place / 2
    value = float(written)
    return _Range((value - slack) * size, value * size, (value + slack) * size, dimension, size)


def _worked(node: ast.expr, operands: list[_Range]) -> _Range:
    match node:
        case ast.Constant(int(index)):
            return operands[index]
        case ast.BinOp(left, sign, right) if combine := _OPERATIONS.get(type(sign)):
            one, other = _worked(left, operands), _worked(right, operands)
            ends = [combine(a, b) for a in (one.low, one.high) for b in (other.low, other.high)]
            scales = isinstance(sign, ast.Mult | ast.Div)
            if not scales and one.dimension != other.dimension:
                raise ValueError("a unit is left unsaid")
            dimension = combine(one.dimension, other.dimension) if scales else one.dimension
            return _Range(min(ends), combine(one.value, other.value), max(ends), dimension)
    raise ValueError("not arithmetic")


def _range_of(text: str, *, is_result: bool = False) -> _Range | None:
    operands: list[_Range] = []

    def numbered(match: re.Match[str]) -> str:
        operands.append(_operand(match[1], match[2], is_result=is_result))
        return f"({len(operands) - 1})"

    try:
        return _worked(ast.parse(_OPERAND.sub(numbered, text).translate(_SIGNS), mode="eval").body, operands)
    except (SyntaxError, ValueError, ArithmeticError, IndexError):
        return None


def _fault(working: str, result: str, shown: str) -> str | None:
    if len(working) + len(result) > _LONGEST:
        return None
    stated = re.sub(r"(?<=\d)×|,? rounded (up|down)", "", result)
    found, said = _range_of(working), _range_of(stated, is_result=True)
    if found is None or said is None:
        return None
    factors = [1.0]
    if found.dimension != said.dimension:
        # A unit stands in the words beside the sum, so only the digits can be checked.
        factors = [1000.0**power for power in range(-5, 6)] + [said.size]
    if "bit" in working and "bit" not in result and re.search(r"÷ 8\b", working):
        factors = [8 * factor for factor in factors]  # The sum itself turns bits into bytes.
    low = said.value - said.size if "rounded up" in result else said.low
    high = said.value + said.size if "rounded down" in result else said.high
    noise = 1e-9 * abs(said.value)
    if any(found.low * each <= high + noise and found.high * each >= low - noise for each in factors):
        return None
    nearest = min((found.value * each for each in factors), key=lambda value: math.fabs(value - said.value))
    return f"`{shown}` comes to {number_text(nearest / said.size, 4)}, but the result shown is `{result}`."


def sum_fault(terms: Sequence[str], result: str) -> str | None:
    """What is wrong with a column such as `80 GiB`, `÷ 3.35 TB/s`, worked from the top down.

    None where it is right or cannot be checked. A result may end in `rounded up` or `rounded down`.
    """
    if len(terms) < 2:
        return None
    working = terms[0].strip()
    for term in terms[1:]:
        working = f"({working}) {term.strip()}"
    return _fault(working, result.strip(), " ".join(terms))


def sum_faults_in(text: str) -> list[str]:
    """What is wrong with each `a ÷ b = c` in a text."""
    line, faults = " ".join(text.split()), []
    for match in _SUM.finditer(line) if re.search("[=≈]", line) else ():
        rounding = re.match(r",? rounded (up|down)", line[match.end() :])
        faults.append(_fault(match[1], match[2] + (rounding[0] if rounding else ""), match[1]))
    return [fault for fault in faults if fault]
