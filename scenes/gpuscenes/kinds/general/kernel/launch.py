"""The figures of one traced launch: a chapter's `scene.*`, and again under `scene.other`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from pydantic import Field

from gpumodel.errors import AbsentError
from gpumodel.figure import Figure
from gpumodel.kernels.roofline import Workload
from gpumodel.node import Node
from gpumodel.traces.encoding import decoded
from gpumodel.traces.record import Footing, Trace
from gpuscenes.kind import SceneData
from gpuscenes.kinds.general.kernel import moments
from gpuscenes.kinds.launches import Launches

_MEMORY_READS = "dram__bytes_read.sum"
_TRITONS_WARPS, _TRITONS_STAGES = 4, 3


class KernelParameters(Launches):
    program: tuple[int, ...] = Field(
        (), max_length=3, description="The program that beats follow; by default, the one with most to show"
    )
    in_flight: int = Field(4, ge=1, le=256, description="How many programs run together in `sharing`")


class Sizes(Node):
    """A launch file's sizes, by its own names."""

    def __init__(self, sizes: Mapping[str, float]) -> None:
        vars(self).update({name: Figure.of(value).named(name) for name, value in sizes.items()})


@dataclass(frozen=True)
class Entry:
    """One row of the ledger."""

    name: str
    kind: str
    amount: Figure


@cache
def _example() -> Trace:
    return decoded(files(__package__).joinpath("example.trace").read_bytes())


class LaunchFigures(SceneData[KernelParameters]):
    @cached_property
    def _trace(self) -> Trace:
        return self.parameters._traces.get("launch") or _example()

    @property
    def kernel_name(self) -> str:
        """The name of the kernel's function."""
        return self._trace.plan.kernel

    @cached_property
    def sizes(self) -> Sizes:
        """The real launch's sizes, by the launch file's names."""
        return Sizes(self._trace.plan.real.sizes)

    @cached_property
    def shown(self) -> Sizes:
        """The small sizes that are drawn, by the launch file's names."""
        return Sizes(self._trace.plan.shown.sizes)

    @property
    def programs(self) -> Figure:
        """How many programs the real launch starts."""
        return self._trace.ledger.programs

    @property
    def shown_programs(self) -> Figure:
        """How many programs the small launch in the picture starts."""
        return Figure.of(self._trace.plan.shown.programs)

    @property
    def followed(self) -> str:
        """The id of the program that is followed."""
        return ", ".join(map(str, moments.find_program(self._trace, self.parameters.program).id))

    @property
    def exact(self) -> bool:
        """Whether the real launch's counts are exact, and not estimated from a sample of its programs."""
        return self._trace.ledger.exact

    @property
    def loaded_bytes(self) -> Figure:
        """What all the unmasked loads ask for."""
        return self._trace.ledger.loaded_bytes

    @property
    def stored_bytes(self) -> Figure:
        """What all the unmasked stores write."""
        return self._trace.ledger.stored_bytes

    @property
    def requested_bytes(self) -> Figure:
        """What all the loads, stores and atomics ask for."""
        return self._trace.ledger.requested_bytes

    @property
    def memory_bytes(self) -> Figure:
        """The least that main memory can move: each sector that is read or written, counted once."""
        return self._trace.ledger.memory_bytes

    @property
    def flops(self) -> Figure:
        """All the floating-point operations that are executed, masked places included."""
        return self._trace.ledger.flops

    @property
    def dot_flops(self) -> Figure:
        """The operations within matrix products."""
        return self._trace.ledger.dot_flops

    @property
    def out_of_bounds(self) -> Figure:
        """How many places past an array the real launch touches."""
        return Figure.of(self._trace.counts.out_of_bounds)

    @cached_property
    def work(self) -> Workload:
        """The real launch on this card: its intensity, its times, and which of them is the limit."""
        return self._trace.workload(self._model.gpu)

    @property
    def time_floor(self) -> Figure:
        """The least time that memory and arithmetic allow."""
        return self.work.time_floor

    @property
    def has_roofline(self) -> bool:
        """Whether it has both arithmetic and traffic, and so a place on the roofline."""
        return bool(self.work.compute_time and self.work.bytes)

    @property
    def precision(self) -> str:
        """The number format whose peak is this kernel's roof."""
        dots = {
            k: n for k, n in self._trace.counts.dot_flops.items() if n and k in self._model.gpu.precisions
        }
        return max(dots, key=dots.__getitem__, default="fp32")

    @property
    def peak(self) -> Figure:
        """The card's peak in that format."""
        return self._model.gpu.peak.of(self.precision)

    @property
    def is_timed(self) -> bool:
        """Whether this launch was timed on this very card."""
        return self._trace.timing(self._model.gpu) is not None

    @property
    def time(self) -> Figure:
        """How long the launch took on a real card."""
        if (timing := self._trace.timing(self._model.gpu)) is None:
            raise AbsentError("This launch was not timed on this card. Guard it with `when: scene.is_timed`.")
        return timing.time

    @property
    def has_baseline(self) -> bool:
        """Whether its PyTorch baseline was timed too."""
        timing = self._trace.timing(self._model.gpu)
        return bool(timing and timing.baseline_time)

    @property
    def baseline_time(self) -> Figure:
        """How long PyTorch took for the same job."""
        timing = self._trace.timing(self._model.gpu)
        if timing is None or timing.baseline_time is None:
            raise AbsentError("No baseline was timed on this card. Guard it with `when: scene.has_baseline`.")
        return timing.baseline_time

    @property
    def share_of_roof(self) -> Figure:
        """How much of the speed that the roofline allows it really reached."""
        return self.time_floor / self.time

    @property
    def share_of_baseline(self) -> Figure:
        """Its speed as a share of the baseline's."""
        return self.baseline_time / self.time

    @property
    def is_counted(self) -> bool:
        """Whether this card's counters were read for it."""
        timing = self._trace.timing(self._model.gpu)
        return bool(timing and _MEMORY_READS in (timing.counters or {}))

    @property
    def counted_reads(self) -> Figure:
        """What the card really read from main memory, by its own counters."""
        timing = self._trace.timing(self._model.gpu)
        if timing is None or not timing.counters or _MEMORY_READS not in timing.counters:
            raise AbsentError("No counters were read on this card. Guard it with `when: scene.is_counted`.")
        return timing.counted(_MEMORY_READS, "B")

    @property
    def warps(self) -> Figure:
        """The launch's `num_warps`."""
        return Figure.of(self._trace.plan.options.get("num_warps", _TRITONS_WARPS)).named("num_warps")

    @property
    def stages(self) -> Figure:
        """The launch's `num_stages`."""
        return Figure.of(self._trace.plan.options.get("num_stages", _TRITONS_STAGES)).named("num_stages")

    @property
    def is_compiled(self) -> bool:
        """Whether it was compiled for this card's architecture."""
        return self._trace.footing(self._model.gpu) is not None

    @property
    def footing(self) -> Footing:
        """One program's threads, registers and shared memory, and the occupancy that they allow."""
        if (footing := self._trace.footing(self._model.gpu)) is None:
            raise AbsentError(
                "This launch was not compiled for this card. Trace it with `--all-gpus`, "
                "or guard it with `when: scene.is_compiled`."
            )
        return footing

    @property
    def registers(self) -> Figure:
        """The registers that the compiler gives each thread."""
        return self.footing.registers

    @property
    def shared_bytes(self) -> Figure:
        """The shared memory that the compiler gives each program."""
        return self.footing.shared_bytes

    @property
    def programs_per_sm(self) -> Figure:
        """How many programs one SM holds at once."""
        return self.footing.occupancy.blocks_per_sm

    @property
    def resident_programs(self) -> Figure:
        """How many programs the whole chip runs at once."""
        return min(self.programs, self.programs_per_sm * self._model.gpu.sms)

    @property
    def limit_name(self) -> str:
        """What an SM runs out of first."""
        names = {"blocks": "program slots", "warps": "warp slots", "shared": "shared memory"}
        return names.get(self.footing.occupancy.limiter, "registers")

    @cached_property
    def _tiles_in_flight(self) -> Counter[object]:
        programs = self._trace.shown.programs[: self.parameters.in_flight]
        return Counter((a.array, a.box) for p in programs for a in p.accesses if a.kind == "load" and a.box)

    @property
    def tiles_asked(self) -> Figure:
        """The tiles that the programs in flight load, counted in the picture's small launch."""
        return Figure.of(self._tiles_in_flight.total())

    @property
    def tiles_distinct(self) -> Figure:
        """How many different tiles those are."""
        return Figure.of(len(self._tiles_in_flight))

    @cached_property
    def turns(self) -> tuple[int, ...]:
        """For each program in the picture, the turns of its outermost loops."""
        lines = self._trace.listing.lines
        return tuple(
            sum(
                lines[e.line].kind == "loop" and len(e.turns) == 1 and e.taken is None for e in program.events
            )
            for program in self._trace.shown.programs
        )

    @property
    def has_loop(self) -> bool:
        """Whether any program runs a loop."""
        return any(self.turns)

    @property
    def turns_skipped(self) -> Figure:
        """The turns saved in the picture, against every program looping as long as the longest."""
        return Figure.of(max(self.turns) * len(self.turns) - sum(self.turns))

    def traffic_entries(self) -> tuple[Entry, ...]:
        trace = self._trace
        arrays: dict[tuple[int, str], dict[str, None]] = {}
        for event in (event for program in trace.shown.programs for event in program.events):
            for access in event.accesses:
                arrays.setdefault((event.line, access.kind), {})[access.array] = None
        fields = {"load": "loaded_bytes", "store": "stored_bytes", "atomic": "atomic_bytes"}
        return tuple(
            Entry(", ".join(arrays.get((index, kind), [line.name])), kind, Figure.of(amount, "B"))
            for index, (line, cost) in enumerate(zip(trace.listing.lines, trace.counts.lines, strict=True))
            for kind, field in fields.items()
            if (amount := getattr(cost, field))
        )

    def arithmetic_entries(self) -> tuple[Entry, ...]:
        return tuple(
            Entry(
                " ".join(line.text.replace("tl.", "").split()),
                "dot" if cost.dot_flops else "lanes",
                Figure.of(cost.flops, "FLOP"),
            )
            for line, cost in zip(self._trace.listing.lines, self._trace.counts.lines, strict=True)
            if cost.flops
        )
