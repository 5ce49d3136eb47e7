"""The numbers that the lanes work on, and the pace of the tensor cores beside them."""

from dataclasses import dataclass

import numpy as np

from gpumodel.figure import Figure
from gpumodel.hardware.gpu import Gpu
from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.kernels.lists import list_sum
from gpumodel.simulators.tiles import Array


@dataclass(frozen=True)
class MultiplyAdd:
    a: float
    b: float
    c: float

    @property
    def product(self) -> float:
        return self.a * self.b

    @property
    def result(self) -> float:
        return self.product + self.c


def multiply_adds(lanes: int) -> tuple[MultiplyAdd, ...]:
    """One for each lane. Halves are exact in binary, so what is printed is what a lane would give."""
    digits = list_sum(2 * lanes)
    return tuple(
        MultiplyAdd(digits.a[2 * lane] + 0.5, digits.b[2 * lane], digits.a[2 * lane + 1])
        for lane in range(lanes)
    )


def tensor_rate(gpu: Gpu, precision: str) -> Figure:
    """The multiply-adds that one partition's tensor cores do in a cycle."""
    work: Figure = getattr(gpu.tensor_core, precision)
    return work / MULTIPLY_ADD * gpu.sm.tensor_cores / gpu.sm.partitions


def small_matrices(size: int) -> tuple[Array, Array]:
    """Two square matrices of the numbers 1 to 5, which every format holds exactly."""
    digits = list_sum(size * size)
    a, b = (np.reshape(values, (size, size)) % 5 + 1.0 for values in (digits.a, digits.b))
    return a, b
