"""Kernels built on tl.dot."""

import numpy as np
import torch
import triton
import triton.language as tl


def configurations():
    return [triton.Config({"BM": 128, "BN": 128, "BK": 64, "GROUP": 8}, num_warps=w) for w in (4, 8)]


@triton.autotune(configs=configurations(), key=["M", "N", "K"])
@triton.jit
def matmul(a, b, c, M, N, K, lda, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr, GROUP: tl.constexpr):
    band, place = tl.program_id(0) // (GROUP * tl.cdiv(N, BN)), tl.program_id(0) % (GROUP * tl.cdiv(N, BN))
    height = min(GROUP, tl.cdiv(M, BM) - band * GROUP)
    rows = (band * GROUP + place % height) * BM + tl.arange(0, BM)
    columns = place // height * BN + tl.arange(0, BN)
    inner = tl.arange(0, BK)
    left = a + rows[:, None] * lda + inner[None, :]
    right = b + inner[:, None] * N + columns[None, :]
    total = tl.zeros((BM, BN), tl.float32)
    for _k in range(0, K, BK):
        total = tl.dot(tl.load(left), tl.load(right), total)
        left += BK
        right += BK * N
    tl.store(c + rows[:, None] * N + columns[None, :], total.to(c.dtype.element_ty))


def matmul_reference(a, b, K):
    return a[:, :K] @ b


def matmul_in_torch(a, b):
    return torch.matmul(a, b)


@triton.jit
def causal_attention(q, k, v, out, n, scale, D: tl.constexpr, TILE: tl.constexpr):
    head = tl.program_id(1) * n * D
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)
    width = tl.arange(0, D)
    queries = tl.load(q + head + rows[:, None] * D + width[None, :])
    peak = tl.full([TILE], -float("inf"), tl.float32)
    mass = tl.zeros([TILE], tl.float32)
    total = tl.zeros([TILE, D], tl.float32)
    for start in range(0, (tl.program_id(0) + 1) * TILE, TILE):
        columns = start + tl.arange(0, TILE)
        keys = tl.load(k + head + columns[None, :] * D + width[:, None])
        scores = tl.where(columns[None, :] <= rows[:, None], tl.dot(queries, keys) * scale, -float("inf"))
        higher = tl.maximum(peak, tl.max(scores, 1))
        weights = tl.exp(scores - higher[:, None])
        fade = tl.exp(peak - higher)
        mass = mass * fade + tl.sum(weights, 1)
        values = tl.load(v + head + columns[:, None] * D + width[None, :])
        total = tl.dot(weights.to(values.dtype), values, total * fade[:, None])
        peak = higher
    tl.store(out + head + rows[:, None] * D + width[None, :], total / mass[:, None])


def attention_reference(q, k, v, scale):
    weights = np.tril(np.exp(q @ k.swapaxes(1, 2) * scale))
    return weights / weights.sum(axis=2, keepdims=True) @ v


def attention_in_torch(q, k, v):
    return torch.nn.functional.scaled_dot_product_attention(q[None], k[None], v[None], is_causal=True)
