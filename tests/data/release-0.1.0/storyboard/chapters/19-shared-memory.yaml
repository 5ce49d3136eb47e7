# yaml-language-server: $schema=../schema/storyboard.json
id: shared-memory
title: Fetch once, use many times
scene: shared-memory
beats:
  - say: A number from main memory takes about ${gpu.latency.memory} cycles to arrive. From this strip inside the SM, it takes ${gpu.latency.shared}.
    show: waits
  - say: The strip is one array of fast on-chip memory, called SRAM, and it does two jobs.
    show: array
  - say: As the L1 cache, it holds whatever was read lately, and the hardware decides what to throw out.
    show: cache
  - say: But a program can claim up to ${gpu.sm.shared_memory} as shared memory, and there, your code decides what stays.
    show: split
  - say: Why take on that chore? Try multiplying two matrices that live in main memory.
    show: product
  - say: The thread for the first cell fetches a row and a column.
    show: one_cell
  - say: Its neighbour then fetches the very same row again.
    show: next_cell
  - say: With no help from a cache, every number makes the trip ${scene.size} times. That is ${scene.plain_fetches} fetches.
    show: all_cells
  - say: Start again, and let the threads cooperate. They copy one tile of each matrix into shared memory.
    show: load_tiles
  - say: All of them can read it there, so each number that made the trip now serves ${scene.tile} cells.
    show: reuse
  - say: Then the next tiles move in, and the next, until the same answer is complete.
    show: all_tiles
  - say: That cut the fetches by a factor of ${scene.saving}. Bigger tiles save more, as long as they fit.
    show: saving
  - say: The trick works only for threads on the same SM, so it matters how a program's threads are grouped.
    show: whole_sm
