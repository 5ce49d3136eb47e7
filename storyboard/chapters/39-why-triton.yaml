# yaml-language-server: $schema=../schema/storyboard.json
id: why-triton
title: Let a compiler do the chores
scene: why-triton
beats:
  - say: How bad can that be? Take a tiny job, totalling a few numbers, and count the chores that CUDA leaves to you.
    show: job
  - say: First, you decide which thread reads which address. Scatter them, and much of what memory sends is wasted, so you line them up.
    show: addresses
  - say: Second, threads can't see each other's registers. To combine their numbers, you park them in shared memory.
    show: staging
  - say: Third, some threads get there early. So you add a barrier, and if you forget it, the answer is only sometimes wrong.
    show: barriers
  - say: Addresses, shared memory, barriers. None of that is about adding, and all of it follows rules.
    show: chores
  - say: And what follows rules, a compiler can do. That's the idea behind Triton, a kernel language inside Python. You write load, and sum, and the chores happen underneath.
    show: hand_over
  - say: The trick is to stop talking about threads. You say what happens to a tile, a whole slice of the data. Here's our fused kernel. Load a tile, compute, store it.
    show: tiles
  - say: "Two decisions stay yours: which steps to fuse, and how big a tile is. By custom, the code calls that size BLOCK."
    show: choices
