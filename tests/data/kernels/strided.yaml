format: 1
source: streaming.py
kernel: every_nth
sizes: {n: 2**25, stride: 4, block: 1024}
shown: {n: 8, block: 4}
grid: [n / block]
args: {x: {shape: [n * stride]}, out: {shape: [n], fill: 0}, stride: stride, BLOCK: block}
reference: every_nth_reference
