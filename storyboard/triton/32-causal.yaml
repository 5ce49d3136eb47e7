# yaml-language-server: $schema=../schema/storyboard.json
id: causal
title: No looking ahead
scene: kernel
with: {launch: kernels/attention.yaml, versus: kernels/attention-masked.yaml, rivals: [kernels/attention-masked.yaml, kernels/attention.yaml]}
labels:
  first: stopping early
  second: mask alone
  rival_1: mask alone
  rival_2: stopping early
  library: FlashAttention-2
  turns: tiles of keys
beats:
  - say: A language model has one more rule. A token may not look at the tokens after it. So wherever the key comes later than the query, we set the score to minus infinity.
    show: line
    with: {line: mask, program: [0, 0], versus: true}
  - say: It's the trick we used for padding. The exponential turns it into a weight of zero. This is called a causal mask.
    show: line
    with: {line: powers, program: [0, 0], versus: true}
  - say: That's correct. But watch this program's next turn. It loads the keys, does the product, and then hides every single score.
    show: line
    with: {line: mask, program: [0, 0], turn: 2, versus: true}
  - say: Here's every program, as a row, with a square for each turn of its loop. How many of these ${scene.shown_programs ** 2} turns are like that one?
    show: turns
    with: {versus: true}
    hold: 4 s
  - say: Everything above the diagonal. That's ${scene.turns_skipped} of them here, and in a long text, it's very nearly half.
    show: turns
  - say: A mask hides work, but it doesn't save any. To save it, end the loop at this program's own last row.
    show: code
    with: {line: for_start}
  - say: We still need the mask, for the tile on the diagonal.
    show: code
    with: {line: mask}
  - say: That leaves ${scene.dot_flops / scene.other.dot_flops | %, 2 digits} of the arithmetic, so we'd hope for nearly twice the speed.
    show: compare
    with: {figure: dot_flops}
    claim: 0.5 < scene.dot_flops / scene.other.dot_flops < 0.6
  - say: On the card, it's ${times_as(scene.other.time / scene.time, "fast")}, at ${scene.time | about}. FlashAttention-2 skips those tiles too, and it takes ${scene.baseline_time | about}.
    show: contest
    with: {baseline: true}
    when: scene.all_timed
lab:
  controls:
    launch: {label: Launch, values: [kernels/attention-masked.yaml, kernels/attention.yaml]}
  show: [turns]
  question: With a mask alone, the products take ${first.scene.dot_flops}. How much is left if each loop ends at the diagonal, and why is it more than half?
  answer: ${scene.dot_flops} is left. The tiles on the diagonal are worked out whole, though the mask hides nearly half of each.
  claim: scene.dot_flops > first.scene.dot_flops / 2
  figures:
    Arithmetic in products: ${scene.dot_flops}
    Bytes asked for: ${scene.requested_bytes}
    Least time: ${scene.time_floor}
