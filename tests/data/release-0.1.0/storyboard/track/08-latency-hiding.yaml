# yaml-language-server: $schema=../schema/storyboard.json
id: latency-hiding
title: Why occupancy matters
scene: latency-hiding
beats:
  - say: That first fetch still has to be waited for. This warp runs ${scene.burst} instructions, asks for data, and stalls.
    show: one_warp
  - say: On its own, it keeps the lanes busy ${scene.alone.utilisation | %, 2 digits} of the time.
    show: gaps
  - say: So its scheduler turns to another warp. Switching is free, since every warp keeps its own registers.
    show: few_warps
  - say: With ${scene.many.warps} warps taking turns, the lanes work ${scene.many.utilisation | %, 2 digits} of the time, though no load got any faster.
    show: many_warps
  - say: That is what occupancy buys. More warps also keep more bytes on their way from memory.
    show: in_flight
  - say: Bandwidth rises with them, until the link is full. Beyond that, extra occupancy gains you little.
    show: prediction
lab:
  controls:
    burst: {label: Instructions between loads, values: [20, 30, 45]}
  show: [many_warps]
  question: With ${first.scene.burst} instructions between loads, ${first.scene.many.warps} warps keep the lanes ${first.scene.many.utilisation | %, 2 digits} busy. The SM has no room for more warps. How busy are the lanes if each warp does ${scene.burst}?
  answer: They are ${scene.many.utilisation | %, 2 digits} busy. More work for each load hides a wait just as more warps do.
  claim: scene.many.warps * gpu.sm.partitions >= gpu.sm.max_warps
  when: gpu.sm.max_warps <= 16 * gpu.sm.partitions
  figures:
    One warp alone: ${scene.alone.utilisation | %, 2 digits}
    All the warps: ${scene.many.utilisation | %, 2 digits}
    Wait for each load: ${gpu.latency.memory} cycles
