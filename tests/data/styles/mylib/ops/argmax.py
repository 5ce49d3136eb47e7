import logging

import torch
import triton
import triton.language as tl

from mylib import utils
from mylib.ops import lang_ext as tle
from mylib.utils import libentry

logger = logging.getLogger(__name__)


def heur_block_n(args):
    return min(4096, triton.next_power_of_2(args["N"]))


@libentry()
@triton.heuristics({"BLOCK_N": heur_block_n})
@triton.jit
def argmax_kernel(inp, out_index, counts, M, N, BLOCK_M: tl.constexpr, BLOCK_N: tl.constexpr):
    pid_m = tle.program_id(0)
    m_offset = pid_m * BLOCK_M + tl.arange(0, BLOCK_M)
    max_values = tl.full([BLOCK_M], dtype=tl.float32, value=float("-inf"))
    argmax_values = tl.full([BLOCK_M], dtype=tl.int64, value=0)
    for start_n in range(0, N, BLOCK_N):
        n_offset = start_n + tl.arange(0, BLOCK_N)
        offset = m_offset[:, None] * N + n_offset[None, :]
        mask = (m_offset[:, None] < M) & (n_offset[None, :] < N)
        inp_ptrs = inp + offset
        inp_vals = tl.load(inp_ptrs, mask=mask, other=-float("inf"))
        local_max, local_argmax = tl.max(inp_vals, 1, return_indices=True, return_indices_tie_break_left=True)
        update = local_max > max_values
        max_values = tl.where(update, local_max, max_values)
        argmax_values = tl.where(update, start_n + local_argmax, argmax_values)
    mask1 = m_offset < M
    tl.store(out_index + m_offset, argmax_values, mask=mask1)
    tl.atomic_add(counts + argmax_values, 1, mask=mask1)


def route(inp):
    logger.debug("ROUTE on %s", utils.device)
    M, N = inp.shape
    out = torch.empty(M, dtype=torch.int64, device=inp.device)
    counts = torch.zeros(N, dtype=torch.int32, device=inp.device)
    argmax_kernel[(triton.cdiv(M, 8),)](inp, out, counts, M, N, 8)
    return out, counts
