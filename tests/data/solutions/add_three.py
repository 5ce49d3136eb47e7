"""Exercise: out = x + y + z, in one kernel. Check it with `gpulecture trace add_three.yaml`.

Predict its least time first, and that of two separate adds. `trace` prints the first.
"""

import triton
import triton.language as tl


@triton.jit
def add_three(x_ptr, y_ptr, z_ptr, out_ptr, n, BLOCK: tl.constexpr):
    start = tl.program_id(0) * BLOCK
    offsets = start + tl.arange(0, BLOCK)
    mask = offsets < n
    total = tl.load(x_ptr + offsets, mask=mask)
    total += tl.load(y_ptr + offsets, mask=mask)
    total += tl.load(z_ptr + offsets, mask=mask)
    tl.store(out_ptr + offsets, total, mask=mask)


def expected(x_ptr, y_ptr, z_ptr):
    return x_ptr + y_ptr + z_ptr
