# yaml-language-server: $schema=../schema/storyboard.json
id: further-reading
title: The road behind, and beyond
scene: further-reading
beats:
  - say: Look back along the road. A GPU is the bus, built to move a crowd.
    show: why
  - say: Its seats are ${gpu.fp32_lanes} lanes, in ${plural(gpu.sms, "SM")}.
    show: machine
  - say: Threads board in warps of ${gpu.warp_size}, and go fastest when they agree.
    show: threads
  - say: Memory is far away, so work while you wait, and reuse what arrives.
    show: memory
  - say: Count operations per byte, and the roofline tells you what is holding you back.
    show: limits
  - say: And FlashAttention puts it all together, keeping its scores on the chip.
    show: attention
  - say: To go further, here is some reading. Start with ${scene.first_title}, and keep an editor open beside you.
    show: reading
    when: scene.entries > 0
  - say: The best way to make all this stick is to try it yourself.
    when: scene.entries == 0
