# yaml-language-server: $schema=../schema/storyboard.json
id: dram-kinds
title: Three ways to wire DRAM
scene: dram-kinds
beats:
  - say: There are three common ways to wire it. A CPU's RAM is called DDR, and it comes on sticks that plug into the board.
    show: ddr
  - say: Each stick gets ${scene.ddr.wires} data wires, and each wire carries ${scene.ddr.pin_rate | about}.
    show: ddr_wires
  - say: Multiply up, turn bits into bytes, and we have ${scene.ddr.bandwidth | about}. How would you get more?
    show: ddr_total
  - say: You could drive the wires harder. A graphics card does, by soldering its GDDR chips in a tight ring.
    show: gddr
    claim: scene.gddr.pin_rate > scene.ddr.pin_rate
  - say: Each chip has ${scene.gddr.wires} short, clean wires, running at ${scene.gddr.pin_rate | about}.
    show: gddr_wires
  - say: That makes ${scene.gddr.bandwidth | about}, and we're running out of room.
    show: gddr_total
  - say: Or you could use far more wires. That's HBM, which sits inside the GPU's own package${"" if gpu.has_hbm else ", though not on this card"}.
    show: hbm
    claim: scene.hbm.all_wires > 2 * scene.gddr.all_wires
  - say: Look closely, and these bands are wires, ${scene.hbm.all_wires | about} in all. But each is slower than the graphics card's.
    show: hbm_count
    claim: scene.gddr.pin_rate > scene.hbm.pin_rate
  - say: So which wins, fast wires or many? Draw each as a rectangle, wider for more wires, and taller for faster ones.
    show: areas
  - say: The area is the bandwidth, and HBM has ${times_as(scene.hbm.bandwidth / scene.gddr.bandwidth, "much")} as GDDR. Notice that no load got any quicker. The pipe just got wider.
    show: verdict
    claim: scene.hbm.bandwidth > scene.gddr.bandwidth
