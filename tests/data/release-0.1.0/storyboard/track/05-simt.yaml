# yaml-language-server: $schema=../schema/storyboard.json
id: simt
title: One warp, two branches
scene: simt
with:
  positive: 14
labels:
  inputs: tensor x
  outputs: tensor y
beats:
  - say: Sharing an instruction has a price. Imagine a custom activation, with one long formula for positive inputs, and another for the rest.
    show: threads
  - say: All of a warp reaches the test together. Here, ${scene.positive} threads pass it, and ${scene.negative} fail.
    show: test
  - say: The warp runs the first branch, with the other threads masked off, doing nothing.
    show: first_path
  - say: Then it flips the mask and runs the second, while the first group stands idle.
    show: second_path
  - say: So it pays for both formulas. That is divergence, and it only arises between threads of the same warp.
    show: cost
  - say: With real activations, the signs are mixed, so the next warp splits as well.
    show: two_warps
  - say: But group similar inputs together, and each warp agrees with itself.
    show: sort
  - say: Now each skips the branch it doesn't need, and the same code takes half the time.
    show: agree
    claim: 1.9 < scene.slowdown < 2.1
