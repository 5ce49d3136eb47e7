# yaml-language-server: $schema=../schema/storyboard.json
id: why-triton
title: Let a compiler do the chores
scene: why-triton
beats:
  - say: In CUDA, the chores are all yours. You match threads to addresses, stage data in shared memory, and place every barrier.
    show: chores
  - say: Those follow rules, so a compiler can take them over. That's the idea behind Triton, a kernel language that lives inside Python.
    show: hand_over
  - say: You say what happens to a tile, a whole slice of the data. Load it, compute, store it. The compiler works out the threads.
    show: tiles
  - say: You still choose which steps to fuse, and the tile's size, here named block. Now put the two languages side by side.
    show: choices
