# yaml-language-server: $schema=../schema/storyboard.json
id: programs
title: A program for each tile
scene: kernel
with: {launch: kernels/add-tiles.yaml, versus: kernels/add-loop.yaml}
labels: {first: a program for each tile, second: one loop}
beats:
  - say: Look at that loop again. No turn needs anything from the turn before. So why should they take turns?
    show: code
    with: {versus: true, line: for_start}
  - say: Delete the loop, and let each turn be a program of its own. The whole set is called the grid.
    show: code
    with: {line: start, term: the grid}
  - say: They'll all run this same code, so each has to ask which one it is. That's its program ID. Program one multiplies it by the size of a tile, and starts at ${scene.shown.block}.
    show: code
    with: {line: start, program: 1}
  - say: Program two runs the very same lines, and gets the next offsets along.
    show: line
    with: {line: offsets, program: 2}
  - say: So each has its own piece of every list. They can run in any order, or all together, because no two write to the same place.
    show: code
    with: {line: x, to: store_out_ptr}
  - say: A real tile holds ${scene.sizes.block} numbers, which makes ${scene.programs} programs. The chip takes as many as will fit, and starts another whenever one ends.
    show: launch
  - say: The bytes haven't changed, so our prediction is still ${scene.time_floor | about}. This time, the card reaches ${scene.share_of_roof | %, about} of that speed.
    show: race
    with: {verdict: true}
    when: scene.is_timed
  - say: Same loads, same sums, and ${scene.other.time / scene.time} times as fast. The loop hasn't really gone. It has turned into the grid.
    show: spread
    with: {both: true}
    claim: scene.other.time > 2 * scene.time
    when: scene.is_timed and scene.other.is_timed
  - say: The bytes haven't changed, so our prediction is still ${scene.time_floor | about}. But now the whole chip is asking for them, and it has a chance.
    show: race
    when: not scene.is_timed
  - say: The loads and the sums are just the same. The loop hasn't really gone. It has turned into a grid of ${scene.programs} programs.
    show: spread
    with: {both: true}
    when: not (scene.is_timed and scene.other.is_timed)
