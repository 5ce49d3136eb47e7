# yaml-language-server: $schema=../schema/storyboard.json
id: die
title: Under the cooler
scene: die
beats:
  - say: Lift the cooler off one GPU, and you find ${"this slab of silicon, the" if gpu.die.chips == 1 else "slabs of silicon, joined into one"} die, with ${gpu.die.transistors} transistors.
    show: package
  - say: Right beside it, ${plural(gpu.memory.stacks, gpu.memory.device)} of memory hold ${gpu.memory.capacity}.
    show: memory
  - say: Their data flows in through the L2 cache, which keeps recent bytes close.
    show: l2
  - say: Most of the rest is one design, the streaming multiprocessor, or SM, stamped out ${gpu.die.sms} times over.
    show: sms
  - say: Big dies are rarely flawless, so ${plural(gpu.die.disabled_sms, "SM")} ${"is" if gpu.die.disabled_sms == 1 else "are"} switched off, leaving ${gpu.sms}.
    show: disabled
    when: gpu.die.disabled_sms > 0
  - say: Big dies are rarely flawless, but on this card all ${gpu.sms} are switched on.
    show: disabled
    when: gpu.die.disabled_sms == 0
  - say: They are all alike, so we only need to open one.
    show: pick
