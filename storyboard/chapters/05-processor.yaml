# yaml-language-server: $schema=../schema/storyboard.json
id: processor
title: The smallest processor
scene: processor
beats:
  - say: Why is control worth sharing? Build the smallest processor, and see. Our lists sit in memory's numbered boxes.
    show: memory
  - say: "So does the program, as bits: load, load, add, store."
    show: program
  - say: The adder works only on a few tiny boxes beside it, called registers.
    show: registers
  - say: And control makes one move on each tick of a clock.
    show: control
  - say: First it fetches an instruction's bits.
    show: fetch
  - say: "It decodes them: what to do, to which register, from which box."
    show: decode
  - say: It executes, and out comes the ${scene.first}.
    show: execute
  - say: And it writes that back, into a register.
    show: write_back
  - say: The same four moves bring in the ${scene.second}.
    show: second_load
  - say: Now, at last, both registers feed the adder, and we get ${scene.answer}.
    show: addition
  - say: Four more ticks carry the answer home to memory.
    show: store
  - say: That's ${scene.ticks} ticks, and only one did any arithmetic. The rest went on reading orders and moving numbers around.
    show: tally
    claim: scene.arithmetic_ticks == 1
  - say: So let ${scene.sharers} adders share one reading of the orders. The same ${scene.ticks} ticks now do ${scene.sharers} sums.
    show: shared
