# yaml-language-server: $schema=../schema/storyboard.json
id: next
title: "Next: write one yourself"
scene: next
beats:
  - say: Next time we write kernels, starting with this one, and you can already read it. Each program finds where its tile starts.
    show: find_tile
  - say: It lists its positions, and masks off any that fall past the end.
    show: positions
  - say: It loads a tile of each list onto the chip, adds them, and stores the sums.
    show: load_and_store
  - say: The other programs do the same, and our two lists are added one last time. Whatever you write next, count the bytes. Thanks for watching.
    show: every_program
