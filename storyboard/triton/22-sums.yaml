# yaml-language-server: $schema=../schema/storyboard.json
id: sums
title: The sum that stops growing
scene: kernel
with: {launch: kernels/matmul-fp16.yaml}
beats:
  - say: Our matrices hold sixteen-bit numbers. So why not keep the totals in sixteen bits too? Watch the top left one. I've arranged for its first product to be large.
    show: dot
    with: {line: acc}
  - say: Now add one. The other totals climb, but this one is stuck!
    show: dot
    with: {line: acc_2, turn: 2}
  - say: Up here, sixteen bits can only count in twos. The true sum falls between two notches, and is rounded back. Add one again, and again, and every one is lost.
    show: rounding
    with: {line: acc}
  - say: Thirty-two bits have thousands of notches in that gap, and the total walks right along. So load in sixteen bits, add up in thirty-two, and round just once, when you store.
    show: rounding
    with: {wider: true, quote: "acc = tl.zeros((BM, BN), tl.float32)"}
