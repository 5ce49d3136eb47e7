# yaml-language-server: $schema=../schema/storyboard.json
id: ending
title: What you can do now
scene: kernel
with: {launch: kernels/attention.yaml, versus: kernels/add.yaml, rivals: [kernels/attention.yaml]}
labels: {rival_1: on the card}
beats:
  - say: We started by adding two lists. Find your tile, load it, work on it, and store it.
    show: all_programs
    with: {versus: true}
  - say: And this is FlashAttention, which is the same four things. Find your tile, load it, work on it, one patch at a time, and at the very end, store it.
    show: scores
    with: {line: scores, program: [3, 0], turn: 2}
  - say: A little while ago, it would have been a wall of symbols. Now you know which mistake each line is there to prevent.
    show: scores
    with: {line: mask, program: [3, 0], turn: last, masked: true}
  - say: When you meet a kernel of your own, write the obvious version, and test it against something simple. Count its bytes and its arithmetic, and say how long it ought to take. For this one, that's ${scene.time_floor | about}.
    show: race
    with: {measured: false}
  - say: Then ask the card. When the two disagree, be glad. That gap is the best teacher you'll have. It means that somewhere among these ${scene.programs | exact} programs, something is waiting. And now you know how to go and look for it.
    show: gaps
    with: {predicted: true}
