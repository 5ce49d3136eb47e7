"""Loads and arithmetic that hand buffers to one another: with one they alternate, with two they overlap."""

from dataclasses import dataclass

from gpumodel.figure import Figure, Operand
from gpumodel.kernels.arguments import count
from gpumodel.simulators.tiles import MAX_STEPS


@dataclass(frozen=True)
class Turn:
    """One buffer is filled from `load_start` and used from `compute_start`, both in seconds."""

    buffer: int
    load_start: float
    compute_start: float


@dataclass(frozen=True)
class BufferTrace:
    turns: tuple[Turn, ...]
    load: Figure
    compute: Figure
    time: Figure

    @property
    def busy(self) -> Figure:
        """The share of the time in which arithmetic is done."""
        return len(self.turns) * self.compute / self.time


def buffered(
    load: Figure, compute: Figure, steps: Operand, buffers: Operand, *, loads_overlap: bool = False
) -> BufferTrace:
    """A load waits for the last load and for a free buffer; arithmetic waits for its load and its turn.

    `loads_overlap` where their time is latency, so that one need not wait for the last.
    """

    # A moment is the count of loads and of computations that led up to it, so the time keeps its arithmetic.
    def seconds(moment: tuple[int, int]) -> float:
        return moment[0] * load.to("s") + moment[1] * compute.to("s")

    loaded = computed = (0, 0)
    freed = [computed] * int(count("buffers", buffers, most=MAX_STEPS))
    turns = []
    for step in range(int(count("steps", steps, most=MAX_STEPS))):
        buffer = step % len(freed)
        load_start = freed[buffer] if loads_overlap else max(loaded, freed[buffer], key=seconds)
        loaded = load_start[0] + 1, load_start[1]
        compute_start = max(loaded, computed, key=seconds)
        turns.append(Turn(buffer, seconds(load_start), seconds(compute_start)))
        freed[buffer] = computed = compute_start[0], compute_start[1] + 1
    return BufferTrace(tuple(turns), load, compute, computed[0] * load + computed[1] * compute)
