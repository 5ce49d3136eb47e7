# yaml-language-server: $schema=../schema/storyboard.json
id: one-cell
title: A program for each cell
scene: kernel
with: {launch: kernels/matmul-cell.yaml, versus: kernels/matmul.yaml, rivals: [kernels/matmul-cell.yaml], program: [1, 2]}
labels: {rival_1: a cell each, second_library: cuBLAS}
beats:
  - say: A matrix product needs each of its numbers thousands of times. Who pays for all those visits? Let's do the obvious thing. Every cell of the answer is a row times a column, so give every cell a program.
    show: strips
    with: {line: row, to: col}
  - say: Remember that memory is one long line. To find our row, jump over the rows above, and take the neighbours that follow.
    show: hops
    with: {line: a}
  - say: For the column, it's the counter that gets multiplied by the stride. We pick one number out of every row.
    show: hops
    with: {line: b, second: true}
  - say: Multiply them in pairs, add them up, and that's our cell.
    show: dot
    with: {line: total, to: store_c_ptr, until: stored}
  - say: It's correct. But run them all, and watch the loads. Each program fetches its row and column as if it were alone in the world, so both matrices come over again and again.
    show: fetches
  - say: Now make them ${scene.sizes.n | exact} on a side. Each of these specks is a whole matrix, and together our programs ask for ${scene.requested_bytes | about}.
    show: repeats
  - say: The card takes ${scene.time | about}. PyTorch calls NVIDIA's library, cuBLAS, and that's ${times_as(scene.time / scene.other.baseline_time, "fast")}. That's the gap we're going to close.
    show: contest
    with: {second_baseline: true, ratio: [2, 1]}
    when: scene.is_timed and scene.other.has_baseline
