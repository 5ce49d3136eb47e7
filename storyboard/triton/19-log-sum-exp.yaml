# yaml-language-server: $schema=../schema/storyboard.json
id: log-sum-exp
title: "Your turn: one number a row"
scene: board
items:
  kernel: {code: kernels/softmax.py, lines: 11-20, window: 1}
  memory:
    cells:
      memory: {values: [2, 0, 3, 1, 0, 2, 1, 4, 2, 0, 3, 1], tile: 6, each: row}
      x: {values: "memory[6:]", tile: 8, color: on_chip}
  row:
    cells:
      x: {values: [1, 4, 2, 0, 3, 1], color: on_chip}
      powers: exp(x)
      total: sum(powers)
      out: log(total)
  exercise: {code: kernels/exercises/log_sum_exp.py, lines: 12-19, window: 3, caption: kernels/exercises/log_sum_exp.py}
  attempt:
    cells:
      x: {values: [98, 99, 97, 100, 96, 99, 0, 0], color: on_chip}
      exp(x): exp(x)
  mended:
    cells:
      x: {values: [98, 99, 97, 100, 96, 99], color: on_chip}
      top: max(x)
      shifted: x - top
beats:
  - say: You now have a pattern for any job that goes row by row. Step to your row with the stride, and pad it with something harmless.
    show: [kernel.14-15, memory]
  - say: Then reduce it, as often as you like, while it's on the chip. That works for as long as a row fits there.
    show: [kernel.18, row.1-3]
  - say: Try it on the logarithm of that total, which turns up in nearly every classifier's loss.
    show: row
  - say: This attempt makes both of our mistakes. It overflows, and its padding counts.
    show: [exercise.17-18, attempt]
  - say: Mend them, and remember that whatever you take off the scores has to go back on at the end.
    show: [exercise.18-19, mended]
