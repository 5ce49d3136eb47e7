# yaml-language-server: $schema=../schema/storyboard.json
id: simt
title: When a warp disagrees
scene: simt
beats:
  - say: This kernel has a choice to make. Positive numbers must grow, and the others must fade. Here is one warp about to run it.
    show: threads
  - say: The load goes out once, and every thread gets a number of its own.
    show: load
  - say: They all take the test together, too. But ${scene.positive} threads answer yes, and ${scene.negative} answer no.
    show: test
  - say: They need two different lines next, and the scheduler can issue only one.
    show: dilemma
  - say: So the answers become a mask, one bit for each thread. A zero switches that thread off.
    show: mask
  - say: The first path runs, and the positive numbers grow. Masked threads keep what they had.
    show: first_path
  - say: Then the mask flips. The other ${scene.negative} run the second path, and their numbers fade.
    show: second_path
  - say: After the branch they rejoin, and one store writes all the results.
    show: rejoin
  - say: Follow any one column, and that thread saw an ordinary if and else. This is SIMT, for single instruction, multiple threads.
    show: one_thread
  - say: To see the price, stretch each line to the time it takes. Both paths are long loops, and this warp sits through both.
    show: cost
  - say: That is called divergence. On average, half the lanes do nothing.
    show: waste
    claim: 0.49 < scene.mixed.utilisation < 0.51
  - say: Even if just one thread disagrees, the whole warp waits for it, just as long.
    show: lone
    claim: scene.lone.cost == scene.mixed.cost
  - say: Add a second warp with mixed numbers, and it pays double as well.
    show: two_warps
    claim: 1.9 < scene.slowdown < 2.1
  - say: Now leave the code alone, and sort the data, so that the positive numbers all come first.
    show: sort
  - say: The two warps still go different ways, but each one skips the path it doesn't need.
    show: agree
  - say: So the cost should follow the number of paths inside one warp, with ${scene.widest.paths} paths taking ${scene.widest.slowdown} times as long.
    show: paths
  - say: A real ${gpu.short_name} took ${scene.measured_widest.inside_warps | 2 digits} times as long. That's a little less, because work outside the branch is done only once.
    show: measured
    when: scene.has_measurements
    claim: 0.9 < scene.measured_widest.inside_warps / scene.widest.slowdown < 1
  - say: Keep all those paths, but let each warp agree on one, and the branch is almost free.
    show: apart
  - say: And what about a tiny branch, with just one operation on each side?
    show: tiny
  - say: The compiler usually works out both answers, and has each thread select one. Nothing splits.
    show: select
  - say: One caution. Since NVIDIA's Volta generation, each thread keeps its own place in the code, so the paths may interleave, and rejoin late.
    show: counters
  - say: If they must meet at some line, call sync warp there. But what if whole warps have to wait for each other?
    show: sync
