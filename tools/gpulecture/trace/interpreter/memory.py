"""A launch's arrays. Their addresses lie far apart, so a stray pointer still tells which array it left."""

import mmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gpulecture.trace.arguments import PAGE, numpy_type, page_count, pages
from gpumodel.traces.launch import ArraySpec, Launch

_SPACING = 44
_NO_RESERVE = 0x4000


class Buffer:
    """An array whose pages take memory, and their starting values, when they are first touched."""

    def __init__(self, spec: ArraySpec, address: int) -> None:
        self.spec, self.address = spec, address
        self.bytes = spec.size * spec.element_bytes
        flags = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS | _NO_RESERVE
        room = mmap.mmap(-1, page_count(spec) * PAGE * spec.element_bytes, flags)
        self.data = np.frombuffer(room, numpy_type(spec.dtype))
        self._filled = np.zeros(page_count(spec), bool)

    def fill(self, runs: NDArray[np.int64]) -> None:
        """Makes these runs of elements ready."""
        first, last = runs[:, 0] // PAGE, (runs[:, 1] - 1) // PAGE
        long = last - first > 1
        touched = np.concatenate([first, last, *map(np.arange, first[long], last[long])])
        if (fresh := touched[~self._filled[touched]]).size:
            fresh = np.unique(fresh)
            self.data.reshape(-1, PAGE)[fresh] = pages(self.spec, fresh)
            self._filled[fresh] = True

    def whole(self) -> NDArray[Any]:
        self.fill(np.array([[0, self.spec.size]]))
        return self.data[: self.spec.size].reshape(self.spec.shape)


class Memory:
    def __init__(self, launch: Launch) -> None:
        self._buffers = [Buffer(spec, (at + 1) << _SPACING) for at, spec in enumerate(launch.arrays)]
        self.by_name = {buffer.spec.name: buffer for buffer in self._buffers}

    def owner(self, address: int) -> Buffer | None:
        index = ((address + (1 << _SPACING - 1)) >> _SPACING) - 1
        return self._buffers[index] if 0 <= index < len(self._buffers) else None

    @staticmethod
    def near(addresses: NDArray[np.int64], buffer: Buffer) -> NDArray[np.bool_]:
        return np.abs(addresses - buffer.address) <= 1 << _SPACING - 1
