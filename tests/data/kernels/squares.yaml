format: 1
source: streaming.py
kernel: sum_of_squares
sizes: {n: 2**26, programs: 2048, block: 2048}
shown: {n: 16, programs: 2, block: 4}
grid: [programs]
args: {x: {shape: [n]}, out: {shape: [1], fill: 0}, n: n, BLOCK: block}
reference: sum_of_squares_reference
