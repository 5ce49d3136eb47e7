# yaml-language-server: $schema=../schema/storyboard.json
id: online-softmax
title: Softmax, a piece at a time
scene: online-softmax
join: true
with:
  scores: [1.4, 2.0, 0.9, 1.8, 2.7, 1.3, 2.5, 3.1, 2.2]
  tile: 3
beats:
  - say: Take one row of scores, and to keep it readable, make each value a single number.
    show: row
  - say: Now make each bar an exponential. To stop it overflowing, we first subtract the row's maximum, which changes no proportion. The top score becomes zero, so its bar is one.
    show: weights
  - say: Add up the bars. Add up each value times its bar, in what's called the accumulator. Divide, and remember this answer, ${scene.answer | 2 digits}.
    show: plain
  - say: Our kernel, though, sees ${scene.tile} scores at a time, and the maximum may be still to come.
    show: hide
  - say: So do the best we can. Take the highest score so far, ${scene.old_max}, and measure this tile against that.
    show: first_tile
  - say: Add this tile to the totals, and forget it. We keep just the maximum, the sum and the accumulator.
    show: fold
  - say: Then along comes ${scene.new_max}. We've been using the wrong maximum, and the earlier scores are gone. Can we repair the damage?
    show: jump
    hold: 3 s
  - say: We can, because subtracting inside an exponential is just multiplying. Every old bar is off by the very same factor, about ${scene.factor | 2 digits}.
    show: factor
  - say: So multiply the sum and the accumulator by that. It corrects every earlier score at once, without seeing any of them.
    show: rescale
  - say: Now old and new are on one scale, and this tile can join.
    show: join
  - say: Carry on along the row. Whenever the maximum jumps, rescale first, and then add.
    show: rest
    when: scene.tiles_left > 0
  - say: At the end, ask how many times the sum goes into the accumulator. It's ${scene.tiled_answer | 2 digits} again, and we never held the row.
    show: divide
    claim: abs(scene.answer - scene.tiled_answer) < 0.000001
  - say: Every bar ended up just where plain softmax put it. This is online softmax.
    show: compare
