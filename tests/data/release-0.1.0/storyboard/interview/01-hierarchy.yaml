# yaml-language-server: $schema=../schema/storyboard.json
id: hierarchy
title: Describe the memory hierarchy
scene: memory-hierarchy
labels:
  keeper_shared: "you fill it\n${gpu.shared_bandwidth} in all"
  keeper_l2: "hardware fills it\nabout ${gpu.l2_bandwidth}"
  keeper_memory: "you allocate it · ${gpu.memory.bandwidth}"
beats:
  - say: Here are four GPU interview questions, answered with the ${gpu.short_name}'s numbers. First, describe the memory hierarchy.
    show: one_load
  - say: There are four levels. For each, give its size, who controls it, and how fast it is.
    show: unfold
  - say: Registers are private to a thread, and the compiler assigns them. Each SM, one of the chip's processors, has ${gpu.sm.register_file}.
    show: registers
  - say: Shared memory belongs to a block of threads, and your code fills it. With the L1 cache, it has ${gpu.sm.l1_and_shared} on each SM.
    show: shared
  - say: The L2 cache holds ${gpu.l2} for the whole chip. Hardware manages it, and it delivers roughly ${gpu.l2_bandwidth | 2 digits}.
    show: l2
  - say: Main memory is where you allocate tensors. It holds ${gpu.memory.capacity}, and delivers ${gpu.memory.bandwidth}.
    show: memory
  - say: Those rates are bandwidths. Latency is the wait for a single load, drawn here as distance.
    show: distances
  - say: Shared memory answers in about ${gpu.latency.shared} cycles, and L2 in ${gpu.latency.l2}.
    show: near_trips
  - say: Main memory takes ${gpu.latency.memory}, which is ${scene.ratio | 2 digits} times the wait for shared memory.
    show: far_trip
  - say: So finish with the rule that follows. Fetch from far away once, and reuse from nearby.
    show: stay_close
    at: Fetch
