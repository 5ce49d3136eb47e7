# yaml-language-server: $schema=../schema/storyboard.json
id: fusion
title: Skip the round trips
scene: fusion
beats:
  - say: Here's an innocent line of PyTorch, the machine-learning library. It doubles every number, adds one, and turns the negatives into zeros.
    show: formula
  - say: Run as written, that's three kernels. The first reads the whole list, doubles it, and writes it back, moving ${2 * scene.list_bytes | about}.
    show: first_kernel
  - say: Registers don't outlive a kernel, so the second has to fetch those same numbers again, just to add one. That's ${4 * scene.list_bytes | about} so far.
    show: second_kernel
  - say: So does the third. The list is too big for any cache, so six trips have moved ${scene.cost.separate.bytes | about}.
    show: third_kernel
    claim: scene.list_bytes > gpu.l2
  - say: Put that on a clock, and it's nearly all traffic. The arithmetic is this sliver, ${scene.cost.separate.compute_time | 2 digits}.
    show: idle_lanes
    claim: scene.cost.separate.share_of_peak < 0.1
  - say: And who asked for these two lists? Each is written only to be read straight back.
    show: leftovers
  - say: So merge the kernels, and let each thread keep its number in a register between the steps.
    show: fuse
  - say: One trip in, three operations, one trip out. We get the same answers from ${scene.cost.fused.bytes | about}. That's kernel fusion.
    show: fused_run
  - say: If bytes are all that matters, two trips against six should be ${times_as(scene.cost.gain, "fast")}.
    show: prediction
  - say: And on a real ${gpu.short_name}, it's ${times_as(scene.measured_gain, "fast")}. Counting bytes was enough.
    show: measured
    when: scene.has_measurements
    claim: abs(scene.measured_gain / scene.cost.gain - 1) < 0.1
  - say: So now we know how to treat memory. It's slow but wide, so keep the pipe full. Fill it with bytes you want. And make each trip just once.
    show: recap
  - say: The catch is that somebody has to write each fused kernel by hand, index, guard and all.
    show: your_kernel
