# yaml-language-server: $schema=../schema/storyboard.json
id: batch
title: How far does sharing go?
scene: roofline
beats:
  - say: How far can that go? Let's plot the chip's speed against the operations that it does on each byte.
    show: axes
  - say: While memory is the limit, more work on each byte means more speed.
    show: memory_roof
  - say: That ends at a roof, where the arithmetic is all in use.
    show: lane_roof
  - say: Matrix units, called tensor cores, have their own roof.
    show: tensor_roof
    when: scene.uses_tensor_cores
  - say: One request sits low on the slope, because it uses each weight once.
    show: matmul
    claim: scene.single.memory_bound
  - say: Every request that joins lifts the weights' products, and at ${scene.crossover_batch | about} they reach the roof.
    show: batch
    claim: not scene.batched.memory_bound
  - say: But each request also rereads its notes on earlier tokens, the KV cache, and no batch can share those. So we still want faster memory, on a newer card.
    show: kv_cache
