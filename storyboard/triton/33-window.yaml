# yaml-language-server: $schema=../schema/storyboard.json
id: window
title: "Your turn: a window"
scene: kernel
with: {launch: kernels/attention.yaml}
labels: {small: kernels/exercises/window.py}
beats:
  - say: So one loop can do both, here in ${scene.shown_programs ** 2 - scene.turns_skipped} turns. It's our matrix product, with one new habit. Before you add to the past, fade it.
    show: square
    with: {quote: "acc = tl.dot(powers.to(v.dtype), v, acc * fade)"}
  - say: Now make it yours. Many models let a token see only a window of recent ones, say three. Change the mask until the answer's right. The triangle narrows to a band, and here, ten turns hide everything.
    show: square
    with: {window: 3, quote: "seen = keys <= rows  # mend"}
    claim: scene.shown.n == 12 and scene.shown.block == 2
  - say: Then move the start of the loop, to leave just these eleven, and watch the arithmetic fall.
    show: square
    with: {window: 3, skip: true, quote: "for start in range(0, first + BLOCK, BLOCK):  # mend"}
    claim: scene.shown.n == 12 and scene.shown.block == 2
