# yaml-language-server: $schema=../schema/storyboard.json
id: batch
title: How far does sharing go?
scene: roofline
beats:
  - say: How far can that go? Plot the chip's speed against the operations that it does on each byte.
    show: axes
  - say: While memory is the limit, more work on each byte means more speed.
    show: memory_roof
  - say: Then the lanes run flat out, and make a roof.
    show: lane_roof
  - say: Tensor cores raise it.
    show: tensor_roof
    when: scene.uses_tensor_cores
  - say: Slope meets roof at ${scene.ridge | number} operations a byte.
    show: ridge
  - say: One request sits low on the slope, above a plain sum of two lists. It uses ${scene.single.share_of_peak | %, 1 digits} of the chip's arithmetic.
    show: matmul
    claim: scene.single.memory_bound
  - say: It takes about ${scene.crossover_batch | 2 digits} requests to reach the roof. A lone request needs faster memory instead, such as a newer card's.
    show: batch
    claim: not scene.batched.memory_bound
