format: 1
source: streaming.py
kernel: lower_triangle
sizes: {n: 16384, tile: 64}
shown: {n: 6, tile: 2}
grid: [n / tile, n / tile]
args: {x: {shape: [n, n]}, out: {shape: [n, n], fill: 0}, n: n, TILE: tile}
