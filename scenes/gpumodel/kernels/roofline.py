"""Kernels under the roofline: their work, their traffic, and the least time that these allow."""

from dataclasses import dataclass

from gpumodel.figure import Figure, Operand
from gpumodel.hardware.gpu import Gpu
from gpumodel.hardware.rates import MULTIPLY_ADD
from gpumodel.kernels.arguments import arithmetic_for, count, element_bytes

_FLOP = Figure.of(1, "FLOP")


@dataclass(frozen=True)
class Workload:
    """`bytes` counts reads and writes of main memory. Moving and computing overlap perfectly."""

    flops: Figure
    bytes: Figure
    compute_time: Figure
    memory_time: Figure

    @property
    def intensity(self) -> Figure:
        return self.flops / self.bytes

    @property
    def memory_bound(self) -> bool:
        return self.memory_time > self.compute_time

    @property
    def time_floor(self) -> Figure:
        return max(self.compute_time, self.memory_time)

    @property
    def attainable(self) -> Figure:
        """The roof's height at this intensity."""
        return self.flops / self.time_floor

    @property
    def share_of_peak(self) -> Figure:
        return self.compute_time / self.time_floor


def workload(gpu: Gpu, flops: Figure, traffic: Figure, precision: str) -> Workload:
    traffic = traffic.written("decimal")
    peak = gpu.peak.of(arithmetic_for(precision))
    return Workload(flops, traffic, flops / peak, traffic / gpu.memory.bandwidth)


def matmul(gpu: Gpu, /, m: Operand, n: Operand, k: Operand, dtype: str = "bf16") -> Workload:
    """An m × k matrix times a k × n one, with each matrix crossing to or from memory once."""
    rows, columns, inner = count("m", m), count("n", n), count("k", k)
    elements = rows * inner + inner * columns + rows * columns
    return workload(gpu, rows * columns * inner * MULTIPLY_ADD, elements * element_bytes(dtype), dtype)


def vector_add(gpu: Gpu, /, n: Operand, dtype: str = "fp32") -> Workload:
    """c = a + b: two reads, one add and one write each. It runs on the lanes, whatever the dtype."""
    length = count("n", n)
    return workload(gpu, length * _FLOP, 3 * length * element_bytes(dtype), "fp32")


@dataclass(frozen=True)
class Fusion:
    separate: Workload
    fused: Workload

    @property
    def gain(self) -> Figure:
        return self.separate.time_floor / self.fused.time_floor


def fusion(gpu: Gpu, /, n: Operand, kernels: Operand = 3, dtype: str = "fp32") -> Fusion:
    """A chain of one-operation kernels, such as relu(2x + 1), against one kernel that does it all."""
    length, steps = count("n", n), count("kernels", kernels)
    flops, round_trip = steps * length * _FLOP, 2 * length * element_bytes(dtype)
    return Fusion(workload(gpu, flops, steps * round_trip, "fp32"), workload(gpu, flops, round_trip, "fp32"))
