# yaml-language-server: $schema=../schema/storyboard.json
id: online-softmax
title: Softmax, a piece at a time
scene: online-softmax
beats:
  - say: Take one row of scores. To keep it readable, each token's value is a single number.
    show: row
  - say: Call each score's exponential its weight. To avoid overflow, softmax first subtracts the row's maximum, which leaves the shares unchanged.
    show: weights
  - say: Sum the weights. Add up each value times its weight, and call that the blend. Divide blend by sum, and remember this answer.
    show: plain
  - say: Our kernel, though, sees only ${scene.tile} scores at a time, and the maximum may be still to come.
    show: hide
  - say: So use the highest score so far, ${scene.old_max}, and weigh this tile against that.
    show: first_tile
  - say: Add it to the sum and the blend, and forget the tile. We keep just three numbers.
    show: fold
  - say: Then comes a score of ${scene.new_max}. We have been using the wrong maximum, and the earlier scores are gone.
    show: jump
  - say: But every old weight is wrong by the same factor, the exponential of the old maximum minus the new.
    show: factor
  - say: So multiply the sum and the blend by about ${scene.factor | 2 digits}. That corrects every earlier score at once, without seeing any of them.
    show: rescale
  - say: Now old and new are on one scale, and this tile can join.
    show: join
  - say: Carry on along the row. If the maximum stands, the tile is simply added. If it jumps again, we rescale first, and then add.
    show: rest
    when: scene.tiles_left > 0
  - say: At the end, divide. It is the same answer, and we never held the row.
    show: divide
    claim: abs(scene.answer - scene.tiled_answer) < 0.000001
  - say: Every weight ended up just where plain softmax put it. This is online softmax, the last piece our kernel needs.
    show: compare
