# yaml-language-server: $schema=../schema/storyboard.json
id: chip-area
title: Two ways to spend a chip
scene: chip-area
beats:
  - say: Faster adders or more of them, we pay in silicon. So take two blank chips, the same size.
    show: dies
  - say: We can buy arithmetic, to do the sums, control, to pick the next step, and cache, to keep numbers close at hand.
    show: parts
  - say: A CPU wants each task done soon, so it buys lots of control, to guess where the code will go and start early.
    show: cpu_control
    claim: scene.cpu_plan.control > scene.gpu_plan.control
  - say: It buys a big cache too, because memory takes so long to answer. Arithmetic gets what's left.
    show: cpu_rest
  - say: A GPU bets that you have thousands of sums, all alike.
    show: gpu_lanes
  - say: Because then one scrap of control can give the same order to a whole row.
    show: gpu_control
  - say: It still needs some cache, but look how much room is left for arithmetic.
    show: shares
    claim: scene.gpu_plan.arithmetic >= 2 * scene.cpu_plan.arithmetic
  - say: Each of these calculators is called a lane, and the ${gpu.short_name} has ${gpu.fp32_lanes | about}.
    show: one_lane
  - say: A CPU plays the same trick ${"on a small scale" if cpu.lanes_per_core < gpu.sm.fp32_lanes and cpu.fp32_lanes < gpu.fp32_lanes else "in its own way"}, with ${plural(cpu.lanes_per_core, "lane")} to a core. This ${cpu.cores}-core server chip has ${cpu.fp32_lanes | about}.
    show: lanes
    claim: cpu.lanes_per_core > 1
