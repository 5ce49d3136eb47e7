"""The steps towards attention.py. With a GPU, `python attention_attempts.py` prints each one's error."""

import numpy as np
import torch
import triton
import triton.language as tl
from attention import in_numpy, in_torch


@triton.jit
def stale(q_ptr, k_ptr, v_ptr, out_ptr, n, scale, D: tl.constexpr, BLOCK: tl.constexpr):
    first = tl.program_id(0) * BLOCK
    rows = first + tl.arange(0, BLOCK)[:, None]
    dims = tl.program_id(1) * n * D + tl.arange(0, D)
    q = tl.load(q_ptr + rows * D + dims)
    top = tl.full((BLOCK, 1), -float("inf"), tl.float32)
    total = tl.zeros((BLOCK, 1), tl.float32)
    acc = tl.zeros((BLOCK, D), tl.float32)
    for start in range(0, n, BLOCK):
        keys = start + tl.arange(0, BLOCK)
        k = tl.load(k_ptr + keys[:, None] * D + dims)
        v = tl.load(v_ptr + keys[:, None] * D + dims)
        scores = tl.dot(q, k.T) * scale
        top = tl.maximum(top, tl.max(scores, 1)[:, None])  # line: new_top
        powers = tl.exp(scores - top)
        total += tl.sum(powers, 1)[:, None]  # line: add_total
        acc += tl.dot(powers.to(v.dtype), v)  # line: add_values
    tl.store(out_ptr + rows * D + dims, acc / total)


@triton.jit
def online(q_ptr, k_ptr, v_ptr, out_ptr, n, scale, D: tl.constexpr, BLOCK: tl.constexpr):
    first = tl.program_id(0) * BLOCK
    rows = first + tl.arange(0, BLOCK)[:, None]
    dims = tl.program_id(1) * n * D + tl.arange(0, D)
    q = tl.load(q_ptr + rows * D + dims)
    top = tl.full((BLOCK, 1), -float("inf"), tl.float32)
    total = tl.zeros((BLOCK, 1), tl.float32)
    acc = tl.zeros((BLOCK, D), tl.float32)
    for start in range(0, n, BLOCK):
        keys = start + tl.arange(0, BLOCK)
        k = tl.load(k_ptr + keys[:, None] * D + dims)
        v = tl.load(v_ptr + keys[:, None] * D + dims)
        scores = tl.dot(q, k.T) * scale
        new_top = tl.maximum(top, tl.max(scores, 1)[:, None])
        fade = tl.exp(top - new_top)
        powers = tl.exp(scores - new_top)
        total = total * fade + tl.sum(powers, 1)[:, None]  # line: add_total
        acc = tl.dot(powers.to(v.dtype), v, acc * fade)  # line: add_values
        top = new_top
    tl.store(out_ptr + rows * D + dims, acc / total)


@triton.jit
def masked(q_ptr, k_ptr, v_ptr, out_ptr, n, scale, D: tl.constexpr, BLOCK: tl.constexpr):
    first = tl.program_id(0) * BLOCK
    rows = first + tl.arange(0, BLOCK)[:, None]
    dims = tl.program_id(1) * n * D + tl.arange(0, D)
    q = tl.load(q_ptr + rows * D + dims)
    top = tl.full((BLOCK, 1), -float("inf"), tl.float32)
    total = tl.zeros((BLOCK, 1), tl.float32)
    acc = tl.zeros((BLOCK, D), tl.float32)
    for start in range(0, n, BLOCK):
        keys = start + tl.arange(0, BLOCK)
        k = tl.load(k_ptr + keys[:, None] * D + dims)
        v = tl.load(v_ptr + keys[:, None] * D + dims)
        scores = tl.dot(q, k.T) * scale
        scores = tl.where(keys <= rows, scores, -float("inf"))  # line: mask
        new_top = tl.maximum(top, tl.max(scores, 1)[:, None])
        fade = tl.exp(top - new_top)
        powers = tl.exp(scores - new_top)
        total = total * fade + tl.sum(powers, 1)[:, None]  # line: add_total
        acc = tl.dot(powers.to(v.dtype), v, acc * fade)  # line: add_values
        top = new_top
    tl.store(out_ptr + rows * D + dims, acc / total)


def stale_in_numpy(q_ptr, k_ptr, v_ptr, scale, BLOCK):
    """The same mistake: each tile is measured against the largest score so far."""
    scores = q_ptr @ k_ptr.swapaxes(-1, -2) * scale
    tops = np.maximum.accumulate(scores, axis=-1)[..., BLOCK - 1 :: BLOCK]
    powers = np.exp(scores - tops.repeat(BLOCK, axis=-1))
    return powers / powers.sum(axis=-1, keepdims=True) @ v_ptr


def stale_in_torch(q_ptr, k_ptr, v_ptr, scale, BLOCK):
    def head(q, k, v):
        scores = (q.float() @ k.float().T * scale).unflatten(1, (-1, BLOCK))
        powers = (scores - scores.amax(2, keepdim=True).cummax(1).values).exp().flatten(1)
        return powers / powers.sum(1, keepdim=True) @ v.float()

    return torch.stack(list(map(head, q_ptr, k_ptr, v_ptr)))


def full_in_numpy(q_ptr, k_ptr, v_ptr, scale):
    return in_numpy(q_ptr, k_ptr, v_ptr, scale, causal=False)


def full_in_torch(q_ptr, k_ptr, v_ptr):
    return in_torch(q_ptr, k_ptr, v_ptr, causal=False)


if __name__ == "__main__":
    heads, n, d, block = 4, 1024, 128, 64
    q, k, v, out = torch.randn(4, heads, n, d, device="cuda", dtype=torch.float16)
    for kernel, wanted in ((stale, full_in_torch), (online, full_in_torch), (masked, in_torch)):
        kernel[n // block, heads](q, k, v, out, n, d**-0.5, d, block, num_stages=2)
        print(f"{kernel.__name__}: off by up to {(out - wanted(q, k, v)).abs().max():.4f}")
