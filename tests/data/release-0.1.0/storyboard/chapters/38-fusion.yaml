# yaml-language-server: $schema=../schema/storyboard.json
id: fusion
title: Skip the round trips
scene: fusion
beats:
  - say: Take one line of PyTorch, the machine-learning library. It doubles every number in a list, adds one, and replaces the negatives with zero.
    show: formula
  - say: Run as written, that is three kernels. The first reads the whole list, doubles it, and writes it back.
    show: first_kernel
  - say: Registers don't outlive a kernel, so the second must fetch those same numbers again, just to add one.
    show: second_kernel
  - say: So does the third. With a list too big for any cache, six trips have moved ${scene.cost.separate.bytes}.
    show: third_kernel
    claim: scene.list_bytes > gpu.l2
  - say: Nearly all of the time goes on that traffic. At the lanes' peak, the arithmetic would take just ${scene.cost.separate.compute_time | 2 digits}.
    show: idle_lanes
    claim: scene.cost.separate.share_of_peak < 0.1
  - say: And nobody asked for these two lists in the middle. Each is written only to be read straight back.
    show: leftovers
    at: these two
  - say: So merge the three kernels into one, and let each thread keep its number in a register between the steps.
    show: fuse
    at: merge
  - say: One trip in, three operations, one trip out. The same answers, for a third of the bytes. This is kernel fusion.
    show: fused_run
  - say: If bytes are all that matters, the fused kernel should run ${scene.cost.gain} times as fast.
    show: prediction
  - say: On a real ${gpu.short_name}, both take about ${scene.overrun | %, 1 digit} longer, since peak bandwidth is never sustained. But the gain holds.
    show: measured
    when: scene.has_measurements
    claim: [scene.overrun > 0, abs(scene.measured_gain / scene.cost.gain - 1) < 0.03]
  - say: The catch is that someone has to write this new kernel, with its indices, guards and strides. Could a compiler help?
    show: your_kernel
    at: write
