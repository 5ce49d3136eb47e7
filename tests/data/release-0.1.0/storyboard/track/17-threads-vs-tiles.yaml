# yaml-language-server: $schema=../schema/storyboard.json
id: threads-vs-tiles
title: "Module 9: Triton and compilers"
scene: threads-vs-tiles
beats:
  - say: You could write it yourself in CUDA, like this add. Then you think as one thread, with one index, and one element.
    show: one_thread
  - say: Or you could use Triton, and stay in Python. Here you work on a small tensor, a tile, which you load, compute on, and store.
    show: one_tile
  - say: You launch one copy for each tile. Triton calls these programs, and ${scene.programs} of them cover this tensor.
    show: the_rest
  - say: The last tile hangs over the end, so a mask keeps its loads and stores in bounds.
    show: the_end
  - say: The compiler turns each program into a block of threads, and sees to coalescing and shared memory.
    show: underneath
