"""A product whose sizes no tile divides."""

import triton
import triton.language as tl


@triton.jit
def ragged(a_ptr, b_ptr, c_ptr, M, N, K, BLOCK: tl.constexpr):
    rows = tl.program_id(0) * BLOCK + tl.arange(0, BLOCK)[:, None]
    cols = tl.program_id(1) * BLOCK + tl.arange(0, BLOCK)[None, :]
    acc = tl.zeros((BLOCK, BLOCK), tl.float32)
    for k in range(0, K, BLOCK):
        ks = k + tl.arange(0, BLOCK)
        a = tl.load(a_ptr + rows * K + ks[None, :], (rows < M) & (ks[None, :] < K), 0.0)
        b = tl.load(b_ptr + ks[:, None] * N + cols, (ks[:, None] < K) & (cols < N), 0.0)
        acc += tl.dot(a, b)
    tl.store(c_ptr + rows * N + cols, acc, (rows < M) & (cols < N))


def expected(a_ptr, b_ptr):
    return a_ptr @ b_ptr
