# yaml-language-server: $schema=../schema/storyboard.json
id: thread-hierarchy
title: From one thread to a grid
scene: thread-hierarchy
beats:
  - say: To see the groups, bring back our two lists, now with ${scene.threads} pairs to add.
    show: pairs
  - say: Pick one pair, ${scene.a} and ${scene.b}. We give it a thread of its own, which adds this pair and no other.
    show: thread
  - say: Step back, and it stands in a row of ${gpu.warp_size}. That row is a warp, the bundle that a scheduler serves.
    show: warp
  - say: One instruction reaches them all, so their sums appear together.
    show: lockstep
  - say: Step back again. These ${scene.warps} warps form a team, called a block. You choose its size.
    show: block
  - say: A block lives on just one SM, so its threads can pass numbers through shared memory.
    show: one_sm
  - say: It takes ${scene.blocks} blocks to cover our lists. Together they are the grid, and that goes to the whole chip.
    show: grid
  - say: Blocks don't wait for each other. They start in any order, on any SM with room.
    show: any_order
  - say: So the grid holds blocks, a block holds warps, and a warp holds threads. Let's follow one of those.
    show: nesting
