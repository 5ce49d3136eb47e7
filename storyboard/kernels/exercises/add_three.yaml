format: 1
source: add_three.py
kernel: add_three
sizes: {n: 100000000, block: 1024}
shown: {n: 10, block: 4}
grid: [ceil(n / block)]
args:
  x_ptr: {shape: [n]}
  y_ptr: {shape: [n]}
  z_ptr: {shape: [n]}
  out_ptr: {shape: [n], fill: 0}
  n: n
  BLOCK: block
reference: expected
