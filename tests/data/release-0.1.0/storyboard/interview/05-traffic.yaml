# yaml-language-server: $schema=../schema/storyboard.json
id: traffic
title: Why is FlashAttention faster?
scene: standard-attention
beats:
  - say: "Question three: why is FlashAttention faster? Begin with what it replaces, three kernels that talk through main memory."
    show: kernels
  - say: The first scores every token against every other, and writes out that whole square.
    show: write_scores
  - say: Softmax reads it back and writes a square of shares, which the last kernel reads in turn. That makes four crossings.
    show: waste
  - say: With ${scene.full_tokens | exact} tokens and ${scene.heads} heads, the squares are ${scene.full_ledger.share_of_squares | %, 2 digits} of all the bytes moved.
    show: full_size
  - say: The traffic needs ${scene.memory_time | 2 digits}, and the matrix products need ${scene.math_time | 2 digits}. ${"So attack the traffic" if scene.memory_time > scene.math_time else "Even so, the traffic is avoidable"}.
    show: limits
