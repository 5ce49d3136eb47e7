# yaml-language-server: $schema=../schema/storyboard.json
id: thread
title: What one thread gets
scene: thread-budget
beats:
  - say: How small are those pieces? Say a thread has ${scene.registers} registers. That's ${scene.lean.storage | B, number} bytes, all its own.
    show: one_thread
  - say: Step back, and an SM holds ${scene.lean.threads} such threads. Each row is a warp, ${gpu.warp_size} threads that share every instruction.
    show: all_threads
  - say: Arithmetic is scarcer. There are ${gpu.sm.fp32_lanes} lanes to calculate with, one for every ${scene.lean.threads_per_lane} threads.
    show: lanes
    claim: scene.lean.threads_per_lane > 1
  - say: So a thread owns its storage, but borrows its arithmetic. While one warp waits for memory, another takes a turn. Switching is free, because their numbers stay put.
    show: turns
  - say: Couldn't each thread just take more? Give it ${scene.more_registers} registers, and only ${scene.greedy.threads} threads fit. Soon they can all be waiting, and the lanes stand idle.
    show: greedy
    claim: scene.greedy.threads < scene.lean.threads
  - say: So go back to ${scene.registers} registers, and share our model among all the threads. Each gets about ${scene.weights_each | 2 digits} weights. It would have to refill its registers ${scene.refills} times for every token.
    show: stream
