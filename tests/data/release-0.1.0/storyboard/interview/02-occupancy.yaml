# yaml-language-server: $schema=../schema/storyboard.json
id: occupancy
title: And what is occupancy?
scene: waves
beats:
  - say: Expect a follow-up about occupancy. Threads run in groups of ${gpu.warp_size}, called warps, and an SM has slots for ${gpu.sm.max_warps} of those.
    show: one_sm
  - say: But a block also reserves memory on chip. This one takes ${scene.registers} registers for each thread, and ${scene.shared} of shared memory.
    show: one_block
  - say: Whichever runs out first sets the limit. Here that is ${scene.limiter}, after ${plural(scene.fit.blocks_per_sm, "block")}.
    show: fill
  - say: Occupancy is the share of warp slots in use, here ${scene.fit.fraction | %, 2 digits}. It differs for each kernel, or GPU function.
    show: occupancy
