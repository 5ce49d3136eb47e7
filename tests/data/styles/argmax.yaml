format: 1
source: mylib/ops/argmax.py
kernel: argmax_kernel
sizes: {M: 16384, N: 256, BM: 8, BN: 128}
shown: {M: 5, N: 6, BM: 2, BN: 4}
grid: [ceil(M / BM)]
args:
  inp: {shape: [M, N]}
  out_index: {shape: [M], dtype: int64, fill: 0}
  counts: {shape: [N], dtype: int32, fill: 0}
  M: M
  N: N
  BLOCK_M: BM
  BLOCK_N: BN
reference: references.py:argmax
