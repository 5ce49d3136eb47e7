# yaml-language-server: $schema=../schema/storyboard.json
id: promise
title: Where we're going
scene: kernel
with: {launch: kernels/softmax.yaml, versus: kernels/softmax-plain.yaml}
beats:
  - say: This is a whole GPU kernel. It's written in Triton, which looks like Python, and it may not mean much yet.
    show: code
  - say: Launched, it becomes ${scene.programs | about} little programs, which pour through the chip.
    show: launch
  - say: Before long, you'll have invented every line of it. We'll write the obvious thing, and watch it go wrong.
    show: line
    with: {line: powers, to: weights, program: 2, versus: true}
  - say: We'll mend it, and then do the same for matrix products, and for attention.
    show: shares
    with: {line: weights, program: 0}
