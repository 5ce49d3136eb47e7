# It has no `shown:`, so the picture is of the real launch.
format: 1
source: lessons.py
kernel: standardise_rows
sizes: {rows: 6, columns: 700, block: 256}
grid: [rows]
args:
  input_pointer: {shape: [rows, columns], fill: arange}
  output_pointer: {shape: [rows, columns], fill: 0}
  row_means_pointer: {shape: [rows], fill: 0}
  input_row_stride: columns
  number_of_columns: columns
  epsilon: 1e-5
  COLUMNS_AT_ONCE: block
