# yaml-language-server: $schema=../schema/storyboard.json
id: stale
title: A softmax with no row
scene: kernel
with: {launch: kernels/attention-stale.yaml, program: [0, 0]}
beats:
  - say: Attention is a matrix product, then a softmax, then another product, and we can write all three. But our softmax held a whole row, and our product only ever holds a tile. Can one loop do both?
    show: arrays
  - say: Let's just try. Each program takes a tile of queries, and owns those rows of the output. The grid's second axis picks the head.
    show: program
  - say: For each query, it keeps the top score so far, a running total, and an accumulator for the answer.
    show: code
    with: {line: top, to: acc}
  - say: The loop brings in a tile of keys, and their values. Dot compares every query with every key, and gives us a patch of scores.
    show: line
    with: {line: scores}
  - say: We can't know the row's maximum yet, so subtract the best we've seen. Follow the first row. Its top score is one, and that gets a weight of one.
    show: line
    with: {line: powers}
  - say: The weights go into the total, and a second dot uses them to blend the values. Then the patch is thrown away.
    show: line
    with: {line: add_values}
    focus: tiles
  - say: On the next turn, that row meets a three. So the top goes up.
    show: line
    with: {line: new_top, turn: 2}
  - say: And now look. Here's another score of one, and this time its weight is tiny.
    show: line
    with: {line: powers, turn: 2}
  - say: The same score, in the same row, has had two different weights.
    focus: powers
  - say: The first is already mixed into our sums, and its patch is gone. What can we do?
    show: line
    with: {line: add_values, turn: 2}
    hold: 5 s
