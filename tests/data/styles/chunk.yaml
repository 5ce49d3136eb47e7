format: 1
source: mylib/ops/chunk_h.py
kernel: chunk_fwd_kernel_h
sizes: {B: 32, T: 4096, D: 128, BT: 64, BD: 64}
shown: {B: 2, T: 6, D: 4, BT: 2, BD: 2}
grid: [D / BD, D / BD, B]
args:
  k: {shape: [B, T, D], dtype: bf16}
  v: {shape: [B, T, D], dtype: bf16}
  g: {shape: [B, T / BT], range: [-1, 0]}
  h0: None
  ht: {shape: [B, D, D], fill: 0}
  T: T
  K: D
  V: D
  BT: BT
  BK: BD
  BV: BD
  USE_INITIAL_STATE: false
  STORE_FINAL_STATE: true
num_warps: 4
num_stages: 3
reference: references.py:chunk
