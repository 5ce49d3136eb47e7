# yaml-language-server: $schema=../schema/storyboard.json
id: ragged
title: "Your turn: ragged edges"
scene: kernel
with: {launch: kernels/matmul-16.yaml, program: [1, 0]}
labels: {small: kernels/exercises/ragged.py}
beats:
  - say: So who pays for all those visits? The nearest memory that can. The totals stay on the SM, the tiles pass through it, and L2 holds what neighbours have in common.
    show: dot
    with: {quote: "acc += tl.dot(a, b)"}
  - say: I did cheat in one way. All my sizes were whole numbers of tiles. In this exercise they aren't, and the loop stops short, so every total comes out wrong.
    show: edge
    with: {padded: false, quote: "for k in range(0, K - BLOCK + 1, BLOCK):  # mend"}
  - say: Make it take the last turn. Then add to each load's mask, which is its second argument, so that whatever hangs over the end counts as zero.
    show: edge
    with:
      quote: |-
        a = tl.load(a_ptr + rows * K + ks[None, :], rows < M, 0.0)  # mend
        b = tl.load(b_ptr + ks[:, None] * N + cols, cols < N, 0.0)  # mend
