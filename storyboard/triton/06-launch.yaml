# yaml-language-server: $schema=../schema/storyboard.json
id: launch
title: Launch it, and test it
scene: board
items:
  imports: {code: kernels/add.py, lines: 3-8, window: 3}
  kernel: {code: kernels/add.py, lines: 8-10, window: 2}
  die: {diagram: die}
  blocks:
    cells:
      BLOCK = 2: {values: &eight [3, 1, 4, 1, 5, 9, 2, 6], tile: 2}
      BLOCK = 4: {values: *eight, tile: 4}
      BLOCK = 8: {values: *eight, tile: 8}
    caption: compiled afresh for each
  wrapper: {code: kernels/add.py, lines: 18-25, window: 3}
  lists:
    cells:
      x: &x [3, 1, 4, 1, 5, 9, 2, 6, 5, 3]
      y: &y [2, 7, 1, 8, 2, 8, 1, 8, 2, 8]
      out: {empty: 10}
      grid: {on: out, tile: 4, each: program, color: lanes}
      sums: {on: out, values: x + y}
    pointers: true
  views:
    cells:
      x: *x
      "x[::2]": {values: [3, _, 4, _, 5, _, 2, _, 5, _], color: waste}
    caption: this view has gaps, and is refused
  test: {code: kernels/add.py, lines: 28-32, window: 3}
  verdict:
    cells:
      x: *x
      y: *y
      x + y: {values: x + y, color: secondary}
      add(x, y): {values: x + y, against: x + y}
  lengths:
    cells:
      one: {values: [3], tile: 4}
      a tile: {values: [3, 1, 4, 1], tile: 4}
      a tile + 1: {values: [3, 1, 4, 1, 5], tile: 4}
    caption: drawn with tiles of 4
beats:
  - say: Now let's run it for real. You need a GPU, and PyTorch, which on Linux brings Triton with it. Import both, and the kernel language, which everybody calls T L.
    show: [imports.3-5, die]
    focus: [imports.3-5, die.sms, die.l2, die.memory]
  - say: This decorator says that the function isn't for Python to run. Triton will compile it for the GPU, the first time it's called.
    show: [kernel.8, die]
    focus: [kernel.8, die.sms]
  - say: And constexpr marks a value that's baked in when it compiles. A tile's size has to be, and it has to be a power of two.
    show: [kernel.9, blocks]
  - say: The rest is an ordinary Python function. Our offsets assumed that the numbers lie side by side in memory, so check that they do.
    show: [wrapper.19-20, views]
  - say: A kernel returns nothing. We make room for the answer, and it fills that in.
    show: [wrapper.21, lists.1-3]
  - say: The grid is a tuple that says how many programs to start. Cdiv divides and rounds up, so even one number left over gets a program. We're drawing tiles of four.
    show: [wrapper.22-23, lists.1-4]
  - say: And here's the launch. The grid goes in square brackets, and the arguments in round ones. Each tensor arrives as a pointer.
    show: [wrapper.24-25, lists]
  - say: Is it right? PyTorch knows how to add, so make random lists on the card, and compare. Use assert close, since correct kernels may round differently.
    show: [test.30-32, verdict]
  - say: And choose spiteful lengths. Try a single number, a tile exactly, and a tile plus one. Bugs live at the edges.
    show: [test.29, lengths]
