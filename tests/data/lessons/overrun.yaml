format: 1
source: lessons.py
kernel: unmasked_add
sizes: {n: 1000, block: 256}
shown: {n: 10, block: 4}
grid: ["cdiv(n, block)"]
args: {x: {shape: [n], fill: arange}, y: {shape: [n], values: [3, 1, 4]}, out: {shape: [n], fill: 0}, BLOCK: block}
out_of_bounds: keep
