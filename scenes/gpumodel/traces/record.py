"""A whole trace, and what follows from it on one card."""

import re
from dataclasses import dataclass

from gpumodel.figure import Figure
from gpumodel.hardware.gpu import Gpu
from gpumodel.kernels.occupancy import Occupancy, occupancy
from gpumodel.kernels.roofline import Workload
from gpumodel.traces.events import Run
from gpumodel.traces.launch import Plan
from gpumodel.traces.ledger import Counts, Ledger, ledger, on_roofline
from gpumodel.traces.listing import Listing


@dataclass(frozen=True)
class Compiled:
    """The real launch, compiled for one compute capability. Registers and spills are a thread's."""

    capability: str
    warps: int
    registers: int
    shared_bytes: int
    spilled_bytes: int


@dataclass(frozen=True)
class Footing:
    """What one program takes of an SM."""

    threads: Figure
    registers: Figure
    shared_bytes: Figure
    spilled_bytes: Figure
    occupancy: Occupancy


@dataclass(frozen=True)
class Timing:
    """The real launch on a real card. `gpu` is the name of its hardware file, and `card` the driver's.

    `counters` holds Nsight Compute's metrics, if they were asked for.
    """

    gpu: str
    card: str
    sms: int
    date: str
    software: str
    fingerprint: str
    verified: bool
    seconds: float
    baseline_seconds: float | None = None
    registers: int | None = None
    counters: dict[str, float] | None = None

    def __post_init__(self) -> None:
        if not all(1e-9 < time < 1e6 for time in (self.seconds, self.baseline_seconds) if time is not None):
            raise ValueError("a time is out of range")

    def _measured(self, value: float, name: str, unit: str = "s") -> Figure:
        note = f"On one {self.card}, {self.date}; {self.software}"
        return Figure(value, Figure.of(1, unit).dimension, name=name, kind="measured", note=note)

    def counted(self, metric: str, unit: str) -> Figure:
        return self._measured((self.counters or {})[metric], metric, unit)

    @property
    def time(self) -> Figure:
        return self._measured(self.seconds, "time")

    @property
    def baseline_time(self) -> Figure | None:
        return (
            None if self.baseline_seconds is None else self._measured(self.baseline_seconds, "baseline_time")
        )


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@dataclass(frozen=True)
class Trace:
    """`files` holds the hash of each file that was read; the launch file's is under "".

    `fingerprint` covers the kernel's code and the real launch alone, and ties timings to them.
    `reference_error` is the largest difference from the NumPy reference, if there is one.
    """

    triton: str
    files: dict[str, str]
    fingerprint: str
    plan: Plan
    listing: Listing
    shown: Run
    counts: Counts
    reference_error: float | None = None
    compiled: tuple[Compiled, ...] = ()
    timings: tuple[Timing, ...] = ()

    @property
    def ledger(self) -> Ledger:
        return ledger(self.plan.real.grid, self.listing, self.counts)

    def workload(self, gpu: Gpu) -> Workload:
        """Its place on the card's roofline, by distinct bytes."""
        return on_roofline(gpu, self.ledger, self.counts)

    def footing(self, gpu: Gpu) -> Footing | None:
        """None if it was not compiled for this card's architecture."""
        found = next((each for each in self.compiled if each.capability == gpu.compute_capability), None)
        if found is None:
            return None
        threads = Figure.of(found.warps).named("num_warps") * gpu.warp_size
        registers = Figure.of(found.registers).named("registers")
        shared = Figure.of(found.shared_bytes, "B").written("binary").named("shared_bytes")
        spilled = Figure.of(found.spilled_bytes, "B").named("spilled_bytes")
        return Footing(threads, registers, shared, spilled, occupancy(gpu, threads, registers, shared))

    def timing(self, gpu: Gpu) -> Timing | None:
        """None unless it was timed on this card, and no what-if changes the card."""
        if any(name.startswith("gpu.") for name in gpu._root.changed):
            return None
        mine = (each for each in self.timings if _letters(each.gpu) == _letters(gpu.name))
        return next((each for each in mine if gpu.sms == each.sms), None)
