# yaml-language-server: $schema=../schema/storyboard.json
id: hbm
title: A tower of memory
scene: hbm
beats:
  - say: Lay DRAM dies flat on a circuit board, and two things go wrong. Most end up far from the GPU, and there is little room for wires.
    show: flat
  - say: HBM does what a crowded city does, and builds upward. The dies are piled ${scene.hbm.dies} high on a base, right beside the GPU.
    show: pile
  - say: How does a bit get down from the top floor? Copper columns run straight through each die. They are called through-silicon vias.
    show: vias
  - say: The stack and the GPU then stand on one more slab of silicon, the interposer. Its wires are made the way a chip's are, far finer than any circuit board's.
    show: interposer
  - say: Here are those wires seen end on, one square each. A GDDR chip gets ${scene.gddr.wires}. A single stack gets ${scene.hbm.wires}.
    show: wires
  - say: Every floor of the tower sends its bits along them. At ${scene.hbm.pin_rate} a wire, one stack delivers ${scene.hbm.device_bandwidth}.
    show: rate
  - say: Pull back, and the ${gpu.short_name} has ${plural(scene.hbm.devices, "stack")} pressed against its die, with ${scene.hbm.all_wires} data wires in all.
    show: stacks
    when: gpu.has_hbm
  - say: Pull back, and a data-centre GPU has ${plural(scene.hbm.devices, "stack")} pressed against its die, with ${scene.hbm.all_wires} data wires in all.
    show: stacks
    when: not gpu.has_hbm
  - say: Wires, times rate, times stacks. That is where ${scene.hbm.bandwidth} comes from, for reads and writes together.
    show: bandwidth
  - say: That assumes no wire ever rests. Adding two long lists, a real ${gpu.short_name} reached ${scene.measured_share | %, 2 digits} of it.
    show: measured
    when: scene.has_measurements
  - say: At the peak rate, every byte in every die can be read in ${scene.read_time | ms}. That is ${scene.hbm.capacity}, which dwarfs everything on the chip itself.
    claim: gpu.memory.capacity > 10 * gpu.l2
    show: read_all
    when: gpu.has_hbm
  - say: At the peak rate, every byte in every die can be read in ${scene.read_time | ms}.
    show: read_all
    when: not gpu.has_hbm
  - say: The ${gpu.short_name} does without all this, and keeps its ring of chips. They hold ${gpu.memory.capacity}, which dwarfs everything on the GPU itself.
    claim: gpu.memory.capacity > 10 * gpu.l2
    show: own_memory
    when: not gpu.has_hbm
