"""Fits a step's moves to the words of its beat, in whole frames."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

from gpuscenes.spec import Move, Timing

HOLD_AFTER_REVEAL = 1.0
HOLD_AFTER_PROCESS = 0.3
CLOSING_HOLD = 0.6
FADE_OUT = 0.4
FASTEST = 0.7
SLOWEST = 1.6


def _fitted(moves: Sequence[Move], room: float) -> list[float]:
    natural = sum(move.seconds for move in moves)
    elastic = sum(move.seconds for move in moves if move.fills)
    if elastic and room > natural:
        return [move.seconds * (1 + move.fills * (room - natural) / elastic) for move in moves]
    fixed = sum(move.seconds for move in moves if move.exact)
    stretch = min(SLOWEST, max(FASTEST, (room - fixed) / (natural - fixed))) if natural > fixed else 1
    return [move.seconds * (1 if move.exact else stretch) for move in moves]


def pace(moves: Sequence[Move], seconds: float, fps: int, *, cue: float = 0, closes: bool = False) -> Timing:
    """Time a beat whose words and pause last `seconds`, and whose step starts at `cue`.

    Moves speed up or slow down a little to match; where that is not enough, the beat grows or holds.
    """
    spoken = math.ceil((seconds + closes * CLOSING_HOLD) * fps)
    fade_out = closes * round(FADE_OUT * fps)
    if not moves:
        return Timing(0, (), max(1, spoken), fade_out)
    lead = round(cue * fps)
    hold = round((HOLD_AFTER_PROCESS if moves[-1].fills else HOLD_AFTER_REVEAL) * fps)
    ends = accumulate(_fitted(moves, (spoken - lead - hold) / fps), initial=0.0)
    frames = tuple(max(1, round(end * fps) - round(start * fps)) for start, end in pairwise(ends))
    return Timing(lead, frames, max(hold, spoken - lead - sum(frames)), fade_out)
