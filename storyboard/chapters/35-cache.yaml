# yaml-language-server: $schema=../schema/storyboard.json
id: cache
title: Keep what you just used
scene: cache
beats:
  - say: A cache makes a bet, that whatever you just used, you'll want again. So a first read goes all the way, and leaves a copy. That's a miss, and it costs ${gpu.latency.memory | hedged} cycles.
    show: misses
  - say: Read the same data again, and the copy answers in ${gpu.latency.l2 | hedged}. That's a hit, and nothing leaves the chip.
    show: hits
  - say: But watch what happens when our loop is just one piece too long. The newcomer evicts the oldest copy, which is the very one we need next. Now everything misses.
    show: evictions
  - say: So here's a prediction. Let a program's data grow, and each time it outgrows a cache, the wait for a read should climb a step.
    show: staircase
    claim: gpu.latency.l1 < gpu.latency.l2 < gpu.latency.memory
  - say: A real ${gpu.short_name} climbs those stairs${", with a landing on the way" if scene.has_far_half else ""}. With big data, then, we have to live with long waits.
    show: measured
    when: scene.has_measurements
  - say: Past ${gpu.l2}, no cache can help, and a read takes ${times_as(gpu.latency.memory / gpu.latency.l2, "long")}. With big data, we have to live with long waits.
    show: last_step
    when: not scene.has_measurements
