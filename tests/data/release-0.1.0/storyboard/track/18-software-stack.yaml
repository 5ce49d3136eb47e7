# yaml-language-server: $schema=../schema/storyboard.json
id: software-stack
title: Under torch.compile
scene: software-stack
beats:
  - say: Often, you needn't write the Triton at all. On a GPU, torch.compile generates it from your PyTorch.
    show: to_triton
  - say: Triton lowers that to PTX, the same virtual instruction set that CUDA compiles to.
    show: to_ptx
  - say: NVIDIA's assembler then makes machine code for your card. All this is why the first call is so slow.
    show: to_machine_code
  - say: By default, a matmul skips that road, and takes a tuned kernel from cuBLAS. Now let's compile a real layer.
    show: library
