# yaml-language-server: $schema=../schema/storyboard.json
id: tensor-core
title: A unit built for matrices
scene: tensor-core
join: true
beats:
  - say: Most of a neural network's arithmetic is one job, multiplying matrices, so that job gets hardware of its own.
    show: core
  - say: Each cell of the answer takes a row and a column. Multiply them pair by pair, and add.
    show: one_cell
  - say: Picture each multiply-add as a brick, stacked on its cell. Then the whole job is a cube, here of ${scene.example_bricks} bricks.
    show: cube
  - say: Take a bigger one, ${scene.size} wide. The lanes lay one brick each per cycle, so they need ${scene.on_lanes.cycles} cycles.
    show: on_lanes
  - say: Now race them, in slow motion. The tensor core lays ${scene.rate} bricks at a time, and it's done in ${plural(scene.on_tensor.cycles, "cycle")}.
    show: on_tensor
  - say: The catch is that it wants shorter numbers. This format, ${scene.precision_name}, keeps just two or three digits. Networks rarely mind, because the sums are still kept in FP32.
    show: formats
    claim: scene.precision_name == "BF16"
  - say: For that price, the chip's peak in ${scene.precision_name} is ${scene.peak | 2 digits}, ${times_as(scene.peak_lead, "high")} as the lanes'.
    show: peaks
  - say: And anything that hungry needs its numbers kept close.
    show: feed
