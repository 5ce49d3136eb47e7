format: 1
source: softmax_attempts.py
kernel: plain
sizes: {rows: 65536, n: 1024, block: next_power_of_2(n)}
shown: {rows: 3, n: 4}
grid: [rows]
args:
  x_ptr: {shape: [rows, n], values: [2, 0, 2, 1, 1, 2, 0, 3, 98, 99, 97, 100]}
  out_ptr: {shape: [rows, n], fill: 0}
  stride: n
  n: n
  BLOCK: block
reference: plain_in_numpy
baseline: plain_in_torch
