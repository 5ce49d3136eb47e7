# yaml-language-server: $schema=../schema/storyboard.json
id: simt
title: A fork in the program
scene: simt
beats:
  - say: To find out, take a list of numbers and a little program. The GPU runs one copy of it for each number, and each copy is called a thread.
    show: threads
  - say: Threads go to the lanes in bundles of ${gpu.warp_size}, called warps, and the whole warp is given one instruction at a time.
    show: warp
  - say: So a single load fetches ${gpu.warp_size} numbers, one for each thread.
    show: load
  - say: Next, every thread asks whether its number is positive. ${scene.positive} say yes, and the rest say no.
    show: test
  - say: Now they want two different lines of code, and the warp can be given just one. What would you do?
    show: dilemma
    hold: 2 s
  - say: Look closely. The hardware turns those answers into a mask, a row of bits, and every zero switches its thread off.
    show: mask
  - say: The rest run the first path. Their numbers grow, while the masked threads just wait.
    show: first_path
  - say: Then the mask flips, and the other ${scene.negative} take their turn on the second path.
    show: second_path
  - say: After that they rejoin, and store their results together. Every answer is right.
    show: rejoin
  - say: But stretch each line to the time it takes. Both paths are long loops, and because this warp sits through both, it takes ${times_as(scene.slowdown, "long")}.
    show: cost
  - say: All this red is lanes doing nothing, half of what we paid for. It's called divergence.
    show: waste
    claim: 0.49 < scene.mixed.utilisation < 0.51
  - say: A second warp, whose numbers are just as mixed, pays for both paths too.
    show: two_warps
  - say: But suppose the same numbers had come grouped by sign, with the code left exactly as it was.
    show: sort
  - say: Now each warp agrees with itself, so it skips the path that nobody wants, and the waste is gone.
    show: agree
  - say: What counts, then, is the number of paths inside one warp. A switch with ${scene.widest.paths} cases should take ${times_as(scene.widest.slowdown, "long")}.
    show: paths
  - say: A real ${gpu.short_name} comes close. The white lines are measured, and the last is at ${scene.measured_widest.inside_warps | 2 digits} times.
    show: measured
    when: scene.has_measurements
    claim: 0.9 < scene.measured_widest.inside_warps / scene.widest.slowdown < 1.1
  - say: Yet even a warp in perfect step has to stop when it needs a number that hasn't arrived. So where are those numbers kept?
    show: waiting
