# yaml-language-server: $schema=../schema/storyboard.json
id: dram-kinds
title: Three ways to wire DRAM
scene: dram-kinds
beats:
  - say: There are three common ways, all with much the same cells inside. A CPU uses DDR, on sticks that plug into the board.
    show: ddr
  - say: Each stick has its own path, called a channel. That has ${scene.ddr.wires} data wires, and each wire carries ${scene.ddr.pin_rate}.
    show: ddr_wires
  - say: Turn bits into bytes, multiply by ${plural(scene.ddr.devices, "channel")}, and the bandwidth is ${scene.ddr.bandwidth}.
    show: ddr_total
  - say: A graphics card gives up the sockets. Its GDDR chips are soldered in a tight ring.
    show: gddr
  - say: A chip has only ${scene.gddr.wires} wires, but short, clean wires can be driven hard, at ${scene.gddr.pin_rate}.
    show: gddr_wires
    claim: scene.gddr.pin_rate > scene.ddr.pin_rate
  - say: With ${plural(scene.gddr.devices, "chip")}, that makes ${scene.gddr.bandwidth}, and the ring is about full.
    show: gddr_total
  - say: High-bandwidth memory, HBM, moves closer still, into the GPU's own package${"" if gpu.has_hbm else ", though not on this card"}.
    show: hbm
  - say: There it has room for ${scene.hbm.all_wires} data wires, where the graphics card had ${scene.gddr.all_wires}.
    show: hbm_count
  - say: But each one is slower, at ${scene.hbm.pin_rate}. So which wins, fast wires or many?
    show: hbm_pace
    claim: scene.gddr.pin_rate > scene.hbm.pin_rate
  - say: Draw each memory as a rectangle. More wires make it wider, and faster wires make it taller.
    show: areas
  - say: The area is the bandwidth, and width wins, with ${scene.hbm.bandwidth}. But does a GPU really need so much?
    show: verdict
    claim: [scene.hbm.bandwidth > scene.gddr.bandwidth, scene.hbm.all_wires > scene.gddr.all_wires]
