# yaml-language-server: $schema=../schema/storyboard.json
id: next
title: "Next: write one yourself"
scene: next
with: {length: 10, block: 4}
beats:
  - say: The next lecture is called Your first Triton kernels. It starts with our vector add, and you can already read it. A program finds its tile.
    show: find_tile
  - say: It lists its positions, and masks off any that fall past the end.
    show: positions
  - say: Then it's load, load, add, store, just as it was on our very first processor.
    show: load_and_store
    hold: 1.5 s
  - say: The other programs do the same. And now you know what to count. Those ${scene.length} pairs, at ${3 * scene.element | B, number} bytes each, move ${scene.bytes | B, number} bytes.
    show: every_program
  - say: We began by asking what it takes to keep this chip busy. A correct program can leave it dark, waiting on memory.
    show: waiting
  - say: So give it far more threads than it has lanes. Let neighbours read neighbours. And once a byte has made the trip, get all the work out of it that you can.
    show: reuse
  - say: Whatever you write next, count the bytes. Thanks for watching.
    show: sign_off
