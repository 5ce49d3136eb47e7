# yaml-language-server: $schema=../schema/storyboard.json
id: ending
title: What you can do now
scene: kernel
with: {launch: kernels/attention.yaml, versus: kernels/add.yaml}
labels: {baseline: "FlashAttention-2, measured"}
beats:
  - say: We started by adding two lists. Find your tile, load it, work on it, and store it.
    show: all_programs
    with: {versus: true}
  - say: And this is FlashAttention, which is the same four things. A little while ago it would have been a wall of symbols. Now you know which mistake each line is there to prevent.
    show: code
  - say: When you meet a kernel of your own, write the obvious version, and test it against something simple. Count its bytes and its arithmetic, and say how long it ought to take. For this one, that's ${scene.time_floor | about}. Then ask the card.
    show: race
  - say: When the two disagree, be glad. That gap is the best teacher you'll have. It means that somewhere among these ${scene.programs | exact} programs, something is waiting. And now you know how to go and look for it.
    show: launch
