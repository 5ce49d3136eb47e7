"""Exercise: out[i] = x[i + 1] - x[i]. Check it with `gpulecture trace differences.yaml`."""

import numpy as np
import triton
import triton.language as tl


@triton.jit
def differences(x_ptr, out_ptr, n, BLOCK: tl.constexpr):
    # x has n numbers, and out has n - 1.
    start = tl.program_id(0) * BLOCK
    offsets = start + tl.arange(0, BLOCK)
    mask = offsets < n - 1
    here = tl.load(x_ptr + offsets, mask=mask)
    after = tl.load(x_ptr + offsets + 1, mask=mask)
    tl.store(out_ptr + offsets, after - here, mask=mask)


def expected(x_ptr):
    return np.diff(x_ptr)
