"""Kernels that pass over their data once."""

import numpy as np
import torch
import triton
import triton.language as tl

DEVICE = triton.runtime.driver.active.get_active_torch_device()


@triton.jit
def add(x, y, out, n, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    mask = offsets < n
    total = tl.load(x + offsets, mask=mask) + tl.load(y + offsets, mask=mask)
    tl.store(out + offsets, total, mask=mask)


def add_reference(x, y):
    return x + y


def add_in_torch(x, y):
    return torch.add(x, y)


@triton.jit
def softmax_rows(x, y, n, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    columns = tl.arange(0, BLOCK)
    values = tl.load(x + row * n + columns, mask=columns < n, other=-float("inf"))
    weights = tl.exp(values - tl.max(values, axis=0))
    tl.store(y + row * n + columns, weights / tl.sum(weights, axis=0), mask=columns < n)


def softmax_reference(x):
    return np.exp(x) / np.exp(x).sum(axis=1, keepdims=True)


def softmax_in_torch(x):
    return torch.softmax(x, dim=1)


@triton.jit
def every_nth(x, out, stride, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.store(out + offsets, tl.load(x + offsets * stride))


def every_nth_reference(x, stride):
    return x[::stride]


@triton.jit
def transpose(x, out, rows, columns, TILE: tl.constexpr):
    batch = tl.program_id(2) * rows * columns
    r = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    c = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    inside = r < rows and c < columns
    tile = tl.load(x + batch + r * columns + c, mask=inside)
    tl.store(out + batch + c * rows + r, tile, mask=inside)


def transpose_reference(x):
    return x.swapaxes(1, 2)


@triton.jit
def histogram(x, bins, n, BLOCK: tl.constexpr):
    offsets = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)
    tl.atomic_add(bins + tl.load(x + offsets, mask=offsets < n, other=0), 1, mask=offsets < n)


def histogram_reference(x, bins):
    return np.bincount(x, minlength=bins.size)


@triton.jit
def sum_of_squares(x, out, n, BLOCK: tl.constexpr):
    total = tl.zeros([BLOCK], tl.float32)
    for start in tl.range(tl.program_id(0) * BLOCK, n, tl.num_programs(0) * BLOCK):
        values = tl.load(x + start.to(tl.int64) + tl.arange(0, BLOCK))
        total += values * values
    tl.atomic_add(out, tl.sum(total))


def sum_of_squares_reference(x):
    return (x * x).sum()


@triton.jit
def lower_triangle(x, out, n, TILE: tl.constexpr):
    row, column = tl.program_id(0), tl.program_id(1)
    if column > row:
        return
    offsets = (row * TILE + tl.arange(0, TILE))[:, None] * n + column * TILE + tl.arange(0, TILE)[None, :]
    tl.store(out + offsets, 2 * tl.load(x + offsets))


@triton.jit
def _compose(gain_a, sum_a, gain_b, sum_b):
    return gain_a * gain_b, sum_a * gain_b + sum_b


@triton.jit
def recurrence(gains, x, out, N: tl.constexpr):
    offsets = tl.program_id(0) * N + tl.arange(0, N)
    _, state = tl.associative_scan((tl.load(gains + offsets), tl.load(x + offsets)), 0, _compose)
    tl.store(out + offsets, state)


def recurrence_reference(gains, x):
    for step in range(1, x.shape[1]):
        x[:, step] += gains[:, step] * x[:, step - 1]
    return x


@triton.jit
def embedding(table, tokens, out, WIDTH: tl.constexpr):
    columns = tl.arange(0, WIDTH)
    token = tl.load(tokens + tl.program_id(0))
    tl.store(out + tl.program_id(0) * WIDTH + columns, tl.load(table + token * WIDTH + columns))


def embedding_reference(table, tokens):
    return table[tokens]


x = torch.rand(1024, device=DEVICE)
