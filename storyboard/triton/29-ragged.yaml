# yaml-language-server: $schema=../schema/storyboard.json
id: ragged
title: "Your turn: ragged edges"
scene: board
items:
  die: {diagram: hierarchy}
  exercise: {code: kernels/exercises/ragged.py, lines: 14-20, caption: kernels/exercises/ragged.py}
beats:
  - say: So who pays for all those visits? The nearest memory that can. The totals and the tiles stay on the SM, in its ${"tensor memory" if gpu.has_tensor_memory else "registers"} and shared memory.
    show: die
    focus: [die.registers, die.shared]
  - say: L2 holds what neighbours have in common, and main memory is asked as seldom as we can manage.
    focus: [die.l2, die.memory]
  - say: I did cheat in one way. All my sizes were whole numbers of tiles. Here they aren't, and the loop stops short.
    show: exercise
    focus: exercise.16
  - say: Make it take the last turn, and add to both masks, so that whatever hangs over the end counts as zero.
    focus: exercise.17-19
