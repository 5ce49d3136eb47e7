"""Three steps on the way to softmax.py. With a GPU, `python softmax_attempts.py` shows where each fails."""

import numpy as np
import torch
import triton
import triton.language as tl


@triton.jit
def plain(x_ptr, out_ptr, stride, n, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    pointers = x_ptr + row * stride + cols
    x = tl.load(pointers)
    powers = tl.exp(x)
    total = tl.sum(powers, axis=0)
    weights = powers / total
    tl.store(out_ptr + row * n + cols, weights)


@triton.jit
def safe(x_ptr, out_ptr, stride, n, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    pointers = x_ptr + row * stride + cols
    x = tl.load(pointers)
    shifted = x - tl.max(x, axis=0)
    powers = tl.exp(shifted)
    total = tl.sum(powers, axis=0)
    weights = powers / total
    tl.store(out_ptr + row * n + cols, weights)


@triton.jit
def zero_padded(x_ptr, out_ptr, stride, n, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    mask = cols < n
    pointers = x_ptr + row * stride + cols
    x = tl.load(pointers, mask=mask, other=0.0)
    shifted = x - tl.max(x, axis=0)
    powers = tl.exp(shifted)
    total = tl.sum(powers, axis=0)
    weights = powers / total
    tl.store(out_ptr + row * n + cols, weights, mask=mask)


# These make the same mistakes as the kernels, to show that the method is at fault and not the code.


def plain_in_numpy(x_ptr):
    with np.errstate(all="ignore"):
        powers = np.exp(x_ptr.astype(np.float32))
        return powers / powers.sum(axis=1, keepdims=True)


def plain_in_torch(x_ptr):
    return x_ptr.exp() / x_ptr.exp().sum(dim=1, keepdim=True)


def zero_padded_in_numpy(x_ptr, n, BLOCK):
    powers = np.exp(np.pad(x_ptr, ((0, 0), (0, BLOCK - n))))
    return powers[:, :n] / powers.sum(axis=1, keepdims=True)


def zero_padded_in_torch(x_ptr, n, BLOCK):
    return torch.nn.functional.pad(x_ptr, (0, BLOCK - n)).softmax(dim=1)[:, :n]


if __name__ == "__main__":
    for kernel, n, shift in (
        (plain, 1024, 0),
        (plain, 1024, 100),
        (safe, 1024, 100),
        (zero_padded, 1000, -3),
    ):
        x = torch.randn(8, n, device="cuda") + shift
        out = torch.empty_like(x)
        kernel[(len(x),)](x, out, x.stride(0), n, BLOCK=1024)
        print(f"{kernel.fn.__name__}, {n} scores near {shift}: the weights add up to {out[0].sum():.3f}")
