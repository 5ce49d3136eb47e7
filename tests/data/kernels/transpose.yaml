format: 1
source: streaming.py
kernel: transpose
sizes: {batch: 8, rows: 4000, cols: 3000, tile: 32}
shown: {batch: 2, rows: 3, cols: 5, tile: 2}
grid: [cdiv(rows, tile), cdiv(cols, tile), batch]
args:
  x: {shape: [batch, rows, cols], dtype: fp16}
  out: {shape: [batch, cols, rows], dtype: fp16, fill: 0}
  rows: rows
  columns: cols
  TILE: tile
reference: transpose_reference
