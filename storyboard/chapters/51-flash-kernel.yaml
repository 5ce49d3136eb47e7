# yaml-language-server: $schema=../schema/storyboard.json
id: flash-kernel
title: One kernel, every SM
scene: flash-kernel
join: true
with:
  heads: ${32 if gpu.memory.capacity >= 9 GiB else 8}  # As in attention-memory.
beats:
  - say: And now the three kernels can fuse. Both products and the softmax move inside one loop.
    show: fuse
  - say: Each pass loads some keys and values, scores them, rescales and adds. Only after the loop is anything stored.
    show: run
  - say: No row of tiles needs anything from another, so each gets a block of its own. That's the version called FlashAttention-2.
    show: independent
  - say: Our article has ${scene.full.tiled.query_tiles} tiles of queries, in each of ${scene.heads} heads. That makes ${scene.full.tiled.blocks | about} blocks.
    show: grid
  - say: They're dealt across all ${gpu.sms} SMs, and as one finishes, the next takes its place.
    show: deal
    claim: scene.full.tiled.blocks > gpu.sms
