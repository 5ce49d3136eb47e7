# yaml-language-server: $schema=../schema/storyboard.json
id: occupancy
title: And what is occupancy?
scene: waves
beats:
  - say: Expect a follow-up about occupancy. Threads run in groups of ${gpu.warp_size}, called warps, and an SM has slots for ${gpu.sm.max_warps} of those.
    show: one_sm
  - say: But a block also reserves memory on chip. This one takes ${scene.registers} registers for each thread, and ${scene.shared | KiB} of shared memory.
    show: one_block
  - say: Whichever runs out first sets the limit. Here that is ${scene.limiter}, after ${plural(scene.fit.blocks_per_sm, "block")}.
    show: fill
  - say: Occupancy is the share of warp slots in use, here ${scene.fit.fraction | %, 2 digits}. More warps hide more waiting, but so do more loads in flight from each warp.
    show: occupancy
