format: 1
source: streaming.py
kernel: embedding
sizes: {words: 128000, tokens: 16384, width: 4096}
shown: {words: 6, tokens: 3, width: 4}
grid: [tokens]
args:
  table: {shape: [words, width], dtype: bf16}
  tokens: {shape: [tokens], dtype: int64, range: [0, words]}
  out: {shape: [tokens, width], dtype: bf16, fill: 0}
  WIDTH: width
reference: embedding_reference
