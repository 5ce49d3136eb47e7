# yaml-language-server: $schema=schema/storyboard.json
format: 1
title: My first GPU lecture
gpu: h100-sxm
chapters:
  - id: die
    title: A look at the ${gpu.short_name}
    scene: die
    beats:
      - say: This GPU keeps its numbers in ${gpu.memory.capacity} of memory.
        show: memory
      - say: Its die carries ${gpu.die.sms} small processors, called SMs.
        show: sms
      - say: On this card, ${gpu.sms} of them are switched on.
        show: disabled
  - id: roofline
    title: The speed limit
    scene: roofline
    with: {precision: bf16}
    beats:
      - say: Memory delivers ${gpu.memory.bandwidth}, and that draws this slope.
        show: memory_roof
      - say: It meets the roof at ${scene.ridge | number} operations for every byte.
        show: ridge
        at: meets
      - say: Adding two lists does far less than that, so it waits for memory, at ${scene.vector_add.share_of_peak | %, 2 digits} of the peak.
        show: vector_add
        claim: scene.vector_add.memory_bound
