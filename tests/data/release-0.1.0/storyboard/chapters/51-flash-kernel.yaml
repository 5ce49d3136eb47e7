# yaml-language-server: $schema=../schema/storyboard.json
id: flash-kernel
title: One kernel, every SM
scene: flash-kernel
beats:
  - say: Now the three kernels can fuse. Both products and the softmax move inside one loop, with no square stored between them.
    show: fuse
  - say: Each pass loads keys and values, scores them, rescales and adds. After the loop comes a single store.
    show: run
  - say: No row of tiles needs anything from another. So FlashAttention's second version gives each its own block of threads.
    show: independent
  - say: Our article has ${scene.full.tiled.query_tiles} tiles of queries, in each of ${scene.heads} heads. That makes ${scene.full.tiled.blocks} independent blocks.
    show: grid
  - say: They are dealt across all ${gpu.sms} SMs, and whenever one finishes, the next takes its place.
    show: deal
    claim: scene.full.tiled.blocks > gpu.sms
  - say: Blocks of one head all read the same keys and values, by way of the L2 cache. So what have we gained?
    show: reread
