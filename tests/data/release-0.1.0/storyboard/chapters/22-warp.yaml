# yaml-language-server: $schema=../schema/storyboard.json
id: warp
title: Why threads move in warps
scene: warp
beats:
  - say: Here are ${gpu.warp_size} threads, each with one pair to add. Once a thread has its index, the sum takes ${scene.instructions} instructions.
    show: job
  - say: Suppose the scheduler served each thread separately. For the first, it issues a load, another load, an add, and a store.
    show: alone
    at: separately
  - say: Then it starts over for the next thread, and the next. At every moment one thread works, and all the others wait.
    show: one_by_one
  - say: That took ${scene.issued_alone} instructions. But look at them. They were the same ${scene.instructions}, fetched and decoded over and over.
    show: repeats
  - say: So the GPU ties these threads together, and announces each instruction once, to all of them. That's the reason for a warp.
    show: bundle
  - say: First comes a load. It's a single instruction, but each thread has its own i, so each gets its own number.
    show: first_load
  - say: One more instruction, and the second list drops into a second row of registers.
    show: second_load
  - say: Now add. The scheduler says it once, and ${gpu.warp_size} sums come out, each from its own pair.
    show: one_add
  - say: One store sends them home. The same answers took ${scene.instructions} instructions, so a little control hardware can feed a lot of lanes.
    show: one_store
  - say: Only the instruction is shared. Thread ${scene.thread} still has its own ${scene.a} and its own ${scene.b}, in its own registers.
    show: own_data
  - say: You never create a warp yourself. You ask for a block of threads. Say you pick a nice round ${scene.ragged_size}.
    show: crowd
    when: scene.ragged_size % 10 == 0
  - say: You never create a warp yourself. You ask for a block of threads. Say you happen to pick ${scene.ragged_size}.
    show: crowd
    when: scene.ragged_size % 10 != 0
  - say: The hardware counts them off in order, ${gpu.warp_size} at a time. That fills ${plural(scene.ragged_warps - 1, "warp")}, with ${plural(scene.leftover, "thread")} left over.
    show: cut
  - say: But warps come in only one size. The leftovers get a whole warp, and its empty places are switched off, or masked.
    show: ragged
  - say: That last warp takes a full turn, like any other. We pay for ${scene.ragged_places} places, and use only ${scene.ragged_fill | %, 2 digits} of them.
    show: price
  - say: Now try every size. Each new thread fills an empty place, until one spills into a new warp, and the useful share drops.
    show: sizes
  - say: With ${scene.worst_size} threads, we run a second warp for the sake of one thread. Almost half the lanes are wasted, in every block.
    show: worst
    claim: scene.worst_size == gpu.warp_size + 1
  - say: The cure costs nothing. Make the block's size a multiple of ${gpu.warp_size}, and you land on one of these peaks, with every warp full.
    show: whole
  - say: So is one full warp enough? It goes to a single partition of the SM, and stays there. The rest of the SM has nothing to do.
    show: one_warp
    claim: gpu.sm.partitions > 1
  - say: A block of ${scene.block_size} threads has ${scene.warps} warps. Deal those out, and ${scene.busy_partitions} schedulers have work.
    show: deal
  - say: Each warp also claims a slice of its partition's registers. The more variables your threads need, the wider that slice.
    show: own_registers
  - say: Now the schedulers run side by side, each picking among its own warps. A partition's ${gpu.sm.lanes_per_partition} lanes take a warp's arithmetic in ${"one go" if scene.passes == 1 else plural(scene.passes, "pass", "passes")}.
    show: issue
  - say: A red warp is waiting for data. Those waits differ, so warps drift apart, even within one block, and some cycles go unused.
    show: drift
  - say: Warps from other blocks fill those gaps. So a full SM has ${gpu.sm.max_threads} threads sharing ${gpu.sm.fp32_lanes} lanes, and no thread owns one.
    show: resident
    claim: gpu.sm.max_threads > gpu.sm.fp32_lanes
  - say: All of this rests on one bet, that a warp's threads want the same instruction. What if their data sends them different ways?
    show: disagree
