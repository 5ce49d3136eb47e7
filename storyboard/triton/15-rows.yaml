# yaml-language-server: $schema=../schema/storyboard.json
id: rows
title: A row for each program
scene: kernel
with: {launch: kernels/softmax-plain.yaml, versus: kernels/softmax-safe.yaml, program: 1}
beats:
  - say: How should we cut up the work? Every weight depends on its whole row, and on nothing else. So give each program one row.
    show: code
    with: {line: row}
  - say: Its ID is the row's number, and one tile covers all the columns.
    show: line
    with: {line: cols}
  - say: But where is that row? Memory has no rows. They're laid end to end, and the distance from the start of one to the start of the next is called the stride.
    show: addresses
  - say: So skip one stride for each row before ours, and then count along the columns.
    show: line
    with: {line: pointers}
  - say: One load, and the row is on the chip, where it's going to stay.
    show: line
    with: {line: x}
  - say: Exp works on each place separately, as the plus sign did. So do log, abs and the square root, tl.sqrt.
    show: line
    with: {line: powers}
  - say: Sum is something new. It folds a tile down to one number, along the axis that you name. That's a reduction, and Triton gets the threads to cooperate for you.
    show: line
    with: {line: total, term: a reduction}
  - say: Divide, and that one number is shared out to every place.
    show: line
    with: {line: weights}
  - say: These are our weights. Lay them end to end, and they make exactly one.
    show: shares
    with: {line: weights}
  - say: Now look at the last row. Its scores are close together, like the others, but they're up near a hundred. What will go wrong?
    show: line
    with: {line: x, program: 2}
    hold: 3 s
  - say: The exponentials are too big for a 32-bit float, so they all become infinity.
    show: line
    with: {line: powers, program: 2}
  - say: And infinity over infinity is not a number. One row like this can poison a whole training run.
    show: line
    with: {line: weights, program: 2}
  - say: But only the gaps between scores matter. Take the same amount off each, and the top and bottom of the fraction shrink alike. So take off the maximum, which is another reduction.
    show: line
    with: {line: shifted, program: 2, versus: true}
  - say: Now the biggest power is exactly one, and nothing can overflow. The others are shown rounded.
    show: line
    with: {line: powers, program: 2, versus: true}
  - say: Store the weights. The answer's rows are packed tight, so its stride is simply n, the row's length.
    show: line
    with: {line: store_out_ptr, program: 2, versus: true}
  - say: And look. The last two rows have the same gaps, and they get the very same weights. That's what the maximum was for.
    show: code
    with: {line: store_out_ptr, versus: true}
