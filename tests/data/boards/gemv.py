import triton
import triton.language as tl


@triton.jit
def gemv(w, x, y, n, BLOCK: tl.constexpr):
    row = tl.program_id(0)
    cols = tl.arange(0, BLOCK)
    keep = cols < n

    a = tl.load(w + row * n + cols, mask=keep)
    b = tl.load(x + cols, mask=keep)  # from L2
    tl.store(y + row, tl.sum(a * b))
