# yaml-language-server: $schema=../schema/storyboard.json
id: one-cell
title: A program for each cell
scene: kernel
with: {launch: kernels/matmul-cell.yaml, program: [1, 2]}
labels: {rival_1: a cell each, library: cuBLAS}
beats:
  - say: So far, the best a kernel could do was to touch each number once. But a matrix product needs each of its numbers thousands of times. Who pays for all those visits?
    show: arrays
  - say: Let's find out by doing the obvious thing. Every cell of the answer is a row times a column, so give every cell a program. The grid now has two axes, one for each.
    show: program
  - say: Remember that memory has no rows or columns. A matrix lies there in one long line, and to step down a row, you jump by its stride.
    show: addresses
    with: {array: b_ptr}
  - say: So our row is easy. Jump down to it, and take the neighbours that follow.
    show: line
    with: {line: a}
  - say: For the column, it's the counter that gets multiplied by the stride. We pick one number out of every row.
    show: line
    with: {line: b}
  - say: Multiply them in pairs, add them up, and that's our cell.
    show: line
    with: {line: total}
  - say: It's correct, and with square matrices ${scene.sizes.n | exact} on a side, it's ${scene.programs | about} programs. Nobody could call this chip short of work.
    show: launch
  - say: But count the loads. The three matrices hold ${scene.memory_bytes | about}, and our programs ask for ${scene.requested_bytes | about}, because each one fetches its row and column as if it were alone in the world.
    show: traffic
  - say: On the ordinary lanes, the arithmetic should take ${scene.time_floor | about}. The real card takes ${scene.time | about}.
    show: race
    when: scene.has_baseline
  - say: PyTorch calls NVIDIA's library, cuBLAS, which uses the tensor cores, and that's ${times_as(1 / scene.share_of_baseline, "fast")}. That's the gap we're going to close.
    show: contest
    with: {baseline: true}
    when: scene.has_baseline
  - say: The arithmetic alone would take ${scene.time_floor | about}, and we'll be nowhere near that until those loads are shared.
    show: race
    when: not scene.has_baseline
