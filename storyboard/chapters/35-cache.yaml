# yaml-language-server: $schema=../schema/storyboard.json
id: cache
title: Keep what you just used
scene: cache
beats:
  - say: A cache makes a bet, that whatever you just used, you'll want again. So a first read goes all the way, and leaves a copy. That's a miss, and it costs ${gpu.latency.memory | hedged} cycles.
    show: misses
  - say: Read the same data again, and the copy answers in ${gpu.latency.l2 | hedged}. That's a hit, and nothing leaves the chip.
    show: hits
  - say: Now suppose we go round and round data that's slightly too big. Each newcomer evicts the oldest copy, which is the very one we need next. Everything misses.
    show: evictions
  - say: So here's a prediction. Each time our data outgrows a cache, the wait for a read should climb a step, up to ${gpu.latency.memory | hedged}.
    show: staircase
    claim: gpu.latency.l1 < gpu.latency.l2 < gpu.latency.memory
  - say: The white dots are measured, and they climb our stairs${", apart from this odd landing" if scene.has_far_half else ""}.
    show: measured
    when: scene.has_measurements
  - say: That's because L2 is built in two halves, and a read from the far one takes longer.
    show: halves
    when: scene.has_far_half
  - say: And past ${gpu.l2 | MiB}, a read takes ${times_as(gpu.latency.memory / gpu.latency.l2, "long")} as a hit. With big data, we have to live with long waits.
    show: last_step
