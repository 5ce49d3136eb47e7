"""Causal FlashAttention in FP16. With a GPU, `python attention.py` tunes it, tests it and times it."""

import numpy as np
import torch
import triton
import triton.language as tl
from torch.nn.attention import SDPBackend, sdpa_kernel

CONFIGS = [triton.Config({"BLOCK": 128}, 8, 3), triton.Config({"BLOCK": 64}, 4, 2)]


@triton.autotune(CONFIGS, key=["n", "D"])
@triton.jit
def attention_kernel(q_ptr, k_ptr, v_ptr, out_ptr, n, scale, D: tl.constexpr, BLOCK: tl.constexpr):
    first = tl.program_id(0) * BLOCK
    rows = first + tl.arange(0, BLOCK)[:, None]
    dims = tl.program_id(1) * n * D + tl.arange(0, D)
    q = tl.load(q_ptr + rows * D + dims)
    top = tl.full((BLOCK, 1), -float("inf"), tl.float32)
    total = tl.zeros((BLOCK, 1), tl.float32)
    acc = tl.zeros((BLOCK, D), tl.float32)
    for start in range(0, first + BLOCK, BLOCK):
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


def attention(q, k, v):
    heads, n, d = q.shape
    assert all(each.shape == q.shape and each.is_contiguous() for each in (q, k, v))
    # The loads have no masks, so every tile must be whole.
    assert n % 128 == 0 and d == triton.next_power_of_2(d)
    out = torch.empty_like(q)
    attention_kernel[lambda chosen: (n // chosen["BLOCK"], heads)](q, k, v, out, n, d**-0.5, d)
    return out


def plain_attention(q, k, v):
    scores = q @ k.mT * q.shape[-1] ** -0.5
    future = torch.ones_like(scores).triu(1).bool()
    scores = scores.masked_fill(future, -float("inf"))
    return torch.softmax(scores, dim=-1) @ v


def test():
    q, k, v = torch.randn(3, 4, 640, 128).half().cuda()
    for queries in (q, 30 * q):
        exact = queries.double(), k.double(), v.double()
        error = attention(queries, k, v) - plain_attention(*exact)
        assert error.abs().max() < 5e-3


def benchmark(function):
    q, k, v = torch.randn(3, 32, 8192, 128, device="cuda", dtype=torch.float16)
    return triton.testing.do_bench(lambda: function(q, k, v))


def in_numpy(q_ptr, k_ptr, v_ptr, scale, causal=True):
    powers = np.exp(q_ptr @ k_ptr.swapaxes(-1, -2) * scale)
    powers = np.tril(powers) if causal else powers
    return powers / powers.sum(axis=-1, keepdims=True) @ v_ptr


def in_torch(q_ptr, k_ptr, v_ptr, causal=True):
    """PyTorch's FlashAttention-2."""
    with sdpa_kernel(SDPBackend.FLASH_ATTENTION):
        batch = q_ptr[None], k_ptr[None], v_ptr[None]
        return torch.nn.functional.scaled_dot_product_attention(*batch, is_causal=causal)


if __name__ == "__main__":
    test()
    for function in (attention, in_torch):
        print(f"{function.__name__}: {benchmark(function):.3f} ms")
