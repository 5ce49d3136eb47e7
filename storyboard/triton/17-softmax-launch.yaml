# yaml-language-server: $schema=../schema/storyboard.json
id: softmax-launch
title: The whole softmax
scene: board
items:
  kernel: {code: kernels/softmax.py, lines: 9-20}
  wrapper: {code: kernels/softmax.py, lines: 23-30}
  test: {code: kernels/softmax.py, lines: 41-45}
  benchmark: {code: kernels/softmax.py, lines: 48-50}
  cases:
    table:
      - [case, catches]
      - [x + 100, overflow]
      - [x - 100, padding with zero]
      - ["x[:, :781]", a wrong stride]
beats:
  - say: And there's the kernel that we opened with. You know every line of it now.
    show: kernel
  - say: Find the row, and load it, padded.
    focus: kernel.11-15
  - say: Then come PyTorch's five steps, with no trip between them, and one store.
    focus: kernel.16-20
  - say: The wrapper checks that a row's numbers lie side by side in memory, and makes room for the answer.
    show: wrapper
  - say: Then it rounds the row's length up to the next power of two, and starts a program for each row.
    focus: wrapper.27-28
  - say: Ask the tensor for its stride, and don't guess. A slice of a wider matrix has short rows that lie far apart.
    focus: wrapper.29
  - say: Test it against PyTorch, as before. Friendly random numbers can hide our mistakes, though.
    show: test
  - say: So go looking for them. Big scores catch the overflow, negative ones catch the padding, and a slice catches the stride.
    show: [test, cases]
    focus: [test.43, cases]
  - say: Only once it's right do we time it, with do bench, on a matrix big enough to matter.
    show: benchmark
    focus: benchmark.49-50
