# yaml-language-server: $schema=../schema/storyboard.json
id: generations
title: One program, three generations
scene: generations
beats:
  - say: Would our code run on it? Take a small program in CUDA, NVIDIA's language, and three generations, ${scene.oldest.gpu.architecture}, ${scene.middle.gpu.architecture} and ${scene.newest.gpu.architecture}.
    show: program
  - say: The compiler first turns it into PTX, the instructions of an imaginary GPU. You can still see two loads, an add and a store.
    show: ptx
  - say: No chip runs PTX. An assembler translates it into each one's machine code, and these are the real bits.
    show: machine_code
  - say: They are not interchangeable. Hand ${scene.oldest.gpu.architecture}'s machine code to ${scene.newest.gpu.architecture}, and it is refused.
    show: mismatch
  - say: So a program can carry its PTX along. The driver translates that on loading, even for a chip designed years later.
    show: driver
  - say: And since blocks can go to any SM, the same program spreads over ${scene.oldest.gpu.sms} of them, or ${scene.newest.gpu.sms}.
    show: sms
  - say: Memory goes from ${scene.oldest.gpu.memory.capacity} to ${scene.newest.gpu.memory.capacity}, which decides how large a model fits.
    show: capacity
  - say: Bandwidth grows ${scene.newest.gpu.memory.bandwidth / scene.oldest.gpu.memory.bandwidth | 2 digits} times, and even old code benefits from that.
    show: bandwidth
    claim: scene.newest.gpu.memory.bandwidth > scene.oldest.gpu.memory.bandwidth
  - say: Matrix arithmetic grows ${scene.newest.gpu.peak.bf16 / scene.oldest.gpu.peak.bf16 | 2 digits} times, but reaching it takes new code, with each chip's own instructions.
    show: tensor
  - say: Our ceiling goes from ${scene.oldest.tokens_per_second} tokens a second to ${scene.newest.tokens_per_second}. It follows bandwidth, because every token waits for the weights.
    show: tokens
