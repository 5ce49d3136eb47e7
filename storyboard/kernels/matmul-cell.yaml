format: 1
source: matmul_attempts.py
kernel: one_cell
sizes: {n: 8192, k: n}
shown: {n: 4}
grid: [n, n]
args:
  a_ptr: {shape: [n, k], dtype: fp16, shown: [1, 2, 0, 3, 2, 1, 3, 1, 0, 3, 1, 2, 3, 1, 2, 0]}
  b_ptr: {shape: [k, n], dtype: fp16, shown: [2, 1, 0, 3, 1, 3, 2, 1, 0, 2, 1, 2, 3, 0, 2, 1]}
  c_ptr: {shape: [n, n], dtype: fp16, fill: 0}
  N: n
  K: k
reference: matmul.py:expected
baseline: matmul.py:expected
