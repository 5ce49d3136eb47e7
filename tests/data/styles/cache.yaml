format: 1
source: mylib/ops/cache_quant.py
kernel: reshape_and_cache_int8_kernel
sizes: {tokens: 4096, head: 128, blocks: 2048, page: 16}
shown: {tokens: 4, head: 4, blocks: 3, page: 2}
grid: [tokens]
args:
  key_ptr: {shape: [tokens, head], dtype: bf16}
  key_cache_ptr: {shape: [blocks, page, head], dtype: int8, fill: 0}
  scale_cache_ptr: {shape: [blocks, page], fill: 0}
  slot_mapping_ptr: {shape: [tokens], dtype: int64, fill: arange, step: 8, shown: [4, 1, 2, -1]}
  key_stride: head
  block_stride: page * head
  page_stride: head
  head_size: head
  block_size: page
  TILE_SIZE: head
reference: references.py:cache
