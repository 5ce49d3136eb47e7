format: 1
source: streaming.py
kernel: add
sizes: {n: 100000003, block: 1024}
shown: {n: 10, block: 4}
grid: [ceil(n / block)]
args: {x: {shape: [n]}, y: {shape: [n]}, out: {shape: [n], fill: 0}, n: n, BLOCK: block}
reference: add_reference
baseline: add_in_torch
