# yaml-language-server: $schema=../schema/storyboard.json
id: memory-hierarchy
title: "Module 3: Memory hierarchy"
scene: memory-hierarchy
beats:
  - say: PyTorch shows you one pool of GPU memory. But that pool lies off the chip, and every element has a journey to make.
    show: one_load
  - say: Lay the journey out in a line, and it has four levels.
    show: unfold
  - say: Arithmetic works on registers. Each SM has ${gpu.sm.register_file} of them, divided among its threads.
    show: registers
  - say: Then comes shared memory, which a kernel fills on purpose, alongside an automatic L1 cache.
    show: shared
  - say: All the SMs share the L2 cache. At ${gpu.l2}, it might hold one weight matrix.
    show: l2
  - say: Your tensors live out here, in ${gpu.memory.capacity} of ${gpu.memory.kind}, the card's main memory. This is the one that runs out.
    show: memory
  - say: Space the levels by how long a load takes, and the price of all that room appears.
    show: distances
  - say: Shared memory answers in about ${gpu.latency.shared} clock cycles, and L2 in ${gpu.latency.l2}.
    show: near_trips
  - say: Main memory takes about ${gpu.latency.memory} cycles, there and back, before the value can be used.
    show: far_trip
  - say: So fetch a piece once, keep it in shared memory, and each later use comes ${scene.ratio | 2 digits} times sooner. Most of this course builds on that.
    show: stay_close
  - say: This little map will mark which level we are talking about.
    show: miniature
