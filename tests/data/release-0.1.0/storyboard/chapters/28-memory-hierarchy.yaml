# yaml-language-server: $schema=../schema/storyboard.json
id: memory-hierarchy
title: How far away is a number?
scene: memory-hierarchy
beats:
  - say: Follow a single load. A thread in this SM asks for a number, which may not even be on the chip. How long will that take?
    show: one_load
  - say: Straighten out that route. The number could be in four places, each further from the lanes than the last.
    show: unfold
  - say: Closest are the registers, ${gpu.sm.register_file} in each SM. The compiler hands them out to threads.
    show: registers
  - say: Next is shared memory, which your code fills. It splits one array with the L1 cache, which fills itself.
    show: shared
  - say: Outside the SM lies the L2 cache, ${gpu.l2} that the whole chip shares.
    show: l2
    at: L2
  - say: And off the chip is main memory, all ${gpu.memory.capacity} of it. Our lists start out here.
    show: memory
    at: main memory
  - say: Now set each level at a distance that matches its wait. Registers need no trip, since instructions read them directly.
    show: distances
  - say: Ask shared memory, and the answer takes about ${gpu.latency.shared} cycles. Ask L2, and it takes ${gpu.latency.l2}.
    show: near_trips
  - say: Ask main memory, and the thread is left waiting for about ${gpu.latency.memory} cycles, for one number.
    show: far_trip
  - say: Let them race, one load after another. By the time main memory has delivered ${plural(scene.rounds, "number")}, shared memory has delivered ${scene.shared_loads}.
    show: race
  - say: So a fast kernel makes the long trip once, and then keeps its data close. This ladder is the memory hierarchy.
    show: stay_close
    at: makes
  - say: We'll keep a small copy up here, to mark where we are. First stop is the longest road.
    show: miniature
