"""Exercise: log(sum(exp(row))) for each row. Check it with `gpulecture trace log_sum_exp.yaml`.

One row would overflow, and one is all far below zero.
"""

import numpy as np
import triton
import triton.language as tl


@triton.jit
def log_sum_exp(x_ptr, out_ptr, stride, n, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    pointers = x_ptr + row * stride + cols
    x = tl.load(pointers, mask=cols < n, other=-float("inf"))
    top = tl.max(x, axis=0)
    total = tl.sum(tl.exp(x - top), axis=0)
    tl.store(out_ptr + row, top + tl.log(total))


def expected(x_ptr):
    return np.logaddexp.reduce(x_ptr, axis=1)
