"""Shares the frame among a board's items, so that each is as large as the others allow."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from typing import TypeAlias

from gpuscenes.geometry import Box

_STEPS = 10
_ACROSS, _DOWN, _WIDEST_DOWN = 90, 40, 96
_SHARES: dict[int, list[tuple[int, ...]]] = {
    1: [(1,)],
    2: [(1, 1), (3, 2), (2, 3), (7, 3), (3, 7)],
    3: [(1, 1, 1)],
}

_Cell: TypeAlias = tuple[int, Box]
"""An item's index, and a box that gives its left edge and width."""
_Stack: TypeAlias = list[list[_Cell]]
"""Rows of cells, from the top down."""


@dataclass(frozen=True)
class Claim:
    """`height(width, zoom)` is infinite where it cannot fit. Zoom runs from 0, just legible, to 1.

    One that `stretches` takes any height that is left.
    """

    height: Callable[[float, float], float]
    weight: float
    stretches: bool


@dataclass(frozen=True)
class Slot:
    box: Box
    zoom: float


def arranged(claims: Sequence[Claim], room: Box) -> list[Slot] | None:
    """A slot for each claim, in reading order, or None if they cannot all be legible."""
    plans = [(stacks, _zooms(stacks, claims, room)) for stacks in _plans(len(claims), room)]
    scored = [
        (round(sum(map(_worth, claims, zooms)), 6), -rank, stacks, zooms)
        for rank, (stacks, zooms) in enumerate(plans)
        if zooms
    ]
    if not scored:
        return None
    _, _, stacks, zooms = max(scored, key=lambda plan: plan[:2])
    slots = dict(pair for stack in stacks for pair in _slots(stack, claims, zooms, room))
    return [slots[index] for index in range(len(claims))]


def _worth(claim: Claim, steps: int) -> float:
    return claim.weight * math.log(2 + steps)


def _plans(count: int, room: Box) -> Iterator[list[_Stack]]:
    """Each way to cut the items into runs, with the runs as rows and then as columns."""
    for cuts in product((True, False), repeat=count - 1):
        marks = [0, *(n for n, cut in enumerate(cuts, 1) if cut), count]
        runs = [range(start, stop) for start, stop in pairwise(marks)]
        for shares in product(*(_SHARES.get(len(run), ()) for run in runs)):
            rows = zip(runs, shares, strict=True)
            yield [[list(zip(run, room.columns(share, _ACROSS), strict=True)) for run, share in rows]]
        for share in _SHARES.get(len(runs), ()) if 1 < len(runs) < count else ():
            columns = zip(runs, room.columns(share, _ACROSS), strict=True)
            yield [[[(index, column)] for index in run] for run, column in columns]


def _heights(stack: _Stack, claims: Sequence[Claim], zooms: Sequence[int]) -> list[float]:
    return [max(claims[n].height(box.width, zooms[n] / _STEPS) for n, box in row) for row in stack]


def _zooms(stacks: list[_Stack], claims: Sequence[Claim], room: Box) -> list[int]:
    """Enlarges whichever item gains most, for as long as all fit."""

    def fits() -> bool:
        return all(sum(_heights(s, claims, zooms)) + _DOWN * (len(s) - 1) <= room.height for s in stacks)

    zooms = [0] * len(claims)
    if not fits():
        return []
    growing = list(range(len(claims)))
    while growing:
        index = max(growing, key=lambda n: _worth(claims[n], zooms[n] + 1) - _worth(claims[n], zooms[n]))
        zooms[index] += 1
        if zooms[index] > _STEPS or not fits():
            zooms[index] -= 1
            growing.remove(index)
    return zooms


def _slots(
    stack: _Stack, claims: Sequence[Claim], zooms: Sequence[int], room: Box
) -> Iterator[tuple[int, Slot]]:
    heights = _heights(stack, claims, zooms)
    stretchy = [any(claims[index].stretches for index, _ in row) for row in stack]
    spare = room.height - sum(heights)
    gap = min(_DOWN if any(stretchy) else _WIDEST_DOWN, spare / max(1, len(stack) - 1))
    spare -= gap * (len(stack) - 1)
    top = room.top + (0 if any(stretchy) else spare / 2)
    for row, least, stretches in zip(stack, heights, stretchy, strict=True):
        height = least + (spare / sum(stretchy) if stretches else 0)
        for index, box in row:
            zoom = zooms[index] / _STEPS
            own = height if claims[index].stretches else claims[index].height(box.width, zoom)
            yield index, Slot(Box(box.left, top + (height - own) / 2, box.width, own), zoom)
        top += height + gap
