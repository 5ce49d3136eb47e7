"""Softmax over each row of an FP32 matrix. With a GPU, `python softmax.py` tests it and times it."""

import numpy as np
import torch
import triton
import triton.language as tl


@triton.jit
def softmax_kernel(x_ptr, out_ptr, stride, n, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    mask = cols < n
    pointers = x_ptr + row * stride + cols
    x = tl.load(pointers, mask=mask, other=-float("inf"))
    shifted = x - tl.max(x, axis=0)
    powers = tl.exp(shifted)
    total = tl.sum(powers, axis=0)
    weights = powers / total
    tl.store(out_ptr + row * n + cols, weights, mask=mask)


def softmax(x):
    assert x.stride(1) == 1
    rows, n = x.shape
    out = x.new_empty(rows, n)
    block = triton.next_power_of_2(n)
    grid = (rows,)
    softmax_kernel[grid](x, out, x.stride(0), n, BLOCK=block)
    return out


def softmax_in_steps(x):
    top = x.amax(dim=1, keepdim=True)
    shifted = x - top
    powers = shifted.exp()
    total = powers.sum(dim=1, keepdim=True)
    return powers / total


def test():
    x = torch.randn(37, 1000, device="cuda")
    for case in (x, x + 100, x - 100, x[:, :781]):
        wanted = torch.softmax(case, dim=1)
        torch.testing.assert_close(softmax(case), wanted)


def benchmark(function):
    x = torch.randn(65_536, 1000, device="cuda")
    return triton.testing.do_bench(lambda: function(x))


def in_numpy(x_ptr):
    powers = np.exp(x_ptr - x_ptr.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def in_torch(x_ptr):
    return torch.softmax(x_ptr, dim=1)


if __name__ == "__main__":
    test()
    for function in (softmax_in_steps, softmax, in_torch):
        print(f"{function.__name__}: {benchmark(function):.4f} ms")
