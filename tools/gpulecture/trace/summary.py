"""What `gpulecture trace` prints about one launch on one card."""

from typing import Any

from gpumodel.figure import Figure
from gpumodel.hardware.gpu import Gpu
from gpumodel.printing import printed
from gpumodel.traces.record import Trace


def as_json(trace: Trace, gpu: Gpu) -> dict[str, Any]:
    """In bytes, FLOP and seconds."""
    ledger, work, footing, timing = trace.ledger, trace.workload(gpu), trace.footing(gpu), trace.timing(gpu)
    assert footing is not None
    return {
        "kernel": trace.plan.kernel,
        "gpu": gpu.name,
        **{name: round(value.value) for name, value in vars(ledger).items() if isinstance(value, Figure)},
        "time_floor": work.time_floor.value,
        "memory_bound": work.memory_bound,
        **{
            name: int(getattr(footing, name))
            for name in ("threads", "registers", "shared_bytes", "spilled_bytes")
        },
        "programs_per_sm": int(footing.occupancy.blocks_per_sm),
        "occupancy": footing.occupancy.fraction.value,
        "exact": ledger.exact,
        "doubts": list(trace.counts.doubts),
        "sampled_programs": trace.counts.sampled,
        "out_of_bounds": trace.counts.out_of_bounds,
        "reference_error": trace.reference_error,
        "measured_time": timing and timing.seconds,
        "lines": [line.name for line in trace.listing.lines],
    }


def as_rows(trace: Trace, gpu: Gpu) -> dict[str, str]:
    ledger, work, footing, timing = trace.ledger, trace.workload(gpu), trace.footing(gpu), trace.timing(gpu)
    assert footing is not None
    counts, resident = trace.counts, footing.occupancy
    atomics = f", {printed(ledger.atomic_bytes)} in atomics" if ledger.atomic_bytes else ""
    run = "all were run" if ledger.programs == counts.sampled else f"{counts.sampled:,} were run"
    rows = {
        "programs": f"{int(ledger.programs):,}, of which {run}",
        "counts": "exact" if ledger.exact else f"estimates: {'; '.join(counts.doubts)}",
        "asked for": f"{printed(ledger.loaded_bytes)} loaded, {printed(ledger.stored_bytes)} stored{atomics}",
        "distinct": f"{printed(ledger.memory_read_bytes)} read, "
        f"{printed(ledger.memory_written_bytes)} written",
        "arithmetic": f"{printed(ledger.flops)}, with {printed(ledger.dot_flops)} in tl.dot",
        "least time": f"{printed(work.time_floor)}, "
        f"bound by {'memory' if work.memory_bound else 'arithmetic'}",
        "one program": f"{int(footing.threads):,} threads, {int(footing.registers)} registers each, "
        f"{printed(footing.shared_bytes)} shared, {printed(footing.spilled_bytes)} spilled",
        "one SM": f"{int(resident.blocks_per_sm)} at once, limited by {resident.limiter}: "
        f"{resident.fraction.value:.0%} occupancy",
        "lines": " ".join(line.name for line in trace.listing.lines),
    }
    if counts.out_of_bounds:
        rows["out of bounds"] = f"{counts.out_of_bounds:,} places"
    if trace.reference_error is not None:
        rows["reference"] = f"agrees, within {trace.reference_error:.2g}"
    if timing:
        baseline = (
            f", against {printed(timing.baseline_time)} for the baseline" if timing.baseline_time else ""
        )
        rows["measured"] = f"{printed(timing.time)}{baseline}"
    return rows
