format: 1
source: add.py
kernel: add_kernel
sizes: {n: 100000000, block: 1024}
shown: {n: 10, block: 4}
grid: [ceil(n / block)]
args:
  x_ptr: {shape: [n], values: [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]}
  y_ptr: {shape: [n], values: [2, 7, 1, 8, 2, 8, 1, 8, 2, 8, 4, 5]}
  out_ptr: {shape: [n], fill: 0}
  n: n
  BLOCK: block
reference: expected
baseline: expected
