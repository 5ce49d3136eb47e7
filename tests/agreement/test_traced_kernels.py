"""Traces against Nsight Compute's counters from a real H100, as docs/model.md states."""

import pytest

from gpulecture.storyboard.assets.traces import fresh_trace, timings_of
from gpulecture.storyboard.hardware.settings import read_model
from gpulecture.storyboard.yaml.reader import Reader
from support.traces import KERNELS


@pytest.mark.parametrize("path", sorted(KERNELS.glob("*.yaml")), ids=lambda path: path.stem)
def test_counts_agree_with_the_card(path):
    trace, gpu = fresh_trace(path), read_model(Reader(), {}, None, "h100-sxm", ()).gpu
    ledger, [timing] = trace.ledger, timings_of(trace, path)

    def counted(part):
        return sum(value for name, value in timing.counters.items() if part in name)

    assert timing.verified == bool(trace.plan.reference)
    assert counted("grid_size") == ledger.programs
    assert counted("op_st") == ledger.stored_bytes.value
    assert counted("op_ld") == pytest.approx(ledger.loaded_bytes.value, rel=0.003)
    assert counted("ops_path_tensor") == ledger.dot_flops.value
    rereads = 6 if path.stem == "matmul" else 1
    assert counted("bytes_read") == pytest.approx(rereads * ledger.memory_read_bytes.value, rel=0.013)
    if not ledger.atomic_bytes:
        assert 0.84 < counted("bytes_write") / ledger.memory_written_bytes.value < 0.97
    assert abs(timing.registers - int(trace.footing(gpu).registers)) <= 10
    assert timing.time > trace.workload(gpu).time_floor
