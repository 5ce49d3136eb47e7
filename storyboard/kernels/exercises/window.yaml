format: 1
source: window.py
kernel: window
sizes: {n: 512, d: 64, block: 64, w: 128}
shown: {n: 8, d: 4, block: 2, w: 3}
grid: [n / block]
args:
  q_ptr: {shape: [n, d], dtype: fp16}
  k_ptr: {shape: [n, d], dtype: fp16}
  v_ptr: {shape: [n, d], dtype: fp16}
  out_ptr: {shape: [n, d], dtype: fp16, fill: 0}
  scale: 1 / sqrt(d)
  W: w
  D: d
  BLOCK: block
reference: expected
