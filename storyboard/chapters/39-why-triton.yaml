# yaml-language-server: $schema=../schema/storyboard.json
id: why-triton
title: Let a compiler do the chores
scene: why-triton
beats:
  - say: How bad can that be? Take a tiny job, totalling a few numbers with two toy warps, and count the chores that CUDA leaves to you.
    show: job
  - say: First, you decide which thread reads which address. Scatter them, and much of what memory sends is wasted, so you line them up.
    show: addresses
  - say: Second, one warp can't see another's registers. To combine their numbers, you park them in shared memory.
    show: staging
  - say: Third, one warp may get there early, and total places that are still unfilled. That goes wrong only sometimes, which is worse. So you add a barrier.
    show: barriers
  - say: Threads, shared memory, barriers. None of that is about adding, and all of it follows rules.
    show: chores
  - say: And what follows rules, a compiler can do. That's the idea behind Triton, a kernel language inside Python. You write load, and sum, and the chores happen underneath.
    show: hand_over
  - say: The trick is to stop talking about threads. You say what happens to a tile, a whole slice of the data. Our fused kernel loads one, computes, and stores it.
    show: tiles
  - say: "Three decisions stay yours: how the data is laid out, which steps to fuse, and how big a tile is. The code calls that BLOCK, though it counts numbers, not threads."
    show: choices
