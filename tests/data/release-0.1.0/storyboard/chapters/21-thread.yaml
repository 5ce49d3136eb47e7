# yaml-language-server: $schema=../schema/storyboard.json
id: thread
title: The life of one thread
scene: thread
beats:
  - say: On a CPU, we'd add our lists with a loop. One worker visits each pair in turn, counting with i.
    show: loop
  - say: For the GPU, throw the loop away and keep its body. That is our kernel, written in CUDA, and we launch ${scene.length} threads to run it.
    show: kernel
  - say: But they all run the same code. With nothing to tell them apart, every one adds the first pair, and the rest never get done.
    show: collide
    claim: scene.blind_sums == 1
  - say: So each thread is born with a number, its thread index. Use that for i, and they spread out, one to each pair.
    show: numbered
  - say: Follow thread ${scene.thread}. All it owns is a place in the code, and a few private registers for its variables.
    show: follow
  - say: First it sets i. We launched a single block, so its own number will do, and that is ${scene.walk.index}.
    show: index
  - say: Next it checks that this position is inside the lists, and it is.
    show: guard
    claim: scene.walk.inside
  - say: It copies its ${scene.walk.a} and its ${scene.walk.b} out of memory, and into two more registers.
    show: load
  - say: It borrows a lane to add them, stores the ${scene.walk.sum}, and ends. That was its whole life.
    show: store
  - say: Thread ${scene.other.thread} walks the very same lines. Its index differs, so it finds another pair, and stores ${scene.other.sum}.
    show: another
  - say: Every thread does the same, and the list is finished without a loop. But how do they all get their instructions?
    show: everyone
