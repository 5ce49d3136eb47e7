format: 1
source: streaming.py
kernel: softmax_rows
sizes: {rows: 65536, cols: 1001, block: next_power_of_2(cols)}
shown: {rows: 4, cols: 6}
grid: [rows]
args: {x: {shape: [rows, cols]}, y: {shape: [rows, cols], fill: 0}, n: cols, BLOCK: block}
reference: softmax_reference
baseline: softmax_in_torch
