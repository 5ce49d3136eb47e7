# yaml-language-server: $schema=../schema/storyboard.json
id: processor
title: The smallest processor
scene: processor
beats:
  - say: Start with memory, which is just a set of numbered boxes. Our two lists live here, with room for the answers.
    show: memory
  - say: "The program lives here too. It has four instructions: load, load, add, store. Each is kept as a pattern of bits."
    show: program
  - say: The adder can't reach into memory. It works only on a few tiny boxes right beside it, called registers.
    show: registers
  - say: Control is in charge. It keeps a counter that points at the next instruction, and it makes one move on every tick of a clock.
    show: control
  - say: "First tick: fetch. The counter says zero, so the bits in box zero are copied into control."
    show: fetch
  - say: "Second tick: decode. These bits mean load. These pick a register. And these say which box to read."
    show: decode
    at: decode
  - say: "Third tick: execute. Memory looks in box ${scene.first_address}, and sends out what it finds there, the number ${scene.first}."
    show: execute
  - say: "Fourth tick: write back. The number lands in its register, and the counter moves on."
    show: write_back
  - say: Then the same four moves again. Fetch, decode, execute, write back, and the ${scene.second} from the other list is in place.
    show: second_load
  - say: The third instruction has different bits, so it opens a different path. Both registers feed the adder, and out comes ${scene.answer}.
    show: addition
  - say: A register is only a scratch pad. So the last instruction, store, carries our answer back to memory.
    show: store
  - say: That took ${scene.ticks} ticks, and only one of them did any arithmetic. The rest went on reading instructions and moving numbers around.
    show: tally
    claim: scene.arithmetic_ticks == 1
  - say: And we have filled just one box. What about the rest of the list?
    show: unfinished
