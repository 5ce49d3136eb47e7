# yaml-language-server: $schema=../schema/storyboard.json
id: fp32-lanes
title: From one lane to the peak
scene: fp32-lanes
join: true
beats:
  - say: Inside a lane we find our old adder, with a multiplier wired in front.
    show: lane
  - say: So it takes three numbers. ${scene.first.a} times ${scene.first.b} is ${scene.first.product}, and adding ${scene.first.c} makes ${scene.first.result}. That's one multiply-add.
    show: multiply_add
  - say: It counts as 2 floating-point operations, or FLOP. Each number here is ${scene.bits} bits long, a format called FP32.
    show: flops
  - say: Its neighbours ${"get the same instruction, but" if gpu.sm.lanes_per_partition <= gpu.warp_size else "do the same, with"} numbers of their own, so ${gpu.sm.lanes_per_partition} answers appear together.
    show: partition
  - say: Pull back, ${"and the whole SM makes that" if gpu.sm.partitions > 1 else "and that's the whole SM, all"} ${gpu.sm.fp32_lanes}.
    show: whole_sm
  - say: Keep going, and there are ${gpu.fp32_lanes}. The advertisements call them CUDA cores, though not one could run a program alone.
    show: whole_chip
  - say: Now let every one start a multiply-add on every cycle. That is the FP32 peak, about ${gpu.peak.fp32 | TFLOP/s, number, 2 digits} trillion operations a second.
    show: peak
  - say: But that's only a ceiling. With work for just one SM, the same chip does ${gpu.peak.fp32 / gpu.sms | TFLOP/s, number, 2 digits} trillion.
    show: idle
