# yaml-language-server: $schema=../schema/storyboard.json
id: tile-size
title: How big a tile?
scene: kernel
with:
  launch: kernels/matmul-128.yaml
  versus: kernels/matmul-256.yaml
  rivals: [kernels/matmul-16.yaml, kernels/matmul-128.yaml, kernels/matmul-256.yaml]
labels:
  rival_1: tiles of ${scene.rivals.matmul_16.sizes.bm}
  rival_2: tiles of ${scene.sizes.bm}
  rival_3: tiles of ${scene.other.sizes.bm}
beats:
  - say: If sharing is good, let's share more. This program loads two thin strips, for one small square.
    show: strips
  - say: Double its side, and it loads twice as much, but it makes four times as much of the answer.
    show: strips
    with: {versus: true}
    claim: scene.other.shown.bm == 2 * scene.shown.bm
  - say: So go from real tiles of ${scene.sizes.bm} to ${scene.other.sizes.bm}, and the pile shrinks by a factor of ${scene.requested_bytes / scene.other.requested_bytes | 2 digits}. Why stop there? What goes wrong with one enormous tile?
    show: repeats
    with: {versus: true, against: true}
    hold: 4 s
  - say: It's the accumulator. Every one of these totals has to stay in ${"the SM's tensor memory" if gpu.has_tensor_memory else "a register"}, for the whole loop, and they grow with the tile's area. At ${scene.sizes.bm}, with all else that it needs, an SM has room for ${plural(scene.programs_per_sm, "program")}.
    show: sm
    when: scene.is_compiled
    claim: scene.programs_per_sm > 0
  - say: At ${scene.other.sizes.bm}, the totals alone want ${scene.other.sizes.bm * scene.other.sizes.bn / gpu.sm.registers | %} of the SM's registers. And you get no error! The compiler quietly parks what doesn't fit out in memory, and fetches it back on every turn. That's called spilling.
    show: sm
    with: {versus: true}
    when: scene.other.is_compiled and scene.other.footing.spilled_bytes > 0 B and scene.other.sizes.bm * scene.other.sizes.bn >= gpu.sm.registers
  - say: At ${scene.other.sizes.bm}, this SM has registers for the totals, but each thread's share is more than one thread may hold. And you get no error! The compiler quietly parks what doesn't fit out in memory, and fetches it back on every turn. That's called spilling.
    show: sm
    with: {versus: true}
    when: scene.other.is_compiled and scene.other.footing.spilled_bytes > 0 B and scene.other.sizes.bm * scene.other.sizes.bn < gpu.sm.registers
    claim: scene.other.sizes.bm * scene.other.sizes.bn > scene.other.warps * gpu.warp_size * gpu.block.max_registers_per_thread
  - say: At ${scene.other.sizes.bm}, there are ${scene.other.sizes.bm * scene.other.sizes.bn | about} totals. The compiler finds room for them on this card, which holds ${plural(scene.other.programs_per_sm, "such program")} on an SM. Where it can't, it quietly parks some in memory. That's called spilling.
    show: sm
    with: {versus: true}
    when: scene.other.is_compiled and scene.other.footing.spilled_bytes == 0 B
    claim: scene.other.programs_per_sm > 0
  - say: So we expect a climb, and then a cliff. And here's the card. Tiles of ${scene.sizes.bm} are ${times_as(scene.rivals.matmul_16.time / scene.time, "fast")} as our first ones. Go one size further, and most of that is gone.
    show: ladder
    with: {ratio: [2, 1]}
    when: scene.all_timed
    claim: scene.other.time > 2 * scene.time
  - say: So expect a climb, and then a cliff. Bigger tiles get more from every load, right up to the size where the SM can no longer hold them.
    show: fetches
    when: not scene.all_timed
lab:
  controls:
    launch: {label: Launch, values: [kernels/matmul-16.yaml, kernels/matmul-128.yaml]}
  show: [sm]
  question: With tiles of ${first.scene.sizes.bm}, the kernel asks for ${first.scene.requested_bytes}, and an SM holds ${plural(first.scene.programs_per_sm, "program")}. What happens to each with tiles of ${scene.sizes.bm}?
  answer: It asks for ${scene.requested_bytes}, and an SM holds ${plural(scene.programs_per_sm, "program")}, limited by ${scene.limit_name}. Reuse is paid for with room on the SM.
  figures:
    Bytes asked for: ${scene.requested_bytes}
    Registers for a thread: ${scene.registers}
    Shared memory for a program: ${scene.shared_bytes}
    Programs on an SM: ${scene.programs_per_sm}
