"""The distinct sectors of an array that programs touch, held as runs of neighbouring elements."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from gpumodel.traces.launch import ArraySpec
from gpumodel.traces.ledger import SECTOR_BYTES

Runs = NDArray[np.int64]
"""Rows of a start and an end, half open."""
Box = tuple[tuple[int, int], ...]


def runs_of(offsets: NDArray[np.int64]) -> Runs:
    """For a tile that is not empty. A transposed tile is read along the axis that is contiguous."""
    if offsets.ndim > 1 and offsets.shape[-2] > 1:
        corner = offsets[(0,) * (offsets.ndim - 2)]
        offsets = offsets.swapaxes(-1, -2) if corner[1, 0] - corner[0, 0] == 1 else offsets
    flat = offsets.reshape(-1)
    breaks = np.flatnonzero(flat[1:] - flat[:-1] != 1)
    runs = np.empty((breaks.size + 1, 2), np.int64)
    runs[0, 0], runs[1:, 0] = flat[0], flat[breaks + 1]
    runs[-1, 1], runs[:-1, 1] = flat[-1] + 1, flat[breaks] + 1
    return runs


def merged(parts: Sequence[Runs]) -> Runs:
    runs = np.concatenate(parts)
    if len(runs) == 1:
        return runs
    starts, ends = np.sort(runs[:, 0]), np.sort(runs[:, 1])
    gaps = starts[1:] > ends[:-1]
    return np.stack([starts[np.append(True, gaps)], ends[np.append(gaps, True)]], axis=1)


def length(runs: Runs) -> int:
    return int((runs[:, 1] - runs[:, 0]).sum())


def sectors(runs: Runs, array: ArraySpec) -> int:
    """Arrays start on a sector, as a GPU's allocator places them."""
    each = SECTOR_BYTES // array.element_bytes
    return length(merged([(runs + np.array([0, each - 1])) // each]))


def box_of(runs: Runs, shape: tuple[int, ...]) -> Box:
    box = []
    for axis, size in enumerate(shape):
        inner = math.prod(shape[axis + 1 :])
        first, last = runs[:, 0] // inner, (runs[:, 1] - 1) // inner
        wraps = (first // size != last // size).any()
        box.append((0, size) if wraps else (int((first % size).min()), int((last % size).max()) + 1))
    return tuple(box)


def _box_sectors(box: Box, array: ArraySpec) -> int:
    partial = [axis for axis, ends in enumerate(box) if ends != (0, array.shape[axis])]
    last = partial[-1] if partial else 0
    starts = np.zeros(1, np.int64)
    for axis in range(last):
        starts = (starts[:, None] * array.shape[axis] + np.arange(*box[axis])).reshape(-1)
    return sectors(
        (starts[:, None] * array.shape[last] + box[last]) * math.prod(array.shape[last + 1 :]), array
    )


def _leave_no_gaps(boxes: Sequence[Box]) -> bool:
    """Whether, along every axis, the boxes start on a lattice no coarser than their own length."""
    for ranges in zip(*boxes, strict=True):
        pitch = math.gcd(*(b[0] - a[0] for a, b in pairwise(ranges)))
        if pitch > max(high - low for low, high in ranges):
            return False
    return True


def whole_launch(
    samples: Sequence[Runs], array: ArraySpec, all_sectors: int, all_elements: int
) -> tuple[int, bool]:
    """The launch's distinct sectors, from some programs' footprints, and whether those settle the matter.

    `all_sectors` and `all_elements` are sums over every program, which count what is shared many times.
    """
    union = merged(samples)
    seen, each = sectors(union, array), [sectors(runs, array) for runs in samples]
    box = box_of(union, array.shape)
    most = _box_sectors(box, array)
    if seen == most or (seen == max(each) and len(samples) > 1):
        return seen, True
    if seen == sum(each) and all_sectors <= most:
        return max(seen, all_sectors), True
    volume = math.prod(high - low for low, high in box)
    if all_elements == volume and length(union) == sum(map(length, samples)):
        return most, True
    boxes = [box_of(runs, array.shape) for runs in samples]
    solid = all(count == _box_sectors(own, array) for count, own in zip(each, boxes, strict=True))
    return max(seen, min(all_sectors, most)), all_sectors >= most and solid and _leave_no_gaps(boxes)
