# yaml-language-server: $schema=../schema/storyboard.json
id: thread
title: The life of one thread
scene: thread
with: {length: 8, thread: 3}
beats:
  - say: On a CPU, we'd write a loop, and one worker would visit each pair in turn, counting with i.
    show: loop
  - say: Let's turn that into a kernel. Drop the loop, keep its test and its starting value, and launch ${scene.length} threads.
    show: kernel
  - say: Oops. They all run the same code, so with nothing to tell them apart, they write one sum, over and over.
    show: collide
    claim: scene.blind_sums == 1
  - say: That's why each thread is born with a number, its thread index. Use that for i, and they spread out, one to each pair.
    show: numbered
  - say: Follow thread ${scene.thread}. All it owns is a place in the code, and a few private registers.
    show: follow
  - say: First it sets i. We launched a single block, so its own number will do.
    show: index
  - say: It checks that this position is inside the lists.
    show: guard
    claim: scene.walk.inside
  - say: It copies its ${scene.walk.a} and its ${scene.walk.b} out of main memory, into two more registers.
    show: load
  - say: It borrows a lane to add them, stores the ${scene.walk.sum}, and ends. That was its whole life.
    show: store
  - say: Now replay those same moments for thread ${scene.other.thread}. It runs the very same lines, and gets ${scene.other.sum}.
    show: another
  - say: All ${scene.length} threads do the same, each with its own i. So the loop hasn't vanished. It has become the launch.
    show: everyone
