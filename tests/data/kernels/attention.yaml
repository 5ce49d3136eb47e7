format: 1
source: products.py
kernel: causal_attention
sizes: {heads: 32, n: 8192, d: 128, tile: 64}
shown: {heads: 1, n: 8, d: 4, tile: 2}
grid: [n / tile, heads]
args:
  q: {shape: [heads, n, d], dtype: fp16}
  k: {shape: [heads, n, d], dtype: fp16}
  v: {shape: [heads, n, d], dtype: fp16}
  out: {shape: [heads, n, d], dtype: fp16, fill: 0}
  n: n
  scale: 1 / sqrt(d)
  D: d
  TILE: tile
reference: attention_reference
baseline: attention_in_torch
