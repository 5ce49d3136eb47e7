# yaml-language-server: $schema=../schema/storyboard.json
id: differences
title: "Your turn: differences"
scene: board
items:
  skeleton: {code: kernels/add.py, lines: 10-15}
  goal:
    formula: '"out"_i = x_(i + 1) - x_i'
    terms: {x_(i + 1): the next number, x_i: this one}
  exercise: {code: kernels/exercises/differences.py, lines: 10-16, caption: kernels/exercises/differences.py}
  command: {code: gpulecture trace differences.yaml, language: text, caption: no GPU needed}
beats:
  - say: So a program uses its ID to find a tile, and masks whatever hangs over the end.
    show: skeleton
    focus: skeleton.10-12
  - say: Then it loads, works and stores, and the grid does the looping.
    focus: skeleton.13-15
  - say: Now try one. Take the next number, minus this one, all along a list.
    show: goal
    focus: [goal.x_(i + 1), goal.x_i]
  - say: Two lines need mending. Think about the mask, because the last number has no neighbour.
    show: exercise
    focus: exercise.13-15
  - say: This command runs your kernel without a GPU, and tells you the first place where it disagrees with NumPy.
    show: [exercise, command]
