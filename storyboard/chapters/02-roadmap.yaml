# yaml-language-server: $schema=../schema/storyboard.json
id: roadmap
title: The road ahead
scene: roadmap
beats:
  - say: First we'll ask why anyone would build a chip this way, and then we'll open one up.
    show: why_and_machine
    when: scene.presenter == ""
  - say: Your guide is ${scene.presenter}. First we'll ask why anyone would build a chip this way, and then we'll open one up.
    show: why_and_machine
    when: scene.presenter != ""
  - say: We'll see how your code spreads across it, and why it spends so long waiting for memory.
    show: threads_and_memory
  - say: That leads to one chart of the chip's speed limits, and to FlashAttention, which brings a language model closer to them.
    show: limits_and_attention
