format: 1
source: log_sum_exp.py
kernel: log_sum_exp
sizes: {rows: 64, n: 1000, block: next_power_of_2(n)}
shown: {rows: 3, n: 6}
grid: [rows]
args:
  x_ptr: {shape: [rows, n], values: [2, 0, 3, 1, 0, 2, 98, 99, 97, 100, 96, 99, -7, -9, -8, -6, -9, -7]}
  out_ptr: {shape: [rows], fill: 0}
  stride: n
  n: n
  BLOCK: block
reference: expected
