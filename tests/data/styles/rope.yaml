format: 1
source: mylib/ops/rope.py
kernel: _rope_embedding
sizes: {batch: 4, seq: 2048, heads: 32, dim: 128}
shown: {batch: 1, seq: 2, heads: 3, dim: 4}
grid: [batch * seq, "cdiv(heads, 2)"]
args:
  Q: {shape: [batch * seq, heads, dim], dtype: fp16}
  Q_row_stride: heads * dim
  cos: {shape: [seq, dim // 2], range: [-1, 1]}
  cos_row_stride: dim // 2
  sin: {shape: [seq, dim // 2], range: [-1, 1]}
  sin_row_stride: dim // 2
  seqlen: seq
  head_dim: dim
  n_heads: heads
  BACKWARD_PASS: false
  BLOCK_SIZE: next_power_of_2(dim // 2)
reference: references.py:rope
