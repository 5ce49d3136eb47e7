# yaml-language-server: $schema=../schema/storyboard.json
id: roofline
title: The roofline
scene: roofline
beats:
  - say: Put intensity along the bottom, and operations per second on the side.
    show: axes
  - say: Bandwidth draws a slope. Twice the work on each byte allows twice the speed.
    show: memory_roof
  - say: That holds up to a ceiling, the lanes' peak.
    show: lane_roof
  - say: Tensor cores have a ceiling of their own.
    show: tensor_roof
    when: scene.uses_tensor_cores
  - say: This outline is the roofline. Its corner, called the ridge, is our balance point.
    show: ridge
  - say: To its left, kernels wait for memory. To its right, for arithmetic.
    show: regions
  - say: Our list addition sits near the foot of the slope.
    show: vector_add
    claim: scene.vector_add.intensity * 10 < scene.ridge
  - say: A language model serving one request is on it too, since it uses each weight only once.
    show: matmul
    claim: scene.single.memory_bound
  - say: Batch requests together to share those weights, and at about ${scene.crossover_batch | 2 digits} of them, it reaches the ridge.
    show: batch
    claim: not scene.batched.memory_bound
  - say: Measured on a real card, kernels land a little under the roof.
    show: measured
    when: scene.has_measurements
    claim: 60% < scene.worst_share_of_roof <= 1
  - say: The way up is to move fewer bytes. Let's try that inside a language model.
    show: verdict
lab:
  controls:
    precision: [fp32, bf16]
    batch: [16, 2048]
  show: [batch]
  question: In ${first.scene.precision_name}, a matrix product needs ${first.scene.ridge} to reach the ridge. In ${scene.precision_name} the arithmetic is faster. Does that take a smaller batch or a larger one, and about how large?
  answer: Larger. The roof rises and the slope does not, so the ridge moves to ${scene.ridge}, which takes a batch of about ${scene.crossover_batch | 2 digits}.
  claim: [not scene.batched.memory_bound, scene.ridge > first.scene.ridge]
  figures:
    Intensity: ${scene.batched.intensity}
    Ridge: ${scene.ridge}
    Best speed: ${scene.batched.flops / scene.batched.time_floor}
    Waiting for: ${"memory" if scene.batched.memory_bound else "arithmetic"}
