# yaml-language-server: $schema=../schema/storyboard.json
id: sram-dram
title: Two ways to hold a bit
scene: sram-dram
beats:
  - say: Main memory is far bigger than the cache, and slower. Distance explains part of that. The two also store their bits in different ways.
    show: two_memories
    claim: [gpu.latency.memory > gpu.latency.l2, gpu.memory.capacity > 10 * gpu.l2]
  - say: Here is one bit on the chip. It is two NOT gates in a loop. The one makes a zero, and the zero makes the one.
    show: loop
  - say: Each gate is a pair of transistors, tiny switches that tie one side to power and the other to ground.
    show: transistors
  - say: Two more connect it to the data wires, making ${cell.sram.transistors}. Push a new value in, and the loop flips.
    show: access
  - say: It holds that value as long as there is power. That makes it static memory, the SRAM we met inside the SM.
    show: sram
  - say: A bit of main memory is just one transistor and a capacitor, two plates that store charge. Full means one.
    show: capacitor
  - say: But the charge leaks. In this example, after ${cell.dram.retention} too little is left, and our one has become a zero.
    show: leak
  - say: So start again, and read and rewrite the cell every ${gpu.memory.refresh}. That refresh makes it dynamic memory, or DRAM.
    show: refresh
  - say: Reading is slow, too. The faint charge has to be amplified, and then put back.
    show: read
  - say: The reward is density. In the same patch of silicon, DRAM fits roughly ${scene.dram_bits / scene.sram_bits | 2 digits} times as many bits.
    show: area
    claim: cell.density_ratio > 1
  - say: Built from SRAM, this card's main memory would cover about ${plural(scene.dies_of_sram, "chip")} the size of the GPU itself.
    show: all_sram
  - say: So the chip gets a little SRAM, with plenty of DRAM outside. What remains is how to wire the two together.
    show: places
