# yaml-language-server: $schema=../schema/storyboard.json
id: flash-tiles
title: Attention without the square
scene: flash-tiles
labels:
  sizes: ${scene.tokens} words, tiles of ${scene.tile}
  footprint: Memory for ${scene.full_tokens} words
  lengths: from ${shortest} to ${longest} words
beats:
  - say: That algorithm speeds up attention, the step in which a language model lets the words of a text look at one another.
    show: words
  - say: Each word is given three short lists of numbers, called its query, its key and its value.
    show: vectors
  - say: One word's query, times another's key, scores how much the second matters to the first. All the pairs fill a square.
    show: scores
  - say: Each row of scores is turned into shares of a whole, and those shares blend the values into an output.
    show: shares
  - say: The standard method stores both squares in main memory. Models run many copies at once, called heads, so ${scene.full_tokens | 1 digits} words take about ${scene.full.standard.scratch | 2 digits}.
    show: square
  - say: Yet all we want is the output. So cut the square into tiles, small enough for the fast memory inside one SM.
    show: tiles
    at: cut
  - say: Bring a few queries on chip, and then a few keys, with their values.
    show: load
  - say: They make one patch of scores. Use it to blend those values into a running output, and throw it away.
    show: patch
  - say: Now the next keys. Shares depend on the whole row, so each row remembers its highest score and a running sum.
    show: next_tile
  - say: Whenever a higher score turns up, the earlier work is scaled down to match it.
    show: rescale
  - say: The patches join in, and at the end we divide by the sum. Only these finished outputs go back to memory.
    show: finish_rows
  - say: Then the next queries sweep across, and the next. Every score is computed, and not one is stored. This is FlashAttention.
    show: sweep
  - say: Nothing was approximated. Apart from rounding, the answer is the one that the standard method gave.
    show: same
  - say: Arithmetic and traffic still grow with the square. But the memory needed now grows only with the length of the text.
    show: footprint
  - say: On a real ${gpu.short_name}, the fastest tiled version ran ${scene.least_gain | 2 digits} to ${scene.most_gain | 2 digits} times as fast, depending on that length.
    show: speed
    when: scene.has_timings
  - say: By the roofline, the least time for this job is now ${scene.tiled_time | 2 digits}, against ${scene.standard_time | 2 digits}.
    show: speed
    when: not scene.has_timings
  - say: That is the whole tour in one idea. A GPU does its best work when the data stays close.
    show: whole_chip
