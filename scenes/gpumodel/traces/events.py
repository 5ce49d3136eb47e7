"""What each program did at the shown size. Counts here are plain numbers of bytes and FLOP."""

import math
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from gpumodel.traces.launch import is_float

MAX_PROGRAMS = 256
MAX_EVENTS = 20_000
MAX_TILE = 4096
"""A larger tile or array keeps its shape, and loses its values."""
MAX_VALUES = 1_000_000


def _storage(dtype: str) -> str:
    if is_float(dtype):
        return "<f8" if dtype == "fp64" else "<f4"
    return {"bool": "?", "uint64": "<u8"}.get(dtype, "<i8")


@dataclass(frozen=True)
class Tile:
    """A value in a kernel; a scalar has the shape (). Pointers are offsets, in elements, into `array`."""

    dtype: str
    shape: tuple[int, ...]
    data: bytes | None = None
    array: str = ""

    def __post_init__(self) -> None:
        if self.data is not None and len(self.data) != self.size * np.dtype(_storage(self.dtype)).itemsize:
            raise ValueError("a tile's values do not fit its shape")

    @staticmethod
    def of(dtype: str, values: NDArray[Any], array: str = "") -> "Tile":
        kept = values.astype(_storage(dtype)).tobytes() if values.size <= MAX_TILE else None
        return Tile(dtype, values.shape, kept, array)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def values(self) -> NDArray[Any] | None:
        """None for a tile of more than `MAX_TILE` places."""
        return (
            None if self.data is None else np.frombuffer(self.data, _storage(self.dtype)).reshape(self.shape)
        )


@dataclass(frozen=True)
class Access:
    """A load, a store or an atomic operation (named by `operation`) on one array.

    `offsets` count elements from the array's start. `mask` is true where the access happens, and `outside`
    where it happens past the array. `values` is what was loaded, stored or handed to the atomic. `box` is the
    half-open range touched along each of the array's axes, or () for none; it is kept for a tile of any size.
    """

    kind: Literal["load", "store", "atomic"]
    array: str
    offsets: Tile
    mask: Tile
    values: Tile
    box: tuple[tuple[int, int], ...]
    active: int
    outside: Tile | None = None
    operation: str = ""


@dataclass(frozen=True)
class Dot:
    """`batch` products of an m × k tile and a k × n one."""

    m: int
    n: int
    k: int
    batch: int
    precision: str


@dataclass(frozen=True)
class Cost:
    """Bytes leave masked places out. FLOP include them, and `flops` includes `dot_flops`."""

    loaded_bytes: int = 0
    stored_bytes: int = 0
    atomic_bytes: int = 0
    dot_flops: int = 0
    flops: int = 0


@dataclass(frozen=True)
class Event:
    """One line, run once. `turns` counts, from 0, the turn of each loop around it, outermost first.

    A loop's head has an event at the start of each turn. A branch's has `taken`. A helper's events have a
    greater `depth`, and come before that of the line that called it.
    """

    line: int
    turns: tuple[int, ...] = ()
    depth: int = 0
    assigned: tuple[tuple[str, Tile], ...] = ()
    accesses: tuple[Access, ...] = ()
    dots: tuple[Dot, ...] = ()
    cost: Cost = Cost()
    taken: bool | None = None


@dataclass(frozen=True)
class Program:
    """`id` has one number for each axis of the grid."""

    id: tuple[int, ...]
    events: tuple[Event, ...]

    @property
    def accesses(self) -> tuple[Access, ...]:
        return tuple(access for event in self.events for access in event.accesses)

    def boxes(self, array: str, kind: str = "load") -> frozenset[tuple[tuple[int, int], ...]]:
        """The tiles of an array that it touches. Two programs share those in both their sets."""
        return frozenset(a.box for a in self.accesses if a.array == array and a.kind == kind and a.box)


@dataclass(frozen=True)
class Array:
    name: str
    before: Tile
    after: Tile

    @property
    def shape(self) -> tuple[int, ...]:
        return self.before.shape


@dataclass(frozen=True)
class Run:
    """The launch at the shown size. Programs are in launch order: axis 0 counts fastest.

    It is not `complete` if a limit stopped the record; it then holds the first programs only.
    """

    grid: tuple[int, ...]
    arrays: tuple[Array, ...]
    programs: tuple[Program, ...]
    complete: bool

    def array(self, name: str) -> Array:
        return next(array for array in self.arrays if array.name == name)
