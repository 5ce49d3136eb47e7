# yaml-language-server: $schema=../schema/storyboard.json
id: roadmap
title: The road ahead
scene: roadmap
beats:
  - say: Here is the route. First, why anyone would build a chip this way. Then we open one up.
    show: why_and_machine
    when: scene.presenter == ""
  - say: Your guide is ${scene.presenter}. First, we ask why anyone would build a chip this way. Then we open one up.
    show: why_and_machine
    when: scene.presenter != ""
  - say: We'll see how your code becomes thousands of threads, and why they spend so long waiting for memory.
    show: threads_and_memory
  - say: Then we find the chip's speed limit, and watch FlashAttention bring a language model closer to it.
    show: limits_and_attention
