# yaml-language-server: $schema=../schema/storyboard.json
id: thread-index
title: Which numbers are mine?
scene: thread-index
with: {length: 21, threads: 8}
beats:
  - say: Here are our lists again, ${scene.length} numbers long. So that we can read every step, we will use toy blocks of just ${scene.threads} threads.
    show: lists
  - say: That takes ${scene.blocks} blocks. Every thread runs the very same code, so something has to tell each one which position is its own.
    show: blocks
  - say: So far we have used threadIdx, a thread's number within its block. Will that still do as the position?
    show: thread_number
  - say: For block zero, it works. Thread zero takes position zero, thread one takes position one, and so on.
    show: first_block
  - say: But the numbering restarts in every block. They all pile onto the same ${scene.threads} positions, and the rest of the list is never touched.
    show: collide
  - say: "A thread needs two more facts: the number of its block, called blockIdx, and the size of a block, called blockDim."
    show: block_number
  - say: Take thread ${scene.first_case.thread} of block ${scene.first_case.block}. Ahead of it stands one whole block, so it skips the first ${scene.threads} positions.
    show: skip
    claim: scene.first_case.block == 1
  - say: Then it walks ${scene.first_case.thread} more, to position ${scene.first_case.position}. There it reads ${scene.first_case.a} and ${scene.first_case.b}, and writes ${scene.first_case.c}.
    show: walk
  - say: Try thread ${scene.second_case.thread} of block ${scene.second_case.block}. It skips ${scene.second_case.block * scene.threads}, walks ${scene.second_case.thread} more, and lands on position ${scene.second_case.position}.
    show: second_case
  - say: And in block zero there is nothing to skip, which is why our first guess seemed to work.
    show: third_case
  - say: Block number, times block size, plus thread number. Some form of this line opens almost every CUDA kernel.
    show: formula
  - say: Each thread works it out alone, with no messages and no shared counter, and every position gets exactly one owner.
    show: everyone
  - say: But look at the last block. We launched ${scene.launched} threads for ${scene.length} numbers, which leaves ${scene.spare} pointing past the end.
    show: past_end
    when: scene.spare > 0
  - say: Memory does not stop where our lists stop. Whatever lies next door may belong to some other array.
    show: neighbours
    when: scene.spare > 0
  - say: Each spare thread adds two meaningless numbers, and writes over that data. With luck, the program crashes. Otherwise, the damage turns up much later.
    show: overwrite
    when: scene.spare > 0
  - say: "${'That' if scene.spare > 0 else 'With most lengths, the last block would run past the end. That'} is why our kernel takes the length, n, and guards the work with a test: is my position less than n?"
    show: guard
  - say: Run the last block again. ${plural(scene.threads - scene.spare, "thread passes", "threads pass")} the test, the rest are masked off, and the data next door is safe.
    show: masked
    when: scene.spare > 0
  - say: Run the last block again. This list fills it exactly, so every thread passes the test.
    show: masked
    when: scene.spare == 0
  - say: Nothing changes at full size. With ${scene.full_length} numbers in blocks of ${scene.full_threads}, thread ${scene.last_thread} of the last block gets the final position.
    show: full_size
  - say: Only that block can have threads to spare, so little is wasted. Every thread now knows which numbers it wants. But how far away are they?
    show: spare_share
