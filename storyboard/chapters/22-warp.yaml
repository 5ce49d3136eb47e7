# yaml-language-server: $schema=../schema/storyboard.json
id: warp
title: Why threads move in warps
scene: warp
beats:
  - say: If each thread has a life of its own, why tie them into warps? Well, one addition takes ${scene.instructions} instructions.
    show: job
  - say: "Suppose the scheduler served each thread separately. The first needs all ${scene.instructions}: load, load, add and store."
    show: alone
    at: separately
  - say: Then it starts over for the next thread, and the next, until ${gpu.warp_size} threads have cost it ${scene.issued_alone} instructions.
    show: one_by_one
  - say: But look along each row. It's the same instruction, fetched and decoded again and again.
    show: repeats
  - say: So why not say it once, to everybody? The whole pile collapses to ${scene.instructions}.
    show: bundle
  - say: Race the two. When the warp is done, the other way has served just one thread, with ${gpu.warp_size - 1} still to go.
    show: race
  - say: The load goes out once, but because each thread has its own i, each gets its own number.
    show: first_load
  - say: A second load brings the other list.
    show: second_load
  - say: One add makes all the sums.
    show: one_add
  - say: One store sends them home. With ${scene.instructions} instructions, a little control has fed a lot of lanes.
    show: one_store
  - say: You never ask for warps, though. You ask for a block, and you might well pick ${scene.ragged_size} threads.
    show: crowd
  - say: The hardware counts them off, ${gpu.warp_size} at a time, which leaves ${plural(scene.leftover, "thread")} over.
    show: cut
  - say: Warps come in one size, so the leftovers get a whole warp, with ${plural(scene.ragged_places - scene.ragged_size, "place")} switched off, or masked.
    show: ragged
  - say: That warp takes a full turn like any other, so we use ${scene.ragged_fill | %, 2 digits} of what we pay for.
    show: price
  - say: Now try every size. The useful share climbs to 100%, and then one thread spills into a new warp. That repeats, peak after peak.
    show: sizes
  - say: At ${scene.worst_size} threads, we run a second warp for the sake of one, and use ${scene.worst_size / (2 * gpu.warp_size) | %, 2 digits} of our lanes.
    show: worst
    claim: scene.worst_size == gpu.warp_size + 1
  - say: Luckily the cure is free. Make your block a multiple of ${gpu.warp_size}, and you're back at 100%.
    show: whole
