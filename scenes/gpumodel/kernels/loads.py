"""What loads from main memory fetch, and how fast they can go."""

from dataclasses import dataclass

from gpumodel.figure import Figure, Operand
from gpumodel.hardware.gpu import Gpu
from gpumodel.kernels.arguments import LARGEST, byte_count, count

MAX_ELEMENT_BYTES = 1024


@dataclass(frozen=True)
class WarpLoad:
    """`addresses` is each lane's first byte, and `touched` numbers the sectors that hold the bytes read."""

    addresses: tuple[int, ...]
    touched: tuple[int, ...]
    sectors: Figure
    useful_bytes: Figure
    fetched_bytes: Figure

    @property
    def efficiency(self) -> Figure:
        return self.useful_bytes / self.fetched_bytes


def warp_load(gpu: Gpu, /, element_bytes: Operand = 4, stride: Operand = 1, offset: Operand = 0) -> WarpLoad:
    """One warp reads `a[offset + lane * stride]` from an aligned array."""
    size = byte_count("element_bytes", element_bytes, least=1, most=MAX_ELEMENT_BYTES)
    step, first = count("stride", stride, least=-LARGEST), count("offset", offset, least=0)
    width, sector = int(size), int(gpu.sector)
    addresses = tuple((int(first) + lane * int(step)) * width for lane in range(gpu.warp_size))
    touched = {each for at in addresses for each in range(at // sector, (at + width - 1) // sector + 1)}
    sectors = Figure(
        len(touched), operation="sectors", operands=(gpu.warp_size, size, step, first, gpu.sector)
    )
    return WarpLoad(
        addresses, tuple(sorted(touched)), sectors, len(set(addresses)) * size, sectors * gpu.sector
    )


@dataclass(frozen=True)
class StridedRead:
    efficiency: Figure
    useful_bandwidth: Figure


def strided_read(gpu: Gpu, /, stride: Operand, element_bytes: Operand = 4) -> StridedRead:
    """The most that a long read of every `stride`-th element can deliver, if it pays by the sector."""
    efficiency = warp_load(gpu, element_bytes, count("stride", stride)).efficiency
    return StridedRead(efficiency, efficiency * gpu.memory.bandwidth)


@dataclass(frozen=True)
class LatencyHiding:
    """`needed` is the bytes in flight that fill the pipe; `warps_needed` warps per SM ask for that many."""

    latency: Figure
    in_flight: Figure
    needed: Figure
    warps_needed: Figure
    bandwidth: Figure

    @property
    def saturated(self) -> bool:
        return self.in_flight >= self.needed


def latency_hiding(gpu: Gpu, /, warps_per_sm: Operand, load_bytes: Operand = 16) -> LatencyHiding:
    """Little's law for a streaming read in which each thread has one load of `load_bytes` in flight."""
    warps = count("warps_per_sm", warps_per_sm, most=int(gpu.sm.max_warps))
    one_warp_each = gpu.sms * gpu.warp_size * byte_count("load_bytes", load_bytes, least=1)
    latency = gpu.latency.memory_time
    in_flight, needed = warps * one_warp_each, gpu.memory.bandwidth * latency
    bandwidth = min(in_flight / latency, gpu.memory.bandwidth)
    return LatencyHiding(latency, in_flight, needed, (needed / one_warp_each).rounded("ceil"), bandwidth)
