# yaml-language-server: $schema=../schema/storyboard.json
id: log-sum-exp
title: "Your turn: one number a row"
scene: board
items:
  kernel: {code: kernels/softmax.py, lines: 11-20}
  goal:
    formula: '"out" = log sum_j e^(x_j)'
    terms: {sum_j e^(x_j): the row's total}
  exercise: {code: kernels/exercises/log_sum_exp.py, lines: 12-19, caption: kernels/exercises/log_sum_exp.py}
beats:
  - say: You now have a pattern for any job that goes row by row. Step to your row with the stride, and pad it with something harmless.
    show: kernel
    focus: kernel.14-15
  - say: Then reduce it, as often as you like, while it's on the chip. That works for as long as a row fits there.
    focus: kernel.16-18
  - say: Try it on the logarithm of the row's total, which turns up in nearly every classifier's loss.
    show: goal
    focus: goal.sum_j e^(x_j)
  - say: This attempt makes both of our mistakes. Mend them, and remember that whatever you take off the scores has to go back on at the end.
    show: exercise
    focus: exercise.16-19
