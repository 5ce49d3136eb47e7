# yaml-language-server: $schema=../schema/storyboard.json
id: hiding
title: How much occupancy is enough?
scene: latency-hiding
beats:
  - say: It matters because a warp that needs a number from memory stalls, and alone it would leave the arithmetic lanes idle.
    show: one_warp
  - say: With ${scene.many.warps} warps taking turns, some run while others wait, and the lanes work ${scene.many.utilisation | %, 2 digits} of the time.
    show: many_warps
  - say: How many warps are enough? Bandwidth times latency gives the bytes that must be in flight, and each warp adds its share.
    show: in_flight
  - say: A kernel that only reads should need ${scene.warps_needed} on each SM. Well past that point, registers are better spent on reuse than on more warps.
    show: prediction
  - say: A real card needs rather more, because loads queue, but it too levels off.
    show: measured
    when: scene.has_measurements
