# yaml-language-server: $schema=../schema/storyboard.json
id: five-kernels
title: Five lines, five kernels
scene: board
items:
  weights:
    bars:
      a score of 0: ${1 / (1 + 2.71828 + 2.71828 ** 2 + 2.71828 ** 3) | %, 1 digits}
      a score of 1: ${2.71828 / (1 + 2.71828 + 2.71828 ** 2 + 2.71828 ** 3) | %, 1 digits}
      a score of 2: ${2.71828 ** 2 / (1 + 2.71828 + 2.71828 ** 2 + 2.71828 ** 3) | %, 2 digits}
      a score of 3: ${2.71828 ** 3 / (1 + 2.71828 + 2.71828 ** 2 + 2.71828 ** 3) | %, 2 digits}
    color: lanes
  rule:
    formula: w_i = e^(x_i) / (sum_j e^(x_j))
    terms: {e^(x_i): always positive, sum_j e^(x_j): the row's total}
  steps: {code: kernels/softmax.py, lines: 33-38}
  separate:
    trips:
      maximum: {reads: 1}
      subtract: {reads: 1, writes: 1}
      exp: {reads: 1, writes: 1}
      sum: {reads: 1}
      divide: {reads: 1, writes: 1}
  fused:
    trips:
      all five: {reads: 1, writes: 1}
beats:
  - say: An add leaves nothing to save. So can a beginner's kernel ever beat PyTorch? Let's take on these five lines.
    show: steps
  - say: They compute softmax, which turns a row of scores into weights that favour the high scores, and add up to one.
    show: weights
  - say: To do that, raise e to each score, and divide by the row's total.
    show: [weights, rule]
    focus: [rule.e^(x_i), rule.sum_j e^(x_j)]
  - say: The code does that for every row of a matrix. We'll see later why it first subtracts the maximum.
    show: steps
    focus: steps.34-35
  - say: Each line is a kernel of its own. So how many times does the matrix travel to or from memory?
    focus: steps.34-38
    hold: 4 s
  - say: The maximum reads it once, and writes almost nothing. The subtraction reads it again, and writes a whole new one.
    show: separate.1-2
  - say: That's two more trips for the exponential, one for the sum, and two for the division.
    show: separate
  - say: Eight trips, for a job that needs two. If a row could stay on the chip from start to finish, we should be four times as fast.
    show: [separate, fused]
