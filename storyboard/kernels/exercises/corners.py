"""Exercise: a matrix product by tensor descriptors. Check it with `gpulecture trace corners.yaml`.

A descriptor fills the places past its array's edge with zeros, so no mask is needed.
"""

import triton
import triton.language as tl


@triton.jit
def corners(a_desc, b_desc, c_desc, K, BLOCK: tl.constexpr):
    row = tl.program_id(0) * BLOCK
    col = tl.program_id(1) * BLOCK
    acc = tl.zeros((BLOCK, BLOCK), tl.float32)
    for k in range(0, K, BLOCK):
        # Your turn: name each tile's top left corner.
        a = a_desc.load([0, k])
        b = b_desc.load([0, 0])
        acc += tl.dot(a, b)
    c_desc.store([row, col], acc.to(tl.float16))


def expected(a_desc, b_desc):
    return a_desc @ b_desc
