"""The shapes of measured results. A field's unit is an example of its dimension; counts have none."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from gpumodel.figure import Figure
from gpumodel.node import Record

Count: TypeAlias = Annotated[Figure, ""]
Cycles: TypeAlias = Annotated[Figure, "cycles"]
Size: TypeAlias = Annotated[Figure, "B"]
Capacity: TypeAlias = Annotated[Figure, "KiB"]
Time: TypeAlias = Annotated[Figure, "ms"]
Clock: TypeAlias = Annotated[Figure, "MHz"]
Bandwidth: TypeAlias = Annotated[Figure, "GB/s"]


@dataclass(frozen=True)
class Device(Record):
    sms: Count
    warp_size: Count
    max_threads_per_sm: Count
    max_threads_per_block: Count
    max_blocks_per_sm: Count
    registers_per_sm: Count
    shared_per_sm: Capacity
    default_shared_per_block: Capacity
    max_shared_per_block: Capacity
    reserved_shared_per_block: Capacity
    l2: Capacity
    memory: Capacity
    bus_width: Count
    memory_clock: Clock
    clock: Clock

    @property
    def bandwidth(self) -> Figure:
        """The peak rate, at two bits on each wire in a cycle of the memory clock"""
        return self.bus_width * Figure.of(2, "bit") * self.memory_clock


@dataclass(frozen=True)
class SmLatency(Record):
    fma: Cycles
    shared: Cycles


@dataclass(frozen=True)
class LoadLatency(Record):
    working_set: Capacity
    cycles: Cycles


@dataclass(frozen=True)
class L2Read(Record):
    working_set: Capacity
    bandwidth: Bandwidth


@dataclass(frozen=True)
class Waves(Record):
    blocks: Count
    threads_per_block: Count
    time: Time
    time_one_block_per_sm: Time


@dataclass(frozen=True)
class Divergence(Record):
    paths: Count
    inside_warps: Time
    between_warps: Time


@dataclass(frozen=True)
class StridedRead(Record):
    stride: Count
    useful_bandwidth: Bandwidth


@dataclass(frozen=True)
class LatencyHiding(Record):
    warps_per_sm: Count
    load_size: Size
    bandwidth: Bandwidth


@dataclass(frozen=True)
class RooflinePoint(Record):
    intensity: Annotated[Figure, "FLOP/B"]
    rate: Annotated[Figure, "TFLOP/s"]


@dataclass(frozen=True)
class DeviceCopy(Record):
    bandwidth: Bandwidth


@dataclass(frozen=True)
class HostCopy(Record):
    to_device: Bandwidth
    to_host: Bandwidth


@dataclass(frozen=True)
class VectorAdd(Record):
    n: Count
    time: Time


@dataclass(frozen=True)
class AddTimers(Record):
    n: Count
    first_call: Time
    unsynchronized: Time
    synchronized: Time
    time: Time


@dataclass(frozen=True)
class AddSize(Record):
    n: Count
    time: Time
    torch_time: Time
    unsynchronized: Time


@dataclass(frozen=True)
class AddCounters(Record):
    n: Count
    read: Size
    written: Size
    time: Time
    memory_busy: Annotated[Figure, "%"]
    sm_busy: Annotated[Figure, "%"]


@dataclass(frozen=True)
class Softmax(Record):
    """`batch` rows of `n` numbers."""

    n: Count
    batch: Count
    separate: Time
    fused: Time
    library: Time
    max_time: Time
    subtract_time: Time
    exp_time: Time
    sum_time: Time
    divide_time: Time


@dataclass(frozen=True)
class Fusion(Record):
    n: Count
    separate: Time
    fused: Time


@dataclass(frozen=True)
class Matmul(Record):
    m: Count
    n: Count
    k: Count
    time: Time

    @property
    def rate(self) -> Figure:
        return self.m * self.n * self.k * Figure.of(2, "FLOP") / self.time


@dataclass(frozen=True)
class Attention(Record):
    """The standard figures are None where it ran out of memory, and cuDNN's where it is not offered."""

    n: Count
    d: Count
    heads: Count
    batch: Count
    flash_time: Time
    flash_extra: Size
    cudnn_time: Annotated[Figure | None, "ms"] = None
    standard_time: Annotated[Figure | None, "ms"] = None
    standard_extra: Annotated[Figure | None, "B"] = None
    max_difference: Annotated[Figure | None, "%"] = None

    @property
    def out_of_memory(self) -> bool:
        return self.standard_time is None


@dataclass(frozen=True)
class AttentionKernels(Record):
    """Standard attention's kernels, each alone, and the fused ones. None is as in `Attention`."""

    n: Count
    d: Count
    heads: Count
    batch: Count
    scores_time: Time
    softmax_time: Time
    output_time: Time
    mask_time: Time
    flash_time: Time
    causal_flash_time: Time
    cudnn_time: Annotated[Figure | None, "ms"] = None
    causal_cudnn_time: Annotated[Figure | None, "ms"] = None

    @property
    def standard_time(self) -> Figure:
        return self.scores_time + self.softmax_time + self.output_time

    @property
    def causal_standard_time(self) -> Figure:
        return self.standard_time + self.mask_time


@dataclass(frozen=True)
class AttentionTraffic(Record):
    """Bytes read from and written to main memory. None is as in `Attention`."""

    n: Count
    d: Count
    heads: Count
    batch: Count
    flash: Size
    causal_flash: Size
    standard: Annotated[Figure | None, "B"] = None
    cudnn: Annotated[Figure | None, "B"] = None
    causal_cudnn: Annotated[Figure | None, "B"] = None


@dataclass(frozen=True)
class LlmPass(Record):
    """One pass through a language model in BF16. All but `time` are arguments of `llm(...)`."""

    layers: Count
    width: Count
    heads: Count
    kv_heads: Count
    ffn: Count
    vocab: Count
    batch: Count
    context: Count
    time: Time
