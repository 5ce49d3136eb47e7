# yaml-language-server: $schema=../schema/storyboard.json
id: launch
title: Launch it, and test it
scene: board
items:
  kernel: {code: kernels/add.py, lines: 3-11}
  wrapper: {code: kernels/add.py, lines: 18-25}
  test: {code: kernels/add.py, lines: 28-32}
  lengths:
    table:
      - [length, programs, last tile]
      - [1, 1, nearly empty]
      - ["1,024", 1, exactly full]
      - ["1,025", 2, one number]
beats:
  - say: Now let's run it for real. You need a GPU, and PyTorch, which on Linux brings Triton with it.
    show: kernel
  - say: Import both, and the kernel language, which everybody calls T L.
    focus: kernel.3-5
  - say: This decorator says that the function isn't for Python to run. Triton will compile it for the GPU, the first time it's called.
    focus: kernel.8
  - say: And constexpr marks a value that's baked in when it compiles. A tile's size has to be, and it has to be a power of two.
    focus: kernel.9
  - say: The rest is an ordinary Python function, which takes tensors and gives one back.
    show: wrapper
  - say: Our offsets assumed that the numbers lie side by side in memory, so check that they do.
    focus: wrapper.19-20
  - say: A kernel returns nothing. We make room for the answer, and it fills that in.
    focus: wrapper.21
  - say: The grid is a tuple that says how many programs to start. Cdiv divides and rounds up, so even one number left over gets a program.
    focus: wrapper.22-23
  - say: And here's the launch. The grid goes in square brackets, and the arguments in round ones. Each tensor arrives as a pointer.
    focus: wrapper.24-25
  - say: Is it right? PyTorch knows how to add, so make random lists on the card, and compare. Use assert close, since correct kernels may round differently.
    show: test
    focus: test.30-32
  - say: And choose spiteful lengths. Try a single number, a tile exactly, and a tile plus one. Bugs live at the edges.
    show: [test, lengths]
    focus: [test.29, lengths]
