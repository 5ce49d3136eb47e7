"""Units and written quantities. Bytes and FLOP are dimensions, so `3 GB + 5` is an error."""

import math
import re
from decimal import Decimal
from functools import cache
from typing import Any, TypeAlias

import pint
from pint.util import UnitsContainer

from gpumodel.errors import ModelError

Dimension: TypeAlias = UnitsContainer

NUMBER = UnitsContainer()
BYTES = UnitsContainer({"[data]": 1})
TIME = UnitsContainer({"[time]": 1})
WORK = UnitsContainer({"[work]": 1})
POWER = UnitsContainer({"[power]": 1})
AREA = UnitsContainer({"[length]": 2})

_BASE_SYMBOLS = {"[work]": "FLOP", "[data]": "B", "[power]": "W", "[length]": "m", "[time]": "s"}

# Pint's own registry reads Gb as gilberts and gives bytes no dimension.
_DEFINITIONS = """
nano- = 1e-9 = n-
micro- = 1e-6 = µ- = μ- = u-
milli- = 1e-3 = m-
kilo- = 1e3 = k- = K-
mega- = 1e6 = M-
giga- = 1e9 = G-
tera- = 1e12 = T-
peta- = 1e15 = P-
exa- = 1e18 = E-
kibi- = 2**10 = Ki-
mebi- = 2**20 = Mi-
gibi- = 2**30 = Gi-
tebi- = 2**40 = Ti-
byte = [data] = B
bit = byte / 8 = b
second = [time] = s = sec
minute = 60 * second = min
hour = 60 * minute = h
flop = [work] = FLOP
flop_per_second = flop / second = FLOPS
bit_per_second = bit / second = bps
hertz = 1 / second = Hz
watt = [power] = W
meter = [length] = m = metre
percent = 0.01
cycle = 1
token = 1 = tok
"""

PLAIN_NUMBER_PATTERN = r"(?:\d+(?:_\d+)*(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d{1,3})?"
NUMBER_PATTERN = rf"(?:[1-9]\d{{0,2}}(?:[,'’\s]\d{{3}})+(?!\d)(?:\.\d*)?|{PLAIN_NUMBER_PATTERN})"
SCALE_WORDS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_QUANTITY = re.compile(
    rf"(?P<sign>[+\-−–]?)\s*(?P<number>{NUMBER_PATTERN})\s*(?P<scale>{'|'.join(SCALE_WORDS)})?\s*(?P<unit>.*)",
    re.DOTALL | re.IGNORECASE,
)
_UNIT = re.compile(r"(?:%|[A-Za-zµμ]+(?:²|\^2)?)(?:\s*/\s*[A-Za-zµμ]+){0,2}")
_VENDOR_CAPACITY = re.compile(r"([kKMGT])B")
_POWER_OF_TEN = re.compile(r"\s*[x×*·]\s*10\s*(?:\^|\*\*|(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]))([-−⁻]?[\d⁰¹²³⁴⁵⁶⁷⁸⁹]+)")
_EXPONENT_DIGITS = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789")

# Spellings whose meaning does not hang on letter case, as that of Mb, MB and ms does.
_PREFIXES = {"": "", "k": "k", "m": "M", "g": "G", "t": "T", "p": "P"}
_PREFIXES |= {"kilo": "k", "mega": "M", "giga": "G", "tera": "T", "peta": "P"}
_PREFIXES |= {"kibi": "Ki", "mebi": "Mi", "gibi": "Gi", "tebi": "Ti"}
_SYMBOLS = {"byte": "B", "bytes": "B", "bit": "bit", "bits": "bit", "hz": "Hz", "hertz": "Hz"}
_SYMBOLS |= {"flop": "FLOP", "flops": "FLOP/s"}
_SPELLINGS = {
    prefix + word: letter + symbol
    for prefix, letter in _PREFIXES.items()
    for word, symbol in _SYMBOLS.items()
}
_SPELLINGS |= {f"{letter.lower()}ib": f"{letter}iB" for letter in "KMGT"}
_SPELLINGS |= {"s": "s", "ns": "ns", "us": "us", "w": "W", "kw": "kW", "mm2": "mm²"}


@cache
def _registry() -> "pint.UnitRegistry[Any]":
    return pint.UnitRegistry(_DEFINITIONS.splitlines())


def standard_unit(text: str) -> str:
    """The usual symbols for a unit as people type it: `Terabytes per second`, `GBps`, `tflops`, `mhz`."""
    first, *rest = re.split(r"\s*/\s*|\s+(?:per|a)\s+", text.strip(), flags=re.IGNORECASE)
    if first.endswith("Bps"):
        first, rest = first.removesuffix("ps"), ["s", *rest]
    if first.endswith("FLOPs") or (rest and first.lower().endswith("flops")):
        first = first[:-1]  # A plural here, not a rate.
    first = first.upper() if first in ("gB", "tB") else first
    words = (first, *rest)
    return "/".join(_SPELLINGS.get(word.lower(), word.lower() if len(word) > 5 else word) for word in words)


@cache
def parse_unit(text: str, *, binary: bool = False) -> tuple[float, Dimension]:
    """A unit's size in base units, and its dimension. With `binary`, GB means GiB, as vendors write it."""
    unit = standard_unit(text)
    if not unit:
        return 1.0, NUMBER
    if re.match(r"[mgt]b(/|$)", unit) or (binary and re.fullmatch("[kKMGT]b", unit)):
        prefix, rate = unit[0].upper(), unit[2:]
        raise ModelError(f"`{text}` could be bytes or bits. Write {prefix}B{rate} or {prefix}bit{rate}.")
    if binary and (capacity := _VENDOR_CAPACITY.fullmatch(unit)):
        unit = f"{capacity[1].upper()}iB"
    unknown = ModelError(f"`{text}` is not a unit. Write units like GB, TB/s, Gbit/s, TFLOP/s, MHz or ns.")
    if not _UNIT.fullmatch(unit):
        raise unknown
    try:
        base = _registry().Quantity(1.0, unit.replace("%", "percent")).to_root_units()
    except (pint.PintError, ValueError) as error:
        raise unknown from error
    dimension = UnitsContainer(dict(base.dimensionality))
    if base.magnitude < 1 / 8 and ("[data]" in dimension or "[work]" in dimension):
        raise ModelError(f"`{text}` is less than one bit or operation. Mega is a capital M, as in MB.")
    return float(base.magnitude), dimension


def parse_quantity(text: str, *, binary: bool = False) -> tuple[float, Dimension]:
    """Read `4.8 TB/s`, `16,896`, `3.35e12 B/s` or `70 billion` into base units."""
    written = _POWER_OF_TEN.sub(lambda power: f"e{power[1].translate(_EXPONENT_DIGITS)}", text.strip())
    match = _QUANTITY.fullmatch(written)
    if not match:
        raise ModelError(f"`{text}` is not a number. Write a number and its unit, like `4.8 TB/s`.")
    if match["unit"].startswith(","):
        raise ModelError(f"The comma in `{text}` is ambiguous. Use a point for decimals, as in 4.8.")
    if re.match(r"[\d.]", match["unit"]):
        raise ModelError(f"`{text}` is not one number. Write it like 16,896 or 4.8.")
    size, dimension = parse_unit(match["unit"], binary=binary)
    # Decimal keeps 5.238 Gbit/s exact, so that equal figures compare and hash as equal.
    number = Decimal(re.sub(r"[,_'’\s]", "", match["number"]))
    number *= SCALE_WORDS.get((match["scale"] or "").lower(), 1)
    value = float(number * Decimal(f"{size:.15g}"))
    if not math.isfinite(value):
        raise ModelError(f"`{text}` is too large.")
    return (value if match["sign"] in ("", "+") else -value), dimension


def base_unit(dimension: Dimension) -> str:
    """A dimension's unit in bytes, seconds and FLOP, such as `FLOP/B`. Empty for a plain number."""

    def term(name: str) -> str:
        power = abs(dimension[name])
        return _BASE_SYMBOLS[name] + ("" if power == 1 else f"^{power:g}")

    powers: dict[str, Any] = dict(dimension)
    above = [term(name) for name in _BASE_SYMBOLS if powers.get(name, 0) > 0]
    below = [term(name) for name in _BASE_SYMBOLS if powers.get(name, 0) < 0]
    return "/".join(["·".join(above) or ("1" if below else ""), *below])
