# yaml-language-server: $schema=../schema/storyboard.json
id: capacities
title: How much fits where?
scene: capacities
beats:
  - say: To see by how much, let area stand for bytes, starting with one SM.
    show: one_sm
  - say: Add the other SMs and L2, and the chip holds ${scene.on_chip}.
    show: whole_chip
    at: other
  - say: Main memory holds ${round(scene.ratio)} times as much. So which bytes deserve a place on the chip?
    show: whole_card
