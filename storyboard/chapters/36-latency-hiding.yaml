# yaml-language-server: $schema=../schema/storyboard.json
id: latency-hiding
title: Work while you wait
scene: latency-hiding
beats:
  - say: We can't shorten that wait, but perhaps we can hide it. This warp runs ${scene.burst} instructions and asks for a number. Asking doesn't stop it. But it needs the answer straight away, and so it stalls.
    show: one_warp
  - say: Round and round it goes, and the lanes have work only ${scene.alone.utilisation | %, 2 digits} of the time. Look at all that empty road, though.
    show: gaps
    claim: scene.alone.utilisation < 0.3
  - say: So give the scheduler ${scene.few.warps} warps. When one stalls, the next steps in, and now it's ${scene.few.utilisation | %, 2 digits}. How many would close the gap?
    show: few_warps
    hold: 2 s
  - say: 'Try ${scene.many.warps} on this one scheduler. ${"The first load is back before the last has left, so the lanes never rest" if scene.many.utilisation == 1 else "Now the lanes work more still"}. With all its schedulers, the SM now has ${scene.many_in_sm} warps${", which is all it can hold" if scene.many_in_sm == gpu.sm.max_warps else ""}.'
    show: many_warps
  - say: Follow any one warp, and it still waits the whole ${gpu.latency.memory | hedged} cycles. The others' work just covers for it. That's latency hiding.
    show: same_wait
  - say: Adding warps isn't the only way, though. Suppose one warp needs ${scene.early_loads} numbers, and uses each before it asks for the next. It pays for every wait.
    show: one_by_one
  - say: But a warp only stalls when it needs a result. So ask for them all first, and the waits overlap. It's ${times_as(scene.early_gain, "fast")}, with no extra warps.
    show: ask_early
  - say: So much for keeping lanes busy. Filling the pipe is a different question. Here's a whole SM, running a kernel that only reads, with ${scene.warp_load | B, number} bytes in flight for each warp.
    show: in_flight
  - say: Every warp adds its share, so bandwidth should climb until the pipe is full. That takes ${scene.warps_needed | hedged} in the whole SM, ${"more than it can hold" if scene.warps_needed > gpu.sm.max_warps else "far fewer than we used for the lanes" if 2 * scene.warps_needed <= scene.many_in_sm else "spread over all its schedulers"}.
    show: prediction
  - say: A real ${gpu.short_name} takes the corner more gently, and levels off at ${scene.best_share | %, 2 digits} of the peak.
    show: measured
    when: scene.has_measurements
    claim: 0.5 < scene.best_share < 1
  - say: And if each warp keeps twice as many loads going, ${scene.warps_needed_doubled | hedged} should do. Memory doesn't care who's asking. It only counts bytes in flight.
    show: more_loads
    when: 1 < scene.warps_needed_doubled <= gpu.sm.max_warps
  - say: Once the pipe is full, more warps buy us little. What matters then is whether it's carrying bytes that we actually want.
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
