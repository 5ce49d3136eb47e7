# yaml-language-server: $schema=../schema/storyboard.json
id: why-hbm
title: Feeding every lane
scene: why-hbm
beats:
  - say: It depends on the job. Take one layer of a neural network, a big matrix of weights, serving ${scene.batch} requests at once.
    show: job
  - say: Each weight is ${scene.weight_size | B, number} bytes. It is fetched once, and then used in ${scene.batch} multiply-adds, one for each request.
    show: reuse
  - say: Now ask every lane for one multiply-add in every cycle. To keep up, memory has to deliver ${scene.demand}.
    show: demand
  - say: Draw that demand as the width of a pipe, and try our three memories against it.
    show: opening
  - say: The CPU's DDR supplies ${scene.ddr.bandwidth}. That keeps ${scene.ddr_share | %, 2 digits} of the lanes busy.
    show: ddr
  - say: They take turns. Follow any one lane, and it works a single cycle in ${1 / scene.ddr_share | 2 digits}, then waits for more weights.
    show: turns
    claim: scene.ddr_share < 0.5
  - say: Swap in the graphics card's GDDR. The pipe widens, and the busy share grows with it, to ${scene.gddr_share | %, 2 digits}.
    show: gddr
    claim: scene.gddr_share > scene.ddr_share
  - say: With HBM, ${"every lane is" if scene.hbm_share == 1 else "still more of the lanes are"} fed, and together they can reach ${scene.hbm_share | %, 2 digits} of their peak.
    show: hbm
    claim: scene.hbm_share > scene.gddr_share
  - say: Race all three through the layer, with the very same lanes. Memory alone makes the last one ${scene.hbm_share / scene.ddr_share | 2 digits} times as fast as the first.
    show: compare
  - say: But go back to adding our two lists. Every add moves ${scene.add_bytes | B, number} bytes and reuses nothing, so the lanes want ${scene.add_demand}.
    show: vector_add
  - say: Even on HBM, a lane now works just one cycle in ${1 / scene.add_share | 2 digits}.
    show: starved
    claim: scene.add_share < 0.5
  - say: And an add is only half a multiply-add, so we get ${scene.add_share_of_peak | %, 2 digits} of the lanes' peak. Every wire counts. How does HBM fit in so many?
    show: of_peak
