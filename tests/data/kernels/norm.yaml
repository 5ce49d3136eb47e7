format: 1
source: library/norms.py
kernel: gated_norm
sizes: {rows: 32768, n: 4000, block: 4096}
shown: {rows: 3, n: 6, block: 8}
grid: [rows]
args:
  x: {shape: [rows, n], dtype: bf16}
  weight: {shape: [n], dtype: bf16}
  bias: None
  y: {shape: [rows, n], dtype: bf16, fill: 0}
  n: n
  eps: 1e-6
  BLOCK: block
  HAS_BIAS: false
reference: reference
