# yaml-language-server: $schema=../schema/storyboard.json
id: intensity
title: Arithmetic intensity
scene: intensity
beats:
  - say: Count them for our list addition. Each position does one operation, and moves three numbers, or ${scene.pair.bytes | B, number} bytes.
    show: vector_add
  - say: Operations per byte is called arithmetic intensity. However long the lists get, it stays far below the lanes' balance point.
    show: longer
    claim: scene.pair.intensity * 10 < gpu.ridge.fp32
  - say: Now multiply two matrices. Every answer takes a whole row and a whole column.
    show: product
  - say: Each number needs fetching only once, yet it serves ${scene.side} different answers.
    show: reuse
  - say: Double the side, and we get four times the bytes, but eight times the work.
    show: double
  - say: From a side of about ${scene.balance_side | 2 digits}, the work outweighs the bytes, if the kernel really reuses them. One chart shows all of this.
    show: grow
