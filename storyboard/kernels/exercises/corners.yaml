format: 1
source: corners.py
kernel: corners
sizes: {m: 200, n: 136, k: 168, block: 64}
shown: {m: 20, n: 24, k: 24, block: 16}
grid: [ceil(m / block), ceil(n / block)]
args:
  a_desc: {shape: [m, k], dtype: fp16, block: [block, block]}
  b_desc: {shape: [k, n], dtype: fp16, block: [block, block]}
  c_desc: {shape: [m, n], dtype: fp16, block: [block, block], fill: 0}
  K: k
  BLOCK: block
reference: expected
