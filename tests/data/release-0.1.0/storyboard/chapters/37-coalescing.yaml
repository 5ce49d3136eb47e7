# yaml-language-server: $schema=../schema/storyboard.json
id: coalescing
title: Read side by side
scene: coalescing
beats:
  - say: With one instruction, a warp asks for ${gpu.warp_size} numbers. What that costs depends on where they lie.
    show: addresses
  - say: Memory is fetched in pieces of ${gpu.sector | B, number} bytes, called sectors. Ask for one number, and you get ${scene.floats_per_sector}.
    show: one_sector
  - say: In our list addition, neighbouring threads read neighbouring numbers, so the whole warp lands on just ${scene.adjacent.sectors} sectors.
    show: adjacent
    at: neighbouring
  - say: The hardware merges those requests, and every byte gets used. Such a load is called coalesced.
    show: merge
  - say: Now read every second number, like one field from a list of pairs. That takes ${scene.every_other.sectors} sectors, and half of each is wasted.
    show: every_other
    at: every second
  - say: That spacing is called the stride. Raise it to ${scene.stride}, and the same ${gpu.warp_size} numbers drag in ${scene.scattered.sectors} sectors.
    show: spread
    at: Raise
  - say: So each doubling of the stride should halve the useful bandwidth, until every thread has a sector to itself.
    show: prediction
  - say: At a stride of ${scene.stride}, the pipe runs flat out, yet your program gets just ${scene.scattered_bandwidth}.
    show: cost
  - say: A real ${gpu.short_name} follows that line closely, up to a stride of ${scene.agrees_until}.
    show: measured
    when: scene.has_measurements
  - say: Beyond that, it gets only about half of our prediction.
    show: shortfall
    when: scene.has_shortfall
    claim: 0.4 < scene.shortfall_share < 0.6
  - say: That's because sectors leave main memory in pairs, so each one now drags along an unwanted partner.
    show: pairs
    when: scene.has_shortfall
    claim: 0.4 < scene.shortfall_share < 0.6
  - say: The cure is to store together what a warp reads together. Better yet is to skip the trip.
    show: regroup
    at: store
lab:
  controls:
    stride: [3, 4, 6, 8]
  show: [spread, cost]
  question: At a stride of ${first.scene.stride}, a warp's load fetches ${first.scene.scattered.sectors} sectors. How many does it fetch at a stride of ${scene.stride}, and what share of those bytes is used?
  answer: It fetches ${scene.scattered.sectors} sectors for the same ${gpu.warp_size} numbers, so ${scene.scattered.efficiency | %} of the bytes are used.
  figures:
    Sectors fetched: ${scene.scattered.sectors}
    Bytes used: ${scene.scattered.efficiency | %}
    Useful bandwidth: ${scene.scattered_bandwidth}
