# yaml-language-server: $schema=../schema/storyboard.json
id: block
title: Threads that work together
scene: block
with: {threads: 128}
beats:
  - say: "In our vector add, no thread needed another. Here's a job where they do: add ${scene.threads} numbers into a single total."
    show: task
  - say: Each thread can fetch one number. But it lands in a private register, where no other warp can see it.
    show: private
  - say: This is what a block is for. Because its warps live on one SM, they can all reach the same shared memory.
    show: block
  - say: So here's a plan. First, every thread leaves its number in its own cell.
    show: write
  - say: Then thread zero walks along the cells, adding. A real kernel would add in a tree, but this is easier to watch. It should reach ${scene.guarded.total}.
    show: add_up
  - say: That plan has a bug. Warps don't keep step, and this time, warp zero's numbers arrive first. What happens next?
    show: race
    hold: 3 s
  - say: It goes straight on to the sum. Its own cells are fine, but the other ${scene.early.stale} hold whatever was left there. If that's zeros, it gets ${scene.early.total}.
    show: stale
  - say: The other warps do write their numbers, just too late. Nothing crashes, and nothing warns you.
    show: too_late
  - say: Worse, run it again, and each new order of the warps can give a new answer. If warp zero happens to be last, it gets ${scene.late.total}, and passes your test. A bug that depends on timing is called a race.
    show: lucky
    claim: scene.late.total == scene.guarded.total
  - say: "The cure is one line, syncthreads. It's a barrier: no thread may pass until the whole block has reached it. Take the unlucky order again, and the first ${gpu.warp_size} have to wait."
    show: barrier
  - say: The others catch up, but even ${scene.threads - gpu.warp_size} are not enough.
    show: hold
    claim: scene.warps > 1
  - say: The last arrival opens the barrier, and by then every cell is filled. So the total is ${scene.guarded.total}, whoever came first.
    show: release
  - say: Normally this teamwork stops at the edge of the block, and a block holds at most ${gpu.block.max_threads} threads.
    show: largest
    claim: scene.most_warps * gpu.warp_size == gpu.block.max_threads
  - say: So a big job takes many blocks, each with its own shared memory${", even when they share an SM" if gpu.sm.max_blocks > 1 else ""}.
    show: many
  - say: Their sums can meet in main memory, but that's another race. If two read the total at once, one overwrites the other, leaving just ${scene.overwritten_total | exact}.
    show: lost
    claim: scene.overwritten_total < scene.atomic_total
  - say: So send each sum to the total, to be added there, one at a time. That's an atomic add, and it reaches ${scene.atomic_total | exact}.
    show: atomic
