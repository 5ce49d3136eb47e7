# yaml-language-server: $schema=../schema/storyboard.json
id: software-stack
title: From Python to the chip
scene: software-stack
beats:
  - say: Start with one add in PyTorch, whose compiler can write Triton like this.
    show: to_triton
  - say: Triton compiles to PTX, instructions for an idealised GPU.
    show: to_ptx
  - say: Those become a real chip's machine code. It is still load, load, add, store.
    show: to_machine_code
  - say: Every SM runs those bits.
    show: to_chip
  - say: Matrix products usually come ready-made from a CUDA library. Either way, the chip sets the speed limit.
    show: library
