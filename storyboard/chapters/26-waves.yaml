# yaml-language-server: $schema=../schema/storyboard.json
id: waves
title: Dealing blocks onto the chip
scene: waves
with:
  length: ${2 * gpu.sms * 256 + 100}
  threads: 256
beats:
  - say: So blocks have to queue. Here are ${scene.blocks} of them, for ${gpu.sms} SMs, and each may start wherever there's room.
    show: line_up
    claim: gpu.sms > 1
  - say: What counts as room? An SM has slots for ${gpu.sm.max_warps} warps, and only so many registers, and so much shared memory.
    show: one_sm
  - say: A block holds some of each for as long as it runs. Ours has ${plural(scene.fit.warps_per_block, "warp")}, with ${scene.registers} registers for each thread.
    show: one_block
  - say: More move in until something runs out, and here that's ${scene.limiter}, after ${plural(scene.fit.blocks_per_sm, "block")}.
    show: fill
    when: scene.fit.blocks_per_sm > 1
  - say: More would move in, but there's no room for a second block. Here the limit is ${scene.limiter}.
    show: fill
    when: scene.fit.blocks_per_sm == 1
  - say: That's ${scene.fit.blocks_per_sm * scene.fit.warps_per_block} warps, or ${scene.fit.fraction | %, 2 digits} of the slots. This share is called occupancy, and it matters because spare warps hide the waits.
    show: occupancy
  - say: Ask for over half of the shared memory, ${"and just one block fits" if scene.fit.blocks_per_sm > 1 else "and again just one block fits"}. Let's follow that case, since it's the easiest to watch.
    show: greedy
    claim: scene.greedy.blocks_per_sm == 1
  - say: The hardware deals the blocks out like cards, one to each of the ${gpu.sms} SMs.
    show: deal
    claim: scene.blocks >= gpu.sms
  - say: If they all have the same arithmetic to do, they move along together, as a wave.
    show: first_wave
  - say: Whenever an SM comes free, it takes the next block in line. Now look at the queue. What's about to happen?
    show: next_waves
    hold: 2 s
    when: scene.waves.count > 1
  - say: The last wave has ${plural(scene.waves.tail, "block")} in it, yet it takes as long as a full one, while the rest of the chip stands idle.
    show: tail
    when: scene.idle_sms > 0
  - say: The last wave happens to be full as well. That's luck, since one more block would need a wave to itself.
    show: tail
    when: scene.idle_sms == 0
  - say: That's called the tail, and because of it the SMs were busy for ${scene.deal.utilisation | %, 2 digits} of the launch.
    show: cost
    when: scene.idle_sms > 0
  - say: Cut the same work into ${times_as(scene.pieces, "many")} blocks, and the tail shrinks, so they're busy for ${scene.finer.utilisation | %, 2 digits}.
    show: finer
    when: scene.finer.duration < scene.deal.duration
  - say: So if we plot time against the number of blocks, we should get a staircase, with a step after every ${gpu.sms}.
    show: staircase
  - say: Along a step, extra blocks are free. Then a single block more costs a whole wave, and the chip is about ${(gpu.sms + 1) / (2 * gpu.sms) | %, 2 digits} busy.
    show: probe
    when: not scene.has_measurements
  - say: The dots are measured, and they agree. Add a single block to that first wave, and it takes ${times_as(scene.one_more.time / scene.one_wave.time, "long")}.
    show: measured
    when: scene.has_measurements
    claim: scene.worst_gap < 2%
  - say: The lesson is to launch plenty of blocks. With ${scene.many_waves} waves, even the worst tail leaves the chip ${scene.plenty_busy | %, 2 digits} busy.
    show: plenty
