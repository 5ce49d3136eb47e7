# yaml-language-server: $schema=../schema/storyboard.json
id: simt
title: When a warp disagrees
scene: simt
beats:
  - say: "Here's a kernel with a choice to make: positive numbers must grow, and the others must fade. Each column is one thread."
    show: threads
  - say: And these ${gpu.warp_size} are one warp, so they get one instruction at a time.
    show: warp
  - say: The load goes out once, and every thread gets a number of its own.
    show: load
  - say: They take the test together, too. But ${scene.positive} threads answer yes, and the rest answer no.
    show: test
  - say: Now they need two different lines, and the scheduler can issue just one. How would you get out of that?
    show: dilemma
    hold: 2 s
  - say: The hardware turns the answers into a mask, with one bit for each thread. A zero switches that thread off.
    show: mask
  - say: The first path runs, and the positive numbers grow, while the masked threads keep what they had.
    show: first_path
  - say: Then the mask flips, and the other ${scene.negative} get their turn on the second path.
    show: second_path
  - say: After the branch they rejoin, and one store writes all the results.
    show: rejoin
  - say: "Follow any one column, and that thread saw an ordinary if and else. NVIDIA calls this SIMT: single instruction, multiple threads."
    show: one_thread
  - say: But stretch each line to the time it takes. Both paths are long loops, and since the warp sits through both, it takes ${times_as(scene.slowdown, "long")}.
    show: cost
  - say: All this red is lanes doing nothing, half of what we paid for. That's divergence.
    show: waste
    claim: 0.49 < scene.mixed.utilisation < 0.51
  - say: And a single dissenter is enough to make the whole warp wait, still twice as long.
    show: lone
    claim: [scene.lone.cost == scene.mixed.cost, 1.9 < scene.slowdown < 2.1]
  - say: A second warp with mixed numbers pays double as well.
    show: two_warps
    claim: 1.9 < scene.slowdown < 2.1
  - say: But only disagreement inside a warp costs anything. Suppose the data had come grouped by sign.
    show: sort
  - say: The two warps still go different ways, yet each skips the path it doesn't need.
    show: agree
  - say: What counts is the number of paths in one warp. A switch with ${scene.widest.paths} cases should take ${times_as(scene.widest.slowdown, "long")}.
    show: paths
  - say: The white lines are measured, and the last is at ${scene.measured_widest.inside_warps | 2 digits} times.
    show: measured
    when: scene.has_measurements
    claim: 0.9 < scene.measured_widest.inside_warps / scene.widest.slowdown < 1.1
  - say: Keep all those paths, but let each warp agree on one, and the branch is almost free.
    show: apart
  - say: Nor should you fear a tiny branch. The compiler usually works out both answers, and lets each thread select one.
    show: select
  - say: Just don't count on the if running before the else. Each thread keeps its own place, so the warp may hop between them.
    show: counters
