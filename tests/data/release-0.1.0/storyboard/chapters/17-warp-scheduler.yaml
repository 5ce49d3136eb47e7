# yaml-language-server: $schema=../schema/storyboard.json
id: warp-scheduler
title: Keeping the lanes busy
scene: warp-scheduler
beats:
  - say: Who finds all that work? Back inside the SM, the job falls to the scheduler at the top of each partition.
    show: schedulers
  - say: Your program runs as many threads, copies of the same code with different data. The scheduler takes them in bundles of ${gpu.warp_size}, called warps.
    show: warp
  - say: In each cycle it picks one warp, and sends that warp's next instruction to the lanes. We say the warp issues.
    show: issue
  - say: That load asks memory for a number. Until it comes back, the warp stalls, here for ${plural(scene.wait, "cycle")}.
    show: stall
  - say: With no other warp to pick, those cycles are lost. Only ${scene.alone.utilisation | %, 2 digits} of the time is used.
    show: alone
  - say: So add a second warp. When the first one stalls, the second issues in the very next cycle.
    show: second
  - say: Switching costs nothing, because nothing is saved or reloaded. Each warp keeps its own registers the whole time.
    show: registers
  - say: With ${scene.warps} warps, one is always ready. Each still stalls just as long, but now the waits overlap.
    show: crowd
    claim: scene.crowd.utilisation == 1
  - say: Real waits can run to ${gpu.latency.memory | 1 digit} cycles or so, which is why an SM holds up to ${gpu.sm.max_warps} warps.
    show: resident
  - say: In any one cycle, at most ${gpu.sm.schedulers} of them issue. The rest are waiting, for data or for a turn.
    show: one_cycle
  - say: Some instructions pass the lanes by, and go to our next stop, the tensor core.
    show: to_tensor
