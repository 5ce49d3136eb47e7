# yaml-language-server: $schema=../schema/storyboard.json
id: sums
title: The sum that stops growing
scene: kernel
with: {launch: kernels/matmul-fp16.yaml, versus: kernels/matmul-16.yaml}
beats:
  - say: Before we go on, one detail. Our matrices hold sixteen-bit numbers. So why not keep the totals in sixteen bits too, and save the space?
    show: line
    with: {line: acc}
  - say: Watch the top left total. I've arranged for its first product to be large.
    show: line
    with: {line: acc_2}
  - say: Now add one. And one again. The other totals climb, but this one is stuck! Up here, sixteen bits can only count in twos, so each small addition is rounded away.
    show: loop
    with: {turn: 2}
    focus: tiles
  - say: A long sum is full of little losses like that. So load in sixteen bits, add up in thirty-two, and round just once, when you store.
    show: line
    with: {line: acc, versus: true}
