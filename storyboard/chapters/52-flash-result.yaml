# yaml-language-server: $schema=../schema/storyboard.json
id: flash-result
title: What FlashAttention saves
scene: flash-result
beats:
  - say: Standard attention's memory grows like N squared. FlashAttention's grows only like N.
    show: footprint
  - say: A real card follows both lines, until the squares no longer fit.
    show: measured_footprint
    when: scene.has_footprints
  - say: One line soon reaches the card's capacity, while the other stays far below.
    show: capacity
    when: not scene.has_footprints
    claim: scene.full.standard.overflow_n < 65536
  - say: Traffic stays quadratic. Each block re-reads all the keys and values, and those thin strips add up to squares.
    show: traffic
  - say: Our tiles ${"only halve it" if 1.8 < scene.full.traffic_ratio < 2.2 else "do cut it" if scene.full.traffic_ratio > 1.1 else "do not cut it"}, and tiles half as long would save ${"nothing" if scene.half_tile.traffic_ratio < 1.05 else "less"}.
    show: smaller_tiles
  - say: But L2 serves many re-reads, which spares main memory.
    show: cache
  - say: On the roofline, that could carry attention ${"past the ridge" if scene.crosses_ridge else "to the right"}, and make it ${times_as(scene.predicted_gain, "fast")}.
    show: least_time
  - say: Real kernels, the standard one included, pay for softmax too. The fastest gains ${scene.least_gain | 2 digits} to ${scene.most_gain | 2 digits} times, depending on the length.
    show: measured_time
    when: scene.has_timings
  - say: The arithmetic stays quadratic, and the answer is exact, up to rounding. We only changed where the bytes go.
    show: exact
