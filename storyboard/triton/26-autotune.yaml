# yaml-language-server: $schema=../schema/storyboard.json
id: autotune
title: Let the card choose
scene: board
items:
  sm: {diagram: sm}
  settings: {code: kernels/matmul.py, lines: 8-22}
  launch: {code: kernels/matmul.py, lines: 44-55}
beats:
  - say: We've collected a lot of dials. There's the tile's height and width, the stages, and the number of warps that share a program's work.
    show: sm
    focus: [sm.registers, sm.shared, sm.schedulers]
  - say: They all compete for the same SM, and I can't tell you which mix wins. So don't guess. List some candidates.
    show: settings
    focus: settings.14-18
  - say: Put this above the kernel, and on the first call, Triton compiles and times them all. It remembers the winner for these sizes.
    focus: settings.22
  - say: But there's a catch. The grid depends on a tile that hasn't been chosen yet.
    show: launch
  - say: So in place of a grid, hand over a little function, and Triton calls it with each choice.
    focus: launch.51-54
