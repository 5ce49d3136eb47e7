# yaml-language-server: $schema=../schema/storyboard.json
id: room
title: Why not keep them on chip?
scene: capacities
beats:
  - say: Why not leave the weights on the chip? One SM has ${gpu.sm.register_file} of registers, and ${gpu.sm.l1_and_shared} of shared memory and cache.
    show: one_sm
  - say: Add up all the SMs and the L2 cache, and you have ${gpu.register_files + gpu.l1_and_shared + gpu.l2}.
    show: whole_chip
  - say: Only the memory outside is measured in gigabytes. So the model lives there, and visits the chip in small pieces.
    show: whole_card
    claim: gpu.register_files + gpu.l1_and_shared + gpu.l2 < 1 GB
