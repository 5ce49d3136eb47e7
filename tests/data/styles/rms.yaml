format: 1
source: mylib/ops/add_rms_norm.py
kernel: _fused_add_rms_norm_forward_kernel
sizes: {rows: 8192, cols: 5120, block: next_power_of_2(cols)}
shown: {rows: 3, cols: 6, block: 8}
grid: [rows]
args:
  Y_ptr: {shape: [rows, cols], dtype: bf16, fill: 0}
  Y_row_stride: cols
  S_ptr: {shape: [rows, cols], dtype: bf16, fill: 0}
  S_row_stride: cols
  X_ptr: {shape: [rows, cols], dtype: bf16}
  X_row_stride: cols
  R_ptr: {shape: [rows, cols], dtype: bf16}
  R_row_stride: cols
  W_ptr: {shape: [cols], dtype: bf16}
  RSTD_ptr: {shape: [rows], fill: 0}
  n_cols: cols
  eps: 1e-6
  offset: 0.0
  casting_mode: 0
  BLOCK_SIZE: block
num_warps: 16
reference: references.py:rms
