# yaml-language-server: $schema=../schema/storyboard.json
id: corners
title: "Your turn: corners"
scene: board
items:
  sm: {diagram: sm}
  making: {code: "a_desc = TensorDescriptor.from_tensor(a, [64, 64])", language: python, caption: "before the launch"}
  exercise: {code: kernels/exercises/corners.py, lines: 12-20, caption: kernels/exercises/corners.py}
beats:
  - say: So none of Hopper's tricks changes the sums. Each takes a chore away from the threads, or tucks it behind another, to keep the tensor cores from waiting.
    show: sm
    focus: [sm.lanes, sm.tensor_cores]
  - say: Your last exercise is our matrix product, with descriptors. You make one from a tensor, and the shape of a tile.
    show: making
  - say: In the kernel, name the two corners. You won't need a mask, because whatever hangs over the edge comes back as zeros.
    show: exercise
    focus: exercise.16-18
