format: 1
source: matmul.py
kernel: matmul_kernel
sizes: {n: 16384, bm: 128, bn: 256, bk: 64, group: 8, k: n}
shown: {n: 16, bm: 1, bn: 1, bk: 4, group: 4, k: 4}
grid: [n / bm * n / bn]
args:
  a_ptr: {shape: [n, k], dtype: fp16}
  b_ptr: {shape: [k, n], dtype: fp16}
  c_ptr: {shape: [n, n], dtype: fp16, fill: 0}
  N: n
  K: k
  BM: bm
  BN: bn
  BK: bk
  GROUP: group
num_warps: 8
num_stages: 4
reference: expected
baseline: expected
