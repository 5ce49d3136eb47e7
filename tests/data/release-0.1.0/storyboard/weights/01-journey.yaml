# yaml-language-server: $schema=../schema/storyboard.json
id: journey
title: From a file to a register
scene: weights-journey
beats:
  - say: A language model is mostly numbers, called weights. Ours has ${scene.weights} of them, which makes ${scene.size}.
    show: numbers
  - say: They start as a file on a drive. To be used, each one has to get deep inside the GPU.
    show: file
  - say: The first hop is into the computer's RAM. Even from a fast drive, that takes about ${scene.to_ram.time | 2 digits}.
    show: to_ram
  - say: Next they cross a link called PCIe, into the GPU's own memory. That takes ${scene.to_memory.time | 2 digits}, and there they stay.
    show: to_memory
    claim: scene.share_of_memory < 1
  - say: That memory sits beside the chip. The weights stream in through the L2 cache, and all of them pass in ${scene.to_l2.time | 2 digits}.
    show: to_l2
  - say: From there they fan out to ${gpu.sms} small processors, called SMs. Each has a scratchpad, its shared memory.
    show: to_shared
  - say: Inside an SM, the last hop, to the registers, takes ${scene.to_registers.time | 2 digits}. Some chips' matrix units, called tensor cores, can skip it.
    show: to_registers
  - say: We'll follow the plain route. A thread, one running copy of our code, multiplies each weight by an input and keeps only the sum.
    show: one_thread
  - say: So the first two hops happen once, but the last three repeat for every token, or piece of a word. They overlap, and the slowest sets the pace.
    show: every_token
