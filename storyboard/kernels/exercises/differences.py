"""Exercise: out[i] = x[i + 1] - x[i]. Check it with `gpulecture trace differences.yaml`."""

import numpy as np
import triton
import triton.language as tl


@triton.jit
def differences(x_ptr, out_ptr, n, BLOCK: tl.constexpr):
    # x has n numbers, and out has n - 1.
    start = tl.program_id(0) * BLOCK
    offsets = start + tl.arange(0, BLOCK)
    mask = offsets < 1  # Your turn: where to stop?
    here = tl.load(x_ptr + offsets, mask=mask)
    after = here  # Your turn: load the neighbours.
    tl.store(out_ptr + offsets, after - here, mask=mask)


def expected(x_ptr):
    return np.diff(x_ptr)
