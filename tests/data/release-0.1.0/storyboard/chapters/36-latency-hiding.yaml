# yaml-language-server: $schema=../schema/storyboard.json
id: latency-hiding
title: Work while you wait
scene: latency-hiding
beats:
  - say: How many warps does it take to cover such a wait? This one issues ${scene.burst} instructions, then stalls until its load comes back.
    show: one_warp
  - say: The lanes have work only ${scene.alone.utilisation | %, 2 digits} of the time, and we cannot make that trip any shorter.
    show: gaps
  - say: But the road has room for more. With ${scene.few.warps} warps, the loads set off one behind another.
    show: few_warps
    at: room
  - say: 'With ${scene.many.warps}, ${"the first load is back before the last has left, so the lanes never rest" if scene.many.utilisation == 1 else "most of that idle time is gone" if scene.many.utilisation > 0.6 else "the lanes get more work still"}.'
    show: many_warps
  - say: Each warp waits as long as ever, but the others' work covers for it. That is latency hiding.
    show: same_wait
  - say: Those loads are what fills our pipe. In a kernel that only reads, each warp might have ${scene.warp_load | B, number} bytes on the way.
    show: in_flight
  - say: So bandwidth should rise with every warp until the pipe is full, which takes ${scene.warps_needed} in each SM${", more than it can hold" if scene.warps_needed > gpu.sm.max_warps else ""}.
    show: prediction
  - say: A real ${gpu.short_name} climbs a little slower. Loads start to queue, which rounds the corner, and it tops out at ${scene.best_share | %, 2 digits} of the peak.
    show: measured
    at: climbs
    when: scene.has_measurements
    claim: 0.5 < scene.best_share < 1
  - say: Once the pipe is full, more warps buy little. The next question is whether it carries bytes you actually want.
    show: enough
lab:
  controls:
    warps: {label: Warps on the scheduler, values: [3, 5, 8, 12]}
  show: [many_warps]
  question: With ${first.scene.many.warps} warps, the lanes work ${first.scene.many.utilisation | %, 2 digits} of the time. How busy are they with ${scene.many.warps}, and how long does each warp wait then?
  answer: They work ${scene.many.utilisation | %, 2 digits} of the time. Each warp still waits ${gpu.latency.memory} cycles, but the others fill the gap.
  figures:
    Lanes busy: ${scene.many.utilisation | %, 2 digits}
    Each warp's wait: ${gpu.latency.memory} cycles
