"""Written as libraries write: wrappers, siblings, narrow floats and block pointers."""

import numpy as np
import torch
import triton
import triton.language as tl
from some_library.tuning import remembered

from library import activations


@remembered(torch.device("cuda"))
@triton.heuristics({"HAS_BIAS": lambda arguments: arguments["bias"] is not None})
@triton.jit(do_not_specialize=["eps"])
def gated_norm(x, weight, bias, y, n, eps, BLOCK: tl.constexpr, HAS_BIAS: tl.constexpr):
    row = tl.make_block_ptr(x, (tl.num_programs(0), n), (n, 1), (0, 0), (1, BLOCK), (1, 0))
    row = tl.advance(row, (tl.program_id(0), 0))
    values = tl.load(row, boundary_check=(1,), padding_option="zero")
    columns = tl.arange(0, BLOCK)[None, :]
    scale = tl.rsqrt((values * values).to(tl.float32).sum(axis=1, keep_dims=True) / n + eps.to(tl.float32))
    result = activations.capped(values * scale) * tl.load(weight + columns, mask=columns < n)
    if HAS_BIAS:
        result += tl.load(bias + columns, mask=columns < n)
    tl.store(y + tl.program_id(0) * n + columns, result.to(row.dtype.element_ty), mask=columns < n)


def reference(x, weight, eps):
    return 3 * np.tanh(x / np.sqrt((x * x).mean(axis=1, keepdims=True) + eps) / 3) * weight
