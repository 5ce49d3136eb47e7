# yaml-language-server: $schema=../schema/storyboard.json
id: tiles
title: A tile for each program
scene: kernel
with: {launch: kernels/matmul-16.yaml, versus: kernels/matmul-cell.yaml, program: [1, 0]}
labels:
  rival_1: tiles of ${scene.sizes.bm}
  rival_2: a cell each
  upright: rows
  flat: ks
beats:
  - say: Cells side by side want the same row, and cells one above another want the same column. So let one program take a whole square of the answer, and fetch each of them once.
    show: strips
    with: {line: rows, to: cols}
  - say: Here's the line that trips everybody up. We want a rectangle of addresses. Indexing with None stands the rows upright, and lays the counter flat. The stride then says where each row starts.
    show: rectangle
    with: {line: a_tile, added: false}
  - say: Add the two, and each is stretched to meet the other. It's NumPy's broadcasting. Going across adds one, and going down adds the stride. The second matrix gets the same treatment.
    show: rectangle
    with: {line: a_tile, to: b_tile}
  - say: A big tile's rows and columns would never fit on an SM, so we'll take them a slice at a time, and keep running totals. This tile of zeros is the accumulator.
    show: dot
    with: {line: acc, to: for_k, until: zeros}
  - say: On each turn, we load a tile from each side, and dot multiplies them, as little matrices. That one word is how you reach the tensor cores.
    show: dot
    with: {line: acc_2}
  - say: Then slide along. One tile moves to the right, the other moves down, and their product joins the totals.
    show: dot
    with: {line: a, to: b, turn: 2}
  - say: Only when the loop ends does anything go back to memory.
    show: dot
    with: {line: store_c_ptr, until: stored}
  - say: Our real tiles are ${scene.sizes.bm} on a side. So each number that we load serves ${scene.sizes.bn} cells, and that whole pile of requests melts to ${scene.requested_bytes | about}.
    show: repeats
    with: {against: true}
    claim: scene.requested_bytes < scene.other.requested_bytes
  - say: And on the card, it's ${times_as(scene.other.time / scene.time, "fast")}. Besides loading less, we've stopped picking at lone numbers down a column, and we've woken the tensor cores.
    show: contest
    with: {ratio: [1, 2]}
    when: scene.all_timed
