"""Measurements of real work through PyTorch: adds, fusion and matrix products."""

from collections.abc import Iterator
from functools import partial

import torch

from measure.card import timed
from measure.report import Row
from measure.shown import launch_triton


def vector_add() -> Iterator[Row]:
    for n in (2**10, 2**16, 2**20, 2**24, 2**28):
        a, b, c = torch.rand(3, n, device="cuda")
        yield {"n": n, "time": timed(partial(torch.add, a, b, out=c))}


def fusion() -> Row:
    x, y = torch.randn(2, 2**28, device="cuda")
    return {
        "n": len(x),
        "separate": timed(lambda: torch.relu(2 * x + 1)),
        "fused": timed(lambda: launch_triton("fused_triton", x, y, n=len(x))),
    }


def matmul() -> Iterator[Row]:
    squares = [(side, side) for side in (256, 1024, 2048, 4096, 8192)]
    batches = [(m, 16384) for m in (1, 16, 64, 128, 256, 512, 2048)]
    for m, side in squares + batches:
        a, b = (torch.randn(rows, side, device="cuda", dtype=torch.bfloat16) for rows in (m, side))
        yield {"m": m, "n": side, "k": side, "time": timed(partial(torch.matmul, a, b))}
