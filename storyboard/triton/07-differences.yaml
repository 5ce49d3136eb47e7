# yaml-language-server: $schema=../schema/storyboard.json
id: differences
title: "Your turn: differences"
scene: board
items:
  lists:
    cells:
      x: [3, 1, 4, 1, 5, 9, 2, 6]
      after: {values: "x[1:]", color: on_chip}
      wanted: after - x[:-1]
      so far: {values: wanted - wanted, against: wanted, color: waste}
  edge:
    cells:
      here: {values: [3, 1, 4, 1, 5, 9, 2, 6], color: on_chip}
      after: {values: "here[1:]", color: on_chip}
      grid: {on: after, tile: 4, each: program, color: lanes}
  exercise: {code: kernels/exercises/differences.py, lines: 10-16, window: 4, caption: kernels/exercises/differences.py}
  command: {code: gpulecture trace differences.yaml, language: text}
beats:
  - say: Now try one yourself. Take a list, and slide a copy of it along by one place.
    show: lists.1-2
  - say: Subtract, and you have the next number minus this one, all the way along.
    show: lists.1-3
  - say: Two lines of this kernel need mending. One has to load those neighbours.
    show: [exercise.15, edge.1-2]
  - say: The other is the mask. Think about where it should stop, because the last number has no neighbour.
    show: [exercise.13, edge]
  - say: This command runs your kernel without a GPU, and tells you the first place where it disagrees with NumPy.
    show: [command, lists]
