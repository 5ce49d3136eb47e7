"""Checks on the arguments that storyboards pass to the model's functions."""

from gpumodel.errors import ModelError, suggestion
from gpumodel.expressions import describe
from gpumodel.figure import Figure, Operand
from gpumodel.units import BYTES, NUMBER

# Whole numbers up to here are exact as floats.
LARGEST = 2**53

_ELEMENT_BYTES = {"fp32": 4, "tf32": 4, "bf16": 2, "fp16": 2, "fp8": 1, "int8": 1, "int4": 0.5}


def _whole(name: str, value: object, unit: str, least: int, most: int) -> Figure:
    if isinstance(value, bool) or not isinstance(value, Figure | int | float):
        raise ModelError(f"`{name}` must be a number, not {describe(value)}.")
    if isinstance(value, Figure) and value.dimension not in (NUMBER, BYTES if unit else NUMBER):
        raise ModelError(f"`{name}` must be {'in bytes' if unit else 'a plain number, with no unit'}.")
    number = value.value if isinstance(value, Figure) else value
    if not least <= number <= most:
        bound = f"at most {most:,}" if number > most else f"at least {least:,}"
        raise ModelError(f"`{name}` must be {bound}.")
    figure = Figure.of(value, unit)
    if not figure.whole:
        raise ModelError(f"`{name}` must be a whole number, not {figure.value:g}.")
    return figure * Figure.of(1, unit) if unit and figure.dimension == NUMBER else figure


def count(name: str, value: Operand, least: int = 1, most: int = LARGEST) -> Figure:
    """A whole plain number within bounds. A figure keeps the record of where it came from."""
    return _whole(name, value, "", least, most)


def byte_count(name: str, value: Operand, least: int = 0, most: int = LARGEST) -> Figure:
    """A whole number of bytes, given with or without the unit."""
    return _whole(name, value, "B", least, most)


def element_bytes(dtype: str) -> Figure:
    if not isinstance(dtype, str) or dtype not in _ELEMENT_BYTES:
        typed = dtype if isinstance(dtype, str) else describe(dtype)
        raise ModelError(f"Unknown dtype `{typed}`. {suggestion(typed, _ELEMENT_BYTES)}")
    return Figure.of(_ELEMENT_BYTES[dtype], "B")


def arithmetic_for(dtype: str) -> str:
    """The precision that a dtype is computed in. Integers are only stored, and are widened on the chip."""
    return "bf16" if dtype in ("int8", "int4") else dtype
