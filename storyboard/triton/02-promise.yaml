# yaml-language-server: $schema=../schema/storyboard.json
id: promise
title: Where we're going
scene: kernel
with: {launch: kernels/softmax.yaml}
beats:
  - say: This is a whole GPU kernel. It's written in Triton, which looks like Python, and it may not mean much yet.
    show: code
  - say: Launched, it becomes ${scene.programs | about} little programs, which pour through the chip.
    show: launch
  - say: Before long, you'll have invented every line of it. We'll write the obvious thing, watch it go wrong, and mend it. Then we'll do the same for matrix products, and for attention.
    show: all_programs
