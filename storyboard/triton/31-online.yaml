# yaml-language-server: $schema=../schema/storyboard.json
id: online
title: Fading the past
scene: kernel
with: {launch: kernels/attention-online.yaml, program: [0, 0]}
labels: {baseline: "FlashAttention-2, measured"}
beats:
  - say: We don't need the old scores, because they're all wrong in the same way. Raising the top shrinks every weight by one factor, the exponential of the old top minus the new. Call it the fade.
    show: line
    with: {line: fade, turn: 2}
  - say: The second row's top didn't move, so its fade is one, and nothing happens to it. There's no need for an if.
    focus: fade
  - say: Multiply the old total by the fade, and it's just what it would have been, had we known the top all along. Now the new weights can join it.
    show: line
    with: {line: add_total, turn: 2}
  - say: The accumulator is made of those same weights, so it fades too. Dot takes it as a third argument, and adds the new blend on top.
    show: line
    with: {line: add_values, turn: 2}
  - say: After the last tile, divide by the total, once, and store. This is online softmax, and with it, you've written FlashAttention.
    show: line
    with: {line: store_out_ptr}
  - say: Here's all that it asks for on ${scene.sizes.n | exact} tokens, ${scene.requested_bytes | about}. Queries, keys and values come in, and the answer goes out. The great square of scores isn't on the list.
    show: traffic
  - say: Most of those loads are repeats, which L2 can serve. So the limit should be arithmetic, at ${scene.time_floor | about}.
    show: race
    with: {measured: false}
    claim: not scene.work.memory_bound
  - say: The card takes ${scene.time | about}, and the FlashAttention-2 in PyTorch takes ${scene.baseline_time | about}. We'll come back to that.
    show: race
    when: scene.has_baseline
