# yaml-language-server: $schema=../schema/storyboard.json
id: stale
title: A softmax with no row
scene: kernel
with: {launch: kernels/attention-stale.yaml, program: [0, 0]}
beats:
  - say: Attention is a matrix product, then a softmax, then another product, and we can write all three. But our softmax held a whole row, and our product only ever holds a tile. Can one loop do both?
    show: mismatch
  - say: Let's just try. Each program takes a tile of queries, and its loop brings in tiles of keys. Dot compares every query with every key, and gives us a patch of scores.
    show: scores
    with: {line: scores, program: [1, 0], turn: 2}
  - say: Follow the very first query. We can't know its row's maximum yet, so subtract the top score so far. That's one, so a score of one gets a weight of one.
    show: weights
    with: {line: powers, until: weighed}
  - say: The weights go into a running total, and a second dot blends the values into the accumulator. Then the patch is thrown away.
    show: weights
    with: {line: add_values}
  - say: On the next turn, we meet a three, so the top goes up. And now look. Here's another score of one, and its weight is tiny. The same score has had two different weights.
    show: weights
    with: {line: new_top, turn: 2, until: weighed}
  - say: Carry on regardless, and we get ${scene.first_answer | 2 digits}, which isn't what plain attention gives. All that red is mixed into our sums, and its patch is gone. What can we do?
    show: weights
    with: {line: store_out_ptr, until: divided}
    hold: 5 s
