"""A matrix product by tensor descriptors."""

import triton
import triton.language as tl


@triton.jit
def corners(a_desc, b_desc, c_desc, K, BLOCK: tl.constexpr):
    row = tl.program_id(0) * BLOCK
    col = tl.program_id(1) * BLOCK
    acc = tl.zeros((BLOCK, BLOCK), tl.float32)
    for k in range(0, K, BLOCK):
        a = a_desc.load([row, k])
        b = b_desc.load([k, col])
        acc += tl.dot(a, b)
    c_desc.store([row, col], acc.to(tl.float16))


def expected(a_desc, b_desc):
    return a_desc @ b_desc
