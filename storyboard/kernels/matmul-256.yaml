format: 1
source: matmul_attempts.py
kernel: tiled
sizes: {n: 8192, bm: 256, bn: bm, bk: 64, k: n}
shown: {n: 8, bm: 4, bk: 2, k: 4}
grid: [n / bm, n / bn]
args:
  a_ptr: {shape: [n, k], dtype: fp16, shown: [1, 2, 0, 3, 2, 1, 3, 1, 0, 3, 1, 2, 3, 1, 2, 0]}
  b_ptr: {shape: [k, n], dtype: fp16, shown: [2, 1, 0, 3, 1, 3, 2, 1, 0, 2, 1, 2, 3, 0, 2, 1]}
  c_ptr: {shape: [n, n], dtype: fp16, fill: 0}
  N: n
  K: k
  BM: bm
  BN: bn
  BK: bk
num_warps: 8
num_stages: 1
reference: matmul.py:expected
baseline: matmul.py:expected
