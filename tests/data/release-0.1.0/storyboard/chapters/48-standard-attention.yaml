# yaml-language-server: $schema=../schema/storyboard.json
id: standard-attention
title: The squares go back and forth
scene: standard-attention
beats:
  - say: Written the obvious way, attention is three lines of code. Each is its own kernel, and they pass results through main memory.
    show: kernels
  - say: Queries, keys and values start up there. We'll follow ${scene.tokens} tokens, and keep a ledger of every byte that crosses.
    show: ledger
  - say: The first kernel reads the queries and the keys. They are thin, so that is cheap.
    show: read_inputs
    claim: scene.head_size < scene.tokens
  - say: It multiplies them, and sends the scores out to memory as it goes, the entire square.
    show: write_scores
  - say: The softmax kernel starts by fetching those very same scores straight back.
    show: read_scores
  - say: After a few operations on each, it writes a second square. These are the shares, called P for probabilities.
    show: write_shares
  - say: The third kernel fetches that square back in turn, along with the values.
    show: read_shares
  - say: At last it writes the output, the only thing we asked for.
    show: write_output
  - say: So the squares have crossed four times. Even in this tiny example, that is ${scene.ledger.share_of_squares | %, 2 digits} of the traffic.
    show: waste
  - say: Scale up to our long article, and its ${scene.full.standard.scratch} of squares go out and come back. That is ${scene.full_ledger.share_of_squares | %, 2 digits} of the ledger.
    show: full_size
  - say: Laid end to end, those trips take at least ${scene.memory_time | 2 digits}. The tensor cores need ${scene.math_time | 2 digits}, so ${"this is memory-bound" if scene.memory_time > scene.math_time else "here the arithmetic sets the pace"}.
    show: limits
  - say: A real card took ${scene.standard_time}. Peaks are never sustained, and we left out softmax's own work.
    show: measured
    when: scene.has_timings
    claim: scene.standard_time > scene.full.standard.time_floor
  - say: Fusing would save those trips, but where would the square go? Even one would fill shared memory ${scene.one_square / gpu.sm.shared_memory | 2 digits} times.
    show: too_big
    claim: scene.one_square > 2 * gpu.sm.shared_memory
