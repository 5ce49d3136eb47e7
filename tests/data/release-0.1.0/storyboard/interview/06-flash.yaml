# yaml-language-server: $schema=../schema/storyboard.json
id: flash
title: The same trick, on attention
scene: flash-tiles
beats:
  - say: FlashAttention fuses the three kernels, and tiles them. It brings a few queries, keys and values on chip.
    show: load
  - say: Their scores are made there, used there and dropped, without ever reaching main memory.
    show: patch
  - say: Softmax needs whole rows, so each row carries a running maximum and sum.
    show: next_tile
  - say: A new maximum scales down the work so far.
    show: rescale
  - say: Then the patches join in, and only finished outputs are written.
    show: finish_rows
  - say: Say clearly that nothing is approximated. Every score is still computed, so the arithmetic stays quadratic in the length.
    show: sweep
  - say: With no squares to store, the memory it needs grows only in step with the length.
    show: footprint
  - say: For our long input, the ${"measured" if scene.has_timings else "predicted"} time goes from ${scene.standard_time | 2 digits} to ${scene.tiled_time | 2 digits}.
    show: speed
