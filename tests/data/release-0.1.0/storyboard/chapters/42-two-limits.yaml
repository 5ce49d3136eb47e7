# yaml-language-server: $schema=../schema/storyboard.json
id: two-limits
title: Two ways to be slow
scene: two-limits
with:
  repeats: ${25 * ceil(gpu.ridge.fp32 / (1 FLOP/B))}
beats:
  - say: "However a kernel is written, it needs just two things from the hardware: bytes delivered through this pipe, and arithmetic done on these lanes."
    show: machine
  - say: Run our list addition on ${scene.length} pairs. The pipe runs flat out, yet the lanes are starving, at ${scene.add.as_built.lanes_busy | %, 2 digits} of their peak.
    show: starve
    claim: scene.add.as_built.lanes_busy < 10%
  - say: Imagine twice as many lanes. The job takes exactly as long, because the new ones just wait beside the old.
    show: add_more_lanes
    claim: scene.add.memory_bound
  - say: Double the bandwidth instead, and the time halves. A kernel like this is called memory-bound.
    show: add_wider_pipe
    claim: scene.add.wider_pipe.pipe_busy == 1
  - say: Now a different kernel, which puts each number through ${scene.repeats} multiply-adds before writing it back.
    show: heavy
  - say: Every lane is busy, and the data backs up in front of them. Only ${scene.heavy.as_built.pipe_busy | %, 2 digits} of the bandwidth gets used.
    show: backed_up
    claim: not scene.heavy.memory_bound
  - say: This time, a wider pipe buys nothing. More data waits at the door, but it goes in no faster.
    show: heavy_wider_pipe
    claim: not scene.heavy.memory_bound
  - say: But give it twice the lanes, and the time does halve. We call this kind of kernel compute-bound.
    show: heavy_more_lanes
    claim: scene.heavy.more_lanes.lanes_busy == 1
  - say: The same chip calls for opposite cures. Before tuning anything, we need a way to tell which limit a kernel will hit.
    show: compare
