# What .ci/run renders with each installed copy, beside the files that `init` wrote.
format: 1
title: Installed
let: {traffic: 800 MB}
chapters:
  - id: board
    title: Bytes set the pace
    scene: board
    items:
      rule: {formula: t = B / w}
      least:
        number: ${my.traffic / gpu.memory.bandwidth}
    beats:
      - say: The time is the bytes over the bandwidth.
        show: [rule, least]
  - id: kernel
    title: Adding two lists
    scene: kernel
    with: {launch: kernels/add.yaml}
    beats:
      - say: Every program adds its own piece.
        show: all_programs
