# yaml-language-server: $schema=../schema/storyboard.json
id: softmax-launch
title: The whole softmax
scene: board
items:
  kernel: {code: kernels/softmax.py, lines: 9-20, window: 3}
  row:
    cells:
      x: {values: [2, 0, 3, 1, 0, 2, -inf, -inf], color: on_chip}
      shifted: x - max(x)
      powers: exp(shifted)
      weights: powers / sum(powers)
      stored: {values: "weights[:6]", color: off_chip}
  wrapper: {code: kernels/softmax.py, lines: 23-30, window: 3}
  matrix:
    cells:
      row 0: [2, 0, 3, 1, 0, 2]
      row 1: [1, 4, 2, 0, 3, 1]
      row 2: [-1, -2, 0, -3, -1, -2]
      tile 0: {on: row 0, tile: 8, color: lanes}
      tile 1: {on: row 1, tile: 8, color: lanes}
      tile 2: {on: row 2, tile: 8, color: lanes}
  slice:
    cells:
      stride 6: {values: &slice [2, 0, 3, 1, _, _, 1, 4, 2, 0, _, _]}
      right: {on: stride 6, tile: 6, each: row, color: lanes}
      guess 4: {values: *slice}
      wrong: {on: guess 4, tile: 4, each: row, color: waste}
    caption: four columns of six, as they lie in memory
  test: {code: kernels/softmax.py, lines: 41-45, window: 3}
  friendly:
    cells:
      x: [2, 0, 3, 1, 0, 2]
      PyTorch: {values: exp(x - max(x)) / sum(exp(x - max(x))), color: secondary}
      no maximum: {values: exp(x) / sum(exp(x)), against: PyTorch}
  big:
    cells:
      x: [102, 100, 103, 101, 100, 102]
      PyTorch: {values: exp(x - max(x)) / sum(exp(x - max(x))), color: secondary}
      no maximum: {values: exp(x) / sum(exp(x)), against: PyTorch}
  negative:
    cells:
      x: [-98, -100, -97, -99, -100, -98]
      PyTorch: {values: exp(x - max(x)) / sum(exp(x - max(x))), color: secondary}
      zero padding: {values: exp(x) / (sum(exp(x)) + 2 * exp(0)), against: PyTorch}
  benchmark: {code: kernels/softmax.py, lines: 48-50, window: 3}
  trips:
    trips:
      softmax: {reads: [x], writes: [weights]}
beats:
  - say: And there's the kernel that we opened with. You know every line of it now. Find the row, and load it, padded.
    show: [kernel.9-15, row.x]
  - say: Then come PyTorch's five steps, with no trip between them.
    show: [kernel.16-17, row.1-3]
  - say: And one store, which leaves the padding behind.
    show: [kernel.18-20, row.3-5]
  - say: The wrapper checks that a row's numbers lie side by side in memory, and makes room for the answer.
    show: [wrapper.23-26, matrix.1-3]
  - say: Then it rounds the row's length up to the next power of two, and starts a program for each row.
    show: [wrapper.27-28, matrix]
  - say: Ask the tensor for its stride, and don't guess. A slice of a wider matrix has short rows that lie far apart. Any other number, whole or not, goes in the same way.
    show: [wrapper.29, slice]
  - say: Test it against PyTorch, as before. On friendly numbers, though, even a kernel with no maximum passes.
    show: [test.44-45, friendly]
  - say: So go looking for trouble. Big scores catch the overflow.
    show: [test.43, big]
  - say: Negative ones catch the padding, and the slice catches the stride.
    show: [test.43, negative]
  - say: Only once it's right do we time it, with do bench, on a matrix big enough to matter.
    show: [benchmark.49-50, trips]
