# yaml-language-server: $schema=../schema/storyboard.json
id: intensity
title: Why a matmul is different
scene: intensity
labels:
  balance: ridge ${gpu.ridge.fp32 | number, 2 digits}
beats:
  - say: An elementwise kernel uses each number once, so it does little arithmetic for its bytes.
    show: vector_add
  - say: Divide one by the other, and its intensity lands at the far left of the axis.
    show: ratio
  - say: Make the tensors longer, and both counts grow together. The intensity stays put.
    show: longer
  - say: A matmul is different. Each of its outputs draws on a whole row, and a whole column.
    show: product
  - say: So each input is wanted many times over. This one goes into ${scene.side} outputs.
    show: reuse
  - say: Picture the three matrices as the faces of a cube. The bytes are its surface, and the multiply-adds fill its volume.
    show: cube
  - say: Make the matrices twice as wide, and you get eight times the work from four times the data. The intensity doubles.
    show: double
  - say: At a width of about ${scene.balance_side | 2 digits}, a matmul reaches the ridge for FP32, which is ${gpu.ridge.fp32 | number, 2 digits}. But that assumes enough work to fill the chip, and that we fetch each number just once.
    show: grow
    claim: scene.balance_side > 2 * scene.side
