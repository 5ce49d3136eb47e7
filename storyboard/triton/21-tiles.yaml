# yaml-language-server: $schema=../schema/storyboard.json
id: tiles
title: A tile for each program
scene: kernel
with: {launch: kernels/matmul-16.yaml, versus: kernels/matmul-cell.yaml, program: [1, 0]}
labels:
  first: &tiles tiles of ${scene.sizes.bm}
  second: &cells a cell each
  rival_1: *tiles
  rival_2: *cells
  distinct: different strips in ${asked} loads
beats:
  - say: Look at the first few of those programs. They ask for ${scene.other.tiles_asked} strips, and ${scene.other.tiles_distinct} are different, since they all want the same column. Programs side by side would want the same row.
    show: sharing
    with: {versus: true}
  - say: So let one program take a whole square of the answer, and fetch each of them once.
    show: grid
  - say: It needs a few rows, and a few columns, and it works those out just as the vector add did, once for each axis.
    show: code
    with: {line: rows, to: ks}
  - say: Here's the line that trips everybody up. We want a rectangle of addresses. Indexing with None stands the rows upright, and lays the counter flat. Add the two, and each is stretched to meet the other.
    show: line
    with: {line: a_tile}
  - say: It's NumPy's broadcasting. Going across adds one, and going down adds the stride. The second matrix gets the same treatment.
    show: line
    with: {line: b_tile}
  - say: Whole rows and columns would never fit on an SM, so we'll take them a slice at a time, and keep running totals. This tile of zeros is the accumulator.
    show: line
    with: {line: acc}
  - say: On each turn of the loop, we load a tile from each side, and dot multiplies them, as little matrices. That one word is how you reach the tensor cores.
    show: line
    with: {line: acc_2}
  - say: Then slide along. One tile moves to the right, the other moves down, and their product joins the totals.
    show: loop
    focus: tiles
  - say: Only when the loop ends does anything go back to memory.
    show: line
    with: {line: store_c_ptr}
  - say: Our real tiles are ${scene.sizes.bm} on a side. So each number that we load now serves ${scene.sizes.bn} cells, and the requests fall to ${scene.requested_bytes | about}.
    show: compare
    with: {figure: requested_bytes}
    claim: scene.requested_bytes < scene.other.requested_bytes
  - say: And on the card, it's ${times_as(scene.other.time / scene.time, "fast")}. Besides loading less, we've stopped picking at lone numbers down a column, and we've woken the tensor cores.
    show: contest
    when: scene.all_timed
