# yaml-language-server: $schema=../schema/storyboard.json
id: pipe
title: A long, wide pipe
scene: pipe
beats:
  - say: Picture that road as a pipe. Its length is the latency, about ${scene.latency}.
    show: length
  - say: But many loads can travel side by side. That width is the bandwidth, ${gpu.memory.bandwidth}.
    show: width
    at: many
  - say: Multiply them, and a full pipe holds ${scene.in_flight}, all on the way at once.
    show: volume
  - say: Ask for less at a time, and the flow drops in proportion. Now, what is at the far end of this pipe?
    show: starved
