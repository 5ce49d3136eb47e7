# yaml-language-server: $schema=../schema/storyboard.json
id: sram-dram
title: Two ways to hold a bit
scene: sram-dram
beats:
  - say: The numbers are kept in two very different kinds of memory. This cache on the chip holds ${gpu.l2}. Main memory holds ${gpu.memory.capacity}, but is slower.
    show: two_memories
    claim: gpu.latency.memory > gpu.latency.l2
  - say: Why have both? Look at one bit of the cache. It is two NOT gates in a loop. The one makes a zero, and the zero makes the one.
    show: loop
  - say: Each gate is a pair of transistors, tiny electric switches. They tie one side of the loop to power, and the other to ground.
    show: transistors
  - say: Two more connect the loop to the data wires, making ${cell.sram.transistors}. Push a new value in, and the whole loop flips.
    show: access
  - say: Now it holds that value for as long as the power is on, always ready to be read. This is static memory, or SRAM.
    show: sram
  - say: A bit of main memory is far simpler. One transistor leads to a capacitor, two plates that store charge. Full means one, and empty means zero.
    show: capacitor
  - say: But nothing holds that charge in place, and it leaks. In this example, after ${cell.dram.retention} too little is left, and our one has become a zero.
    show: leak
  - say: So start again, and read and rewrite the cell every ${gpu.memory.refresh}. This endless refreshing gives it the name dynamic memory, or DRAM.
    show: refresh
  - say: Reading takes time, too. The charge spills into a long wire, where the faint signal must be amplified, and then put back.
    show: read
  - say: Why put up with that? Fill the same patch of silicon with each kind of cell. DRAM fits roughly ${scene.dram_bits / scene.sram_bits | 2 digits} times as many bits.
    show: area
    claim: cell.density_ratio > 1
  - say: Built from SRAM, this card's main memory would cover about ${plural(scene.dies_of_sram, "chip")} the size of the GPU itself.
    show: all_sram
  - say: So a little SRAM sits near the lanes, and a lot of DRAM sits outside. That leaves one problem, which is getting the bytes across fast enough.
    show: places
