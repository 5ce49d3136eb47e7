"""Vector add. With a GPU, `python add.py` tests it and times it."""

import torch
import triton
import triton.language as tl


@triton.jit
def add_kernel(x_ptr, y_ptr, out_ptr, n, BLOCK: tl.constexpr):
    start = tl.program_id(0) * BLOCK
    offsets = start + tl.arange(0, BLOCK)
    mask = offsets < n
    x = tl.load(x_ptr + offsets, mask=mask)
    y = tl.load(y_ptr + offsets, mask=mask)
    tl.store(out_ptr + offsets, x + y, mask=mask)


def add(x, y):
    assert x.is_contiguous() and y.is_contiguous()
    assert x.shape == y.shape
    out = torch.empty_like(x)
    n = x.numel()
    grid = (triton.cdiv(n, 1024),)
    add_kernel[grid](x, y, out, n, BLOCK=1024)
    return out


def test():
    for n in (1, 1000, 1024, 1025, 1_000_003):
        x = torch.randn(n, device="cuda")
        y = torch.randn(n, device="cuda")
        torch.testing.assert_close(add(x, y), x + y)


def benchmark(n):
    x = torch.randn(n, device="cuda")
    y = torch.randn(n, device="cuda")
    ms = triton.testing.do_bench(lambda: add(x, y))
    moved = 3 * n * x.element_size()
    print(f"{ms:.4f} ms, {moved / ms / 1e6:.0f} GB/s")


def expected(x_ptr, y_ptr):
    """For NumPy and PyTorch alike."""
    return x_ptr + y_ptr


if __name__ == "__main__":
    test()
    benchmark(100_000_000)
