"""What the real launch costs, as figures that can explain their arithmetic."""

from dataclasses import dataclass
from functools import reduce
from operator import add, mul

from gpumodel.figure import Figure
from gpumodel.hardware.gpu import Gpu
from gpumodel.kernels.roofline import Workload
from gpumodel.traces.events import Cost
from gpumodel.traces.listing import Listing

SECTOR_BYTES = 32


@dataclass(frozen=True)
class Footprint:
    """The distinct sectors of one array that the whole launch touches. An atomic reads and writes."""

    array: str
    read: int
    written: int


@dataclass(frozen=True)
class Counts:
    """The real launch, from the `sampled` programs that were run. `lines` has a total for each line.

    `uniform` says that those programs all did the same work. `doubts` says why the counts are not exact.
    """

    sampled: int
    uniform: bool
    doubts: tuple[str, ...]
    lines: tuple[Cost, ...]
    dot_flops: dict[str, int]
    footprints: tuple[Footprint, ...]
    out_of_bounds: int = 0


@dataclass(frozen=True)
class Ledger:
    """Loaded and stored bytes are what programs ask for. Memory bytes count each sector once."""

    programs: Figure
    loaded_bytes: Figure
    stored_bytes: Figure
    atomic_bytes: Figure
    memory_read_bytes: Figure
    memory_written_bytes: Figure
    dot_flops: Figure
    flops: Figure
    exact: bool

    @property
    def requested_bytes(self) -> Figure:
        return self.loaded_bytes + self.stored_bytes + self.atomic_bytes

    @property
    def memory_bytes(self) -> Figure:
        return self.memory_read_bytes + self.memory_written_bytes


def _counted(value: float, unit: str, name: str) -> Figure:
    return Figure.of(value, unit).named(name)


def _sum(parts: list[Figure], unit: str) -> Figure:
    return reduce(add, parts) if parts else Figure.of(0, unit)


def ledger(grid: tuple[int, ...], listing: Listing, counts: Counts) -> Ledger:
    axes = [_counted(length, "", f"programs along axis {axis}") for axis, length in enumerate(grid)]
    programs: Figure = reduce(mul, axes)

    def total(field: str, unit: str) -> Figure:
        share, whose = (int(programs), "one program") if counts.uniform else (1, "all programs")
        parts = [
            _counted(amount / share, unit, f"line {line.name}, in {whose}")
            for line, cost in zip(listing.lines, counts.lines, strict=True)
            if (amount := getattr(cost, field))
        ]
        return (programs * _sum(parts, unit) if counts.uniform and parts else _sum(parts, unit)).named(field)

    def distinct(field: str) -> Figure:
        parts = [
            _counted(sectors, "", f"sectors of {footprint.array} {field}")
            for footprint in counts.footprints
            if (sectors := getattr(footprint, field))
        ]
        return (_sum(parts, "") * _counted(SECTOR_BYTES, "B", "one sector")).named(f"memory_{field}_bytes")

    return Ledger(
        programs=programs,
        loaded_bytes=total("loaded_bytes", "B"),
        stored_bytes=total("stored_bytes", "B"),
        atomic_bytes=total("atomic_bytes", "B"),
        memory_read_bytes=distinct("read"),
        memory_written_bytes=distinct("written"),
        dot_flops=total("dot_flops", "FLOP"),
        flops=total("flops", "FLOP"),
        exact=not counts.doubts,
    )


def on_roofline(gpu: Gpu, totals: Ledger, counts: Counts) -> Workload:
    """Tensor cores, lanes and memory overlap perfectly. A product with no peak in the model takes no time."""
    dots = {name: _counted(flops, "FLOP", f"{name} products") for name, flops in counts.dot_flops.items()}
    on_lanes = totals.flops - totals.dot_flops
    if "fp32" in dots:
        on_lanes += dots.pop("fp32")
    tensor_time = _sum(
        [work / gpu.peak.of(name) for name, work in dots.items() if name in gpu.precisions], "s"
    )
    compute_time = max(on_lanes / gpu.peak.fp32, tensor_time)
    return Workload(
        totals.flops, totals.memory_bytes, compute_time, totals.memory_bytes / gpu.memory.bandwidth
    )
