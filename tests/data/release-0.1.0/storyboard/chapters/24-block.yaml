# yaml-language-server: $schema=../schema/storyboard.json
id: block
title: Threads that work together
scene: block
with: {threads: 128}
beats:
  - say: "That happens as soon as a job needs teamwork. Here is one: add ${scene.threads} numbers from our first list into a single total."
    show: task
  - say: With ${scene.warps} warps, we can fetch one number per thread. But each number lands in a private register, where the other warps cannot see it.
    show: private
  - say: So we launch these threads as one block. A block stays on a single SM, and gets its own slice of that SM's shared memory.
    show: block
  - say: The plan takes only a few lines. First, each thread copies its number into its own cell of a shared array.
    show: write
  - say: Then thread zero walks along the array, adding as it goes. If all goes well, it reaches ${scene.guarded.total}.
    show: add_up
  - say: Now run it as the hardware might. Warps do not keep in step with each other, and here warp zero gets its numbers first.
    show: race
  - say: It goes straight on to the sum. The first ${scene.threads - scene.early.stale} cells are fine, but the other ${scene.early.stale} have not been written yet.
    show: stale
  - say: The remaining numbers arrive too late. We get ${scene.early.total} instead of ${scene.guarded.total}, and no error message.
    show: too_late
  - say: Had warp zero come last, the same code would have been right. A bug that depends on timing like this is called a race.
    show: lucky
    claim: scene.late.total == scene.guarded.total
  - say: "The cure is one line, syncthreads. It is a barrier: no thread may pass until the whole block has reached it."
    show: barrier
  - say: Take the unlucky order again. Warp zero writes its cells, and now it has to wait while the rest of the block catches up.
    show: hold
  - say: The last arrival opens the barrier. Every cell is filled, so the total is ${scene.guarded.total}, whichever warp came first.
    show: release
  - say: This teamwork stops at the edge of the block. And a block can hold at most ${gpu.block.max_threads} threads.
    show: largest
  - say: A list of millions is going to need a great many blocks, each working on its own.
    show: many
