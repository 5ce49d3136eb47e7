# yaml-language-server: $schema=../schema/storyboard.json
id: roofline
title: The roofline
scene: roofline
join: true
beats:
  - say: Let's try to put every possible kernel on one chart. Our ruler runs along the bottom, and speed goes up the side. Each tick is ten times the last.
    show: axes
  - say: Suppose a kernel does one operation on each byte. Memory brings ${gpu.memory.bandwidth | about}, so that is its speed limit, however many lanes we own.
    show: memory_roof
  - say: Now do twice the work on each byte. The same bytes arrive, so we go twice as fast, and twice as many lanes have something to do. That's why the line rises.
    show: climb
  - say: Can it rise for ever? No, because sooner or later every lane is busy, and the line goes flat. That shape is called the roofline.
    show: lane_roof
    at: No
  - say: Its corner is called the ridge, and we've met it before. It's the lanes' balance point, ${gpu.ridge.fp32 | number, 2 digits} operations for each byte.
    show: lane_ridge
  - say: But matrix products can run on the tensor cores, which have a ceiling of their own. Watch the corner as it lifts.
    show: tensor_roof
    at: tensor cores
    when: scene.uses_tensor_cores
  - say: The memory is the same, so that ceiling has its own ridge. To keep it busy, we need ${scene.ridge | number, about} operations for each byte.
    show: ridge
    when: scene.uses_tensor_cores
  - say: Left of its own ridge, a kernel is waiting for memory. To the right, the pipe has room to spare, and the arithmetic sets the pace.
    show: regions
  - say: So where does our vector add go? One operation, ${scene.vector_add.bytes | B, number} bytes. Pause, and point to the spot.
    focus: ruler
    hold: 3 s
  - say: It's down in the corner, using ${scene.vector_add.share_of_peak | %, 2 digits} of the lanes. And yet it's touching the roof. There never was a bug. For this job, that's as good as it gets.
    show: vector_add
    claim: scene.vector_add.intensity * 10 < min(gpu.ridge.fp32, scene.ridge)
  - say: A language model answering one request is hardly better off, because it fetches each weight, uses it once, and throws it away.
    show: matmul
    claim: scene.single.intensity * 10 < scene.ridge
  - say: Here we can do something. Answer many requests together, and each weight serves them all. At ${scene.crossover_batch | about} requests, these products reach the ridge.
    show: batch
    when: not scene.batched.memory_bound
  - say: Here we can do something. Answer ${scene.batch} requests together, and each weight serves them all, so these products climb the slope.
    show: batch
    when: scene.batched.memory_bound
  - say: There's a catch. Each request also rereads its own notes on the text so far, called the KV cache. Nobody shares those, so however large the batch, that work stays put.
    show: kv_cache
  - say: Does a real card obey this chart? Large, well-tuned kernels land just under the roof.
    show: measured
    when: scene.has_measurements
    claim: 60% < scene.worst_share_of_roof <= 1
  - say: But small ones don't. The smallest of these products gets ${scene.smallest_share_of_roof | %, 2 digits} of its roof, because it's over before the chip can fill. That's the third way to be slow, and a first kernel often starts there.
    show: small_kernels
    when: scene.has_small_kernels
  - say: And here is where your own work lands.
    show: points
    when: scene.has_points
  - say: So if you're far below the roof, find the chip more to do at once. And if you're on the slope, the only way up is to move fewer bytes. Let's try that on attention.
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
