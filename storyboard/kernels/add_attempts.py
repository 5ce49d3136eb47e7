"""Two first tries at add.py. Both are right only if BLOCK divides the length, and one is slow."""

import torch
import triton
import triton.language as tl


@triton.jit
def add_loop(x_ptr, y_ptr, out_ptr, n, BLOCK: tl.constexpr):
    for start in range(0, n, BLOCK):
        offsets = start + tl.arange(0, BLOCK)
        pointers = x_ptr + offsets
        x = tl.load(pointers)
        y = tl.load(y_ptr + offsets)
        tl.store(out_ptr + offsets, x + y)


@triton.jit
def add_tiles(x_ptr, y_ptr, out_ptr, BLOCK: tl.constexpr):
    start = tl.program_id(0) * BLOCK
    offsets = start + tl.arange(0, BLOCK)
    x = tl.load(x_ptr + offsets)
    y = tl.load(y_ptr + offsets)
    tl.store(out_ptr + offsets, x + y)


def expected(x_ptr, y_ptr):
    """For NumPy and PyTorch alike."""
    return x_ptr + y_ptr


if __name__ == "__main__":
    n = 10_240_000
    x, y, out = torch.randn(3, n, device="cuda")
    launches = {
        "one program": lambda: add_loop[(1,)](x, y, out, n, BLOCK=1024),
        "one for each tile": lambda: add_tiles[(n // 1024,)](x, y, out, BLOCK=1024),
    }
    for name, launch in launches.items():
        out.zero_()
        launch()
        torch.testing.assert_close(out, x + y)
        print(f"{name}: {triton.testing.do_bench(launch):.4f} ms")

    # The last program overruns. Here the memory after the result is ours, so we can look at it.
    out.zero_()
    add_tiles[(1,)](x[:1000], y[:1000], out[:1000], BLOCK=1024)
    print(f"places overwritten past the end: {out[1000:].count_nonzero()}")
