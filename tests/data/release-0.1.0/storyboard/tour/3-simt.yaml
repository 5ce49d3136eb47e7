# yaml-language-server: $schema=../schema/storyboard.json
id: simt
title: A fork in the program
scene: simt
beats:
  - say: To find out, take a list of numbers and a little program. The GPU runs one copy for each number, and each copy is called a thread.
    show: threads
  - say: Threads go to the lanes in bundles of ${gpu.warp_size}, called warps. A scheduler gives the whole warp one instruction at a time.
    show: warp
  - say: So a single load fetches ${gpu.warp_size} numbers, one for each thread, all in the same step.
    show: load
  - say: Next, every thread asks whether its number is positive. ${scene.positive} say yes, and ${scene.negative} say no.
    show: test
  - say: Now they want two different lines of code, and the warp can only be given one.
    show: dilemma
  - say: The hardware turns those answers into a mask, which switches off every thread that said no.
    show: mask
  - say: The rest run the first path. Their numbers grow, while the masked threads just wait.
    show: first_path
  - say: Then the mask flips, and the other ${scene.negative} take their turn on the second path.
    show: second_path
  - say: Only then do they rejoin, and store their results together. Every answer is right.
    show: rejoin
  - say: But stretch each line to the time it takes. Both paths are long loops, so this warp needs twice as long as one that agrees.
    show: cost
    claim: 1.9 < scene.slowdown < 2.1
  - say: All this hollow space is lanes doing nothing, half of what we paid for. It's called divergence.
    show: waste
    claim: 0.49 < scene.mixed.utilisation < 0.51
  - say: Here is a second warp, whose numbers are just as mixed. It pays for both paths too.
    show: two_warps
  - say: Now sort the numbers by sign, and leave the code exactly as it was.
    show: sort
  - say: Each warp agrees with itself, and skips the path that nobody wants. The waste is gone.
    show: agree
  - say: More paths make a split worse. With ${scene.widest.paths} of them in one warp, we should wait ${scene.widest.slowdown} times as long.
    show: paths
  - say: A real ${gpu.short_name} comes close. The white lines are measured, and the last one took ${scene.measured_widest.inside_warps | 2 digits} times as long.
    show: measured
    when: scene.has_measurements
    claim: 0.9 < scene.measured_widest.inside_warps / scene.widest.slowdown < 1.1
  - say: Yet even a warp in perfect step can do nothing until its numbers arrive. So where are those numbers kept?
    show: waiting
