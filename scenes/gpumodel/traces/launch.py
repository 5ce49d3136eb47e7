"""One launch of a kernel with every size worked out. The measuring script reads it with bare Python."""

import hashlib
import math
from dataclasses import dataclass
from typing import Literal

FORMAT = 1
TRACE_SUFFIX = ".trace"
TIMINGS_SUFFIX = ".timings.json"

# Triton's short names, with NumPy's name and the bytes of one element.
DTYPES = {
    "fp64": ("float64", 8),
    "fp32": ("float32", 4),
    "fp16": ("float16", 2),
    "bf16": ("bfloat16", 2),
    "fp8e4nv": ("float8_e4m3fn", 1),
    "fp8e5": ("float8_e5m2", 1),
    **{f"{sign}int{bits}": (f"{sign}int{bits}", bits // 8) for sign in ("", "u") for bits in (8, 16, 32, 64)},
    "bool": ("bool", 1),
}

Plain = bool | int | float | str | None


def is_float(dtype: str) -> bool:
    return dtype.startswith(("fp", "bf"))


@dataclass(frozen=True)
class ArraySpec:
    """A row-major array. `numbers` is the range of `uniform`, the step of `arange`, or the `values`.

    With `block`, the kernel is handed a tensor descriptor with tiles of that shape.
    """

    name: str
    dtype: str
    shape: tuple[int, ...]
    fill: Literal["normal", "uniform", "arange", "values"] = "normal"
    numbers: tuple[int | float, ...] = ()
    block: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def element_bytes(self) -> int:
        return DTYPES[self.dtype][1]


@dataclass(frozen=True)
class Launch:
    """`scalars` are the arguments that are not arrays. Text such as `tl.float16` stands for that type."""

    sizes: dict[str, int | float]
    grid: tuple[int, ...]
    arrays: tuple[ArraySpec, ...]
    scalars: dict[str, Plain]

    @property
    def programs(self) -> int:
        return math.prod(self.grid)


@dataclass(frozen=True)
class Plan:
    """A launch file. Files are named from its folder; `reference` and `baseline` are `file:function`."""

    source: str
    kernel: str
    real: Launch
    shown: Launch
    options: dict[str, int]
    constants: dict[str, Plain]
    reference: str = ""
    baseline: str = ""
    tolerance: float | None = None
    keeps_out_of_bounds: bool = False


def text_hash(content: bytes) -> str:
    """The same however an editor or git ends the file's lines."""
    lines = content.removeprefix(b"\xef\xbb\xbf").rstrip().splitlines()
    return hashlib.sha256(b"\n".join(lines)).hexdigest()[:32]
