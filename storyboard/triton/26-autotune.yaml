# yaml-language-server: $schema=../schema/storyboard.json
id: autotune
title: Let the card choose
scene: board
items:
  settings: {code: kernels/matmul.py, lines: 13-23}
  launch: {code: kernels/matmul.py, lines: 44-55}
beats:
  - say: We've collected a lot of dials. There's the tile's height and width, the stages, and the number of warps that share a program's work. They all compete for the same SM, and I can't tell you which mix wins.
    show: settings
    focus: settings.14-18
  - say: So don't guess. List some candidates, and put this above the kernel. On the first call, Triton compiles and times them all, and keeps the winner until one of these sizes changes.
    focus: settings.22
  - say: There's one catch. The grid depends on the tile, which hasn't been chosen yet. So you hand over a little function, and Triton calls it with each choice.
    show: launch
    focus: launch.51-54
