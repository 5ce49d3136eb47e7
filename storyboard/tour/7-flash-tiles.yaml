# yaml-language-server: $schema=../schema/storyboard.json
id: flash-tiles
title: Attention without the square
scene: flash-tiles
with:
  tokens: 12
  # A small card gets a smaller model, so that the article's squares still fit.
  heads: ${32 if gpu.memory.capacity >= 9 GiB else 8}
labels:
  scratch: in all, for ${scene.full_tokens} words
  bytes_note: ${scene.contest.tokens} words · ${"measured on the" if scene.contest.counted else "the least possible on the"} ${gpu.short_name}
  time_note: ${scene.contest.tokens} words · ${"measured on the" if scene.contest.timed else "the least possible on the"} ${gpu.short_name}
beats:
  - say: That algorithm speeds up attention, the step in which a language model lets each word look at the others, to find the ones that matter.
    show: words
  - say: Each word is given three short lists of numbers, a query for what it seeks, a key for what it offers, and a value, which it hands over.
    show: vectors
  - say: One word's query, times another's key, scores how much it cares about that word. Every pair has a score, so they fill a square.
    show: scores
  - say: Take the row for "it". Its scores are turned into proportions, and the higher the score, the larger the share.
    show: proportions
  - say: Each word hands over that much of its value, and the blend is our word's output.
    show: mix
  - say: But a long article has thousands of words, and a model runs many copies of attention. Their squares take ${scene.full.standard.scratch}.
    show: copies
  - say: The standard method keeps every one in main memory.
    show: square
  - say: Worse, they travel. Out to memory, back to be turned into proportions, out again, and back again. That's four trips, for numbers that nobody wants to keep.
    show: trips
  - say: So why build the whole square? Cut it into tiles, each small enough for the fast memory inside one SM.
    show: tiles
  - say: For the first tile, bring a few queries on chip, and then a few keys, with their values.
    show: load
  - say: Each of those queries meets each of those keys, which makes one patch of scores.
    show: multiply
  - say: Use it at once, to blend those values into a running output, and then throw it away.
    show: patch
  - say: Now the next keys. But there's a catch, because proportions depend on the whole row.
    show: next_tile
  - say: So follow one row. Measure each score against the highest so far, and keep a running sum.
    show: row_so_far
  - say: Then a higher score turns up. Must we start again?
    show: row_beaten
    hold: 1 s
  - say: No. Every bar shrinks by the same factor, ${scene.correction | 2 digits}, so just shrink the sum and the output to match.
    show: row_shrinks
  - say: On chip, each row does that for itself.
    show: rescale
  - say: After the last keys, divide by the sum, and the proportions come out exactly right.
    show: row_divided
  - say: These finished outputs are all that goes back to memory.
    show: finish_rows
  - say: Then the next queries sweep across, and the next. Watch the square. Every score in it gets computed, and not one is stored. This is FlashAttention.
    show: sweep
  - say: Nothing was skipped, and nothing approximated. Apart from rounding, it's the same answer, from the same scores.
    show: same
  - say: So ${"why is it fast" if scene.contest.gain > 1.05 else "what does it save"}? Put a meter on main memory. For our article, ${"on a real card, the standard method moves" if scene.contest.counted else "the standard method has to move"} ${scene.contest.standard_traffic | GB}.
    show: standard_bytes
  - say: The tiled method, in the version called FlashAttention-2, ${"moves" if scene.contest.counted else "could move as little as"} ${scene.contest.flash_traffic | GB, 2 digits}. The squares never make the trip, so the chip can get on with its arithmetic.
    show: flash_bytes
    claim: scene.contest.saving > 4
  - say: Now race them, on one clock. ${"On a real card" if scene.contest.timed else "At best"}, FlashAttention-2 is done in ${scene.contest.flash_time | 2 digits}, while the standard method takes ${scene.contest.standard_time | 2 digits}.${"" if scene.contest.gain > 1.05 else " It's a draw, because this chip's arithmetic is so slow beside its memory."}
    show: race_time
    claim: scene.contest.gain > 0.95
    hold: 1 s
  - say: The standard method could be tuned. But even run perfectly, it would need ${scene.fair.standard_time | 2 digits}, because of all those bytes.
    show: perfect
    when: scene.has_timings
    claim: scene.contest.flash_time < scene.fair.standard_time < scene.contest.standard_time
  - say: And that's the whole tour in one idea. A GPU ${"has" if scene.contest.gain > 1.05 else "usually has"} arithmetic to spare. To keep it busy, move fewer bytes.
    show: whole_chip
