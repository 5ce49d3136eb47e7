# yaml-language-server: $schema=../schema/storyboard.json
id: five-kernels
title: Five lines, five kernels
scene: board
items:
  rule:
    formula: w_i = e^(x_i) / (sum_j e^(x_j))
    terms: {e^(x_i): make it positive, sum_j e^(x_j): the row's total}
  steps: {code: kernels/softmax.py, lines: 33-38}
  trips:
    bars:
      maximum: 1
      subtract: 2
      exp: 2
      sum: 1
      divide: 2
    color: link
    caption: trips that the matrix makes
  totals:
    bars:
      five kernels: {value: 8, color: waste}
      in and out once: {value: 2, color: lanes}
    caption: trips that the matrix makes
  pipe: {diagram: pipe}
beats:
  - say: We only tied with PyTorch, because an add has nothing to save. Can a beginner's kernel ever win? Take softmax, which turns a row of scores into weights.
    show: rule
  - say: Raise e to each score, and divide by the row's total, so that the weights add up to one.
    focus: [rule.e^(x_i), rule.sum_j e^(x_j)]
  - say: Here it is in five lines of PyTorch. Never mind the maximum for now. Each line is a kernel of its own, so how many times does the matrix travel to or from memory?
    show: steps
    hold: 4 s
  - say: The maximum reads it once, and writes almost nothing. The subtraction reads it again, and writes a whole new one.
    show: [steps, trips.1-2]
    focus: steps.34-35
  - say: Two more trips for the exponential, one for the sum, and two for the division.
    show: [steps, trips]
    focus: steps.36-38
  - say: That's eight, for a job that needs two. If a row could stay on the chip from start to finish, we should be four times as fast.
    show: [pipe, totals]
