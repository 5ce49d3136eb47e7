# yaml-language-server: $schema=../schema/storyboard.json
id: online
title: Online softmax
scene: kernel
with: {launch: kernels/attention-online.yaml, versus: kernels/attention-stale.yaml, rivals: [kernels/attention-online.yaml], program: [0, 0]}
labels: {rival_1: ours, library: FlashAttention-2}
beats:
  - say: We don't need the old scores, because the old weights are all wrong in the same way. Raising the top shrinks every one by the same factor, here ${scene.first_fade | about}. Call it the fade. Multiply the total by that, and it's just what it would have been, had we known the top all along.
    show: weights
    with: {line: fade, turn: 2, until: faded}
  - say: The accumulator is made of those same weights, so it fades too. Now the new ones can join them. Dot takes the faded past as a third argument, and adds on top.
    show: weights
    with: {line: add_total, to: add_values, turn: 2}
  - say: After the last tile, divide by the total, once, and store. We get ${scene.first_answer | 3 digits}, as plain attention does. This is online softmax, and with it, you've written FlashAttention.
    show: weights
    with: {line: store_out_ptr, until: divided}
  - say: Our first attempt's ${scene.other.first_answer | 2 digits} looked perfectly plausible, so always test against plain attention, in double precision. And use several tiles' worth of tokens, since one tile would never need a fade.
    show: weights
    with: {versus: true, program: [0, 0], until: divided, quote: "error = attention(queries, k, v) - plain_attention(*exact)"}
  - say: The square is never stored, so on ${scene.sizes.n | exact} tokens, with ${scene.sizes.heads} heads of width ${scene.sizes.d}, the limit should be arithmetic, at ${scene.time_floor | about}. The card takes ${scene.time | about}, which is ${times_as(scene.share_of_baseline, "fast")} as PyTorch's FlashAttention-2.
    show: gaps
    with: {predicted: true, baseline: true, ratio: [2, 3]}
    when: scene.has_baseline
    claim: not scene.work.memory_bound
  - say: The square is never stored, so on ${scene.sizes.n | exact} tokens, with ${scene.sizes.heads} heads of width ${scene.sizes.d}, the limit should be arithmetic, at ${scene.time_floor | about}.
    show: race
    when: not scene.has_baseline
    claim: not scene.work.memory_bound
