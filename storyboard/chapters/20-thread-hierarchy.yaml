# yaml-language-server: $schema=../schema/storyboard.json
id: thread-hierarchy
title: From one thread to a grid
scene: thread-hierarchy
beats:
  - say: Here's a puzzle. We have ${scene.threads} pairs to add, a chip full of lanes, and a kernel that adds just one pair. Who hands out the work?
    show: pairs
  - say: Start small. This pair, ${scene.a} and ${scene.b}, gets a thread of its own.
    show: thread
  - say: Step back, and that thread stands in a warp of ${gpu.warp_size}, wired to one scheduler.
    show: warp
  - say: One instruction reaches them all, so their sums appear together.
    show: lockstep
  - say: Step back again, and the warps form a team, called a block. You choose its size, and we've chosen ${scene.block_size} threads.
    show: block
  - say: A block lives its whole life on one SM, which is why its threads can pass numbers through shared memory.
    show: one_sm
  - say: It takes ${scene.blocks} blocks to cover our lists, and together they're called the grid.
    show: grid
  - say: You hand the grid to the chip, and the hardware deals out its blocks, in any order, to any SM with room.
    show: any_order
  - say: So a grid holds blocks, a block holds warps, and a warp holds threads. Each level has a trap in it, and we'll start with the smallest.
    show: nesting
