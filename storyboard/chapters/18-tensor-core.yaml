# yaml-language-server: $schema=../schema/storyboard.json
id: tensor-core
title: A unit built for matrices
scene: tensor-core
beats:
  - say: Most of a neural network's arithmetic is multiplying matrices, so the tensor core packs in multipliers for that one job.
    show: core
  - say: Each cell of the answer takes one row and one column. Multiply them pair by pair, and add.
    show: one_cell
  - say: Make each multiply-add a brick, and stack them on their cell. The whole job is a cube.
    show: cube
  - say: For matrices ${scene.size} wide, a partition's lanes lay one brick each per cycle, and need ${scene.on_lanes.cycles} cycles.
    show: on_lanes
  - say: The tensor core takes whole tiles, ${scene.rate} bricks per cycle, and finishes ${scene.gain | 2 digits} times sooner.
    show: on_tensor
    claim: scene.gain > 1
  - say: The price is precision. That speed is for ${scene.precision_name}, a format with fewer digits, which neural networks rarely miss.
    show: formats
  - say: Shorter numbers run faster. Across the chip, ${scene.precision_name} reaches ${scene.peak}.
    show: peaks
  - say: That's ${"only " if gpu.tensor_clock < gpu.clock else ""}${times_as(scene.peak_lead, "fast")} as the lanes, because it's rated at a ${"slower" if gpu.tensor_clock < gpu.clock else "faster"} clock.
    show: lead
    when: gpu.tensor_clock != gpu.clock
  - say: Both are rated at the same clock, so that's ${times_as(scene.peak_lead, "fast")} as the lanes.
    show: lead
    when: gpu.tensor_clock == gpu.clock
  - say: Arithmetic that fast needs its numbers close by.
    show: feed
