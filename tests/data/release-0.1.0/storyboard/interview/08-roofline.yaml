# yaml-language-server: $schema=../schema/storyboard.json
id: roofline
title: Explain the roofline
scene: roofline
beats:
  - say: "Question four: what is arithmetic intensity? Count a kernel's operations, and the bytes it moves to and from main memory."
    show: one_add
  - say: Then divide. Adding two lists does one operation for every ${scene.vector_add.bytes | B, number} bytes. Remember to count the write.
    show: intensity
  - say: Now sketch the roofline, a chart of speed against intensity.
    show: axes
  - say: Multiply intensity by bandwidth, and you have this slope.
    show: memory_roof
  - say: Peak arithmetic caps it. Always name the precision. In FP32, the cap is ${gpu.peak.fp32 | 2 digits}.
    show: lane_roof
  - say: On tensor cores in ${scene.precision_name}, it is ${scene.peak}.
    show: tensor_roof
    when: scene.uses_tensor_cores
  - say: Peak over bandwidth gives the ridge, the number to memorise. Here it is ${scene.ridge | number} operations for each byte.
    show: ridge
  - say: Below that, a kernel is memory-bound, and faster arithmetic cannot help. Above it, it is compute-bound.
    show: regions
  - say: Offer an example. Generating text for one user reads each weight for a single multiply-add, far down the slope.
    show: matmul
    claim: scene.single.intensity * 10 < scene.ridge
  - say: A batch shares each weight among its requests, and reaches the ridge at about ${scene.crossover_batch | 2 digits} of them.
    show: batch
    claim: not scene.batched.memory_bound
  - say: Tiling, FlashAttention and batching all make this same move. Whatever you are asked, start by counting the bytes.
    show: verdict
