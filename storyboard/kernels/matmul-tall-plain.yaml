format: 1
source: matmul_attempts.py
kernel: tiled
sizes: {m: 32768, n: 4096, bm: 128, bn: bm, bk: 64, k: n}
shown: {m: 9, n: 6, bm: 1, bk: 4, k: 4}
grid: [m / bm, n / bn]
args:
  a_ptr: {shape: [m, k], dtype: fp16}
  b_ptr: {shape: [k, n], dtype: fp16}
  c_ptr: {shape: [m, n], dtype: fp16, fill: 0}
  N: n
  K: k
  BM: bm
  BN: bn
  BK: bk
num_warps: 4
num_stages: 3
reference: matmul.py:expected
baseline: matmul.py:expected
