# yaml-language-server: $schema=../schema/storyboard.json
id: thread-index
title: Which numbers are mine?
scene: thread-index
with: {length: 10, threads: 4}
beats:
  - say: One piece of the puzzle is left. To see it, take lists of just ${scene.length} numbers.
    show: lists
  - say: With toy blocks of ${scene.threads} threads, we need ${scene.blocks}. How does each thread know which position is its own?
    show: blocks
  - say: So far we've used threadIdx, a thread's number within its block. Let's try that again.
    show: thread_number
  - say: In block zero it works just as before, and every thread finds a pair.
    show: first_block
  - say: But the numbering restarts in every block, so they all pile onto the same positions, and ${scene.length - scene.threads} are never touched.
    show: collide
  - say: A thread also knows its block's number, blockIdx, and the size of a block, blockDim. See if you can build the position from these three.
    show: block_number
    hold: 4 s
  - say: Take thread ${scene.first_case.thread} of block ${scene.first_case.block}. One whole block stands ahead of it, so it skips ${scene.threads} positions.
    show: skip
    claim: scene.first_case.block == 1
  - say: Then it walks ${scene.first_case.thread} more, because that's its own number, and lands on position ${scene.first_case.position}.
    show: walk
  - say: Block number, times block size, plus thread number. Some form of this line opens almost every CUDA kernel.
    show: formula
  - say: So nobody hands out the positions. Each thread works out its own, and every pair gets exactly one owner.
    show: everyone
  - say: But we rounded up, which leaves ${plural(scene.spare, "thread")} pointing past the end.
    show: past_end
    when: scene.spare > 0
  - say: Memory doesn't stop where our lists do. What lies next door may be some other array.
    show: neighbours
    when: scene.spare > 0
  - say: The spare threads write right over it. If you're lucky the program crashes, and if not, the damage turns up much later.
    show: overwrite
    when: scene.spare > 0
  - say: "That's why our kernel has a bounds check: is my position less than the length, n?"
    show: guard
  - say: Run the last block again, and with ${plural(scene.spare, "thread")} masked off, the data next door is safe.
    show: masked
    when: scene.spare > 0
  - say: Nothing changes at full size. With ${scene.full_length} numbers, the same line takes thread ${scene.last_thread} of the last block to the final position.
    show: full_size
  - say: The ${scene.full_spare} after it fail the check.
    show: spare_share
    when: scene.full_spare > 0
  - say: That's how work is handed out. A grid's blocks run in any order, a block's warps meet at barriers, a warp likes to agree, and each thread finds its own numbers. Next, it has to fetch them.
    show: recap
