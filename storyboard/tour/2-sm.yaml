# yaml-language-server: $schema=../schema/storyboard.json
id: sm
title: From the die to a single lane
scene: sm
beats:
  - say: To see that grid for yourself, lift the cooler off one GPU. Underneath, you find ${"this slab of silicon, the" if gpu.die.chips == 1 else "slabs of silicon, joined into one"} die.
    show: package
  - say: Right beside it sits the main memory, ${gpu.memory.capacity} of it, holding the numbers we want to work on.
    show: memory
  - say: They stream in through the L2 cache, a small, fast store for whatever was used recently.
    show: l2
  - say: Most of the rest is one design, stamped out ${gpu.die.sms} times. It's called a streaming multiprocessor, or SM.
    show: sms
  - say: A die this large rarely comes out flawless, so ${plural(gpu.die.disabled_sms, "SM")} ${"is" if gpu.die.disabled_sms == 1 else "are"} switched off, and ${gpu.sms} do the work.
    show: disabled
    at: flawless
    when: gpu.die.disabled_sms > 0
  - say: A die this large rarely comes out flawless, but on this card all ${gpu.sms} are switched on.
    show: disabled
    when: gpu.die.disabled_sms == 0
  - say: They are all alike, so we only need to understand one.
    show: pick
  - say: Go closer, and that plain green tile opens into a whole processor.
    show: zoom
  - say: It divides into ${plural(gpu.sm.partitions, "partition")}, built the same way and working side by side.
    show: partitions
  - say: The arithmetic happens in these green squares, called lanes. Each partition has ${gpu.sm.lanes_per_partition}.
    show: lanes
  - say: A lane is a tiny calculator. On each tick of the clock, or cycle, it can take in three numbers, multiply two of them, and add the third.
    show: one_lane
  - say: Those numbers come from the registers, a scratchpad right next door, and the answers go straight back.
    show: registers
  - say: But a lane can't read a program. A scheduler does that, and hands the same instruction to all of its lanes together.
    show: schedulers
  - say: Below sits a specialist, the tensor core. It only multiplies matrices, with fewer digits, but does ${times_as(scene.tensor_gain, "much")} work per cycle as the lanes.
    show: tensor_cores
  - say: And along the bottom runs fast memory that the partitions share, so a number fetched once can serve them all.
    show: shared_memory
  - say: Now pull back. With ${gpu.sm.fp32_lanes} lanes in every SM, this one chip has ${gpu.fp32_lanes}.
    show: all_lanes
  - say: So many fit because they share their instructions. But what if the program reaches a branch, and the lanes disagree?
    show: disagree
