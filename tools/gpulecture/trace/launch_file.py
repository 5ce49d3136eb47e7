"""Reads a launch file into a plan. It runs nothing."""

import math
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gpulecture.problems import Place
from gpulecture.storyboard.paths import shown
from gpulecture.storyboard.yaml.nodes import Items, Scalar, Table, Value
from gpulecture.storyboard.yaml.reader import Reader
from gpumodel.errors import ModelError, suggestion
from gpumodel.expressions import as_figure, evaluate
from gpumodel.figure import Figure
from gpumodel.functions import FUNCTIONS
from gpumodel.traces.launch import DTYPES, ArraySpec, Launch, Plain, Plan, is_float
from gpumodel.units import NUMBER, NUMBER_PATTERN

MAX_ARRAY_BYTES = 2**38
MAX_GRID = (2**31 - 1, 65_535, 65_535)
OPTIONS = ("num_warps", "num_stages", "num_ctas", "maxnreg")
_KEYS = (
    *("format", "source", "kernel", "sizes", "shown", "grid", "args", *OPTIONS),
    *("constants", "reference", "tolerance", "baseline", "out_of_bounds"),
)
_ARRAY_KEYS = ("shape", "dtype", "fill", "values", "range", "step", "block", "shown")
_DTYPE_NAMES = {numpy: name for name, (numpy, _) in DTYPES.items()} | {name: name for name in DTYPES}
_DTYPE_NAMES |= {
    "fp8": "fp8e4nv",
    "float8e4nv": "fp8e4nv",
    "float8e5": "fp8e5",
    "i32": "int32",
    "i64": "int64",
}
_WORDS: dict[str, Plain] = {"true": True, "false": False, "none": None, "null": None, "~": None}
_INFINITIES = {f"{sign}{dot}inf": float(f"{sign}inf") for sign in ("", "-") for dot in ("", ".")}
_FUNCTIONS = FUNCTIONS | {
    "cdiv": lambda top, bottom: (as_figure(top) / as_figure(bottom)).rounded("ceil"),
    "next_power_of_2": lambda value: 1 << (int(as_figure(value)) - 1).bit_length(),
    "sqrt": lambda value: as_figure(value) ** 0.5,
}


class _Sizes:
    """Works out a launch file's values at one set of sizes."""

    def __init__(self, reader: Reader, written: Mapping[str, Value], *, is_shown: bool = False) -> None:
        self.reader, self._is_shown = reader, is_shown
        self.sizes: dict[str, int | float] = {}
        for name, value in written.items():
            self.sizes[name] = self.number(value, f"The size `{name}`")

    def _evaluated(self, scalar: Scalar) -> Plain:
        text = scalar.text.strip()
        if text.lower() in _WORDS or text.lower() in _INFINITIES:
            return (_WORDS | _INFINITIES)[text.lower()]
        if re.fullmatch(r"-?\d{1,20}", text):
            return int(text)
        text = text[2:-1] if text.startswith("${") and text.endswith("}") else text
        grouped = re.fullmatch(NUMBER_PATTERN, text)
        result = Figure.parse(text) if grouped else evaluate(text, _FUNCTIONS | self.sizes)
        if isinstance(result, bool | str):
            return result
        figure = as_figure(result)
        if figure.dimension != NUMBER:
            raise ModelError(f"`{text}` must be a plain number, with no unit.")
        # As in Python, 1.0 is a float, and so is what is made from one.
        floats = [name for name, size in self.sizes.items() if isinstance(size, float)]
        outside_rounding = re.sub(r"\b(ceil|floor|round|cdiv)\(.*\)", "", text)
        is_real = "." in outside_rounding or set(floats) & set(re.findall(r"\w+", outside_rounding))
        return int(figure) if figure.whole and not is_real else float(figure)

    def plain(self, value: Value | None, what: str) -> Plain:
        """A number, a truth value, nothing, or a word that is no size."""
        scalar = self.reader.scalar(value, what)
        if scalar is None:
            return 1
        word = re.fullmatch(r"tl\.\w+|[A-Za-z_]\w*", scalar.text)
        try:
            return self._evaluated(scalar)
        except ModelError as error:
            if word:
                return scalar.text
            self.reader.error(scalar.place, str(error))
            return 1

    def number(self, value: Value | None, what: str) -> int | float:
        result = self.plain(value, what)
        if isinstance(result, int | float):
            return result
        assert isinstance(value, Scalar)
        hint = suggestion(value.text, self.sizes) if self.sizes else ""
        self.reader.error(
            value.place, f"{what} must be a number or a size, not `{value.text}`. {hint}".strip()
        )
        return 1

    def count(self, value: Value, what: str, most: int = MAX_ARRAY_BYTES) -> int:
        number = self.number(value, what)
        if 1 <= number <= most and number == int(number):
            return int(number)
        hint = " Round it up with ceil(...)." if 0 < number < most else ""
        self.reader.error(
            value.place, f"{what} must be a whole number from 1 to {most:,}, not {number}.{hint}"
        )
        return 1

    def _listed(self, value: Value | None, what: str, most: int) -> tuple[Value, ...]:
        """`[cdiv(n, block)]` is one item, though YAML splits it at the comma."""
        items: list[Value] = []
        for item in (value,) if isinstance(value, Scalar) else self.reader.items(value, what):
            last = items[-1] if items else None
            if isinstance(last, Scalar) and isinstance(item, Scalar) and _is_open(last.text):
                items[-1] = Scalar(f"{last.text}, {item.text}", last.place)
            else:
                items.append(item)
        if value is not None and not isinstance(value, Table) and not 1 <= len(items) <= most:
            self.reader.error(value.place, f"Give {what} from 1 to {most:,} numbers, not {len(items)}.")
        return tuple(items[:most])

    def _shape(self, value: Value | None, what: str) -> tuple[int, ...]:
        return tuple(self.count(each, f"A length in {what}") for each in self._listed(value, what, 6))

    def _values(self, value: Value) -> list[int | float]:
        if isinstance(value, Items):
            return [number for item in value.items for number in self._values(item)]
        return [self.number(value, "A value")]

    def _fill(
        self, fields: dict[str, Value], dtype: str, place: Place
    ) -> tuple[Any, tuple[int | float, ...]]:
        fill = fields.get("fill")
        word = fill.text.lower() if isinstance(fill, Scalar) else ""
        if sum(key in fields for key in ("values", "range")) + (fill is not None and word != "random") > 1:
            self.reader.error(place, "An array takes only one of `fill`, `values` and `range`.")
        if word == "arange":
            return "arange", (self.number(fields.get("step"), "`step`"),)
        if "step" in fields:
            self.reader.error(fields["step"].place, "`step` belongs with `fill: arange`.")
        if given := fields.get("values") or (fill if word != "random" else None):
            values = self._values(given)
            if not values or not (is_float(dtype) or all(math.isfinite(v) and v == int(v) for v in values)):
                self.reader.error(given.place, f"Give one or more values that {dtype} can hold.")
            return "values", tuple(values)
        if "range" in fields:
            ends = tuple(self.number(each, "`range`") for each in self._listed(fields["range"], "`range`", 2))
            if len(ends) != 2 or not -math.inf < ends[0] < ends[1] < math.inf:
                self.reader.error(fields["range"].place, "Write `range: [low, high]`, with low below high.")
            return "uniform", ends
        return ("normal", ()) if is_float(dtype) else ("uniform", (0, 2 if dtype == "bool" else 8))

    def _array(self, name: str, value: Table) -> ArraySpec:
        fields = self.reader.table(value, f"the array `{name}`", _ARRAY_KEYS, ("shape",))
        typed = fields.get("dtype")
        if isinstance(typed, Scalar):
            typed = Scalar(re.sub(r"^(torch|tl|np)\.", "", typed.text), typed.place)
        dtype = _DTYPE_NAMES[self.reader.choice(typed, "dtype", _DTYPE_NAMES) or "fp32"]
        shape, block = (
            self._shape(fields.get("shape"), "`shape`"),
            self._shape(fields.get("block"), "`block`"),
        )
        filling = {"values": fields["shown"]} if self._is_shown and "shown" in fields else fields
        array = ArraySpec(name, dtype, shape, *self._fill(filling, dtype, value.place), block)
        if array.size * array.element_bytes > MAX_ARRAY_BYTES:
            self.reader.error(value.place, f"An array may have at most {MAX_ARRAY_BYTES // 2**30} GiB.")
        return array

    def launch(self, grid: Value | None, arguments: Mapping[str, Value]) -> Launch:
        axes = zip(self._listed(grid, "`grid`", len(MAX_GRID)), MAX_GRID, strict=False)
        return Launch(
            self.sizes,
            tuple(self.count(length, "The grid's length", most) for length, most in axes),
            tuple(self._array(name, each) for name, each in arguments.items() if isinstance(each, Table)),
            {
                name: self.plain(each, f"`{name}`")
                for name, each in arguments.items()
                if not isinstance(each, Table)
            },
        )


def _is_open(expression: str) -> bool:
    return expression.count("(") > expression.count(")")


def _python_file(reader: Reader, name: str, place: Place, folder: Path) -> str:
    path = folder / name.replace("\\", "/")
    if not os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises for an overlong name.)
        reader.error(place, f"There is no file `{name}`. Give its path from the launch file's folder.")
    return Path(os.path.relpath(path, folder)).as_posix()


def _function(reader: Reader, value: Value | None, source: str, folder: Path) -> str:
    scalar = reader.scalar(value, "A function's name")
    if scalar is None:
        return ""
    file, _, name = scalar.text.rpartition(":")
    if not name.isidentifier():
        reader.error(scalar.place, "Name a function in the source file, or write `file.py:function`.")
    return f"{_python_file(reader, file, scalar.place, folder) if file else source}:{name}"


def read_plan(reader: Reader, path: Path, settings: Mapping[str, str]) -> tuple[Plan, dict[str, Place]]:
    """The plan, and the places of its keys and of its arguments (as `args.NAME`). Raises `InputError`.

    `settings` replace sizes, shown sizes (`shown.NAME`) and options such as `num_warps`.
    """
    document = reader.file(path)
    fields = reader.table(document, "a launch file", _KEYS, ("source", "kernel", "grid", "args"))
    reader.format(fields.get("format"))
    sizes, small = reader.table(fields.get("sizes"), "`sizes`"), reader.table(fields.get("shown"), "`shown`")
    for name, text in settings.items():
        table = small if name.startswith("shown.") else fields if name in OPTIONS else sizes
        key = name.removeprefix("shown.").removeprefix("sizes.")
        if table is not fields and key not in sizes:
            reader.error(Place("--set"), f"`{shown(path)}` has no size `{key}`. {suggestion(key, sizes)}")
        else:
            table[key] = Scalar(text, Place("--set"))
    for name, value in small.items():
        if name not in sizes:
            reader.error(value.place, f"`{name}` is not one of `sizes`. {suggestion(name, sizes)}")
    arguments = reader.table(fields.get("args"), "`args`")
    real = _Sizes(reader, sizes)
    launch = real.launch(fields.get("grid"), arguments)
    named = reader.scalar(fields.get("source"), "`source`")
    source = _python_file(reader, named.text, named.place, path.parent) if named else ""
    plan = Plan(
        source=source,
        kernel=reader.text(fields.get("kernel"), "`kernel`"),
        real=launch,
        shown=_Sizes(reader, sizes | small, is_shown=True).launch(fields.get("grid"), arguments),
        options={name: real.count(fields[name], f"`{name}`", 256) for name in OPTIONS if name in fields},
        constants={
            name: real.plain(value, f"`{name}`")
            for name, value in reader.table(fields.get("constants"), "`constants`").items()
        },
        reference=_function(reader, fields.get("reference"), source, path.parent),
        baseline=_function(reader, fields.get("baseline"), source, path.parent),
        tolerance=real.number(fields["tolerance"], "`tolerance`") if "tolerance" in fields else None,
        keeps_out_of_bounds=reader.choice(fields.get("out_of_bounds"), "choice", ("error", "keep")) == "keep",
    )
    if plan.options.get("num_warps", 4) not in (1, 2, 4, 8, 16, 32):
        reader.error(fields["num_warps"].place, "`num_warps` must be 1, 2, 4, 8, 16 or 32.")
    for big, little in zip(plan.real.arrays, plan.shown.arrays, strict=True):
        if big.fill == "values" and len(big.numbers) > (room := max(big.size, little.size)):
            reader.error(arguments[big.name].place, f"`{big.name}` has room for only {room:,} values.")
    reader.raise_errors()
    places = {key: value.place for key, value in fields.items()}
    return plan, places | {f"args.{name}": value.place for name, value in arguments.items()}
