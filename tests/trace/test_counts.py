"""The counts of launches at their real sizes, against closed forms. Each NumPy reference is checked too."""

import pytest

from gpulecture.storyboard.assets.traces import fresh_trace
from gpulecture.trace.sampling import grid_total
from support.traces import KERNELS, answered_once, job

ADD, ROWS, N = 100_000_003, 65_536, 8192
ADD_ARRAY = -(-4 * ADD // 32) * 32
TRIANGLE = 256 * 257 // 2 * 64 * 64
TURNS = 32 * 128 * 129 // 2
HEADS = 32 * N * 128 * 2
# Loaded, stored and atomic bytes; distinct bytes read and written; whether that is called exact.
BYTES = {
    "add": (8 * ADD, 4 * ADD, 0, 2 * ADD_ARRAY, ADD_ARRAY, False),
    "softmax": (ROWS * 4004, ROWS * 4004, 0, ROWS * 4004, ROWS * 4004, True),
    "strided": (2**27, 2**27, 0, 2**29, 2**27, True),
    "sparse": (2**27, 2**27, 0, 2**25 * 32, 2**27, True),
    "transpose": (192_000_000, 192_000_000, 0, 192_000_000, 192_000_000, False),
    "histogram": (2**28, 0, 2**28, 2**28 + 1024, 1024, False),
    "squares": (2**28, 0, 2048 * 4, 2**28 + 32, 32, True),
    "triangle": (4 * TRIANGLE, 4 * TRIANGLE, 0, 4 * TRIANGLE, 4 * TRIANGLE, False),
    "recurrence": (2**28, 2**27, 0, 2**28, 2**27, True),
    "norm": (32768 * 16000, 32768 * 8000, 0, 32769 * 8000, 32768 * 8000, True),
    "matmul": (4096 * 2 * 128 * N * 2, N * N * 2, 0, 2 * N * N * 2, N * N * 2, True),
    "sliced": (4096 * 2 * 128 * 128 * 2, N * N * 2, 0, 2 * N * 128 * 2, N * N * 2, True),
    "attention": (HEADS + TURNS * 2 * 64 * 128 * 2, HEADS, 0, 3 * HEADS, HEADS, False),
    "small": (8 * 5000, 4 * 5000, 0, 8 * 5000, 4 * 5000, True),
}
FLOPS = {
    "add": 97_657 * 1024,
    "softmax": ROWS * (3 * 1024 + 2 * 1023),
    "squares": 2 * 2**26 + 2048 * 2048,
    "triangle": TRIANGLE,
    "recurrence": ROWS * 511 * 3,
    "matmul": 2 * N**3,
    "strided": 0,
}


@pytest.fixture(scope="module")
def traces(tmp_path_factory):
    def jobs(_):
        return {path.stem: job(path) for path in KERNELS.glob("*.yaml")} | {
            "sparse": job(KERNELS / "strided.yaml", {"stride": "32"}),
            "sliced": job(KERNELS / "matmul.yaml", {"k": "128", "lda": "1024"}),
            "small": job(KERNELS / "add.yaml", {"n": "5000"}),
        }

    return answered_once(tmp_path_factory, "counts", jobs)


@pytest.mark.parametrize("name", BYTES)
def test_bytes(traces, name):
    ledger = traces[name].ledger
    fields = ("loaded", "stored", "atomic", "memory_read", "memory_written")
    assert (*(getattr(ledger, f"{field}_bytes").to("B") for field in fields), ledger.exact) == BYTES[name]


@pytest.mark.parametrize("name", FLOPS)
def test_flops(traces, name):
    assert traces[name].ledger.flops.to("FLOP") == FLOPS[name]


def test_causal_attention_does_the_products_of_a_triangle(traces):
    assert traces["attention"].counts.dot_flops == {"fp16": TURNS * 2 * 2 * 64 * 64 * 128}


def test_a_gather_is_never_called_exact_from_a_sample(traces):
    assert traces["embedding"].counts.uniform
    assert not traces["embedding"].ledger.exact
    assert traces["embedding"].ledger.loaded_bytes.to("B") == 16384 * (8 + 8192)


def test_the_stored_traces_count_what_tracing_counts_today(traces):
    for path in KERNELS.glob("*.yaml"):
        assert fresh_trace(path).counts.lines == traces[path.stem].counts.lines


def test_a_line_has_its_values_addresses_and_mask(traces):
    trace = traces["add"]
    last = trace.shown.programs[-1]
    assert [trace.listing.lines[e.line].name for e in last.events] == [
        "offsets",
        "mask",
        "total",
        "store_out",
    ]
    store = last.accesses[-1]
    assert store.offsets.values.tolist() == [8, 9, 10, 11]
    assert store.mask.values.tolist() == [True, True, False, False]
    x, y, out = trace.shown.arrays
    assert (out.after.values == x.before.values + y.before.values).all()
    assert (dict(last.events[2].assigned)["total"].values[:2] == out.after.values[8:]).all()
    assert last.events[2].cost.loaded_bytes == 16


def test_loop_turns_and_the_tiles_that_grouped_programs_share(traces):
    trace = traces["matmul"]
    first, second, third = trace.shown.programs[:3]
    assert [event.turns for event in first.events if event.dots] == [(0,), (1,)]
    assert first.boxes("a") == third.boxes("a") == {((0, 2), (0, 2)), ((0, 2), (2, 4))}
    assert first.boxes("b") == second.boxes("b") != third.boxes("b")
    assert trace.listing.lines[trace.listing.find("tl.dot")].name == "total_2"


def test_a_helper_in_another_file_has_its_own_lines(traces):
    trace = traces["norm"]
    deeper = [trace.listing.lines[e.line].name for e in trace.shown.programs[0].events if e.depth]
    assert deeper == ["capped.scaled", "capped.return"]
    assert {"library/norms.py", "library/activations.py"} <= trace.files.keys()


@pytest.mark.parametrize(
    "work", [lambda x, y: x + y, lambda x, y: y <= x, lambda x, y: min(x, 70) * (y < 33)]
)
def test_sampling_adds_up_slopes_triangles_and_steps(work):
    total = grid_total((100, 100), lambda at: {"work": work(*at)}, 50, lambda: True)
    assert total["work"] == sum(work(x, y) for x in range(100) for y in range(100))
