# yaml-language-server: $schema=../schema/storyboard.json
id: chip-area
title: Two ways to spend a chip
scene: chip-area
beats:
  - say: Either way, we pay in silicon. So cut out two blank chips, the same size.
    show: dies
  - say: We can buy arithmetic, to do the sums. Control, to pick the next step. And cache, to keep numbers close at hand.
    show: parts
  - say: A CPU wants each task done soon. So it buys lots of control, to look ahead and guess where the code will go.
    show: cpu_control
    claim: scene.cpu_plan.control > scene.gpu_plan.control
  - say: It buys a big cache, because main memory is slow to reach. Arithmetic gets what's left.
    show: cpu_rest
  - say: A GPU bets that you have thousands of sums, all alike.
    show: gpu_lanes
  - say: Then one small piece of control can give the same order to a whole row of adders.
    show: gpu_control
  - say: It still needs cache, but arithmetic gets a much larger share.
    show: shares
    claim: scene.gpu_plan.arithmetic >= 2 * scene.cpu_plan.arithmetic
  - say: Each adder is called a lane. A big server CPU has about ${cpu.fp32_lanes | 2 digits}. The ${gpu.short_name} has about ${gpu.fp32_lanes | 2 digits}.
    show: lanes
  - say: But how do such parts add a list? Let's build a tiny processor.
    show: closer
