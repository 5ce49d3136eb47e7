# yaml-language-server: $schema=../schema/storyboard.json
id: memory-hierarchy
title: How far away is a number?
scene: memory-hierarchy
join: true
beats:
  - say: So far we've taken it for granted that a thread gets the number it asks for. Follow just one load. The number may not even be on the chip. How long do we wait?
    show: one_load
  - say: It depends. Pull that route straight, and there are four main places where the number could be.
    show: unfold
  - say: Closest are the registers, ${gpu.sm.register_file} in each SM, which the compiler hands out to threads.
    show: registers
  - say: Next come ${gpu.sm.l1_and_shared} more. You fill one part yourself, as shared memory, and the rest is the L1 cache.
    show: shared
  - say: Step outside the SM, and there's the L2 cache, ${gpu.l2} that all the SMs share.
    show: l2
  - say: And off the chip is main memory, all ${gpu.memory.capacity} of it. CUDA calls it global memory, and it's where our lists start out.
    show: memory
  - say: What does all that room cost? Let's draw each wait as a distance. Registers need no trip at all.
    show: distances
  - say: Ask shared memory, and the answer is back in ${gpu.latency.shared | hedged} cycles. Ask L2, and it takes ${gpu.latency.l2 | hedged}.
    show: near_trips
  - say: Now ask main memory. Out goes the request, and we wait, and wait. That's ${gpu.latency.memory | hedged} cycles, for one number.
    show: far_trip
  - say: Let them race, one load after another. By the time main memory has delivered ${plural(scene.rounds, "number")}, shared memory has delivered ${scene.shared_loads | hedged}.
    show: race
  - say: You can probably see the plan. Make the long trip once, keep the data close, and each later read is ${times_as(scene.ratio, "quick")}.
    show: stay_close
  - say: These levels are the memory hierarchy. But everything has to come down the longest road at least once, so let's start there.
    show: longest_road
