# yaml-language-server: $schema=../schema/storyboard.json
id: flash-tiles
title: Never store the square
scene: flash-tiles
beats:
  - say: Our squares take ${scene.full.standard.scratch}, yet they are only scaffolding. All we want is the output.
    show: square
  - say: So cut the square into tiles, and let just one exist at a time, on chip.
    show: tiles
  - say: Load one tile of queries, and then the first tile of keys, with their values.
    show: load
  - say: They make a patch of scores. Blend the values into a running output, and throw the patch away.
    show: patch
  - say: The queries stay, the next keys arrive, and each row remembers its highest score and a sum.
    show: next_tile
  - say: When a higher score turns up, that row's earlier work is scaled down.
    show: rescale
  - say: The patches join in, up to the last keys. Then these outputs are written, just once.
    show: finish_rows
  - say: Then the next queries sweep across. Every score is computed, and not one is stored. This is FlashAttention.
    show: sweep
  - say: At full size, a tile is ${scene.full.tiled.tile} tokens, and one of each input fits in shared memory.
    show: fit
    claim: scene.full.tiled.fits_on_chip
  - say: But softmax needs a whole row of scores, and we never had one. How can this be right?
    show: whole_row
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
