# yaml-language-server: $schema=../schema/storyboard.json
id: fp32-lanes
title: From one lane to the peak
scene: fp32-lanes
beats:
  - say: Pick one green square and go closer. A lane is our old adder, with a multiplier wired in front.
    show: lane
  - say: Three numbers arrive. ${scene.first.a} times ${scene.first.b} is ${scene.first.product}, and adding ${scene.first.c} makes ${scene.first.result}. That is one multiply-add.
    show: multiply_add
  - say: It counts as two floating-point operations, or FLOP. Each number is ${scene.bits} bits wide, a format called FP32.
    show: flops
  - say: The whole partition obeys the same instruction, each lane on numbers of its own.
    show: partition
  - say: Across the SM, that is ${gpu.sm.fp32_lanes} lanes at once.
    show: whole_sm
  - say: Across the chip, ${gpu.fp32_lanes}. NVIDIA names them CUDA cores, after its programming language, though none can run a program alone.
    show: whole_chip
  - say: Each can start a multiply-add on every cycle. At the full clock, that makes a peak of ${gpu.peak.fp32 | TFLOP/s, number} trillion FLOP a second.
    show: peak
  - say: Reaching it means finding work for every lane, in every cycle.
    show: idle
