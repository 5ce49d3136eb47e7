# yaml-language-server: $schema=../schema/storyboard.json
id: ceiling
title: The ceiling on tokens a second
scene: token-ceiling
beats:
  - say: That holds for every layer. To produce one token, the whole ${scene.size} must pass through the chip.
    show: one_token
  - say: Reading takes ${scene.single.work.memory_time | 2 digits}. The arithmetic, one multiply-add for each weight, would take ${scene.single.work.compute_time | 2 digits}.
    show: times
  - say: Each token depends on the one before. So one reply, written this way, can never beat ${floor(scene.single.tokens_per_second)} tokens a second.
    show: ceiling
  - say: Store each weight in one byte, at some cost in accuracy, and there is half as much to read. The ceiling doubles.
    show: quantise
    claim: scene.quantised.work.memory_bound
  - say: Or answer ${scene.batch} people together. The same pass gives each a token, so the total rises to ${floor(scene.batched.tokens_per_second)} a second, though each reply is no faster.
    show: batch
    claim: scene.batched.work.memory_bound
