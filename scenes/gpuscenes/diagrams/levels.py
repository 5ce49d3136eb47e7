"""The levels of memory, nearest first."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from gpumodel.figure import Figure
from gpumodel.hardware.gpu import Gpu

Level: TypeAlias = Literal["registers", "shared", "l2", "memory"]
LEVELS: tuple[Level, ...] = get_args(Level)


@dataclass(frozen=True)
class PerLevel:
    registers: Figure
    shared: Figure
    l2: Figure
    memory: Figure

    def of(self, level: Level) -> Figure:
        figure: Figure = getattr(self, level)
        return figure


def capacities(gpu: Gpu) -> PerLevel:
    """What one SM can reach at each level."""
    return PerLevel(gpu.sm.register_file, gpu.sm.l1_and_shared, gpu.l2, gpu.memory.capacity)
