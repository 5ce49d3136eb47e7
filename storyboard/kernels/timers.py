"""Three ways to time add.py, and a profile of it. With a GPU, run `python timers.py`."""

import time

import torch
import triton
from add import add
from torch.profiler import profile


def stopwatch(x, y):
    start = time.perf_counter()
    add(x, y)
    return time.perf_counter() - start


def patient_stopwatch(x, y):
    torch.cuda.synchronize()
    start = time.perf_counter()
    add(x, y)
    torch.cuda.synchronize()
    return time.perf_counter() - start


def bench(x, y):
    ms = triton.testing.do_bench(lambda: add(x, y))
    return ms / 1000


def show_profile(work):
    with profile() as run:
        work()
        torch.cuda.synchronize()
    print(run.key_averages().table())


if __name__ == "__main__":
    x, y = torch.randn(2, 100_000_000, device="cuda")
    print(f"first call: {stopwatch(x, y) * 1e6:,.0f} µs")
    for timer in (stopwatch, patient_stopwatch, bench):
        print(f"{timer.__name__}: {timer(x, y) * 1e6:,.0f} µs")
    show_profile(lambda: add(x, y))
