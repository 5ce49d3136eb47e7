format: 1
source: hopper.py
kernel: described
sizes: {heads: 32, n: 8192, d: 128, block: 128, scale: 1 / sqrt(d)}
shown: {heads: 1, n: 4, d: 8, block: 2, scale: 1.0}
grid: [n / block, heads]
args:
  q_desc: {shape: [heads * n, d], block: [block, d], dtype: fp16, shown: [1, 0, 0, 1, 1, 2, 0]}
  k_desc: {shape: [heads * n, d], block: [block, d], dtype: fp16, shown: [1, 0, 2, 1, 3, 0, 1, 1, 0, 2, 0]}
  v_desc: {shape: [heads * n, d], block: [block, d], dtype: fp16, shown: [8, 0, 6, 2, 4]}
  out_desc: {shape: [heads * n, d], block: [block, d], dtype: fp16, fill: 0}
  n: n
  scale: scale
  D: d
  BLOCK: block
num_warps: 8
num_stages: 3
reference: in_numpy
baseline: in_torch
