# yaml-language-server: $schema=../schema/storyboard.json
id: thread
title: What one thread gets
scene: thread-budget
beats:
  - say: How small is a thread's piece? Say it has ${scene.registers} registers. That is ${scene.lean.storage | B, number} bytes, all its own.
    show: one_thread
  - say: An SM holds ${scene.lean.threads} such threads at once. Each short row is a warp, ${gpu.warp_size} threads that share each instruction.
    show: all_threads
  - say: Arithmetic is scarcer. The SM has ${gpu.sm.fp32_lanes} lanes to calculate with, or one for every ${scene.lean.threads_per_lane} threads.
    show: lanes
    claim: scene.lean.threads_per_lane > 1
  - say: So a thread owns its storage, but borrows its arithmetic. Warps take turns, and switching is free, because their numbers stay put.
    show: turns
  - say: Give each thread ${scene.more_registers} registers, and only ${scene.greedy.threads} threads fit. That leaves fewer to run while others wait for memory.
    show: greedy
    claim: scene.greedy.threads < scene.lean.threads
  - say: Share our model among all the threads on the chip, and each gets about ${scene.weights_each | 2 digits} weights. It can hold ${scene.weights_held} at most, so they stream through.
    show: stream
