format: 1
source: streaming.py
kernel: histogram
sizes: {n: 2**26, bins: 256, block: 1024}
shown: {n: 14, bins: 4, block: 8}
grid: [ceil(n / block)]
args:
  x: {shape: [n], dtype: int32, range: [0, bins]}
  bins: {shape: [bins], dtype: int32, fill: 0}
  n: n
  BLOCK: block
reference: histogram_reference
