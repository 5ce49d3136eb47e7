"""Keeps what the running program does: its counts always, and its events when they are wanted."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import triton.language as tl

from gpulecture.trace.footprints import Runs
from gpulecture.trace.interpreter.memory import Memory
from gpumodel.traces.events import MAX_EVENTS, MAX_VALUES, Access, Cost, Dot, Event, Tile
from gpumodel.traces.launch import DTYPES

LOADED = "loaded"
"""The attribute of a value that follows from an array's contents."""


def dtype_name(dtype: Any) -> str:
    return str(dtype.name) if dtype.name in DTYPES else "bool"


@dataclass
class _Statement:
    line: int
    accesses: list[Access] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    cost: Counter[str] = field(default_factory=Counter)


class Recorder:
    """The rewritten kernel calls `begin`, `end`, `branch` and `turns` around its statements."""

    def __init__(self) -> None:
        self.memory: Memory
        self.keeps_out_of_bounds = False
        self.recording = False
        self.follows_data = False
        self.effort = 0.0
        """Roughly the seconds spent, counted from the work done, so that every machine samples alike."""
        self._muted, self._times = False, 1
        self._events_kept = self._values_kept = 0
        self.start(())

    def start(self, program: tuple[int, ...]) -> None:
        self.program = program
        self.tally: Counter[Hashable] = Counter()
        self.touched: dict[tuple[str, str], list[Runs]] = defaultdict(list)
        self.events: list[Event] = []
        self._open: list[_Statement] = []
        self._turns: list[int] = []

    @contextmanager
    def within_one_line(self) -> Iterator[None]:
        """What a reduction's combining function does belongs to the reduction's line."""
        before, self._muted = self._muted, True
        try:
            yield
        finally:
            self._muted = before

    @contextmanager
    def counted(self, times: int) -> Iterator[None]:
        before, self._times = self._times, self._times * times
        yield
        self._times = before

    @contextmanager
    def call(self) -> Iterator[None]:
        loops = len(self._turns)
        yield
        del self._turns[loops:]

    def begin(self, line: int) -> None:
        if not self._muted:
            self._open.append(_Statement(line))

    def end(self, assigned: dict[str, Any], taken: bool | None = None) -> None:
        if self._muted:
            return
        done = self._open.pop()
        if not self.recording:
            return
        tiles = tuple((name, tile) for name, value in assigned.items() if (tile := self._tile(value)))
        held = [tile for _, tile in tiles] + [t for a in done.accesses for t in (a.offsets, a.mask, a.values)]
        self._values_kept += sum(tile.size for tile in held if tile.data is not None)
        self._events_kept += 1
        self.recording = self._events_kept <= MAX_EVENTS and self._values_kept <= MAX_VALUES
        if self.recording:
            turns, accesses, dots = tuple(self._turns), tuple(done.accesses), tuple(done.dots)
            self.events.append(
                Event(done.line, turns, len(self._open), tiles, accesses, dots, Cost(**done.cost), taken)
            )

    def returned(self, value: Any) -> Any:
        self.end({"return": value})
        return value

    def branch(self, condition: Any) -> bool:
        taken = bool(condition)
        self.end({}, taken)
        return taken

    def turns(self, line: int, name: str, values: Iterable[Any]) -> Iterator[Any]:
        """The loop's head is already begun, for the sake of what its bounds load."""
        depth = len(self._turns)
        for turn, value in enumerate(values):
            self._turns[depth:] = [turn]
            self.end({name: value} if name else {})
            yield value
            self.begin(line)
        del self._turns[depth:]
        if not self._muted and (self._open[-1].accesses or self._open[-1].cost):
            self.end({}, taken=False)
        elif not self._muted:
            self._open.pop()

    def count(self, what: str, amount: int) -> None:
        """`what` is a field of `Cost`."""
        if amount := amount * self._times:
            self.tally[self._open[-1].line, what] += amount
            self._open[-1].cost[what] += amount

    def note(self, happening: Access | Dot) -> None:
        if isinstance(happening, Dot):
            self._open[-1].dots.append(happening)
        else:
            self._open[-1].accesses.append(happening)

    def _tile(self, value: Any) -> Tile | None:
        value = value.value if isinstance(value, tl.constexpr) else value
        if isinstance(value, int | float):
            dtype = {bool: "bool", float: "fp32"}.get(type(value), "int32")
            return Tile.of(dtype, np.array(value))
        if not isinstance(value, tl.tensor) or value.handle is None:
            return None
        data = value.handle.data.reshape([int(length) for length in value.shape])
        if not value.dtype.is_ptr():
            return Tile.of(dtype_name(value.dtype), data)
        owner = self.memory.owner(int(data.flat[0]))
        if owner is None or not self.memory.near(data.astype(np.int64), owner).all():
            return Tile("int64", data.shape)
        offsets = (data.astype(np.int64) - owner.address) // owner.spec.element_bytes
        return Tile.of("int64", np.asarray(offsets), owner.spec.name)
