# yaml-language-server: $schema=../schema/storyboard.json
id: five-kernels
title: Five lines, five kernels
scene: board
items:
  row:
    cells:
      scores: [1, 2, 0, 3]
      powers: {values: exp(scores), color: on_chip}
      total: {values: sum(powers), color: on_chip}
      weights: powers / total
    levels: true
  pipe: {diagram: pipe}
  steps: {code: kernels/softmax.py, lines: 33-38, window: 2}
  matrix:
    cells:
      row 0: {values: [2, 0, 2, 1, 3, 0], tile: 6}
      row 1: {values: [1, 2, 0, 3, 1, 1], tile: 6}
      row 2: {values: [0, 3, 1, 1, 2, 0], tile: 6}
  separate:
    trips:
      maximum: {reads: [x]}
      subtract: {reads: [x], writes: [shifted]}
      exp: {reads: [shifted], writes: [powers]}
      sum: {reads: [powers]}
      divide: {reads: [powers], writes: [weights]}
    wasted: [2, 3, 4, 5, 6, 7]
  fused:
    trips:
      all five: {reads: [x], writes: [weights]}
  gain: {text: 8 ÷ 2 = *4×*, color: lanes}
beats:
  - say: An add leaves nothing to save. So can a beginner's kernel ever beat PyTorch? Let's take on these five lines.
    show: [steps.34-38, row.scores]
  - say: They compute softmax, which turns a row of scores into weights. Raise e to each score, so that the high ones stand out.
    show: [row.1-2]
  - say: Add up those powers.
    show: [row.1-3]
  - say: Then divide by that total, and the weights add up to one.
    show: row
  - say: The code does that for every row of a matrix. We'll see later why it first subtracts the maximum.
    show: [steps.34-35, matrix]
  - say: Each line is a kernel of its own. So how many times does the matrix travel to or from memory?
    show: [steps.34-38, pipe]
    focus: [steps, pipe.pipe, pipe.memory]
    hold: 4 s
  - say: The maximum reads it once, and writes just a number for each row. The subtraction reads it again, and writes a whole new one.
    show: [steps.34-35, separate.1-2]
  - say: That's two more trips for the exponential, one for the sum, and two for the division.
    show: separate
  - say: Eight trips, for a job that needs two. If a row could stay on the chip from start to finish, we should be four times as fast.
    show: [separate, fused, gain]
