format: 1
source: products.py
kernel: matmul
sizes: {m: 8192, n: 8192, k: 8192, lda: k, tile: 128, depth: 64, group: 8}
shown: {m: 8, n: 8, k: 4, tile: 2, depth: 2, group: 2}
grid: [m / tile * n / tile]
args:
  a: {shape: [m, lda], dtype: bf16}
  b: {shape: [k, n], dtype: bf16}
  c: {shape: [m, n], dtype: bf16, fill: 0}
  M: m
  N: n
  K: k
  lda: lda
  BM: tile
  BN: tile
  BK: depth
  GROUP: group
num_warps: 4
num_stages: 3
reference: matmul_reference
baseline: matmul_in_torch
