format: 1
source: ragged.py
kernel: ragged
sizes: {m: 100, n: 90, k: 70, block: 32}
shown: {m: 5, n: 3, k: 7, block: 4}
grid: [ceil(m / block), ceil(n / block)]
args:
  a_ptr: {shape: [m, k], dtype: fp16}
  b_ptr: {shape: [k, n], dtype: fp16}
  c_ptr: {shape: [m, n], dtype: fp16, fill: 0}
  M: m
  N: n
  K: k
  BLOCK: block
reference: expected
