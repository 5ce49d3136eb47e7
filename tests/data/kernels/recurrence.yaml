format: 1
source: streaming.py
kernel: recurrence
sizes: {rows: 65536, n: 512}
shown: {rows: 2, n: 8}
grid: [rows]
args: {gains: {shape: [rows, n], range: [0, 1]}, x: {shape: [rows, n]}, out: {shape: [rows, n], fill: 0}, N: n}
reference: recurrence_reference
