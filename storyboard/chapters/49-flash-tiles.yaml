# yaml-language-server: $schema=../schema/storyboard.json
id: flash-tiles
title: Never store the square
scene: flash-tiles
join: true
with:
  heads: ${32 if gpu.memory.capacity >= 9 GiB else 8}  # As in attention-memory.
beats:
  - say: Here's the clue. Those ${scene.full.standard.scratch} of squares are scaffolding. Nobody wants to read them. We just want the output.
    show: square
  - say: So why should the square ever exist all at once? Cut it into tiles, and make one at a time, on chip.
    show: tiles
  - say: For the first tile, we need a few queries, and a few keys, along with their values.
    show: load
  - say: Each of those queries meets each of those keys, and that gives us a little patch of scores.
    show: multiply
  - say: Use it straight away, to blend those values into a running output. And now, throw the patch away. It never leaves the chip.
    show: patch
  - say: The queries stay put, and the next keys come in to make the next patch. Each row also keeps two notes.
    show: next_tile
  - say: With them, it can correct its earlier work as new scores turn up. We'll come back to that.
    show: rescale
  - say: Carry on to the last keys, and these rows of output are finished. They're the first thing we've written to memory.
    show: finish_rows
  - say: Then the next queries sweep across, and the next. Watch the square. Every score in it gets computed, and not one is ever stored. This is FlashAttention.
    show: sweep
  - say: A real tile is ${scene.full.tiled.tile} tokens long, however long the text. Its queries, keys and values take ${scene.full.tiled.shared} of shared memory, and the scores and output live in registers.
    show: fit
    claim: scene.full.tiled.fits_on_chip
  - say: Now, why the corrections? Because softmax needs the largest score and the total of a whole row, and we never had a whole row. Can they really give the right answer?
    show: whole_row
    hold: 2 s
lab:
  controls:
    full_tile: {label: Tokens in a tile, values: [32, 64, 96, 128]}
  show: [fit]
  question: Each tile of queries reads all the keys and values. With tiles of ${first.scene.full.tiled.tile} tokens, the kernel asks for ${first.scene.full.tiled.traffic}. How much with tiles of ${scene.full.tiled.tile}, and what does that cost?
  answer: It asks for ${scene.full.tiled.traffic}. The price is shared memory, of which it now needs ${scene.full.tiled.shared}, up from ${first.scene.full.tiled.shared}.
  claim: scene.full.tiled.tile > first.scene.full.tiled.tile
  figures:
    Shared memory used: ${scene.full.tiled.shared}
    Tiles of queries: ${scene.full.tiled.query_tiles}
    Traffic, with no cache: ${scene.full.tiled.traffic}
