# yaml-language-server: $schema=../schema/storyboard.json
id: threads-vs-tiles
title: One element, or one tile
scene: threads-vs-tiles
beats:
  - say: Here are our two lists, added both ways. CUDA code speaks for one thread, so i is one number, and it adds one pair.
    show: one_thread
  - say: Triton code speaks for a whole tile. Now i is a list of positions, and each load, add and store handles all of them.
    show: one_tile
  - say: Each running copy is called a program. Here, ${scene.programs} programs do the work of ${scene.threads} threads.
    show: the_rest
  - say: Both have to stop at the end of the list. CUDA guards each thread with an if, and Triton switches positions off with a mask.
    show: the_end
  - say: Underneath, each program still becomes a block of threads. So how does Python turn into that?
    show: underneath
