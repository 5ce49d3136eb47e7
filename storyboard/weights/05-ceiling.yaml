# yaml-language-server: $schema=../schema/storyboard.json
id: ceiling
title: The ceiling on tokens a second
scene: token-ceiling
labels: {arithmetic: "arithmetic, at the chip's best", one_byte: "one byte\na weight"}
beats:
  - say: And that goes for every layer. The whole ${scene.size} must pass through the chip, and out comes a single token. Which takes longer, the reading or the arithmetic?
    show: one_token
    hold: 2 s
  - say: ${"Reading takes" if gpu.memory.bandwidth <= min(gpu.l2_bandwidth, gpu.shared_bandwidth) else "Suppose that the later hops keep up. Reading then takes"} ${scene.single.work.memory_time | 2 digits}. The arithmetic, one multiply-add for each weight, is over in ${scene.single.work.compute_time | 2 digits}.
    show: times
    claim: scene.single.work.memory_bound
  - say: Each token depends on the one before, so the passes queue up. One reply, written this way, tops out at ${scene.single.tokens_per_second | about} tokens a second.
    show: ceiling
  - say: To go faster, read less. Store each weight in one byte, at some cost in accuracy, and the ceiling doubles, to ${scene.quantised.tokens_per_second | about}.
    show: quantise
    when: scene.element > 1 B
    claim: scene.quantised.work.memory_bound
  - say: Or answer ${scene.batch} people together. One pass gives each a token, so we get ${scene.batched.tokens_per_second | about} a second in all, though no reply comes any sooner.
    show: batch
    claim: scene.batched.work.memory_bound
