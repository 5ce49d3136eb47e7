"""Loads, stores and atomics, each checked against its array and recorded."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from triton.runtime import interpreter
from triton.runtime.interpreter import TensorHandle

from gpulecture.trace.footprints import box_of, runs_of
from gpulecture.trace.interpreter.memory import Buffer
from gpulecture.trace.interpreter.recorder import LOADED, Recorder, dtype_name
from gpulecture.trace.refusal import Refusal
from gpumodel.traces.events import Access, Tile

Kind = Literal["load", "store", "atomic"]
_BYTES = {"load": "loaded_bytes", "store": "stored_bytes", "atomic": "atomic_bytes"}
_VERBS = {"load": "loads from", "store": "stores to", "atomic": "updates"}
_DIRECTIONS = {"load": ("read",), "store": ("written",), "atomic": ("read", "written")}
_UPDATES: dict[str, Callable[[Any, Any], Any]] = {
    **{"add": np.add, "min": np.minimum, "max": np.maximum, "xchg": lambda _, new: new},
    **{"and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor},
}


@dataclass
class _Part:
    """The places of one access that fall in one array: `cells[index]` are those that `live` picks."""

    cells: NDArray[Any]
    index: NDArray[np.int64]
    live: Any


class Accesses:
    """Its `create_` methods replace the interpreter's."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def _owners(self, addresses: NDArray[np.int64], mask: NDArray[np.bool_]) -> Iterator[tuple[Buffer, Any]]:
        memory = self._recorder.memory
        active = addresses if mask.all() or not mask.any() else addresses[mask]
        first, last = memory.owner(int(active.min())), memory.owner(int(active.max()))
        if first is not None and first is last:
            yield first, mask
        elif first is not None and last is not None:
            shares = [(each, mask & memory.near(addresses, each)) for each in memory.by_name.values()]
            yield from ((each, share) for each, share in shares if share.any())
        elif mask.any():
            raise Refusal("This pointer comes from no array in `args`. Tables of pointers cannot be traced.")

    def _parts(
        self, kind: Kind, pointers: Any, masks: Any, values: NDArray[Any], name: str = ""
    ) -> Iterator[_Part]:
        """`values` is recorded once the caller has dealt with the part."""
        recorder = self._recorder
        recorder.follows_data |= LOADED in pointers.attr or LOADED in masks.attr
        addresses = np.atleast_1d(pointers.data).view(np.int64)
        for buffer, mask in self._owners(addresses, np.broadcast_to(masks.data, addresses.shape)):
            spec, width, active = buffer.spec, values.itemsize, int(np.count_nonzero(mask))
            index = (addresses - buffer.address) >> (width.bit_length() - 1)
            live: Any = ... if active == mask.size else mask
            outside, runs = None, runs_of(index[live]) if active else None
            if runs is not None and (runs.min() < 0 or runs.max() * width > buffer.bytes):
                outside = mask & ((index < 0) | ((index + 1) * width > buffer.bytes))
                self._went_outside(kind, buffer, index[outside] * width // spec.element_bytes)
                live = mask & ~outside
                runs = runs_of(index[live]) if live.any() else None
            recorder.count(_BYTES[kind], active * width)
            if runs is not None:
                if width != spec.element_bytes:
                    runs = (runs * width + np.array([0, spec.element_bytes - 1])) // spec.element_bytes
                buffer.fill(runs)
                for direction in _DIRECTIONS[kind]:
                    recorder.touched[spec.name, direction].append(runs)
                yield _Part(buffer.data.view(values.dtype), index[live], live)
            if recorder.recording:
                shape = () if index.size == 1 else index.shape
                access = Access(
                    kind,
                    spec.name,
                    Tile.of("int64", (index * width // spec.element_bytes).reshape(shape), spec.name),
                    Tile.of("bool", mask.reshape(shape)),
                    Tile.of(dtype_name(pointers.get_element_ty()), values.reshape(shape)),
                    () if runs is None else box_of(runs, spec.shape),
                    active,
                    None if outside is None else Tile.of("bool", outside.reshape(shape)),
                    name,
                )
                recorder.note(access)

    def _went_outside(self, kind: Kind, buffer: Buffer, offsets: NDArray[np.int64]) -> None:
        recorder = self._recorder
        if not recorder.keeps_out_of_bounds:
            raise Refusal(
                f"This {_VERBS[kind]} `{buffer.spec.name}` out of bounds, at offset {offsets[0]:,} of its "
                f"{buffer.spec.size:,} elements. Add a mask, or mend the launch file; to show the mistake "
                "in a lesson, write `out_of_bounds: keep` there."
            )
        recorder.tally["out_of_bounds"] += offsets.size

    @staticmethod
    def _tile(pointers: Any, values: Any) -> NDArray[Any]:
        tile = np.zeros(
            np.atleast_1d(pointers.data).shape, interpreter._get_np_dtype(pointers.get_element_ty())
        )
        if values is not None:
            tile[...] = values.data
        return tile

    def create_masked_load(self, pointers: Any, mask: Any, other: Any, *_: Any, **__: Any) -> Any:
        values = self._tile(pointers, other)
        for part in self._parts("load", pointers, mask, values):
            values[part.live] = part.cells.take(part.index)
        return TensorHandle(values, pointers.get_element_ty(), {LOADED: True})

    def create_masked_store(self, pointers: Any, given: Any, mask: Any, *_: Any) -> None:
        values = self._tile(pointers, given)
        for part in self._parts("store", pointers, mask, values):
            part.cells[part.index] = values[part.live]

    def _atomic(self, name: str, pointers: Any, given: Any, mask: Any, expected: Any = None) -> Any:
        """Places that share an address take their turns in order."""
        values, before = self._tile(pointers, given), self._tile(pointers, None)
        for part in self._parts("atomic", pointers, mask, values, name):
            index, new = part.index.reshape(-1), values[part.live].reshape(-1)
            wanted = None if expected is None else expected.data[part.live].reshape(-1)
            order = np.argsort(index, kind="stable")
            turn = np.empty_like(order)
            turn[order] = np.arange(order.size) - np.searchsorted(index[order], index[order])
            old = np.empty_like(new)
            for each in range(turn.max() + 1):
                now = np.flatnonzero(turn == each)
                old[now] = part.cells[index[now]]
                if wanted is None:
                    part.cells[index[now]] = _UPDATES[name](old[now], new[now])
                else:
                    part.cells[index[now]] = np.where(old[now] == wanted[now], new[now], old[now])
            self._recorder.effort += 1e-5 * turn.max()
            before[part.live] = old.reshape(part.index.shape)
        if name == "add" and given.dtype.is_floating():
            self._recorder.count("flops", values.size)
        return TensorHandle(before, given.dtype.scalar, {LOADED: True})

    def create_atomic_rmw(self, operation: Any, pointers: Any, values: Any, mask: Any, *_: Any) -> Any:
        return self._atomic(operation.name.lower().lstrip("fu"), pointers, values, mask)

    def create_atomic_cas(self, pointers: Any, expected: Any, values: Any, *_: Any) -> Any:
        return self._atomic("cas", pointers, values, interpreter.interpreter_builder.get_int1(True), expected)

    def create_descriptor_reduce(self, operation: Any, descriptor: Any, values: Any, offsets: Any) -> None:
        pointers, mask = descriptor.materialize_pointers(offsets)
        self._atomic(operation.name.lower(), pointers, values, mask)
