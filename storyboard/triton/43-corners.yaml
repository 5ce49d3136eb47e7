# yaml-language-server: $schema=../schema/storyboard.json
id: corners
title: "Your turn: corners"
scene: kernel
with: {launch: kernels/matmul-16.yaml, program: [1, 1]}
labels: {small: kernels/exercises/corners.py}
beats:
  - say: So none of Hopper's tricks changes the sums. Each takes a chore away from the threads. Your last exercise is our matrix product, with descriptors. You make one from a tensor, and the shape of a tile.
    show: fetch
    with: {line: a, quote: "a_desc = TensorDescriptor.from_tensor(a, [BLOCK, BLOCK])"}
  - say: In the kernel, mend the two corners. One should walk along this program's rows, and the other down its columns.
    show: edge
    with:
      padded: false
      corners: true
      quote: |-
        a = a_desc.load([0, k])  # mend
        b = b_desc.load([0, 0])  # mend
  - say: You won't need a mask, because whatever hangs over the edge comes back as zeros. But a real descriptor needs its rows aligned in memory, so an odd width like this needs a padded stride.
    show: edge
    with: {corners: true}
