# yaml-language-server: $schema=../schema/storyboard.json
id: batch
title: How far does sharing go?
scene: roofline
beats:
  - say: How far can that go? Let's plot the chip's speed against the operations that it does on each byte, ten times more at every tick.
    show: axes
  - say: While memory is the limit, more work on each byte means more speed, and that draws a slope.
    show: memory_roof
  - say: Sooner or later the lanes are all busy, and the slope flattens into a roof.
    show: lane_roof
  - say: A model's matrix products run on the tensor cores, which have a roof of their own.
    show: tensor_roof
    when: scene.uses_tensor_cores
  - say: In ${scene.precision_name}, slope meets roof at ${scene.ridge | number, about} operations a byte. That corner is called the ridge.
    show: ridge
  - say: One request sits low on the slope, because it uses each weight once. It gets ${scene.single.share_of_peak | %, 1 digits} of the chip's arithmetic.
    show: matmul
    claim: scene.single.memory_bound
  - say: Every request that joins it lifts the weights' products, and at ${scene.crossover_batch | about} requests they reach the roof.
    show: batch
    claim: not scene.batched.memory_bound
  - say: But each request also rereads its own KV cache, which no batch can share. For that we need faster memory, such as a newer card's.
    show: kv_cache
