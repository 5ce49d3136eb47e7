# yaml-language-server: $schema=../schema/storyboard.json
id: hbm
title: A tower of memory
scene: hbm
beats:
  - say: A gaming card solders its DRAM chips round the GPU. Together their wires carry ${scene.gddr.bandwidth}, a rate called bandwidth.
    show: board
  - say: Big models want more. To reach ${scene.hbm.bandwidth}, we would need ${scene.chips_needed} of those chips. There is no room for so many, or for their wires.
    show: crowd
    claim: scene.chips_needed > 1.25 * scene.gddr.devices
  - say: So strip them down to bare slices of silicon, called dies. Laid flat, most of them end up far from the GPU.
    show: flat
  - say: The ${gpu.short_name} does what a crowded city does, and builds upward. It piles ${plural(scene.hbm.dies, "die")} into one stack, which holds ${scene.hbm.device_capacity}.
    show: pile
    when: gpu.has_hbm
  - say: Data-centre GPUs do what a crowded city does, and build upward. They pile ${plural(scene.hbm.dies, "die")} into one stack, which holds ${scene.hbm.device_capacity}.
    show: pile
    when: not gpu.has_hbm
  - say: Copper columns, called vias, run straight through the silicon. They are the lifts that bring bits down from every floor.
    show: vias
  - say: Stack and GPU stand side by side on another slab of silicon, the interposer. Its wires are far finer than a circuit board's.
    show: interposer
  - say: Count them, one square for each. A soldered chip has ${scene.gddr.wires} data wires. A single stack has ${scene.hbm.wires}.
    show: wires
  - say: Each wire carries ${scene.hbm.pin_rate}, ${"less" if scene.hbm.pin_rate < scene.gddr.pin_rate else "no less"} than on the gaming card. But together, they move ${scene.hbm.device_bandwidth}.
    show: rate
  - say: Now pull back. This package has ${plural(scene.hbm.devices, "stack")}, and every stack brings its own wires.
    show: stacks
  - say: Wires, times rate, times stacks, comes to ${scene.hbm.bandwidth}. This is high-bandwidth memory, or HBM.
    show: bandwidth
  - say: That is the peak. A real ${gpu.short_name}, adding two long lists, was measured at ${scene.measured_share | %, 2 digits} of it.
    show: measured
    when: scene.has_measurements
  - say: At the peak rate, reading all ${scene.hbm.capacity} takes just ${scene.read_time | ms}, less than the blink of an eye.
    claim: scene.read_time < 150 ms
    show: read_all
  - say: The ${gpu.short_name} goes without stacks, though. It keeps its ${plural(gpu.memory.stacks, "soldered chip")}, and their ${gpu.memory.bandwidth}.
    show: own_memory
    when: not gpu.has_hbm
  - say: Yet shared among all the lanes, that is one new number for each lane every ${scene.cycles_per_number | 2 digits} clock cycles. So when is it enough?
    show: per_lane
    claim: scene.cycles_per_number > 2
