"""Adds up a count over a whole grid from a few of its programs.

Along each axis the count is taken to be straight between samples, and samples are added where it bends. That
is exact for equal programs, a ragged edge and a triangle, and an estimate for anything else.
"""

import random
from collections.abc import Callable, Hashable, Mapping
from itertools import pairwise

Tally = Mapping[Hashable, float]


def _mixed(*weighted: tuple[float, Tally]) -> Tally:
    total: dict[Hashable, float] = {}
    for weight, tally in weighted:
        for key, amount in tally.items():
            total[key] = total.get(key, 0) + weight * amount
    return {key: amount for key, amount in total.items() if amount}


def _first_samples(length: int, count: int, chance: random.Random) -> set[int]:
    """Both ends, a pair of neighbours, and one from each stretch between, so that no period hides."""
    if length <= count + 1:
        return set(range(length))
    edges = [2 + (length - 3) * step // (count - 3) for step in range(count - 2)]
    return {0, 1, length - 1, *(chance.randrange(low, high) for low, high in pairwise(edges))}


def _next_sample(known: dict[int, Tally]) -> int | None:
    """The middle of the widest gap whose ends neither agree nor lie in line with a neighbour."""
    gaps = list(pairwise(sorted(known)))
    rises = [_mixed((1, known[high]), (-1, known[low])) for low, high in gaps]
    widths = [high - low for low, high in gaps]

    def in_line(one: int, other: int) -> bool:
        return 0 <= other < len(gaps) and not _mixed(
            (widths[other], rises[one]), (-widths[one], rises[other])
        )

    bent = [at for at in range(len(gaps)) if rises[at] and not (in_line(at, at - 1) or in_line(at, at + 1))]
    widest = max(bent, key=widths.__getitem__, default=None)
    if widest is None or widths[widest] == 1:
        return None
    low, high = gaps[widest]
    # Most often only the last program differs.
    return high - 1 if high == max(known) else (low + high) // 2


def grid_total(
    grid: tuple[int, ...],
    tally: Callable[[tuple[int, ...]], Tally],
    affordable: int,
    may_refine: Callable[[], bool],
) -> Tally:
    """`affordable` is about how many programs there is time to run."""
    axes = max(1, sum(length > 1 for length in grid))
    count = max(4, min(48, int((affordable / 2) ** (1 / axes))))
    chance = random.Random(0)
    first = [sorted(_first_samples(length, count, chance)) for length in grid]

    def total(later: tuple[int, ...]) -> Tally:
        if len(later) == len(grid):
            return tally(later)
        known = {index: total((index, *later)) for index in first[-1 - len(later)]}
        while may_refine() and len(known) < 256 and (index := _next_sample(known)) is not None:
            known[index] = total((index, *later))
        between = [
            ((high - low - 1) / 2, known[end]) for low, high in pairwise(sorted(known)) for end in (low, high)
        ]
        return _mixed(*between, *((1, each) for each in known.values()))

    return total(())
