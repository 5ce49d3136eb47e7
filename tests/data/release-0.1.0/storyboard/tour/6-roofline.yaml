# yaml-language-server: $schema=../schema/storyboard.json
id: roofline
title: The roof over every program
scene: roofline
beats:
  - say: Any program on this chip needs two things. Memory has to deliver its bytes, and the chip has to do its arithmetic.
    show: two_limits
  - say: Try adding two lists. For each pair, we fetch two numbers, do one floating-point operation, called a FLOP, and send the answer back.
    show: one_add
  - say: That is one FLOP for every ${scene.vector_add.bytes | B, number} bytes. This ratio, work per byte, is a program's arithmetic intensity.
    show: intensity
  - say: Put intensity along the bottom of a chart, and speed on the side. Each tick is ten times the last.
    show: axes
  - say: Memory delivers at most ${gpu.memory.bandwidth}, and that draws this slope.
    show: memory_roof
  - say: Do twice the work on each byte, and the same stream of bytes supports twice the speed.
    show: climb
  - say: But the lanes can do no more than ${gpu.peak.fp32}, however well we feed them.
    show: lane_roof
  - say: For matrix products in ${scene.precision_name}, a more compact number format, tensor cores move that ceiling to ${scene.peak}.
    show: tensor_roof
    at: tensor
    when: scene.uses_tensor_cores
  - say: Slope and ceiling make the roofline. They meet at the ridge, ${scene.ridge | number} operations for every byte.
    show: ridge
    at: meet
  - say: Left of the ridge, a program waits for memory. To the right, it waits for arithmetic.
    show: regions
  - say: Our list addition sits far to the left. Memory runs flat out, while the lanes use just ${scene.vector_add.share_of_peak | %, 2 digits} of their peak.
    show: vector_add
    claim: scene.vector_add.intensity * 10 < min(gpu.ridge.fp32, scene.ridge)
  - say: A language model serving one request is starved too. It multiplies by a huge matrix of weights, and uses each weight only once.
    show: matmul
    claim: scene.single.memory_bound
  - say: So serve a batch of requests together. Each weight is fetched once and used for all of them, and near a batch of ${scene.crossover_batch | 2 digits}, arithmetic becomes the limit.
    show: batch
    claim: not scene.batched.memory_bound
  - say: These white dots were measured on a real ${gpu.short_name}. None breaks the roof, and each reaches at least ${floor(scene.worst_share_of_roof * 100)}% of it.
    show: measured
    when: scene.has_measurements
    claim: 0 < scene.worst_share_of_roof <= 1
  - say: On the slope, faster arithmetic buys nothing. The way up is to move fewer bytes, and one famous algorithm does exactly that.
    show: verdict
    at: way
