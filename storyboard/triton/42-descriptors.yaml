# yaml-language-server: $schema=../schema/storyboard.json
id: descriptors
title: Asking for it in Triton
scene: kernel
with:
  launch: kernels/attention-tma.yaml
  rivals: [kernels/attention-online.yaml, kernels/attention-tma.yaml]
  program: [0, 0]
labels: {rival_1: pointers, rival_2: descriptors, library: cuDNN}
beats:
  - say: How much of this can we have? ${"Warp groups, we've had all along" if gpu.runs_recorded_code else "Warp groups need no new code"}. On Hopper, Triton uses them for any dot that's big enough. But our code still names an address for every number.
    show: fetch
    with: {line: k, turn: 2, corner: false, quote: "k = tl.load(k_ptr + keys[:, None] * D + dims)"}
  - say: For the TMA, pass a tensor descriptor in place of a pointer. It holds the array's shape, its strides, and the size of a tile. Then a load just names the corner, and the whole tile turns up.
    show: fetch
    with: {line: k, turn: 2}
  - say: The bytes and the products haven't changed, so our roofline predicts no gain at all. But the card goes from ${scene.rivals.attention_online.time | about} to ${scene.time | about}. A roofline can't see the chores.
    show: gaps
    with: {predicted: true}
    when: scene.all_timed
    claim: scene.time < 0.95 * scene.rivals.attention_online.time
  - say: Before rounding, that's ${scene.share_of_baseline | %, 2 digits} of cuDNN's speed, without roles or clusters. Triton's support for those is still changing, and the FlashAttention-3 paper is the place to see them used.
    show: contest
    with: {baseline: true, ratio: [2, 3]}
    when: scene.all_timed
  - say: The bytes and the products haven't changed, so our roofline still says ${scene.time_floor | about}. It can't see the chores. Only a timing, on a card that has a TMA, will show you what they cost.
    show: race
    when: not scene.all_timed
  - say: That leaves roles and clusters. Triton's support for those is still changing, and the FlashAttention-3 paper is the place to see them used.
    show: all_programs
    when: not scene.all_timed
