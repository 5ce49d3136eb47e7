"""Quantise each new key to INT8 and scatter it into a paged cache, in vLLM's style."""

import torch

from mylib.triton_utils import tl, triton
from mylib.utils import clamp_scale


@triton.jit
def reshape_and_cache_int8_kernel(
    key_ptr,  # [num_tokens, head_size]
    key_cache_ptr,  # [num_blocks, block_size, head_size]
    scale_cache_ptr,  # [num_blocks, block_size]
    slot_mapping_ptr,  # [num_tokens]
    key_stride: tl.int64,
    block_stride: tl.int64,
    page_stride: tl.int64,
    head_size: tl.constexpr,
    block_size: tl.constexpr,
    TILE_SIZE: tl.constexpr,
):
    token_idx = tl.program_id(axis=0)
    slot_idx = tl.load(slot_mapping_ptr + token_idx).to(tl.int64)
    if slot_idx < 0:
        # A padding token.
        return

    block_idx = slot_idx // block_size
    block_offset = slot_idx % block_size
    offs = tl.arange(0, TILE_SIZE)
    key = tl.load(key_ptr + token_idx * key_stride + offs, mask=offs < head_size, other=0.0).to(tl.float32)
    scale = clamp_scale(tl.max(tl.abs(key)), 1e-10, 127.0)
    key_q = tl.extra.cuda.libdevice.round(key / scale).to(key_cache_ptr.dtype.element_ty)
    tgt = block_idx * block_stride + block_offset * page_stride
    tl.store(key_cache_ptr + tgt + offs, key_q, mask=offs < head_size)
    tl.store(scale_cache_ptr + slot_idx, scale)


def reshape_and_cache(key: torch.Tensor, cache: torch.Tensor, scales: torch.Tensor | None, slots):
    reshape_and_cache_int8_kernel[(len(key),)](
        key,
        cache,
        scales,
        slots,
        key.stride(0),
        cache.stride(0),
        cache.stride(1),
        key.shape[1],
        cache.shape[1],
        128,
    )
