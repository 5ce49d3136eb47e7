# yaml-language-server: $schema=../schema/storyboard.json
id: grid
title: Cutting the job into blocks
scene: grid
with: {length: 1200, threads: 128}
beats:
  - say: Back to our vector add, where every position wants a thread of its own.
    show: lists
  - say: Let the lists grow to ${scene.length} numbers, folded up here to fit.
    show: longer
  - say: A block of ${scene.threads} threads covers just this much of the answer.
    show: one_block
  - say: So how many blocks do we need? Dividing gives about ${scene.length / scene.threads | 2 digits}, and we can't launch part of a block.
    show: divide
    when: scene.leftover > 0
  - say: So how many blocks do we need? This time, dividing gives exactly ${scene.blocks}.
    show: divide
    when: scene.leftover == 0
  - say: Write the obvious thing, and integer division rounds down to ${scene.whole_blocks}. It all seems to go well.
    show: round_down
    when: scene.leftover > 0
  - say: But look at the end, where ${plural(scene.leftover, "position")} never got a thread. Nothing crashes. They just keep whatever was there before.
    show: missed
    when: scene.leftover > 0
  - say: So always round up. With ${scene.blocks} blocks the list is covered, and we'll come back to any threads left over.
    show: round_up
  - say: "To launch a kernel, you give just those two numbers: how many blocks, and how big each one is."
    show: launch
  - say: Notice that we never said which goes first. A toy GPU with room for one block might take them left to right, in ${scene.in_order.turns} turns.
    show: in_order
  - say: Or in this order. Because each block keeps to its own stretch, the answers come out the same.
    show: shuffled
  - say: And given ${scene.sms} SMs, the same grid takes ${plural(scene.side_by_side.turns, "turn")}. That's how one program fits both small GPUs and large ones.
    show: side_by_side
  - say: This freedom has a price. Suppose the first block needs a result from the last, which can't start until there's room. They both wait forever.
    show: deadlock
  - say: So work that needs every block's result, like this total of ${scene.total | exact}, usually goes in a second kernel, which starts once the whole grid has finished.
    show: second_kernel
  - say: A grid needn't be a line, either. To brighten this picture, we want a thread for each of its ${scene.image_width * scene.image_height} pixels.
    show: image
  - say: Make each block a square, ${scene.side} threads on a side, and round up both ways, to get ${scene.across * scene.down} blocks.
    show: tiles
  - say: Each finds its patch from its column and row, again in any order.
    show: brighten
  - say: A full HD frame takes ${scene.video_blocks | about} of those blocks, far more than the chip has SMs.
    show: full_size
    claim: scene.video_blocks > 4 * gpu.sms
