# yaml-language-server: $schema=../schema/storyboard.json
id: room
title: Why not keep them on chip?
scene: capacities
labels: {as_much: chipfuls, level_memory: "main memory, ${gpu.memory.kind}"}
beats:
  - say: Why not leave the weights on the chip? Let area stand for bytes. One SM's registers, shared memory and cache hold ${scene.in_one_sm | about} four-byte numbers.
    show: one_sm
  - say: Pull back, add up all the SMs and the L2 cache, and you have ${scene.on_chip}.
    show: whole_chip
  - say: Main memory holds ${times_as(scene.ratio, "much")}, and only there do we count in gigabytes.
    show: whole_card
    claim: scene.on_chip < 1 GB
  - say: Our model would fill the chip ${scene.chipfuls | about} times over. So it lives outside, and visits in small pieces.
    show: visit
    claim: scene.chipfuls > 2
