"""A number as each floating-point format stores it."""

import math
from dataclasses import dataclass

from gpumodel.errors import ModelError, suggestion

# Bits of exponent and of fraction. FP8 is the E4M3 kind.
_FORMATS = {"fp32": (8, 23), "tf32": (8, 10), "fp16": (5, 10), "bf16": (8, 7), "fp8": (4, 3)}


@dataclass(frozen=True)
class Stored:
    """The three fields as strings of bits, and the value that they stand for."""

    sign: str
    exponent: str
    fraction: str
    value: float

    @property
    def bits(self) -> str:
        return self.sign + self.exponent + self.fraction


def field_widths(precision: str) -> tuple[int, int]:
    """Bits of exponent and of fraction."""
    if precision not in _FORMATS:
        raise ModelError(f"`{precision}` is not a precision. {suggestion(precision, _FORMATS)}")
    return _FORMATS[precision]


def stored(value: float, precision: str) -> Stored:
    """Rounds to nearest, ties to even. Only normal numbers are handled."""
    exponent_bits, fraction_bits = field_widths(precision)
    refusal = ModelError(f"{value:g} is outside the normal range of {precision.upper()}.")
    if not value or not math.isfinite(value):
        raise refusal
    mantissa, power = math.frexp(abs(value))
    rounded = math.ldexp(round(mantissa * 2 ** (fraction_bits + 1)), power - fraction_bits - 1)
    mantissa, power = math.frexp(rounded)
    exponent = power - 2 + 2 ** (exponent_bits - 1)
    fraction = int((2 * mantissa - 1) * 2**fraction_bits)
    # E4M3 has no infinities, and gives up only its very last code, for NaN.
    first_reserved = (2**exponent_bits - 1, 2**fraction_bits - 1 if precision == "fp8" else 0)
    if exponent <= 0 or (exponent, fraction) >= first_reserved:
        raise refusal
    fields = f"{exponent:0{exponent_bits}b}", f"{fraction:0{fraction_bits}b}"
    return Stored(str(int(value < 0)), *fields, math.copysign(rounded, value))
