# yaml-language-server: $schema=../schema/storyboard.json
id: cache
title: Keep what you just used
scene: cache
beats:
  - say: A cache bets on whatever was used last. A first read misses, makes the long trip, and leaves a copy.
    show: misses
  - say: Read the same data again, and the copy answers. That is a hit, with no trip off the chip.
    show: hits
  - say: But loop over more than fits, and each newcomer can push out, or evict, the very thing you need next.
    show: evictions
    at: loop
  - say: So each time a program's data outgrows a cache, the wait for a read should climb a step.
    show: staircase
    at: each time
    claim: gpu.latency.l1 < gpu.latency.l2 < gpu.latency.memory
  - say: The real ${gpu.short_name} adds one more step, as half of its L2 is further away. Either way, big data means long waits.
    show: measured
    when: scene.has_measurements
    claim: scene.has_far_half
  - say: Past ${gpu.l2}, it no longer fits in any cache. So with big data, we have to live with long waits.
    show: last_step
    when: not scene.has_measurements
