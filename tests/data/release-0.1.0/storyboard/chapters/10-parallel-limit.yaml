# yaml-language-server: $schema=../schema/storyboard.json
id: parallel-limit
title: What more workers buy
scene: parallel-limit
beats:
  - say: Here are two jobs of ${scene.tasks} tasks, with time running to the right. For one worker, they are equally long.
    show: two_jobs
  - say: Double the workers on the independent job, and its time halves. Keep going, and ${scene.workers} workers are ${scene.independent_gain | 2 digits} times as fast.
    show: share_independent
  - say: Give the chain the same crew, and it gains nothing at all.
    show: share_chain
  - say: Real programs are a mixture. Say ${scene.share | %, 2 digits} is a chain, and the rest can be shared.
    show: mixture
  - say: The shared part melts away, but the chain won't budge. Now ${scene.workers} workers are only ${scene.mixed_gain | 2 digits} times as fast.
    show: share_mixture
  - say: Even with every lane of the ${gpu.short_name}, the chain remains, so we never beat ${1 / scene.share | 2 digits} times. That ceiling is Amdahl's law.
    show: ceiling
  - say: The way to lift it is to shorten the chain. At ${scene.tuned_serial | %}, the ceiling is ${1 / scene.tuned_serial | 2 digits}.
    show: shorter_chain
  - say: So a program gives its chains to the CPU, and its independent work to the GPU. Now the two have to talk.
    show: split
