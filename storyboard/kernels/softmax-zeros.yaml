format: 1
source: softmax_attempts.py
kernel: zero_padded
sizes: {rows: 65536, n: 1000, block: next_power_of_2(n)}
shown: {rows: 3, n: 6}
grid: [rows]
args:
  x_ptr: {shape: [rows, n], values: [2, 0, 3, 1, 0, 2, -1, -2, 0, -3, -1, -2, 1, 4, 2, 0, 3, 1]}
  out_ptr: {shape: [rows, n], fill: 0}
  stride: n
  n: n
  BLOCK: block
reference: zero_padded_in_numpy
baseline: zero_padded_in_torch
