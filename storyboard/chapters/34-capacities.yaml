# yaml-language-server: $schema=../schema/storyboard.json
id: capacities
title: How much fits where?
scene: capacities
beats:
  - say: It's hard to feel how lopsided these sizes are, so let area stand for bytes. This white square is one number.
    show: one_number
  - say: Pull back, and keep going. Here is everything that one SM can hold.
    show: one_sm
  - say: Take in all the SMs, add the L2 cache, and the whole chip holds ${scene.on_chip}.
    show: whole_chip
  - say: Now pull back once more. Each square is everything we just saw, and main memory has ${round(scene.ratio)} of them. If the chip were one page, this would be the book. So which bytes deserve that page?
    show: whole_card
