# yaml-language-server: $schema=../schema/storyboard.json
id: grid
title: Cutting the job into blocks
scene: grid
with: {length: 1200, threads: 128}
beats:
  - say: Back to adding our two lists. Every position is one small addition, and we want one thread for each.
    show: lists
  - say: Let the lists grow to ${scene.length} numbers, folded up here to fit. Brighter cells hold bigger numbers.
    show: longer
  - say: We choose a block size, say ${scene.threads} threads. One block covers just this much, and leaves the rest untouched.
    show: one_block
  - say: So how many blocks do we need? Dividing gives a little over ${scene.whole_blocks}, and we cannot launch part of a block.
    show: divide
    when: 0 < scene.leftover < scene.threads / 2
  - say: So how many blocks do we need? Dividing gives somewhere between ${scene.whole_blocks} and ${scene.blocks}, and we cannot launch part of a block.
    show: divide
    when: scene.leftover >= scene.threads / 2
  - say: So how many blocks do we need? Divide the length by the block size, and this time it comes to exactly ${scene.blocks}.
    show: divide
    when: scene.leftover == 0
  - say: Integer division rounds down. Launch ${scene.whole_blocks} blocks, and watch the answers come in.
    show: round_down
    when: scene.leftover > 0
  - say: That leaves ${plural(scene.leftover, "position")} with no thread. Nothing crashes. The end of the output just keeps whatever was there before.
    show: missed
    when: scene.leftover > 0
  - say: So always round up. One more block finishes the list, with ${plural(scene.spare, "thread")} to spare, which we will come back to.
    show: round_up
    when: scene.leftover > 0
  - say: Most lengths leave a remainder, and rounding down would skip the end of the list. So the rule is always to round up.
    show: round_up
    when: scene.leftover == 0
  - say: "That is our whole grid. To launch a kernel on it, you give just these two numbers: how many blocks, and how big each one is."
    show: launch
  - say: Notice that we never said which block goes first. On a toy GPU with room for just one, they might run left to right.
    show: in_order
  - say: Or in this order. Each block reads and writes only its own stretch, so every answer comes out the same.
    show: shuffled
  - say: Given ${scene.sms} SMs, the same grid takes ${plural(scene.side_by_side.turns, "turn")} instead of ${scene.blocks}. That is how one program fits small GPUs and large ones.
    show: side_by_side
  - say: This freedom has a price. Suppose the first block waits for a result from the last, which cannot start until there is room.
    show: deadlock
  - say: It would wait forever. Work that needs other blocks' results goes in a second kernel, which starts once the whole grid has finished.
    show: second_kernel
  - say: A grid need not be a line. To brighten this picture, we want a thread for every pixel, ${scene.image_width} across and ${scene.image_height} down.
    show: image
  - say: "Make each block a square, ${scene.side} threads on a side, and round up in both directions: ${scene.across} blocks by ${scene.down}."
    show: tiles
  - say: Each block finds its patch from its column and row, and again the order makes no difference.
    show: brighten
  - say: A full HD frame would take ${scene.video_blocks} of these blocks, far more than the chip has SMs. So how do they all get a turn?
    show: full_size
    claim: scene.video_blocks > 4 * gpu.sms
