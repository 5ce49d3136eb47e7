# yaml-language-server: $schema=../schema/storyboard.json
id: waves
title: Dealing blocks onto the chip
scene: waves
with:
  length: ${2 * gpu.sms * 256 + 100}
  threads: 256
beats:
  - say: Here is a grid of ${scene.blocks} blocks, and a chip with ${gpu.sms} SMs. A block can start on any SM that has room for it.
    show: line_up
  - say: "What counts as room? For as long as it runs, a block holds three things: warp slots, registers and shared memory."
    show: one_sm
  - say: Say ours has ${plural(scene.fit.warps_per_block, "warp")}, needs ${scene.registers} registers for each thread, and asks for ${scene.shared} of shared memory.
    show: one_block
  - say: More move in until something runs out. Here the limit is ${scene.limiter}, at ${plural(scene.fit.blocks_per_sm, "block")}.
    show: fill
  - say: They fill ${scene.fit.fraction | %, 2 digits} of the warp slots. That share is called occupancy. The higher it is, the more warps the schedulers can pick from.
    show: occupancy
  - say: Ask for over half of the shared memory, and only one block fits. We will follow that case, as it is the easiest to watch.
    show: greedy
    claim: scene.greedy.blocks_per_sm == 1
  - say: The hardware deals the blocks out like cards, one to each SM${", and the rest wait in line" if scene.waves.count > 1 else ", for as long as they last"}.
    show: deal
  - say: Suppose each block has plenty of arithmetic to do. Equal blocks take equal time, so they move along together, as a wave.
    show: first_wave
  - say: The moment an SM comes free, it takes the next block in line. So far, the whole chip is busy.
    show: next_waves
    when: scene.waves.count > 1
  - say: But the last wave has ${"only " if scene.waves.tail < gpu.sms / 2 else ""}${plural(scene.waves.tail, "block")}. It takes as long as a full one, with ${plural(scene.idle_sms, "SM")} standing idle.
    show: tail
    when: scene.idle_sms > 0
  - say: The last wave happens to be full as well. That is luck, since one more block would need a wave to itself.
    show: tail
    when: scene.idle_sms == 0
  - say: That is called the tail. Over the whole launch, the SMs were busy ${scene.deal.utilisation | %, 2 digits} of the time.
    show: cost
    when: scene.idle_sms > 0
  - say: Cut the same work into ${scene.pieces} times as many blocks, and the tail gets shorter. Now they are busy ${scene.finer.utilisation | %, 2 digits} of the time.
    show: finer
    when: scene.finer.duration < scene.deal.duration
  - say: Plot time against the number of blocks, and our model predicts a staircase, with a step after every ${gpu.sms}.
    show: staircase
  - say: Along a step, extra blocks are free, since they go to idle SMs. Then a single block more costs a whole wave.
    show: probe
    when: not scene.has_measurements
  - say: A real ${gpu.short_name} agrees. One full wave took ${scene.one_wave.time | ms, 2 digits}, and a single block more took twice as long.
    show: measured
    when: scene.has_measurements
    claim: scene.worst_gap < 2%
  - say: Fitting several of these blocks on each SM left the steps in place, because they still share its lanes.
    show: sharing
    when: scene.has_measurements
    claim: scene.worst_gap < 2%
  - say: With dozens of waves, the last hardly matters, so launch plenty of blocks. Now each of their threads has to find its own numbers.
    show: plenty
