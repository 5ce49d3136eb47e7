"""The steps towards matmul.py. With a GPU, `python matmul_attempts.py` prints each one's error and time."""

from functools import partial

import torch
import triton
import triton.language as tl


@triton.jit
def one_cell(a_ptr, b_ptr, c_ptr, N, K: tl.constexpr):
    row = tl.program_id(0)
    col = tl.program_id(1)
    ks = tl.arange(0, K)
    a = tl.load(a_ptr + row * K + ks)
    b = tl.load(b_ptr + ks * N + col)
    total = tl.sum(a.to(tl.float32) * b)
    tl.store(c_ptr + row * N + col, total)


@triton.jit
def half_sums(a_ptr, b_ptr, c_ptr, N, K, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    cols = tl.program_id(1) * BN + tl.arange(0, BN)
    ks = tl.arange(0, BK)
    a_tile = a_ptr + rows[:, None] * K + ks[None, :]
    b_tile = b_ptr + ks[:, None] * N + cols[None, :]
    acc = tl.zeros((BM, BN), tl.float16)
    for k in range(0, K, BK):
        a = tl.load(a_tile + k)
        b = tl.load(b_tile + k * N)
        acc += tl.dot(a, b).to(tl.float16)
    tl.store(c_ptr + rows[:, None] * N + cols[None, :], acc)


@triton.jit
def tiled(a_ptr, b_ptr, c_ptr, N, K, BM: tl.constexpr, BN: tl.constexpr, BK: tl.constexpr):
    rows = tl.program_id(0) * BM + tl.arange(0, BM)
    cols = tl.program_id(1) * BN + tl.arange(0, BN)
    ks = tl.arange(0, BK)
    a_tile = a_ptr + rows[:, None] * K + ks[None, :]
    b_tile = b_ptr + ks[:, None] * N + cols[None, :]
    acc = tl.zeros((BM, BN), tl.float32)
    for k in range(0, K, BK):
        a = tl.load(a_tile + k)
        b = tl.load(b_tile + k * N)
        acc += tl.dot(a, b)
    tl.store(c_ptr + rows[:, None] * N + cols[None, :], acc)


def by_cells(a, b):
    c = a.new_empty(len(a), b.shape[1])
    one_cell[c.shape](a, b, c, c.shape[1], len(b))
    return c


def by_tiles(kernel, tile, a, b):
    c = a.new_empty(len(a), b.shape[1])
    grid = (c.shape[0] // tile, c.shape[1] // tile)
    kernel[grid](a, b, c, c.shape[1], len(b), tile, tile, min(tile, 64), num_stages=1)
    return c


if __name__ == "__main__":
    a, b = torch.randn(2, 2048, 2048, device="cuda", dtype=torch.float16)
    attempts = {
        "a cell each": partial(by_cells, a, b),
        "tiles of 16": partial(by_tiles, tiled, 16, a, b),
        "tiles of 128": partial(by_tiles, tiled, 128, a, b),
        "FP16 sums": partial(by_tiles, half_sums, 128, a, b),
    }
    for name, attempt in attempts.items():
        error = (attempt() - a.double() @ b.double()).abs().max()
        print(f"{name}: off by up to {error:.2f}, {triton.testing.do_bench(attempt):.3f} ms")
