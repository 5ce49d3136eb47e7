import torch
import triton
import triton.language as tl

ROPE_GROUP_SIZE: int = 4


def _rope_embedding(
    Q,
    Q_row_stride,
    cos,
    cos_row_stride,
    sin,
    sin_row_stride,
    seqlen,
    head_dim: tl.constexpr,
    n_heads: tl.constexpr,
    BACKWARD_PASS: tl.constexpr,
    BLOCK_SIZE: tl.constexpr,
):
    GROUP = 2
    row_position, group = tl.program_id(0), tl.program_id(1)
    col_offsets = tl.arange(0, BLOCK_SIZE)
    half = head_dim // 2
    mask = col_offsets < half

    sin1 = tl.load(sin + (row_position % seqlen) * sin_row_stride + col_offsets, mask=mask, other=0)
    cos1 = tl.load(cos + (row_position % seqlen) * cos_row_stride + col_offsets, mask=mask, other=0)
    if BACKWARD_PASS:
        sin1 = -sin1
    pass

    head_start = group * GROUP
    head_end = min((head_start + GROUP), n_heads)
    for k in range(head_start, head_end):
        offs_q1 = row_position * Q_row_stride + k * head_dim + col_offsets
        offs_q2 = offs_q1 + half
        Q1 = tl.load(Q + offs_q1, mask=mask, other=0).to(sin1.dtype)
        Q2 = tl.load(Q + offs_q2, mask=mask, other=0).to(sin1.dtype)
        tl.store(Q + offs_q1, Q1 * cos1 - Q2 * sin1, mask=mask)
        tl.store(Q + offs_q2, Q2 * cos1 + Q1 * sin1, mask=mask)
    pass


pass
_rope_embedding = triton.jit(_rope_embedding)
_rope_embedding = triton.heuristics({"BACKWARD_PASS": lambda args: bool(args["BACKWARD_PASS"])})(
    _rope_embedding
)


@torch.compiler.disable
def fast_rope(Q, cos, sin):
    b, t, h, d = Q.shape
    _rope_embedding[(b * t, triton.cdiv(h, 2))](
        Q, h * d, cos, cos.stride(0), sin, sin.stride(0), t, d, h, False, triton.next_power_of_2(d // 2)
    )
    return Q
